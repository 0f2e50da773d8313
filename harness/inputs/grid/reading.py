"""Reading an input as people save it, and naming how it departs from the clean form."""

import re
from collections.abc import Sequence

from harness.model import InvalidInput

CRLF = "CRLF line ends"
TRAILING_SPACES = "spaces at the ends of lines"
BLANK_LINES = "blank lines"

_DEPARTURES = (
    (r"\A\ufeff", "a byte order mark"),
    (r"\r\n", CRLF),
    (r"\r", "CR line ends"),
    (r"[ \t]\n", TRAILING_SPACES),
    (r"\A\n|\n\n", BLANK_LINES),
    (r"\x1a", "a Ctrl-Z at the end"),
    (r"[^\n]\Z", "no newline at the end"),
)


def departure(text: str) -> str:
    """The first thing in the text's white space or framing that a clean input never has, or ""."""
    return next((name for pattern, name in _DEPARTURES if re.search(pattern, text)), "")


def quoted(text: str) -> str:
    """A piece of the input, short and harmless enough for a message."""
    return ascii(text if len(text) <= 24 else text[:24] + "...")


class Lines:
    """The lines of an input that are not blank, stripped, in order."""

    def __init__(self, text: str) -> None:
        lines = text.split("\n")
        self._ahead = [(number, line) for number, line in enumerate(map(str.strip, lines), 1) if line][::-1]
        self.number = 0
        """Of the line last taken."""
        if not self._ahead:
            raise InvalidInput("the input is empty", 1)

    def __bool__(self) -> bool:
        return bool(self._ahead)

    def take(self, what: str) -> str:
        if not self._ahead:
            raise InvalidInput(f"the input ends where {what} should be", self.number + 1)
        self.number, line = self._ahead.pop()
        return line

    def take_numbers(self, count: int, what: str) -> list[int]:
        line = self.take(what)
        words = line.split()
        if len(words) != count or not all(re.fullmatch(r"-?[0-9]{1,18}", word) for word in words):
            raise self.broken(f"expected {what}, found {quoted(line)}")
        return [int(word) for word in words]

    def require_range(self, name: str, value: int, low: int, high: int) -> None:
        if not low <= value <= high:
            raise self.broken(f"{name} must be from {low} to {high}, not {value}")

    def require_end(self, rule: str) -> None:
        if self._ahead:
            raise InvalidInput(rule, self._ahead[-1][0])

    def broken(self, rule: str) -> InvalidInput:
        return InvalidInput(rule, self.number)


def require_count(rows: Sequence[tuple[int, str]], header: int, symbol: str, name: str, low: int, high: int) -> None:
    """Blame the numbered row that holds one symbol too many, or the header's line when there are too few."""
    allowed = f"exactly {high}" if low == high else f"at most {high}"
    rule = f"a grid must have {allowed} {name} ({symbol}), and this one has {sum(row.count(symbol) for _, row in rows)}"
    seen = 0
    for number, row in rows:
        seen += row.count(symbol)
        if seen > high:
            raise InvalidInput(rule, number)
    if seen < low:
        raise InvalidInput(rule, header)
