"""Dijkstra's algorithm over (cell, keys, dead snakes)."""

# harness: max_size = 256
# harness: seconds = 10
# harness: megabytes = 256

import sys
from heapq import heappop, heappush


def solve(rows: list[str], keys: int) -> int:
    size = len(rows)
    snakes = [(row, column) for row in range(size) for column in range(size) if rows[row][column] == "S"]
    start = next((row, line.index("K"), 0, 0) for row, line in enumerate(rows) if "K" in line)
    best = {start: 0}
    heap = [(0, start)]
    while heap:
        minutes, state = heappop(heap)
        if minutes > best[state]:
            continue
        row, column, held, dead = state
        if rows[row][column] == "T" and held == keys:
            return minutes
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if not (0 <= y < size and 0 <= x < size) or rows[y][x] == "#":
                continue
            symbol = rows[y][x]
            snake = 1 << snakes.index((y, x)) if symbol == "S" else 0
            arrival = minutes + (2 if snake & ~dead else 1)
            following = (y, x, held + (held < keys and symbol == str(held + 1)), dead | snake)
            if arrival < best.get(following, sys.maxsize):
                best[following] = arrival
                heappush(heap, (arrival, following))
    return -1


def main() -> None:
    tokens = (token for line in sys.stdin for token in line.split())
    while size := int(next(tokens, "0")):
        keys = int(next(tokens))
        minutes = solve([next(tokens) for _ in range(size)], keys)
        print("impossible" if minutes < 0 else minutes)


if __name__ == "__main__":
    main()
