"""The largest map with each corner and border in play. Few states are reachable, so these are quick."""

from functools import partial
from random import Random

from harness.inputs.grid.grid import Grid
from harness.inputs.grid.patterns import filled
from harness.problems.hdu5025.notation import FLOOR, GOAL, MAX_KEYS, MAX_SNAKES, SIDE, SNAKE, START, WALL

from .layouts import SEEDED, dealt, furnished

CORNERS = (0, SIDE - 1, SIDE * SIDE - 1, SIDE * SIDE - SIDE)


def _room_in_corner(turn: int, rng: Random) -> Grid:
    """A small open room, with a snake or the start in the very corner, and every kind of key."""
    room = filled(FLOOR, 5, 5).put(0, WALL)
    room = furnished(rng, room, MAX_KEYS, MAX_SNAKES)
    room = room.swap(0, room.cells.index(SNAKE if turn % 2 else START))
    return room.padded(SIDE, SIDE, WALL).turned(turn)


def _ring(rng: Random) -> Grid:
    """Only the border is open, and the route goes by every corner."""
    grid = filled(FLOOR, SIDE, SIDE)._replace(keys=3)
    grid = grid.paint(grid.block(1, 1, SIDE - 2, SIDE - 2), WALL).put(SIDE, GOAL)
    for place, symbol in zip(CORNERS, START + "123", strict=True):
        grid = grid.put(place, symbol)
    return dealt(rng, grid, SNAKE * MAX_SNAKES).turned(rng.randrange(8))


def _snakes_at_row_ends(rng: Random) -> Grid:
    """In a table whose rows are too short, these snakes share an entry or fall outside it."""
    grid = filled(WALL, SIDE, SIDE)._replace(keys=1)
    lanes = [*grid.block(0, 0, 1, SIDE), *grid.block(0, 0, SIDE, 1), *grid.block(SIDE - 1, 0, 1, SIDE)]
    grid = grid.paint(lanes, FLOOR).paint((SIDE // 2, SIDE - 1, SIDE, CORNERS[3], CORNERS[2] - 1), SNAKE)
    return grid.put(0, START).put(2 * SIDE - 1, "1").put(CORNERS[2], GOAL)


def _open_floor(turn: int, rng: Random) -> Grid:
    return filled(FLOOR, SIDE, SIDE).put(CORNERS[0], START).put(CORNERS[2], GOAL).turned(turn)


def _divided(turn: int, rng: Random) -> Grid:
    """No route, unless a move leaves the map or wraps round to the next row."""
    grid = _open_floor(0, rng)
    return grid.paint(grid.block(0, SIDE // 2, SIDE, 1), WALL).turned(turn)


GENERATORS = [
    SEEDED.large(
        "borders",
        "N = 100 with each corner and border in play, from M = 0 to 9 keys and 5 snakes",
        [
            *(partial(_room_in_corner, turn) for turn in (3, 0, 1, 2)),
            _ring,
            _snakes_at_row_ends,
            *(partial(_open_floor, turn) for turn in (0, 3)),
            *(partial(_divided, turn) for turn in (1, 4)),
        ],
    )
]
