"""What can be read from C, C++ and Java source without compiling it."""

import re
from collections.abc import Collection
from itertools import islice
from pathlib import Path

from harness.files import read_text

LARGEST_SOURCE_MEGABYTES = 16

COMMENT = r"//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)"
LITERAL = r'''"""[\s\S]*?(?:"""|\Z)|"(?:\\[\s\S]|[^"\\\n])*+"?|'(?:\\.[^'\n]{0,8}|[^'\\\n]{1,4})\''''
FREOPEN = re.compile(r'\bfreopen\s*\((?!\s*(?:NULL|nullptr|0|"/dev/))[^;]{0,200}?\b(stdin|stdout)\s*\)')
FREOPEN_SYMBOL = re.compile(rb"\0_?freopen(?:64)?[\0@]")


def read_source(path: Path) -> str:
    return read_text(path, LARGEST_SOURCE_MEGABYTES)


def without_comments(text: str) -> str:
    """Lines keep their numbers."""
    return re.sub(f"({LITERAL})|{COMMENT}", lambda match: match[1] or " " + "\n" * match[0].count("\n"), text)


def renamed(text: str, names: Collection[str]) -> str:
    """The names gain a suffix, except where they are the library's: after `std::`, as a method, or in an include."""
    name = rf"\b(?:{'|'.join(map(re.escape, names))})\b"
    kept = rf"{COMMENT}|{LITERAL}|#\s*include[^\n]*|\bstd\s*::\s*\w+|(?:\.|->)\s*{name}\s*\("
    return re.sub(f"{kept}|({name})", lambda match: f"{match[1]}_global" if match[1] else match[0], text)


def reads_arguments(text: str) -> bool:
    """Whether a C or C++ program may look at its command line."""
    code = without_comments(text)
    main = re.search(r"main\s*\([^(),]*,([^(),]*)", code)
    if not main:
        return False
    name = re.findall(r"\w+", main[1])[-1:]
    return name not in ([], ["char"]) and len(re.findall(rf"\b{name[0]}\b", code)) > 1


def freopen_hazard(text: str, binary: Path) -> str:
    """Names a `freopen` that always runs. One that the preprocessor removed leaves no symbol in the binary."""
    if "freopen" not in text:
        return ""
    code = without_comments(text)
    calls = list(islice(FREOPEN.finditer(code), 20))
    guarded = re.search(r"\bif\s*\([^;{]{0,80}\b(?:fopen|access|getenv|argc|ifstream)\b", code)
    if not calls or guarded or not binary.is_file() or not FREOPEN_SYMBOL.search(binary.read_bytes()):
        return ""

    def conditions_around(call: re.Match[str]) -> int:
        return sum(1 if word == "if" else -1 for word in re.findall(r"#\s*(if|endif)", code[: call.start()]))

    call = min(calls, key=conditions_around)
    line = code.count("\n", 0, call.start()) + 1
    return (
        f"freopen on line {line} redirects {call[1]} to a file, on the judge too: "
        "remove it, or put it under #ifndef ONLINE_JUDGE; if the judge wants files, give --file-io"
    )


def java_names(text: str, stem: str) -> tuple[str, str]:
    """The name that javac requires of the file, and the class to start ("" when no class has a main method)."""
    code = re.sub(f"{LITERAL}|{COMMENT}", " ", text)
    package = re.search(r"\bpackage\s+([^;]{1,500});", code)
    prefix = "".join(package[1].split()) + "." if package else ""
    public, opening, is_public = "", "", False
    enclosing: list[str] = []
    mains: list[str] = []
    tokens = r"[{};]|\bpublic\b|(?<![.\w])(?:class|interface|enum|record)\s+([\w$]+)|(\bvoid\s+main\s*\()"
    for token in re.finditer(tokens, code):
        if token[1]:
            opening = token[1]
            if is_public and not enclosing:
                public = public or opening
        elif token[2]:
            mains.append("$".join(enclosing))
        elif token[0] == "public":
            is_public = True
        else:
            if token[0] == "{":
                enclosing.append(opening)
            elif token[0] == "}":
                del enclosing[-1:]
            opening, is_public = "", False
    main = next((name for name in (public, "Main", stem, *mains) if name and name in mains), public)
    return f"{public or 'Main'}.java", main and prefix + main
