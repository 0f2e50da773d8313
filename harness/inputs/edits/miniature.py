"""Tiny inputs in the shape of a huge one. Halving megabytes, with a validator's run for each try, takes too long."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product

from harness.inputs.case import Cursor

Lines = list[list[str]]

_HUGE = 1000
_SIZES = (4, 16, 64, 256)
_OFFSETS = 4


def miniatures(lines: Lines, start: Cursor) -> Iterator[tuple[Cursor, Lines]]:
    """Each count of the first line is lowered at once, and what it counts is cut short."""
    counts = [int(token) for token in lines[0][:5] if _is_index(token)]
    if sum(map(len, lines)) < _HUGE or len(counts) != len(lines[0]):
        return
    blocks = [list(block) for _, block in groupby(lines[1:], key=len)]
    for size, many_rows, offset in product(_SIZES, (False, True), range(_OFFSETS)):
        if (cursor := (size, many_rows, offset)) >= start:
            yield cursor, _miniature(counts, blocks, size, size if many_rows else 1, offset)


def _miniature(counts: Sequence[int], blocks: Sequence[Lines], size: int, rows: int, offset: int) -> Lines:
    lowered: dict[int, int] = {}

    def kept(length: int, wanted: int) -> int:
        """A tree has one edge fewer than its count."""
        for count in counts:
            if count > size and count - length in (0, 1):
                return lowered.setdefault(count, wanted + count - length) - count + length
        return length

    body = []
    for block in blocks:
        width = kept(len(block[0]), size)
        height = kept(len(block), rows)
        first = min(offset * height, len(block) - height)
        part = [line[:width] for line in block[first : first + height]]
        if height < len(block):
            part = _with_indices_scaled(part, block, counts, size, lowered)
        body += part
    return [[str(lowered.get(count, count)) for count in counts], *body]


def _with_indices_scaled(part: Lines, block: Lines, counts: Sequence[int], size: int, lowered: dict[int, int]) -> Lines:
    """A column that stays within a count is taken to hold places, as a query's ends do."""
    scaled = [list(line) for line in part]
    for column in range(len(part[0]) if part else 0):
        tokens = [line[column] for line in block[:_HUGE]]
        if not all(map(_is_index, tokens)):
            continue
        bound = min((count for count in counts if count >= max(map(int, tokens))), default=0)
        if bound > size:
            new_bound, least = lowered.setdefault(bound, size), int("0" not in tokens)
            for line in scaled:
                if _is_index(line[column]):
                    line[column] = str(max(int(line[column]) * new_bound // bound, least))
    return scaled


def _is_index(token: str) -> bool:
    return token.isdecimal() and len(token) < 10
