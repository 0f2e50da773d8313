"""The format's names for languages, and what tells Python 2 from Python 3."""

import ast
import re
import warnings
from pathlib import Path

from harness.execution import Builder
from harness.files import encode, read_text

_SUFFIXES = {
    "cpp": ".cpp .cc .cxx .c++ .C",
    "c": ".c",
    "python3": ".py .py3",
    "java": ".java",
    "rust": ".rs",
    "python2": ".py2",
    "ada": ".adb .ads",
    "algol68": ".a68",
    "apl": ".apl",
    "cobol": ".cob",
    "crystal": ".cr",
    "csharp": ".cs",
    "d": ".d",
    "dart": ".dart",
    "elixir": ".ex",
    "erlang": ".erl",
    "forth": ".fth .4th .forth .frt",
    "fortran": ".f90",
    "fsharp": ".fs",
    "gerbil": ".ss",
    "go": ".go",
    "haskell": ".hs",
    "javascript": ".js",
    "julia": ".jl",
    "kotlin": ".kt",
    "lisp": ".lisp .cl",
    "lua": ".lua",
    "modula2": ".mod .def",
    "nim": ".nim",
    "objectivec": ".m",
    "ocaml": ".ml",
    "odin": ".odin",
    "pascal": ".pas",
    "perl": ".pm",
    "php": ".php",
    "prolog": ".pl",
    "racket": ".rkt",
    "ruby": ".rb",
    "scala": ".scala",
    "simula": ".sim",
    "smalltalk": ".st",
    "snobol": ".sno",
    "swift": ".swift",
    "typescript": ".ts",
    "visualbasic": ".vb",
    "zig": ".zig",
    "bash": ".sh",
}
"""In a folder that has as many files of two languages, the earlier wins."""
_BY_SUFFIX = {suffix: code for code, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_WITH_LIBRARY = {"cgmp": "c", "cppgmp": "cpp", "javaalgs4": "java", "python3numpy": "python3"}
_OLD_SYNTAX = re.compile(r"(?m)(?:^|:)\s*(?:print|exec)\s+[^\s(=]|^\s*except\s+[\w.]+\s*,|\b\d+L\b|<>|`")
_OLD_NAMES = {"raw_input", "xrange"}


def code_of(path: Path, builder: Builder) -> str | None:
    """By its suffix. A language that only the user's config knows has the name that it has there."""
    return _BY_SUFFIX.get(path.suffix) or _BY_SUFFIX.get(path.suffix.lower()) or builder.language_of(path)


def commonest(codes: list[str]) -> str:
    order = [*_SUFFIXES, *codes]
    return max(codes, key=lambda code: (codes.count(code), -order.index(code)))


def plain(code: str) -> str:
    return _WITH_LIBRARY.get(code, code)


def as_built(path: Path, code: str) -> Path:
    """The name under which the builder takes the file for that language. It ignores the case of a suffix."""
    if code not in _SUFFIXES or _BY_SUFFIX.get(path.suffix.lower()) == code:
        return path
    return path.with_suffix(_SUFFIXES[code].split()[0])


def is_python_2(source: Path) -> bool:
    """Judges once took a `.py` with no shebang for Python 2, and old packages rely on that."""
    text = read_text(source)
    if shebang := re.match(r"#!.*python([23])", text):
        return shebang[1] == "2"
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(encode(text))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return bool(_OLD_SYNTAX.search(text))
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id in _OLD_NAMES]
    used = {name.id for name in names} - {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return bool(used) and not re.search(
        r"version_info|NameError|except\s*:|(?:def|import|as) (?:raw_input|xrange)", text
    )
