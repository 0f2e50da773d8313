"""Full-size grids with very many walks, which trouble only a search that follows them all or has a short queue."""

from functools import partial
from random import Random

from harness.inputs.grid.grid import Grid
from harness.inputs.grid.patterns import filled
from harness.problems.hdu1072.notation import EXIT, FLOOR, RESET, SIDE, START, WALL

from .layouts import SEEDED, corner_to_corner, furnished


def _all_resets(side: int, rng: Random) -> Grid:
    return corner_to_corner(filled(RESET, side, side))


def _walled_off(grid: Grid) -> Grid:
    return grid.paint(grid.neighbours[grid.cells.index(EXIT)], WALL)


def _resets_and_no_way_out(side: int, rng: Random) -> Grid:
    return _walled_off(_all_resets(side, rng))


def _floor_and_no_way_out(rng: Random) -> Grid:
    return _walled_off(filled(FLOOR, SIDE, SIDE).put(3 * SIDE + 3, START).put(SIDE * SIDE - 1, EXIT))


def _spaced_resets(spacing: int, side: int, rng: Random) -> Grid:
    resets = [place for place in range(side * side) if sum(divmod(place, side)) % spacing == 0]
    return _walled_off(corner_to_corner(filled(FLOOR, side, side).paint(resets, RESET))).turned(rng.randrange(8))


def _rows_of_resets(turn: int, rng: Random) -> Grid:
    """Each row of resets sends a fresh timer back over the floor behind it, so cells are queued again and again."""
    grid = filled(FLOOR, SIDE, SIDE)
    grid = grid.paint([*grid.block(1, 0, 1, SIDE), *grid.block(5, 0, 1, SIDE)], RESET)
    return grid.put(2 * SIDE - 1, START).put(SIDE * SIDE - SIDE, EXIT).turned(turn)


def _from_corner(turn: int, rng: Random) -> Grid:
    return corner_to_corner(furnished(rng, SIDE, SIDE, walls=0.05, resets=0.25)).turned(turn)


def _round_the_border(turn: int, rng: Random) -> Grid:
    ring = filled(RESET, SIDE, SIDE)
    return (
        ring.paint([*ring.block(1, 1, SIDE - 2, SIDE - 2), SIDE], WALL).put(0, START).put(2 * SIDE, EXIT).turned(turn)
    )


GENERATORS = [
    SEEDED.large(
        "borders",
        "8x8 with the start in each corner, and routes along every border",
        [*(partial(_from_corner, turn) for turn in range(4)), *(partial(_round_the_border, turn) for turn in (0, 7))],
    ),
    SEEDED.large(
        "reset_ladder",
        "nothing but resets, from 3x3 to 8x8",
        [partial(_all_resets, side) for side in range(3, SIDE + 1)],
    ),
    SEEDED.large(
        "long_queue",
        "8x8 with rows of resets that make a search queue most states",
        [partial(_rows_of_resets, turn) for turn in (0, 3, 5, 6)],
    ),
    SEEDED.large(
        "path_explosions",
        "8x8 of floor, of resets or of both, with the exit walled off",
        [
            _floor_and_no_way_out,
            *(partial(_spaced_resets, spacing, SIDE) for spacing in (4, 3, 2)),
            partial(_resets_and_no_way_out, SIDE),
        ],
    ),
]

_SIDES = (3, 4, 6, SIDE)
SHAPES = [
    SEEDED.shape("all_resets", "nothing but resets", _all_resets, _SIDES),
    SEEDED.shape("no_way_out", "nothing but resets, with the exit walled off", _resets_and_no_way_out, _SIDES),
    SEEDED.shape("spaced_resets", "every third cell a reset, and no way out", partial(_spaced_resets, 3), _SIDES),
]
