"""The files that a compiler says it read, and whether they have changed since."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

Stamps = dict[str, str]
"""By absolute path. A name is kept as its bytes, one to a letter, since JSON takes only valid Unicode."""


def stamp(path: Path | bytes) -> str:
    """Changes with the file, even when its size and its modification time are put back."""
    try:
        status = os.stat(path)  # noqa: PTH116 - pathlib would double the cost of a cache hit
    except OSError:
        return "missing"
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def read_by(rules: bytes, started_ns: int, draft: Path) -> Stamps:
    """From the rules for make that a compiler wrote. Relative names and those in `draft` are the build's own files."""
    stamps = {}
    for word in _words(rules):
        if not word.startswith(b"/") or word.endswith(b":") or word.startswith(os.fsencode(draft)):
            continue
        now = stamp(word)
        saved_meanwhile = now != "missing" and int(now.split()[-1]) >= started_ns
        stamps[word.decode("latin-1")] = "unknown" if saved_meanwhile else now
    return stamps


def unchanged(stamps: Stamps) -> bool:
    return all(stamp(name.encode("latin-1")) == known for name, known in stamps.items())


def _words(rules: bytes) -> Iterable[bytes]:
    for word in re.findall(rb"(?:\\[ #]|\S)+", rules):
        yield re.sub(rb"\\([ #])", rb"\1", word).replace(b"$$", b"$")
