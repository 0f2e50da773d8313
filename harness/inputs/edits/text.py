"""Shrinks an input by lines, tokens, characters and numbers. Most edits break its format: a validator sifts them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from harness.inputs.case import Case, Cursor
from harness.inputs.edits import numbers
from harness.inputs.edits.miniature import miniatures
from harness.inputs.edits.numbers import Number
from harness.inputs.edits.schedule import Pass, resumed, widths, windows

Lines = list[list[str]]
Edits = Iterator[tuple[Cursor, Lines]]

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,39}")
_LONGEST_HEADER = 5
"""A line with more tokens holds data; only its first token may be a count."""
_MOST_LINES_SEARCHED = 40
"""In a longer input, a count is not tried against runs of lines of every length."""
_UNBOUNDED = 10**40


def edit_text(case: Case) -> Iterator[Case]:
    lines = [line.split(" ") if line else [] for line in case.text.removesuffix("\n").split("\n")]
    lowering = [partial(_lower, change, lines) for change in numbers.PASSES]
    passes: list[Pass[Lines]] = [
        partial(miniatures, lines),
        partial(_delete_counted, lines),
        partial(_delete_lines, lines),
        partial(_delete_tokens, lines),
        *lowering,
        partial(_simplify_words, lines),
    ]
    for cursor, edited in resumed(passes, () if case.origin.seeds else case.origin.cursor):
        yield case.edited("".join(" ".join(line) + "\n" for line in edited), cursor)


def _delete_counted(lines: Lines, start: Cursor) -> Edits:
    """Lower a number and delete as many of the things that it may count."""
    for row in range(start[0] if start else 0, len(lines)):
        for column, token in enumerate(lines[row][: 1 if len(lines[row]) > _LONGEST_HEADER else None]):
            count = int(token) if _INTEGER.fullmatch(token) else 0
            kinds = _counted(lines, row, column, count) if count > 0 else []
            for drop in widths(count // 2 or 1) if kinds else ():
                lowered = _with_token(lines, row, column, str(count - drop))
                for first in windows(count, drop):
                    for number, delete in enumerate(kinds):
                        if (cursor := (row, column, -drop, -first, number)) >= start:
                            yield cursor, delete(lowered, first, drop)
            if 1 < count < len(lines) - row <= _MOST_LINES_SEARCHED and len(lines[row]) == 1:
                lowered = _with_token(lines, row, column, str(count - 1))
                for length in range(2, len(lines) - row - count + 1):
                    for first in range(row + 1, len(lines) - length + 1):
                        if len(lines[first]) == len(lines[row + 1]):
                            yield (row, column, 0, length, first), lowered[:first] + lowered[first + length :]


def _counted(lines: Lines, row: int, column: int, count: int) -> list[Callable[[Lines, int, int], Lines]]:
    """Ways to delete items `first` to `first + drop` of `count`, one for each thing that has so many."""
    later = range(row + 1, len(lines))
    wide = [at for at in later if len(lines[at]) in (count, count - 1) and lines[at]]
    long = [at for at in range(row, len(lines)) if lines[at] and len(lines[at][-1]) == count > 1]
    blocks = []
    for size in (count, count - 1):
        for top in sorted({row + 1, row + 2, row + 3, len(lines) - size}):
            if size and row < top <= len(lines) - size:
                blocks.append(range(top, top + size))

    def cut(items: Sequence[object], first: int, drop: int) -> slice:
        # A tree has an edge or a parent for each vertex but the first.
        first = max(first - max(count - len(items), 0), 0) + max(len(items) - count, 0)
        return slice(first, first + drop)

    def delete(rows: Sequence[int], words: Sequence[int], block: range, old: Lines, first: int, drop: int) -> Lines:
        new = list(old)
        for at in rows:
            new[at] = list(old[at])
            del new[at][cut(old[at], first, drop)]
        for at in words:
            new[at] = [*old[at][:-1], old[at][-1][:first] + old[at][-1][first + drop :]]
        gone = block[cut(block, first, drop)]
        del new[gone.start : gone.stop]
        return new

    shapes: list[tuple[Sequence[int], Sequence[int], range]] = []
    if len(lines[row]) - column - 1 == count:
        shapes.append(([row], [], range(0)))
    if wide:
        shapes += [(wide[:size], [], range(0)) for size in sorted({1, min(2, len(wide)), len(wide)})]
    if long:
        shapes += [([], long[:size], range(0)) for size in sorted({1, len(long)})]
    shapes += [([], [], block) for block in blocks]
    shapes += [([at for at in wide if at <= block.start][:1], [], block) for block in blocks if wide]
    shapes += [(wide, long, block) for block in blocks[:1] if wide or long]
    return [partial(delete, *shape) for shape in shapes]


def _delete_lines(lines: Lines, start: Cursor) -> Edits:
    for width in widths(len(lines) // 2):
        for first in windows(len(lines), width):
            if (-width, -first) >= start:
                yield (-width, -first), lines[:first] + lines[first + width :]


def _delete_tokens(lines: Lines, start: Cursor) -> Edits:
    for row in range(start[0] if start else 0, len(lines)):
        line = lines[row]
        for width in widths(len(line) // 2):
            for first in windows(len(line), width):
                if (cursor := (row, -width, -first)) >= start:
                    yield cursor, [*lines[:row], line[:first] + line[first + width :], *lines[row + 1 :]]


def _lower(change: Callable[[Sequence[Number], Cursor], numbers.Edits], lines: Lines, start: Cursor) -> Edits:
    places = [(row, at) for row, line in enumerate(lines) for at, token in enumerate(line) if _INTEGER.fullmatch(token)]
    # Lines of one length are taken to play one part, and the first line another.
    parts = [len(lines[row]) if row or len(lines) == 1 else 0 for row, _ in places]
    found = [
        (part, int(lines[row][at]), -_UNBOUNDED, _UNBOUNDED + part)
        for part, (row, at) in zip(parts, places, strict=True)
    ]
    for cursor, changes in change(found, start):
        # Many problems count from 1.
        for least in (0, 1) if len(changes) > 1 and not any(changes.values()) else (0,):
            if (*cursor, least) >= start:
                edited = [list(line) for line in lines]
                for index, value in changes.items():
                    edited[places[index][0]][places[index][1]] = str(value + least)
                yield (*cursor, least), edited


def _simplify_words(lines: Lines, start: Cursor) -> Edits:
    """Shorten each token that is no integer, then turn its characters into the input's lowest."""
    words = [(row, at, word) for row, line in enumerate(lines) for at, word in enumerate(line)]
    words = [(row, at, word) for row, at, word in words if not _INTEGER.fullmatch(word) or len(word) > 9]
    lowest = sorted({letter for _, _, word in words for letter in word})[:2]
    for row, at, word in words:
        for kind, filler in enumerate(["", *lowest]):
            for width in widths(len(word) if filler else len(word) // 2):
                for first in windows(len(word), width):
                    if (cursor := (row, at, kind, -width, -first)) >= start:
                        yield cursor, _with_token(lines, row, at, word[:first] + filler * width + word[first + width :])


def _with_token(lines: Lines, row: int, column: int, token: str) -> Lines:
    return [*lines[:row], [*lines[row][:column], token, *lines[row][column + 1 :]], *lines[row + 1 :]]
