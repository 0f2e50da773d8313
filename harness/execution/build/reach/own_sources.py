"""The files that count as a program's own, and so may be read under containment.

They must be known before the compiler or interpreter starts, so they are found from the text, generously.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from harness.execution.build.source_text import read_source
from harness.model import HarnessError

HEADER_SUFFIXES = {".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp"}
HEADER_SUFFIXES |= {".c", ".cc", ".cp", ".cpp", ".cxx", ".c++"}
# A macro's text too, for `#include MACRO`.
NAMED_HEADER = re.compile(r'(?:#\s*include(?:_next)?|#\s*define\s+\w+|__has_include\s*\()\s*["<]([^">\n\0]{1,200})[">]')
DIRECTIVE = re.compile(r"(?m)^[ \t]*#[ \t]*(?:include[ \t]*[<\"]|pragma once|ifndef \w+$)")


def headers(sources: Mapping[Path, str], folders: Sequence[Path], as_named: bool = False) -> list[Path]:
    """Those reached by relative names, beside the file that names them or in `folders`, however indirectly.

    `as_named` gives each way to a header, links and all, in place of its real path.
    """
    found: dict[Path, None] = {}
    named: dict[Path, None] = {}
    pending = list(sources.items())
    while pending:
        including, text = pending.pop()
        for name in NAMED_HEADER.findall(text):
            if Path(name).is_absolute():
                continue
            for folder in (including.parent, *folders):
                with suppress(HarnessError, OSError):
                    path = folder / name
                    if not path.is_file():
                        continue
                    if (real := path.resolve()) not in found and _is_header(real):
                        found[real] = None
                        pending.append((path, read_source(real)))
                    if real in found:
                        named[path] = None
    return list(named if as_named else found)


def _is_header(path: Path) -> bool:
    """With no suffix, only its text tells `atcoder/all` from a private key."""
    if path.suffix:
        return path.suffix.lower() in HEADER_SUFFIXES
    return bool(DIRECTIVE.search(read_source(path)))


def modules(sources: Mapping[Path, str], suffixes: Collection[str]) -> tuple[list[Path], list[Path]]:
    """The neighbouring modules whose names occur in the text, however indirectly, and the folders that lead to them."""
    roots = {path.parent for path in sources}
    if any("sys.path" in text for text in sources.values()):  # such as a library in ../lib
        roots |= {root.parent for root in roots}
    found: set[Path] = set()
    folders: set[Path] = set()
    pending = list(sources.items())
    while pending:
        importing, text = pending.pop()
        words = {"__init__", *re.findall(r"\w+", text)}
        for root in {*roots, *(folder for folder in importing.parents if folder in folders)}:
            for path in _named(root, words, suffixes):
                if path in found or path in sources:
                    continue
                found.add(path)
                folders.update(folder for folder in path.parents if folder.is_relative_to(root))
                with suppress(HarnessError):
                    pending.append((path, read_source(path)))
    return sorted(found), sorted(folders)


def _named(folder: Path, words: set[str], suffixes: Collection[str], depth: int = 4) -> Iterator[Path]:
    with suppress(OSError):
        for path in folder.iterdir():
            if path.name.partition(".")[0] not in words:
                continue
            if path.is_file() and path.resolve().suffix.lower() in suffixes:
                yield path
            elif path.is_dir() and depth:
                yield from _named(path, words, suffixes, depth - 1)
