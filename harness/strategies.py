"""Hypothesis strategies: the valid inputs of any spec, and cases of the built-in problems with their answers.

    from hypothesis import given
    from harness.strategies import hdu5025_cases

    @given(hdu5025_cases())
    def test_fewest_minutes(case):
        assert fewest_minutes(case.rows, case.keys) == case.answer

A failing case shrinks toward few cells, few keys and plain floor. Hypothesis tries a hundred cases by default, so it
suits common faults; `harness run` tries far more.
"""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from random import Random
from typing import ClassVar

from hypothesis import reject
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from harness.inputs.grid.grid import KEYS, Grid, Rules
from harness.inputs.spec.loading import load, simplest_input
from harness.inputs.spec.making.draft import Draft
from harness.inputs.spec.making.maker import Chooser, Rejected
from harness.inputs.spec.model import Spec
from harness.model import HarnessError
from harness.problems.hdu1072 import problem as hdu1072
from harness.problems.hdu5025 import problem as hdu5025
from harness.problems.mazes.maze import Maze

__all__ = ["Hdu1072Case", "Hdu5025Case", "from_spec", "hdu1072_cases", "hdu5025_cases"]

_MOST_DRAWN = 1000
"""Hypothesis gives up on an example of a few thousand draws."""
_MOST_CASES = 3


@dataclass(frozen=True)
class _Case:
    _maze: ClassVar[Maze]

    rows: tuple[str, ...]
    """One character a cell, with no spaces."""

    @property
    def _grid(self) -> Grid:
        return Grid.of(self.rows)

    @property
    def text(self) -> str:
        """The case as it stands in an input: its header line and its rows."""
        return self._maze.format.render(self._grid)

    @property
    def input(self) -> str:
        """A whole stdin that holds this case alone."""
        return self._maze.framing.join([self.text])

    @cached_property
    def answer(self) -> int:
        """The fewest minutes, or -1 when there is no route.

        It is the networkx oracle's, or the reference's for a map with too many states for the oracle to be quick.
        """
        quick = self._maze.suits_oracle(self.text)
        return self._maze.ask("networkx_oracle" if quick else "reference", self.text)


@dataclass(frozen=True)
class Hdu1072Case(_Case):
    """A case of HDU 1072, such as `Hdu1072Case(rows=("211", "110", "113"))`."""

    _maze = hdu1072.MAZE


@dataclass(frozen=True)
class Hdu5025Case(_Case):
    """A case of HDU 5025, such as `Hdu5025Case(rows=("K.S", "##1", "1#T"), keys=1)`."""

    _maze = hdu5025.MAZE

    keys: int
    """M, the number of kinds of key that are needed."""

    @property
    def _grid(self) -> Grid:
        return Grid.of(self.rows, self.keys)


class _Drawer(Chooser):
    """It draws only within the range that the earlier values leave, so that Hypothesis can shrink each draw."""

    def __init__(self, draw: st.DrawFn, spec: Spec, max_size: int) -> None:
        super().__init__(Random(0))
        self._draw, self._spec, self._max_size = draw, spec, max_size

    def values(self, draft: Draft) -> list[int]:
        codes = []
        for row in range(draft.count):
            low, high = draft.range_at(row)
            if (axes := self._spec.sizes.get(draft.field)) is not None:
                most = _MOST_CASES if set(axes) & set(self._spec.case_axes) else self._max_size
                high = min(high, max(low, most))
            codes.append(self._draw(st.integers(low, high)))
        return codes


def from_spec(spec: str | PathLike[str], *, max_size: int = 8) -> st.SearchStrategy[str]:
    """Whole valid inputs of a spec, or of the spec in a file. No size is above `max_size`, unless it has to be."""
    _require_range("max_size", max_size, 0, _MOST_DRAWN)
    try:
        maker = load(spec)
        simplest_input(maker)
    except HarnessError as error:
        raise InvalidArgument(str(error)) from None

    @st.composite
    def inputs(draw: st.DrawFn) -> str:
        try:
            return maker.make(_Drawer(draw, maker.spec, max_size))
        except Rejected:
            reject()

    return inputs()


def hdu1072_cases(*, min_side: int = 1, max_side: int = 8) -> st.SearchStrategy[Hdu1072Case]:
    """Valid grids whose height and width are both within these bounds."""
    rules = hdu1072.MAZE.format.rules
    _require_range("max_side", max_side, 2, rules.max_side)
    _require_range("min_side", min_side, 1, max_side)

    @st.composite
    def cases(draw: st.DrawFn) -> Hdu1072Case:
        height = draw(st.integers(min_side, max_side))
        width = draw(st.integers(max(min_side, 2 if height == 1 else 1), max_side))
        symbols = rules.floor * 4 + rules.wall * 2 + rules.feature
        return Hdu1072Case(tuple(_draw_grid(draw, rules, height, width, symbols, "").rows))

    return cases()


def hdu5025_cases(
    *, min_side: int = 2, max_side: int = 6, max_keys: int = 9, max_snakes: int = 5
) -> st.SearchStrategy[Hdu5025Case]:
    """Valid maps with no digit above M. Hypothesis draws cell by cell, which limits the side to 20."""
    rules = hdu5025.MAZE.format.rules
    _require_range("max_side", max_side, 2, 20)
    _require_range("min_side", min_side, 2, max_side)
    _require_range("max_keys", max_keys, 0, rules.max_keys)
    _require_range("max_snakes", max_snakes, 0, rules.caps[rules.feature])

    @st.composite
    def cases(draw: st.DrawFn) -> Hdu5025Case:
        side = draw(st.integers(min_side, max_side))
        keys = draw(st.integers(0, min(max_keys, side * side - 2)))
        snakes = draw(st.integers(0, max_snakes))
        # A key of each kind is put on the map, or most maps would have no route; now and then one is left out.
        missing = draw(st.sampled_from(["", "", "", ""] * (keys + 1) + list(KEYS[:keys])))
        kinds = KEYS[:keys].replace(missing, "")
        symbols = rules.floor * (6 + 3 * keys) + rules.wall * (2 + keys) + kinds
        grid = _draw_grid(draw, rules, side, side, symbols, kinds + rules.feature * snakes)
        return Hdu5025Case(tuple(grid.rows), keys)

    return cases()


def _draw_grid(draw: st.DrawFn, rules: Rules, height: int, width: int, symbols: str, things: str) -> Grid:
    """The start, the goal and as many of the things as fit, each in a place of its own, on a background of symbols.

    Places are drawn as a row and a column, so that they stay put while the grid shrinks.
    """
    taken: dict[int, str] = {}
    for symbol in (rules.start + rules.goal + things)[: height * width]:
        place = draw(st.integers(0, height - 1)) * width + draw(st.integers(0, width - 1))
        while place in taken:
            place = (place + 1) % (height * width)
        taken[place] = symbol
    row = st.lists(st.sampled_from(symbols), min_size=width, max_size=width)
    background = [symbol for _ in range(height) for symbol in draw(row)]
    return Grid("".join(taken.get(place, symbol) for place, symbol in enumerate(background)), width)


def _require_range(name: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise InvalidArgument(f"{name} must be from {low} to {high}, not {value}")
