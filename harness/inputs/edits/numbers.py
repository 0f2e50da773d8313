"""Passes that bring numbers nearer to zero. They serve both a generator's draws and the numbers of a text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from harness.inputs.case import Cursor, Draw
from harness.inputs.edits.schedule import widths, windows

Number = Draw
"""Numbers of one site play one part; those with one `high` may name the same things."""
Changes = dict[int, int]
"""New values, by index."""
Edits = Iterator[tuple[Cursor, Changes]]

_NEAREST = 4
_FINEST_STEPS = 10
_WIDEST_EXACT = 2**40
"""Farther from zero, as floats are, a number is lowered only in coarse steps."""
_MOST_PAIRED = 10


def simplest(number: Number) -> int:
    return min(max(0, number[2]), number[3])


def ladder(number: Number) -> Iterator[tuple[Cursor, int]]:
    """Simpler values, boldest first. Resuming at the rung that last held makes it a binary search."""
    value, goal = number[1], simplest(number)
    distance, sign = abs(value - goal), 1 if value > goal else -1
    for near in range(min(distance, _NEAREST)):
        yield (0, near), goal + sign * near
    for shift in (32, 16, 8, 4, 2):
        if distance >> shift >= _NEAREST:
            yield (1, -shift), goal + sign * (distance >> shift)
    powers = range(max(distance - _NEAREST, 0).bit_length() - 1, -1, -1)
    for power in powers[:_FINEST_STEPS] if distance > _WIDEST_EXACT else powers:
        yield (2, -power), value - sign * (1 << power)
    if value < 0 and -value <= number[3]:
        yield (3, 0), -value


def flatten_runs(numbers: Sequence[Number], start: Cursor) -> Edits:
    """Make many numbers of one site as simple as can be: all of them, then halves, and so on."""
    for indices in _grouped(numbers, 0):
        for width in widths(len(indices))[:-1]:
            for first in windows(len(indices), width):
                if (cursor := (indices[0], -width, -first)) >= start:
                    yield cursor, {index: simplest(numbers[index]) for index in indices[first : first + width]}


def close_gaps(numbers: Sequence[Number], start: Cursor) -> Edits:
    """Keep the order of like numbers, or their differences, and move them all toward zero."""
    for indices in _grouped(numbers, 3):
        values = sorted({numbers[index][1] for index in indices})
        base = min(simplest(numbers[index]) for index in indices)
        for offset in (0, 1):
            ranks = {value: base + offset + rank for rank, value in enumerate(values)}
            yield (indices[0], offset), {index: ranks[numbers[index][1]] for index in indices}
        yield (indices[0], 2), {index: numbers[index][1] - values[0] + base for index in indices}


def lower_equals(numbers: Sequence[Number], start: Cursor) -> Edits:
    """Lower equal numbers as one: a repeated value, or the name of a vertex."""
    equals = defaultdict(list)
    for index, (_, value, _, high) in enumerate(numbers):
        equals[value, high].append(index)
    for indices in equals.values():
        if len(indices) > 1:
            for rung, value in ladder(min((numbers[index] for index in indices), key=simplest)):
                yield (indices[0], *rung), dict.fromkeys(indices, value)


def lower_each(numbers: Sequence[Number], start: Cursor) -> Edits:
    for index in range(start[0] if start else 0, len(numbers)):
        for rung, value in ladder(numbers[index]):
            yield (index, *rung), {index: value}


def lower_pairs(numbers: Sequence[Number], start: Cursor) -> Edits:
    """Lower two numbers by as much, for a failure that hangs on their difference."""
    movable = [index for index, number in enumerate(numbers) if number[1] != simplest(number)]
    if len(movable) > _MOST_PAIRED:
        return
    for pair in combinations(movable, 2):
        nearer = min((numbers[index] for index in pair), key=lambda number: abs(number[1] - simplest(number)))
        for rung, value in ladder(nearer):
            if rung[0] == 0 or abs(value - nearer[1]) == 1:
                yield (*pair, *rung), {index: numbers[index][1] + value - nearer[1] for index in pair}


def _grouped(numbers: Sequence[Number], field: int) -> list[list[int]]:
    groups = defaultdict(list)
    for index, number in enumerate(numbers):
        groups[number[field]].append(index)
    return [indices for indices in groups.values() if len(indices) > 1]


PASSES = (flatten_runs, close_gaps, lower_equals, lower_each, lower_pairs)
