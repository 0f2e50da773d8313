"""Arrivals with the timer at exactly 1 or 0, on a reset and on the exit."""

from random import Random

from harness.inputs.grid.grid import Grid
from harness.inputs.grid.patterns import filled, settled
from harness.problems.hdu1072.notation import EXIT, FLOOR, RESET, RULES, START, TIMER, WALL

from .layouts import SEEDED, any_shape, corridors


def timer_edges(rng: Random) -> Grid:
    grid = corridors(rng) if rng.random() < 0.75 else filled(FLOOR, *any_shape(rng))
    here = rng.choice(grid.places(FLOOR))
    grid = grid.put(here, START)
    nearest = dict.fromkeys(range(len(grid.cells)), len(grid.cells))
    for _ in range(rng.randint(1, 7)):
        for place, moves in grid.distances(here, WALL).items():
            nearest[place] = min(nearest[place], moves)
        gap = rng.choices((TIMER - 1, TIMER, TIMER - 2), (7, 2, 1))[0]
        if not (at_the_edge := [place for place in grid.places(FLOOR) if nearest[place] == gap]):
            break
        here = rng.choice(at_the_edge)
        grid = grid.put(here, RESET)
    return settled(RULES, rng, grid.put(here, EXIT))


GENERATORS = [SEEDED.small(timer_edges, "resets and an exit that are reached with the timer at 1 or 0", 1024)]
