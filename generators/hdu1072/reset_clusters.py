"""Resets side by side, between which a careless search goes round for ever."""

from random import Random

from harness.inputs.grid.grid import Grid
from harness.inputs.grid.patterns import far_apart, settled
from harness.problems.hdu1072.notation import RESET, RULES

from .layouts import SEEDED, corridors


def reset_clusters(rng: Random) -> Grid:
    grid = corridors(rng)
    grid = far_apart(RULES, grid, rng.choice(grid.places(RULES.floor)))
    for _ in range(rng.randint(1, 4)):
        block = grid.block(rng.randrange(grid.height), rng.randrange(grid.width), rng.randint(1, 3), rng.randint(2, 3))
        grid = grid.paint((place for place in block if grid.cells[place] not in RULES.start + RULES.goal), RESET)
    return settled(RULES, rng, grid)


GENERATORS = [SEEDED.small(reset_clusters, "resets side by side, and a far exit", 1024)]
