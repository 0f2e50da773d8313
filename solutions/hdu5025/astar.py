"""A* with an estimate that never overestimates: the best Manhattan tour over every choice of the keys' copies.

The estimate is the exact answer on the same map with no walls or snakes, and those can only add minutes.
"""

# harness: max_size = 256
# harness: seconds = 10
# harness: megabytes = 256

import sys
from collections.abc import Callable
from functools import cache
from heapq import heappop, heappush


def find(rows: list[str], wanted: str) -> list[tuple[int, int]]:
    return [(row, column) for row, line in enumerate(rows) for column, symbol in enumerate(line) if symbol == wanted]


def estimator(rows: list[str], keys: int) -> Callable[[int, int, int], int]:
    """(row, column, keys held) -> a lower bound on the minutes left. Every needed key must be on the map."""
    targets = [find(rows, symbol) for symbol in "123456789"[:keys] + "T"]

    @cache
    def estimate(row: int, column: int, held: int) -> int:
        if held > keys:
            return 0
        return min(abs(y - row) + abs(x - column) + estimate(y, x, held + 1) for y, x in targets[held])

    return estimate


def solve(rows: list[str], keys: int) -> int:
    if not set("123456789"[:keys]) <= set("".join(rows)):
        return -1
    size = len(rows)
    estimate = estimator(rows, keys)
    bits = {cell: 1 << number for number, cell in enumerate(find(rows, "S"))}
    start = (*find(rows, "K")[0], 0, 0)
    best = {start: 0}
    heap = [(0, 0, start)]  # Among equal totals, the state with the least left to go comes first.
    while heap:
        total, left, state = heappop(heap)
        minutes = total - left
        if minutes > best[state]:
            continue
        row, column, held, dead = state
        if rows[row][column] == "T" and held == keys:
            return minutes
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if not (0 <= y < size and 0 <= x < size) or rows[y][x] == "#":
                continue
            snake = bits.get((y, x), 0)
            arrival = minutes + (2 if snake & ~dead else 1)
            now_held = held + (held < keys and rows[y][x] == str(held + 1))
            following = (y, x, now_held, dead | snake)
            if arrival < best.get(following, sys.maxsize):
                best[following] = arrival
                left = estimate(y, x, now_held)
                heappush(heap, (arrival + left, left, following))
    return -1


def main() -> None:
    tokens = (token for line in sys.stdin for token in line.split())
    while size := int(next(tokens, "0")):
        keys = int(next(tokens))
        minutes = solve([next(tokens) for _ in range(size)], keys)
        print("impossible" if minutes < 0 else minutes)


if __name__ == "__main__":
    main()
