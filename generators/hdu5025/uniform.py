"""Small random maps with any number of keys and snakes."""

from harness.problem import Generator
from harness.problems.hdu5025.notation import FLOOR, GOAL, MAX_KEYS, MAX_SNAKES, SNAKE, START, WALL


def uniform(seed: int, count: int) -> list[str]:
    import numpy as np

    from harness.problems.mazes.bitboards import CELLS, write_cases

    from ..arrays import below, densities, noise

    rng = np.random.default_rng(seed)
    side = rng.choice(np.arange(2, 9), count, p=np.array([1, 3, 5, 6, 6, 5, 6]) / 32)
    area = side * side
    snakes = np.minimum(rng.integers(0, MAX_SNAKES + 1, count), area - 2)
    # Few keys leave more to choose between routes; a tenth of the maps may need more kinds than they have room for.
    keys = rng.integers(0, np.where(rng.random(count) < 0.5, 4, MAX_KEYS + 1))
    keys = np.where(rng.random(count) < 0.1, keys, np.minimum(keys, area - 2 - snakes))

    draws = noise(rng, count)
    walls = draws < densities(rng, count, most=0.4, absent=0.1)
    cells = np.uint8(ord(FLOOR)) - walls * np.uint8(ord(FLOOR) - ord(WALL))
    copies = ~draws < densities(rng, count, most=0.4, absent=0.45) * (keys > 0)[:, None]
    kinds = (noise(rng, count) * keys.astype(np.uint16)[:, None] >> 8).astype(np.uint8) + np.uint8(ord("1"))
    cells = np.where(copies, kinds, cells)

    # The first steps of a shuffle deal places to the start, the goal, the snakes and one key of each kind.
    deck = np.tile(np.arange(CELLS, dtype=np.uint8), (count, 1))
    things = np.minimum(2 + snakes + keys - ((keys > 0) & (rng.random(count) < 0.02)), area)
    first_key = rng.integers(0, MAX_KEYS, count)
    for turn in range(2 + MAX_SNAKES + MAX_KEYS):
        maps = np.flatnonzero(turn < things)
        drawn = turn + below(rng, area[maps] - turn)
        place = deck[maps, drawn]
        deck[maps, drawn] = deck[maps, turn]
        key = ord("1") + (first_key[maps] + turn) % np.maximum(keys[maps], 1)
        cells[maps, place] = (
            ord((START, GOAL)[turn]) if turn < 2 else np.where(turn < 2 + snakes[maps], ord(SNAKE), key)
        )
    return write_cases(side, keys, side, cells, gap="")


GENERATORS = [Generator("uniform", "random maps up to 8x8, with any M and 0 to 5 snakes", uniform, chunk=16384)]
