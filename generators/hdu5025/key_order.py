"""Keys, the start and the goal that lie in the way before their turn."""

from random import Random

from harness.inputs.grid.grid import KEYS, Grid
from harness.inputs.grid.patterns import settled
from harness.problems.hdu5025.notation import FLOOR, GOAL, MAX_KEYS, MAX_SNAKES, RULES, SNAKE, START, WALL

from .layouts import SEEDED, corridors, dealt


def reversed_keys(rng: Random) -> Grid:
    grid = corridors(rng, rng.randint(3, 8), loops=rng.choice((0, 0, 2)))
    start, *outward = grid.distances(rng.choice(grid.places(FLOOR)), WALL)
    keys = min(rng.randint(1, MAX_KEYS), len(outward) - 1)
    symbols = list(KEYS[:keys][::-1])
    symbols.insert(rng.choice((0, rng.randint(0, keys))), GOAL)
    for index, symbol in zip(sorted(rng.sample(range(len(outward)), keys + 1)), symbols, strict=True):
        grid = grid.put(outward[index], symbol)
    grid = grid.put(start, START)._replace(keys=keys)
    return settled(RULES, rng, dealt(rng, grid, SNAKE * rng.randint(0, MAX_SNAKES)))


GENERATORS = [SEEDED.small(reversed_keys, "the goal and the last key nearest, and the first key farthest", 512)]
