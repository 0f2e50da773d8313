"""Maps of side 9 to 20: two-digit coordinates, and answers past a byte or a small "infinity"."""

from random import Random

from harness.inputs.grid.grid import Grid
from harness.inputs.grid.patterns import far_apart
from harness.problems.hdu5025.notation import FLOOR, MAX_KEYS, MAX_SNAKES, RULES, SNAKE

from .layouts import SEEDED, any_map, corridors, dealt


def mid_size(rng: Random) -> Grid:
    side = min(rng.randint(9, 20), rng.randint(9, 24))
    if rng.random() < 0.7:
        return any_map(rng, side, most_keys=rng.choice((3, MAX_KEYS)))
    layout = corridors(rng, side)._replace(keys=rng.randint(0, MAX_KEYS))
    return dealt(rng, far_apart(RULES, layout, layout.cells.index(FLOOR)), SNAKE * rng.randint(0, MAX_SNAKES))


GENERATORS = [SEEDED.small(mid_size, "maps and mazes of side 9 to 20", 64)]
