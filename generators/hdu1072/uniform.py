"""Small random grids of every shape."""

from harness.problem import Generator
from harness.problems.hdu1072.notation import EXIT, FLOOR, RESET, SIDE, START


def uniform(seed: int, count: int) -> list[str]:
    import numpy as np

    from harness.problems.mazes.bitboards import CELLS, write_cases

    from ..arrays import below, densities, noise

    rng = np.random.default_rng(seed)
    # The timer cannot matter on the smallest grids, so each side is the larger of two draws.
    height, width = rng.integers(1, SIDE + 1, (2, 2, count)).max(axis=0)
    width[height * width == 1] = 2
    area = height * width

    draws = noise(rng, count)
    cells = (draws >= densities(rng, count, most=0.4, absent=0.1)) * np.uint8(1) + np.uint8(ord(FLOOR) - 1)
    resets = ~draws < densities(rng, count, most=0.55, absent=0.05) // rng.integers(1, 4, (count, 1), np.uint8)
    cells += resets * np.uint8(ord(RESET) - ord(FLOOR))

    # Of up to six pairs of places, take the one that lies farthest apart.
    start, goal, apart = (np.zeros(count, np.intp) for _ in range(3))
    row, column = np.divmod(np.arange(CELLS, dtype=np.int8), np.arange(1, SIDE + 1, dtype=np.int8)[:, None, None])
    distance = abs(row - row.mT) + abs(column - column.mT)
    table = (width - 1) * CELLS
    pairs = np.where(rng.random(count) < 0.15, 1, 6)
    for attempt in range(6):
        one, other = below(rng, area), below(rng, area - 1)
        other += other >= one
        moves = distance.take((table + one) * CELLS + other)
        better = (moves > apart) & (attempt < pairs)
        for kept, drawn in ((start, one), (goal, other), (apart, moves)):
            kept += (drawn - kept) * better
    cells[np.arange(count), start] = ord(START)
    cells[np.arange(count), goal] = ord(EXIT)
    return write_cases(height, width, width, cells, gap=" ")


GENERATORS = [Generator("uniform", "random grids of every shape, with widely varying densities", uniform, chunk=16384)]
