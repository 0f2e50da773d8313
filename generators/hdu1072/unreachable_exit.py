"""Exits that cannot be reached, or only just."""

from random import Random

from harness.inputs.grid.grid import Grid
from harness.inputs.grid.patterns import settled
from harness.problems.hdu1072.notation import EXIT, FLOOR, RESET, RULES, START, WALL

from .layouts import SEEDED, any_shape, corner_to_corner, furnished


def unreachable_exit(rng: Random) -> Grid:
    grid = furnished(rng, *any_shape(rng), walls=rng.random() * 0.3, resets=rng.random() * 0.25)
    match rng.randrange(4):
        case 0 | 1:
            barrier = list(grid.neighbours[grid.cells.index(rng.choice((START, EXIT, EXIT)))])
        case 2:
            # Only a move that is diagonal, or that wraps round the border, gets past this wall.
            grid, diagonal = corner_to_corner(grid), rng.randint(1, grid.height + grid.width - 3)
            barrier = [place for place in range(len(grid.cells)) if sum(divmod(place, grid.width)) == diagonal]
        case _:
            grid = corner_to_corner(grid)
            near_exit = list(grid.distances(len(grid.cells) - 1, WALL).items())
            return grid.paint((place for place, moves in near_exit if moves < 6 and grid.cells[place] == RESET), FLOOR)
    if rng.random() < 0.2:
        barrier.remove(rng.choice(barrier))
    return settled(RULES, rng, grid.paint(barrier, WALL))


GENERATORS = [SEEDED.small(unreachable_exit, "a walled-in exit or start, a diagonal wall, or no reset near it", 1024)]
