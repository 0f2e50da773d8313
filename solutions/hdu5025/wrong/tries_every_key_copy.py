"""Tries every choice among the copies of the keys, which takes exponential time on a map full of keys."""

# harness: verdicts = ["TLE"]
# harness: max_size = 144
# harness: megabytes = 256

import sys
from functools import cache
from heapq import heappop, heappush

Cell = tuple[int, int]


def solve(rows: list[str], keys: int) -> int:
    grid = {(y, x): symbol for y, line in enumerate(rows) for x, symbol in enumerate(line) if symbol != "#"}
    bits = {cell: 1 << number for number, cell in enumerate(cell for cell in grid if grid[cell] == "S")}

    @cache
    def legs(origin: Cell, already_dead: int, wanted: str) -> list[tuple[int, Cell, int]]:
        """The best way to each `wanted` cell for each set of dead snakes, as (minutes, cell, dead snakes)."""
        found = []
        heap = [(0, origin, already_dead)]
        seen = set()
        while heap:
            minutes, (row, column), dead = heappop(heap)
            if grid[row, column] == wanted:
                found.append((minutes, (row, column), dead))
                continue
            for cell in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
                snake = bits.get(cell, 0)
                if cell in grid and (cell, dead | snake) not in seen:
                    seen.add((cell, dead | snake))
                    heappush(heap, (minutes + (2 if snake & ~dead else 1), cell, dead | snake))
        return found

    def finish(here: Cell, dead: int, wanted: str) -> int:
        if not wanted:
            return 0
        ways = legs(here, dead, wanted[0])
        return min((minutes + finish(cell, after, wanted[1:]) for minutes, cell, after in ways), default=sys.maxsize)

    best = finish(next(cell for cell in grid if grid[cell] == "K"), 0, "123456789"[:keys] + "T")
    return best if best < sys.maxsize else -1


def main() -> None:
    tokens = (token for line in sys.stdin for token in line.split())
    while size := int(next(tokens, "0")):
        keys = int(next(tokens))
        minutes = solve([next(tokens) for _ in range(size)], keys)
        print("impossible" if minutes < 0 else minutes)


if __name__ == "__main__":
    main()
