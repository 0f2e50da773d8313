"""Walls and floor for the other generators to furnish."""

from random import Random

from harness.inputs.grid.grid import Grid
from harness.inputs.grid.patterns import maze, scattered, serpentine, settled, staircases
from harness.problems.hdu1072.notation import EXIT, FLOOR, RESET, RULES, SIDE, START, WALL, render

from ..seeded import Seeded

SEEDED = Seeded(render)


def any_shape(rng: Random) -> tuple[int, int]:
    return rng.randint(2, SIDE), max(rng.randint(3, SIDE), rng.randint(3, SIDE))


def corridors(rng: Random) -> Grid:
    """Narrow ways, with or without forks and loops."""
    height, width = any_shape(rng)
    if rng.random() < 0.15:
        grid = rng.choice((serpentine, staircases))(RULES, height, width)
        return grid.paint(rng.choices(range(height * width), k=rng.randrange(5)), FLOOR)
    return maze(RULES, rng, height, width, branching=rng.random() ** 2, loops=rng.choice((0, 0, 1, 2, 4, 8)))


def furnished(rng: Random, height: int, width: int, walls: float, resets: float) -> Grid:
    """A valid grid with about these shares of walls and, among its other cells, of resets."""
    shares = {WALL: walls, RESET: (1 - walls) * resets, FLOOR: (1 - walls) * (1 - resets)}
    return settled(RULES, rng, scattered(rng, height, width, shares))


def corner_to_corner(grid: Grid) -> Grid:
    return grid.substitute(START + EXIT, FLOOR * 2).put(0, START).put(len(grid.cells) - 1, EXIT)
