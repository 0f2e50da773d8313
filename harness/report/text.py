"""Users' text made safe and legible: nothing invisible, nothing that a terminal obeys, nothing too long."""

import re
from typing import NamedTuple

_BEYOND_ASCII = re.compile(r"[^\n -~]")
SPACE_MARK = "␣"
ELLIPSIS = "…"


def printable(text: str) -> str:
    """The text with every control, format and separator character written as an escape. Newlines are kept."""
    return _BEYOND_ASCII.sub(_escape, text)


def _escape(match: re.Match[str]) -> str:
    character = match[0]
    if character.isprintable():
        return character
    if "\udc80" <= character <= "\udcff":  # a byte that was not UTF-8
        return f"\\x{ord(character) - 0xDC00:02x}"
    return character.encode("unicode_escape").decode()


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + ELLIPSIS


class Line(NamedTuple):
    number: int
    text: str
    marked: bool


class Excerpt(NamedTuple):
    lines: list[Line]
    omission: str
    """What was left out, in words; empty when the text is whole."""


def excerpt(text: str, height: int, width: int, focus: int | None = None, *, tail: bool = False) -> Excerpt:
    """At most `height` printable lines of about `width` characters: those around the offset `focus`, or one end."""
    lines = text.removesuffix("\n").split("\n") if text else []
    row, column = -1, 0
    if focus is not None:
        row, column = text.count("\n", 0, focus), focus - text.rfind("\n", 0, focus) - 1
    first = max(0, min(len(lines) if tail else row - height // 2, len(lines) - height))
    shown, cut = [], False
    for index, line in enumerate(lines[first : first + height], first):
        start = column - width // 3 if index == row and len(line) > width and column > width // 2 else 0
        window = _mark_trailing_spaces(line)[start : start + width + 1]
        visible = (ELLIPSIS if start else "") + printable(window)
        cut = cut or start > 0 or len(visible) > width
        shown.append(Line(index + 1, clip(visible, width), index == row and len(lines) > 1))
    if len(shown) < len(lines):
        return Excerpt(shown, f"lines {first + 1:,}-{first + len(shown):,} of {len(lines):,}")
    return Excerpt(shown, f"cut from {len(text):,} characters" if cut else "")


def _mark_trailing_spaces(line: str) -> str:
    body = line.removesuffix("\r")
    return body.rstrip(" ").ljust(len(body), SPACE_MARK) + line[len(body) :]
