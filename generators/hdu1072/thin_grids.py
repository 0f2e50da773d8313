"""Grids far from square, on which mixing up N and M or a bound shows at once."""

from random import Random

from harness.inputs.grid.grid import Grid
from harness.problems.hdu1072.notation import SIDE

from .layouts import SEEDED, corner_to_corner, furnished


def thin_grids(rng: Random) -> Grid:
    height = rng.choice((1, 1, 2, 2, 2, 3))
    grid = furnished(rng, height, rng.randint(5, SIDE), rng.random() * 0.12 * height, rng.random() * 0.4)
    return corner_to_corner(grid) if rng.random() < 0.6 else grid


GENERATORS = [SEEDED.small(thin_grids, "one to three rows or columns, where most cells are at a border", 2048)]
