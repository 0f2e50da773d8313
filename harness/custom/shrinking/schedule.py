"""The order in which candidates are offered, and how a candidate remembers its place in that order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from harness.files import encode

Cursor = tuple[int, ...]
"""A place in a pass. Cursors rise as the pass goes on."""

Edit = TypeVar("Edit")
Pass = Callable[[Cursor], Iterable[tuple[Cursor, Edit]]]
"""Yields edits with their cursors. It may leave out those before the cursor that it is given."""


def rank(text: str) -> tuple[int, ...]:
    """Fewer tokens, then fewer bytes, then earlier in the alphabet."""
    data = encode(text)
    return len(data.split()), len(data), int.from_bytes(data)


def resumed(passes: Sequence[Pass[Edit]], start: Cursor) -> Iterator[tuple[Cursor, Edit]]:
    """Every edit once, from `start` round to just before it. A cursor here begins with the number of its pass."""
    first = start[0] if start else 0
    for number in range(first, len(passes)):
        for cursor, edit in passes[number](start[1:] if number == first else ()):
            if (number, *cursor) >= start:
                yield (number, *cursor), edit
    for number in range(first + 1):
        for cursor, edit in passes[number](()):
            if (number, *cursor) >= start:
                return
            yield (number, *cursor), edit


def widths(most: int) -> list[int]:
    """`most`, halved again and again down to 1."""
    return [most >> shift for shift in range(max(most, 0).bit_length())]


def windows(length: int, width: int) -> list[int]:
    """The starts of windows that cover a sequence, the last one first."""
    return sorted({*range(0, length - width + 1, width), length - width}, reverse=True) if width <= length else []


@dataclass(frozen=True)
class Progress:
    cursor: Cursor
    offered: list[int]
    """Hashes of texts. The first `count` were offered before this candidate and, as it was chosen, did not fail."""
    count: int


class Candidate(str):
    progress: Progress

    @classmethod
    def at(cls, text: str, progress: Progress) -> Self:
        candidate = cls(text)
        candidate.progress = progress
        return candidate


class Offers:
    """Lets through the texts that rank below a case and have not been offered on the way to it."""

    def __init__(self, case: str) -> None:
        self._rank = rank(case)
        self._offered = case.progress.offered[: case.progress.count] if isinstance(case, Candidate) else []
        self._known = set(self._offered)

    def admit(self, text: str, cursor: Cursor) -> Progress | None:
        if hash(text) in self._known or rank(text) >= self._rank:
            return None
        self._known.add(hash(text))
        self._offered.append(hash(text))
        return Progress(cursor, self._offered, len(self._offered) - 1)
