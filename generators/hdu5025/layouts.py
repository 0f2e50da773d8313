"""Walls and floor for the other generators, and ways to furnish them."""

from random import Random

from harness.inputs.grid.grid import KEYS, Grid
from harness.inputs.grid.patterns import maze, scattered, serpentine, settled, staircases
from harness.problems.hdu5025.notation import FLOOR, GOAL, MAX_KEYS, MAX_SNAKES, RULES, SNAKE, START, WALL, render

from ..seeded import Seeded

SEEDED = Seeded(render)


def rubble(rng: Random, side: int, walls: float) -> Grid:
    return scattered(rng, side, side, {WALL: walls, FLOOR: 1 - walls})


def corridors(rng: Random, side: int, loops: int = 0) -> Grid:
    """Narrow ways that are all connected."""
    if not loops and rng.random() < 0.3:
        return rng.choice((serpentine, staircases))(RULES, side, side)
    return maze(RULES, rng, side, side, branching=rng.random() ** 2, loops=loops)


def any_layout(rng: Random, side: int) -> Grid:
    if rng.random() < 0.5:
        return rubble(rng, side, rng.random() * 0.35)
    return corridors(rng, side, rng.choice((0, 1, side // 2, side)))


def dealt(rng: Random, grid: Grid, symbols: str) -> Grid:
    """The grid with as many of the symbols as fit, in their order, on random floor."""
    floor = grid.places(FLOOR)
    for place, symbol in zip(rng.sample(floor, min(len(floor), len(symbols))), symbols, strict=False):
        grid = grid.put(place, symbol)
    return grid


def furnished(rng: Random, layout: Grid, keys: int, snakes: int, copies: int = 0) -> Grid:
    """A valid map with one key of each kind, and `copies` more. M is lowered to what the floor has room for."""
    keys = max(0, min(keys, layout.cells.count(FLOOR) - 2))
    spare = "".join(rng.choices(KEYS[:keys], k=copies)) if keys else ""
    grid = dealt(rng, layout._replace(keys=keys), START + GOAL + KEYS[:keys] + SNAKE * snakes + spare)
    return settled(RULES, rng, grid)


def any_map(rng: Random, side: int, most_keys: int = MAX_KEYS) -> Grid:
    copies = rng.choice((0, 0, 2, side))
    return furnished(rng, any_layout(rng, side), rng.randint(0, most_keys), rng.randint(0, MAX_SNAKES), copies)
