"""Several copies of a key, of which the nearest need not be the best."""

from random import Random

from harness.inputs.grid.grid import KEYS, Grid
from harness.problems.hdu5025.notation import FLOOR, MAX_KEYS, MAX_SNAKES, START, WALL

from .layouts import SEEDED, any_layout, furnished, rubble


def decoy_keys(rng: Random) -> Grid:
    """Each kind gets a copy close to the key before it, wherever that leads, and perhaps one behind a wall."""
    grid = furnished(rng, any_layout(rng, rng.randint(4, 8)), rng.randint(1, 5), rng.randint(0, 3), rng.randint(0, 4))
    here = grid.cells.index(START)
    for key in KEYS[: grid.keys]:
        close = [place for place in grid.distances(here, rng.choice((WALL, ""))) if grid.cells[place] == FLOOR]
        if close and rng.random() < 0.8:
            here = rng.choice(close[: rng.randint(2, 12)])
            grid = grid.put(here, key)
    return grid


def key_crowds(rng: Random) -> Grid:
    side = rng.randint(3, 6)
    layout = rubble(rng, side, rng.random() * 0.2)
    return furnished(rng, layout, rng.randint(1, MAX_KEYS), rng.randint(0, MAX_SNAKES), copies=side * side)


GENERATORS = [
    SEEDED.small(decoy_keys, "a near copy of each key that may be the worse one", 512),
    SEEDED.small(key_crowds, "small maps with a key in every free cell", 1024),
]
