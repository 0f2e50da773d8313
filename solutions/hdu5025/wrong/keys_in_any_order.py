"""Picks up keys in any order, though key k needs keys 1 to k-1 first."""

# harness: verdicts = ["WA"]
# harness: max_size = 36
# harness: seconds = 10
# harness: megabytes = 256

import sys
from heapq import heappop, heappush


def find(rows: list[str], wanted: str) -> list[tuple[int, int]]:
    return [(row, column) for row, line in enumerate(rows) for column, symbol in enumerate(line) if symbol == wanted]


def solve(rows: list[str], keys: int) -> int:
    size = len(rows)
    bits = {cell: 1 << number for number, cell in enumerate(find(rows, "S"))}
    key_bits = {str(number + 1): 1 << number for number in range(keys)}
    heap = [(0, *find(rows, "K")[0], 0, 0)]
    seen = set()
    while heap:
        minutes, row, column, held, dead = heappop(heap)
        if rows[row][column] == "T" and held == (1 << keys) - 1:
            return minutes
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if not (0 <= y < size and 0 <= x < size) or rows[y][x] == "#":
                continue
            now_held = held | key_bits.get(rows[y][x], 0)
            snake = bits.get((y, x), 0)
            arrival = minutes + (2 if snake & ~dead else 1)
            state = (y, x, now_held, dead | snake)
            if state not in seen:
                seen.add(state)
                heappush(heap, (arrival, *state))
    return -1


def main() -> None:
    tokens = (token for line in sys.stdin for token in line.split())
    while size := int(next(tokens, "0")):
        keys = int(next(tokens))
        minutes = solve([next(tokens) for _ in range(size)], keys)
        print("impossible" if minutes < 0 else minutes)


if __name__ == "__main__":
    main()
