"""Routes that come back through a snake's cell, where it matters which snakes are dead."""

from random import Random

from harness.inputs.grid.grid import Grid
from harness.inputs.grid.patterns import far_apart, settled
from harness.problems.hdu5025.notation import FLOOR, MAX_KEYS, MAX_SNAKES, RULES, SNAKE

from .layouts import SEEDED, corridors, dealt, rubble


def snake_returns(rng: Random) -> Grid:
    layout = corridors(rng, rng.randint(3, 8))._replace(keys=rng.randint(1, MAX_KEYS))
    grid = far_apart(RULES, layout, rng.choice(layout.places(FLOOR)))
    return settled(RULES, rng, dealt(rng, grid, SNAKE * rng.randint(1, MAX_SNAKES)))


def snake_choices(rng: Random) -> Grid:
    """A line of snakes across the map, so that each crossing chooses one and a later crossing may reuse it."""
    side = rng.randint(3, 7)
    layout = rubble(rng, side, rng.random() * 0.2)._replace(keys=rng.randint(1, 4))
    slope, offset = rng.randrange(2), rng.randint(1, side - 2)
    level = [place % side + slope * (place // side - side // 2) - offset for place in range(side * side)]
    line = [place for place, height in enumerate(level) if height == 0]
    grid = layout.paint(line, RULES.wall).paint(rng.sample(line, min(len(line), rng.randint(2, MAX_SNAKES))), SNAKE)
    bank = rng.choice((-1, 1))
    for symbol in RULES.start + RULES.items(grid).replace(SNAKE, "") + RULES.goal:
        if free := [place for place in grid.places(FLOOR) if level[place] * bank > 0] or grid.places(FLOOR):
            grid = grid.put(rng.choice(free), symbol)
        bank *= -1 if rng.random() < 0.85 else 1
    return settled(RULES, rng, dealt(rng, grid, SNAKE * rng.randint(0, MAX_SNAKES - grid.cells.count(SNAKE))))


GENERATORS = [
    SEEDED.small(snake_choices, "a choice of snakes to kill on the way out, then a forced return", 1024),
    SEEDED.small(snake_returns, "corridors that are walked again and again, through the same snakes", 512),
]
