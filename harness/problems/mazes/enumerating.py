"""Every tiny grid of some kind, by index."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations, product

from harness.inputs.grid.grid import Grid, Rules
from harness.problem import Enumeration

_BLANK = "?"


@dataclass(frozen=True)
class Family:
    """The valid grids of one shape with the start, the goal and `once` in a cell each, and `fill` in the others."""

    rules: Rules
    height: int
    width: int
    fill: str
    keys: int = 0
    once: str = ""

    @cached_property
    def placings(self) -> list[tuple[int, ...]]:
        return list(permutations(range(self.height * self.width), 2 + len(self.once)))

    @cached_property
    def fillings(self) -> list[tuple[str, ...]]:
        fillings = product(self.fill, repeat=self.height * self.width - 2 - len(self.once))
        caps = self.rules.caps.items()
        return [cells for cells in fillings if all(cells.count(symbol) <= cap for symbol, cap in caps)]

    def __len__(self) -> int:
        return len(self.placings) * len(self.fillings)

    def cases(self, start: int, stop: int, render: Callable[[Grid], str]) -> list[str]:
        each = len(self.fillings)
        cases = []
        for number in range(start // each, -(-stop // each)):
            grid = Grid(_BLANK * (self.height * self.width), self.width, self.keys)
            for place, symbol in zip(
                self.placings[number], self.rules.start + self.rules.goal + self.once, strict=True
            ):
                grid = grid.put(place, symbol)
            template, first = render(grid).replace(_BLANK, "%s"), number * each
            cases += [template % cells for cells in self.fillings[max(start - first, 0) : stop - first]]
        return cases


def enumeration(claim: str, families: Sequence[Family], render: Callable[[Grid], str]) -> Enumeration:
    def make(start: int, stop: int) -> list[str]:
        cases = []
        for family in families:
            if start < len(family) and stop > 0:
                cases += family.cases(max(start, 0), min(stop, len(family)), render)
            start, stop = start - len(family), stop - len(family)
        return cases

    return Enumeration(claim, sum(map(len, families)), make)
