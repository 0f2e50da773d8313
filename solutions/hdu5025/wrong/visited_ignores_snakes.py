"""Its visited set ignores which snakes are dead, so it drops a route that killed the ones it must pass again."""

# harness: verdicts = ["WA"]
# harness: max_size = 144

import sys
from heapq import heappop, heappush


def find(rows: list[str], wanted: str) -> list[tuple[int, int]]:
    return [(row, column) for row, line in enumerate(rows) for column, symbol in enumerate(line) if symbol == wanted]


def solve(rows: list[str], keys: int) -> int:
    size = len(rows)
    bits = {cell: 1 << number for number, cell in enumerate(find(rows, "S"))}
    heap = [(0, *find(rows, "K")[0], 0, 0)]
    seen = set()
    while heap:
        minutes, row, column, held, dead = heappop(heap)
        if rows[row][column] == "T" and held == keys:
            return minutes
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if not (0 <= y < size and 0 <= x < size) or rows[y][x] == "#":
                continue
            now_held = held + (held < keys and rows[y][x] == str(held + 1))
            snake = bits.get((y, x), 0)
            arrival = minutes + (2 if snake & ~dead else 1)
            state = (y, x, now_held, dead | snake)
            if (y, x, now_held) not in seen:
                seen.add((y, x, now_held))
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
