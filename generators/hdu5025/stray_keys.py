"""Digits above M, which the statement neither allows nor rules out. They count as floor."""

from random import Random

from harness.inputs.grid.grid import KEYS, Grid
from harness.problems.hdu5025.notation import GOAL, MAX_KEYS, START

from .layouts import SEEDED, any_map


def stray_keys(rng: Random) -> Grid:
    grid = any_map(rng, rng.randint(2, 6), most_keys=rng.choice((2, MAX_KEYS - 1)))
    free = [place for place, symbol in enumerate(grid.cells) if symbol not in START + GOAL + KEYS]
    free = free or grid.places(KEYS)
    for place in rng.choices(free, k=rng.randint(1, grid.width)):
        grid = grid.put(place, rng.choice((KEYS[grid.keys], rng.choice(KEYS[grid.keys :]))))
    return grid


GENERATORS = [SEEDED.small(stray_keys, "digits above M on the map", 1024, unspecified=True)]
