"""Maps on which a search over (cell, keys, snakes) has the most to do."""

from functools import partial
from random import Random

from harness.inputs.grid.grid import KEYS, Grid
from harness.inputs.grid.patterns import far_apart, filled, maze, scattered
from harness.problems.hdu5025.notation import FLOOR, GOAL, MAX_KEYS, MAX_SNAKES, RULES, SIDE, SNAKE, START, WALL

from .layouts import SEEDED, dealt, furnished, rubble
from .long_routes import LADDER


def open_map(side: int, rng: Random) -> Grid:
    """Keys in opposite corners by turns, and snakes by the start, so that every set of them is dead early on."""
    grid = far_apart(RULES, filled(FLOOR, side, side)._replace(keys=MAX_KEYS), 0)
    by_start = [place for place in grid.distances(grid.cells.index(START), WALL) if grid.cells[place] == FLOOR]
    return grid.paint(by_start[4 : 4 + 3 * MAX_SNAKES : 3], SNAKE).turned(rng.randrange(8))


def _goal_walled_in(grid: Grid) -> Grid:
    """The goal moved behind walls: only a search of everything shows that there is no route."""
    grid = grid.substitute(GOAL, FLOOR)
    for goal in range(grid.width // 2, len(grid.cells)):
        if all(grid.cells[place] == FLOOR for place in (goal, *grid.neighbours[goal])):
            break
    return grid.paint(grid.neighbours[goal], WALL).put(goal, GOAL)


def searched_in_vain(side: int, rng: Random) -> Grid:
    return _goal_walled_in(open_map(side, rng))


def _short_route(side: int, rng: Random) -> Grid:
    """The keys and the goal lie next to the start: a search stops early, unless it lays out every state first."""
    grid = filled(FLOOR, side, side)._replace(keys=MAX_KEYS)
    nearest = list(grid.distances(0, WALL))
    path = [*range(side), *range(2 * side - 1, side - 1, -1)]
    for place, symbol in zip(path, [START, *KEYS, GOAL], strict=False):
        grid = grid.put(place, symbol)
    return grid.paint(nearest[-2 * MAX_SNAKES :: 2], SNAKE).turned(rng.randrange(8))


def full_of_keys(side: int, snakes: int, rng: Random) -> Grid:
    grid = scattered(rng, side, side, dict.fromkeys(KEYS, 1))._replace(keys=MAX_KEYS)
    grid = grid.paint(rng.sample(range(1, side * side - 1), snakes), SNAKE)
    return grid.put(0, START).put(side * side - 1, GOAL).turned(rng.randrange(8))


def _one_kind_everywhere(rng: Random) -> Grid:
    """Nearly 10,000 copies of one key, for a list of copies that is too short."""
    grid = filled(KEYS[0], SIDE, SIDE)._replace(keys=2)
    return grid.put(0, START).put(SIDE - 1, KEYS[1]).put(SIDE * SIDE - 1, GOAL).turned(rng.randrange(8))


def _three_kinds_everywhere(side: int, rng: Random) -> Grid:
    """Few states, but work for each pair of copies adds up."""
    grid = scattered(rng, side, side, dict.fromkeys(KEYS[:3], 1))._replace(keys=3)
    return grid.put(0, START).put(side * side - 1, GOAL).turned(rng.randrange(8))


def _large_rubble(side: int, keys: int, snakes: int, rng: Random) -> Grid:
    layout = rubble(rng, side, rng.uniform(0.15, 0.3))
    centre = layout.block(side // 2, side // 2, 4, 4)
    connected = layout.paint(centre, FLOOR).distances(centre[0], WALL)
    return furnished(rng, filled(WALL, side, side).paint(connected, FLOOR), keys, snakes, copies=keys)


def _large_maze(rng: Random) -> Grid:
    layout = maze(RULES, rng, SIDE, SIDE, branching=0.05, loops=SIDE // 2)._replace(keys=MAX_KEYS)
    return dealt(rng, far_apart(RULES, layout, layout.cells.index(FLOOR)), SNAKE * 2)


GENERATORS = [
    SEEDED.large(
        "large_random",
        "random walls and a maze, at N = 33, 65, 99 and 100",
        [*(partial(_large_rubble, *sizes) for sizes in ((33, 9, 5), (65, 5, 3), (99, 2, 2), (100, 9, 1))), _large_maze],
    ),
    SEEDED.large(
        "full_of_keys",
        "a key in every cell, at N = 12, 25, 50 and 100",
        [*(partial(full_of_keys, side, MAX_SNAKES) for side in LADDER), _one_kind_everywhere],
    ),
    SEEDED.large(
        "most_states",
        "open maps with 9 keys and 5 snakes at N = 12, 25, 50 and 100, then one with no route",
        [*(partial(open_map, side) for side in LADDER), partial(searched_in_vain, SIDE)],
    ),
]

_SIDES = (6, *LADDER)
SHAPES = [
    SEEDED.shape("open_map", "no walls, 9 keys far apart and 5 snakes", open_map, _SIDES),
    SEEDED.shape("short_route", "the open map, with the keys and the goal by the start", _short_route, _SIDES),
    SEEDED.shape("keys_everywhere", "a copy of key 1, 2 or 3 in every cell", _three_kinds_everywhere, _SIDES),
    SEEDED.shape("no_route", "the open map, with its goal walled in", searched_in_vain, _SIDES),
]
