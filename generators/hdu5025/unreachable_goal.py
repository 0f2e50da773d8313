"""Maps with no route, for each reason that there is, and maps that only just have one."""

from random import Random

from harness.inputs.grid.grid import KEYS, Grid
from harness.inputs.grid.patterns import settled
from harness.problems.hdu5025.notation import FLOOR, GOAL, RULES, SNAKE, START, WALL

from .layouts import SEEDED, any_map


def unreachable_goal(rng: Random) -> Grid:
    grid = any_map(rng, rng.randint(3, 7))
    match rng.randrange(4):
        case 0 if grid.keys:
            missing = rng.choice((1, grid.keys, rng.randint(1, grid.keys)))
            return grid.substitute(KEYS[missing - 1], FLOOR)
        case 1:
            # Only a move that is diagonal, or that wraps round the border, gets past this wall.
            diagonal = rng.randint(1, 2 * grid.width - 3)
            barrier = [place for place in range(len(grid.cells)) if sum(divmod(place, grid.width)) == diagonal]
        case _:
            shut_in = rng.choice((START, GOAL, GOAL, rng.choice(KEYS[: grid.keys] + GOAL)))
            barrier = [near for place in grid.places(shut_in)[:2] for near in grid.neighbours[place]]
    grid = grid.paint(barrier, WALL)
    if rng.random() < 0.25:
        grid = grid.put(rng.choice(barrier), rng.choice((FLOOR, SNAKE)))
    return settled(RULES, rng, grid)


GENERATORS = [SEEDED.small(unreachable_goal, "a missing kind of key, or a walled-in key, start or goal", 1024)]
