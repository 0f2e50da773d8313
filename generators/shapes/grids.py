"""Grids. Each function gives the open cells, counted row by row. The first and the last are far apart."""

from collections.abc import Callable, Sequence
from itertools import compress
from random import Random

from .arrays import uniform

Grid = Callable[[Random, int, int], Sequence[int]]


def open_field(rng: Random, height: int, width: int) -> Sequence[int]:
    """The most routes, and the fullest queue."""
    return range(height * width)


def scattered(rng: Random, height: int, width: int) -> Sequence[int]:
    """With more than about four walls in ten, a grid falls apart."""
    walls = rng.randint(0, 4)
    return list(compress(range(height * width), map(walls.__le__, uniform(rng, height * width, 0, 9))))


def winding(rng: Random, height: int, width: int) -> Sequence[int]:
    """One corridor through half of the cells: the longest route, and the deepest recursion."""
    cells: list[int] = []
    for row in range(height):
        line = range(row * width, (row + 1) * width)[:: 1 if row % 4 < 2 else -1]
        cells += line[-1:] if row % 2 else line
    return cells


def walled_off(rng: Random, height: int, width: int) -> Sequence[int]:
    """A search must visit everything before it gives up."""
    last = height * width - 1
    walls = {last - 1, last - width, last - width - 1}
    return [cell for cell in range(last + 1) if cell not in walls]
