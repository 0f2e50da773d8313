"""How much work a map is for a search over (place, keys held, snakes killed)."""

from collections import defaultdict

from harness.inputs.grid.grid import KEYS, Grid
from harness.problems.hdu5025.notation import FLOOR, GOAL, SNAKE, START, WALL


def frontiers(grid: Grid) -> list[int]:
    """How many states are first reached in each minute, until the goal is or none is left.

    A set of places is one integer, with a column of walls to keep rows apart. The dead snakes are such a set too.
    """
    stride = grid.width + 1
    cells = grid.padded(grid.height, stride, WALL).cells[::-1]
    alphabet = WALL + FLOOR + START + GOAL + SNAKE + KEYS

    def holding(symbols: str) -> int:
        return int(cells.translate({ord(symbol): "01"[symbol in symbols] for symbol in alphabet}), 2)

    passable, snakes = holding(alphabet.replace(WALL, "")), holding(SNAKE)
    targets = [holding(symbol) for symbol in KEYS[: grid.keys] + GOAL]
    seen: dict[tuple[int, int], int] = defaultdict(int)
    now, soon = defaultdict(int, {(0, 0): holding(START)}), defaultdict[tuple[int, int], int](int)
    sizes = []
    while now or soon:
        later: dict[tuple[int, int], int] = defaultdict(int)
        sizes.append(0)
        for (held, dead), places in now.items():
            if not (places := places & ~seen[held, dead]):
                continue
            seen[held, dead] |= places
            sizes[-1] += places.bit_count()
            if held == grid.keys and places & targets[held]:
                return sizes
            near = (places << 1 | places >> 1 | places << stride | places >> stride) & passable
            fights = near & (snakes ^ dead)
            taken = near & targets[held] if held < grid.keys else 0
            soon[held, dead] |= near ^ fights ^ taken
            if taken:
                soon[held + 1, dead] |= taken
            while fights:
                snake = fights & -fights
                later[held, dead | snake] |= snake
                fights ^= snake
        now, soon = soon, defaultdict(int, later)
    return sizes
