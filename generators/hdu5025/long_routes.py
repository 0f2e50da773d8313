"""Answers past any small "infinity" and past a signed 16-bit integer."""

from functools import partial
from random import Random

from harness.inputs.grid.grid import Grid
from harness.inputs.grid.patterns import far_apart, staircases
from harness.problems.hdu5025.notation import FLOOR, MAX_KEYS, MAX_SNAKES, RULES, SIDE, SNAKE

from .layouts import SEEDED, dealt

LADDER = (12, 25, 50, SIDE)


def winding(side: int, rng: Random) -> Grid:
    """One corridor with the keys at alternate ends, so that it is walked ten times."""
    layout = staircases(RULES, side, side)._replace(keys=MAX_KEYS)
    grid = far_apart(RULES, layout, layout.cells.index(FLOOR))
    return dealt(rng, grid, SNAKE * MAX_SNAKES).turned(rng.randrange(8))


GENERATORS = [
    SEEDED.large(
        "long_routes",
        "a winding corridor with 9 keys and 5 snakes, at N = 12, 25, 50 and 100",
        [partial(winding, side) for side in LADDER],
    )
]
