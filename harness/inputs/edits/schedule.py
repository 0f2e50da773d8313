"""The order of edits. Shrinking goes on from the edit that last worked, so each has a cursor, and cursors rise."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from harness.inputs.case import Cursor

Edit = TypeVar("Edit")
Pass = Callable[[Cursor], Iterable[tuple[Cursor, Edit]]]
"""Yields edits with their cursors. It may leave out those before the cursor that it is given."""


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
