"""A case as a rectangle of symbols, and what the symbols mean."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

KEYS = "123456789"


class Grid(NamedTuple):
    """A *place* is an index into `cells`, which holds the rows one after another."""

    cells: str
    width: int
    keys: int = 0

    @staticmethod
    def of(rows: Sequence[str], keys: int = 0) -> "Grid":
        return Grid("".join(rows), len(rows[0]), keys)

    @property
    def height(self) -> int:
        return len(self.cells) // self.width

    @property
    def rows(self) -> list[str]:
        return [self.cells[first : first + self.width] for first in range(0, len(self.cells), self.width)]

    @property
    def neighbours(self) -> Sequence[Sequence[int]]:
        return neighbours(self.height, self.width)

    def places(self, symbols: str) -> list[int]:
        return [place for place, symbol in enumerate(self.cells) if symbol in symbols]

    def put(self, place: int, symbol: str) -> "Grid":
        return Grid(self.cells[:place] + symbol + self.cells[place + 1 :], self.width, self.keys)

    def paint(self, places: Iterable[int], symbol: str) -> "Grid":
        cells = list(self.cells)
        for place in places:
            cells[place] = symbol
        return Grid("".join(cells), self.width, self.keys)

    def swap(self, one: int, other: int) -> "Grid":
        return self.put(one, self.cells[other]).put(other, self.cells[one])

    def substitute(self, old: str, new: str) -> "Grid":
        """Each symbol of `old` turned into the one at the same index of `new`."""
        return Grid(self.cells.translate(str.maketrans(old, new)), self.width, self.keys)

    def block(self, top: int, left: int, height: int, width: int) -> list[int]:
        """The places of a rectangle, cut off at the border."""
        columns = range(left, min(left + width, self.width))
        return [row * self.width + column for row in range(top, min(top + height, self.height)) for column in columns]

    def select(self, rows: Sequence[int], columns: Sequence[int]) -> "Grid":
        """The grid made of these rows and columns, which may repeat."""
        lines = self.rows
        return Grid("".join([lines[row][column] for row in rows for column in columns]), len(columns), self.keys)

    def padded(self, height: int, width: int, symbol: str) -> "Grid":
        return Grid(
            "".join(row.ljust(width, symbol) for row in self.rows).ljust(height * width, symbol), width, self.keys
        )

    def turned(self, symmetry: int) -> "Grid":
        """One of the eight turns and mirror images; number 0 is the grid itself."""
        rows = [self.cells[column :: self.width] for column in range(self.width)] if symmetry & 4 else self.rows
        if symmetry & 2:
            rows.reverse()
        return Grid.of([row[::-1] for row in rows] if symmetry & 1 else rows, self.keys)

    def distances(self, source: int, wall: str) -> dict[int, int]:
        """The fewest moves to each place that walls do not cut off from `source`, nearest first."""
        cells, around = self.cells, self.neighbours
        moves = {source: 0}
        queue = [source]
        for place in queue:
            for near in around[place]:
                if near not in moves and cells[near] != wall:
                    moves[near] = moves[place] + 1
                    queue.append(near)
        return moves


@lru_cache(maxsize=80)
def _small_neighbours(height: int, width: int) -> Sequence[Sequence[int]]:
    return _list_neighbours(height, width)


@lru_cache(maxsize=3)
def _large_neighbours(height: int, width: int) -> Sequence[Sequence[int]]:
    return _list_neighbours(height, width)


def _list_neighbours(height: int, width: int) -> Sequence[Sequence[int]]:
    return [
        [
            r * width + c
            for r, c in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
            if 0 <= r < height and 0 <= c < width
        ]
        for row in range(height)
        for column in range(width)
    ]


def neighbours(height: int, width: int) -> Sequence[Sequence[int]]:
    """For each place, those one move away. A large table takes 2 MB, so few of them are kept."""
    return (_small_neighbours if height * width <= 400 else _large_neighbours)(height, width)


@dataclass(frozen=True)
class Rules:
    """Which grids a problem allows. Every grid has one start and one goal."""

    wall: str
    floor: str
    start: str
    goal: str
    feature: str
    """The symbol that is particular to the problem: a reset or a snake."""
    max_side: int
    square: bool = False
    max_keys: int = 0
    caps: Mapping[str, int] = field(default_factory=dict)
    """How often a symbol may appear, where that is bounded."""

    def items(self, grid: Grid) -> str:
        """The symbols that the grid may hold besides walls, floor, start and goal. Stray keys are not among them."""
        return self.feature + KEYS[: grid.keys]

    def allows(self, grid: Grid) -> bool:
        return (
            max(grid.height, grid.width) <= self.max_side
            and (grid.height == grid.width or not self.square)
            and grid.cells.count(self.start) == grid.cells.count(self.goal) == 1
            and all(grid.cells.count(symbol) <= cap for symbol, cap in self.caps.items())
        )

    def without_key(self, grid: Grid, key: int) -> Grid:
        """The grid with that kind of key turned to floor, and the higher kinds renumbered."""
        return grid.substitute(KEYS[key - 1 :], self.floor + KEYS[key - 1 : -1])._replace(keys=grid.keys - 1)
