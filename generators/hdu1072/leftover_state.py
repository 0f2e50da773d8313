"""Pairs of cases in which the first leaves behind what misleads the second."""

from random import Random

from harness.inputs.grid.grid import Grid
from harness.inputs.grid.mutation import mutate
from harness.inputs.grid.patterns import settled
from harness.problems.hdu1072.notation import EXIT, FLOOR, RULES, SIDE, START, WALL

from .layouts import SEEDED, any_shape, corner_to_corner, furnished
from .reset_detours import reset_detours
from .unreachable_exit import unreachable_exit


def leftover_state(rng: Random) -> tuple[Grid, Grid]:
    return rng.choice((_large_then_small, _wide_then_narrow, _early_exit_then_unsolvable, _alike))(rng)


def _roomy(rng: Random, height: int, width: int) -> Grid:
    return furnished(rng, height, width, walls=rng.random() * 0.1, resets=rng.random() * 0.3)


def _divided(rng: Random, height: int, width: int) -> Grid:
    """A wall from border to border, which only the cells of an earlier grid lead round."""
    grid = corner_to_corner(_roomy(rng, height, width))
    return grid.paint(grid.block(0, rng.randint(1, width - 2), height, 1), WALL)


def _large_then_small(rng: Random) -> tuple[Grid, Grid]:
    small = _divided(rng, rng.randint(1, 4), rng.randint(3, 6)).turned(rng.randrange(8))
    return _roomy(rng, rng.randint(small.height + 1, SIDE), rng.randint(small.width + 1, SIDE)), small


def _wide_then_narrow(rng: Random) -> tuple[Grid, Grid]:
    turn = rng.choice((0, 4))
    wide = _roomy(rng, rng.randint(2, 5), rng.randint(6, SIDE))
    narrow = rng.choice((_roomy, _divided))(rng, rng.randint(1, 3), rng.randint(3, SIDE))
    return wide.turned(turn), narrow.turned(4 - turn)


def _early_exit_then_unsolvable(rng: Random) -> tuple[Grid, Grid]:
    """The first search stops with its queue still full."""
    second = unreachable_exit(rng).turned(rng.randrange(8))
    first = _roomy(rng, *rng.choice((any_shape(rng), (second.height, second.width)))).substitute(EXIT, FLOOR)
    nearby = list(first.distances(first.cells.index(START), WALL))[:12]
    return settled(RULES, rng, first.put(rng.choice(nearby), EXIT)), second


def _alike(rng: Random) -> tuple[Grid, Grid]:
    """The second needs the very cells and resets that the first has marked."""
    first = reset_detours(rng).turned(rng.randrange(8))
    return first, rng.choice((first, first.substitute(START + EXIT, EXIT + START), mutate(RULES, first, rng)))


GENERATORS = [SEEDED.ordered(leftover_state, "large then small, wide then narrow, early exit then unsolvable", 1024)]
