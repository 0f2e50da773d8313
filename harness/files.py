"""Reading and writing the files that users keep."""

import secrets
from pathlib import Path

from harness.model import HarnessError


def decode(data: bytes) -> str:
    """Any bytes as text, such that `encode` gives them back."""
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def as_unicode(text: str) -> str:
    """The text with each byte that was not UTF-8 written as an escape, fit for a record."""
    return encode(text).decode("utf-8", "backslashreplace")


def decode_saved(data: bytes) -> str:
    """A user's file, less a byte order mark, with its line ends as they are."""
    return data.decode("utf-8-sig", "surrogateescape")


def read_text(path: Path) -> str:
    try:
        return decode_saved(path.read_bytes())
    except OSError as error:
        raise HarnessError(f"cannot read {path}: {error.strerror}") from error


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
