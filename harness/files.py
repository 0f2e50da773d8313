"""Reading and writing the files that users keep.

Text everywhere in the harness is bytes decoded without loss: a byte that is not UTF-8 becomes a lone surrogate, and
`encode` gives it back. Only what leaves as JSON or on a screen has such bytes written as escapes.
"""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import webencodings

from harness.model import HarnessError

MOST_MEGABYTES = 256
_TEST_SUFFIXES = {".in", ".ans", ".out"}
_listeners: dict[int, list[Path]] = {}


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def as_unicode(text: str) -> str:
    """The text with each byte that was not UTF-8 written as an escape."""
    return encode(text).decode("utf-8", "backslashreplace")


def read_bytes(path: Path, most_megabytes: int = MOST_MEGABYTES) -> bytes:
    try:
        _refuse_disguise(path)
        if path.stat().st_size > most_megabytes << 20:
            raise HarnessError(f"{path} is larger than the limit of {most_megabytes} MB")
        for listener in list(_listeners.values()):
            listener.append(path)
        return path.read_bytes()
    except OSError as error:
        raise HarnessError(f"cannot read {path}: {error.strerror}") from error


@contextmanager
def noting_reads() -> Iterator[list[Path]]:
    """The files that any thread reads meanwhile."""
    paths: list[Path] = []
    _listeners[id(paths)] = paths
    try:
        yield paths
    finally:
        del _listeners[id(paths)]


def _refuse_disguise(path: Path) -> None:
    """A link in a downloaded folder must not pass off a private file as a test or a source, for a report to quote."""
    if not path.suffix or not path.is_symlink():
        return
    target = Path(os.path.realpath(path))
    suffixes = {path.suffix.lower(), target.suffix.lower()}
    if len(suffixes) > 1 and not suffixes <= _TEST_SUFFIXES and not target.is_relative_to(path.parent.resolve()):
        raise HarnessError(f"{path} is a link to another kind of file, {target}: if that is meant, copy it here")


def read_text(path: Path, most_megabytes: int = MOST_MEGABYTES) -> str:
    """The one reader of users' text files."""
    return tidy(read_bytes(path, most_megabytes), str(path))


def tidy(data: bytes, name: str) -> str:
    """What a saved file says, whichever editor or shell wrote it: no byte order mark, and "\\n" for every line end."""
    try:
        text, _ = webencodings.decode(data, webencodings.UTF8, "surrogateescape")
    except UnicodeDecodeError as error:
        raise HarnessError(f"{name} is damaged UTF-16 ({error.reason}): save it as UTF-8") from error
    if "\0" in text[:4]:
        raise HarnessError(f"{name} looks like UTF-32, or UTF-16 with no byte order mark: save it as UTF-8")
    return unix_lines(text).removesuffix("\x1a\n").removesuffix("\x1a")


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: Path, text: str) -> None:
    """Write the whole file or leave the old one as it was, making folders as needed."""
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(encode(text))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise HarnessError(f"cannot write {path}: {error.strerror}") from error
