"""Uses a plain queue though a snake costs 2, so the first route to arrive has the fewest moves, not minutes."""

# harness: verdicts = ["WA"]
# harness: max_size = 144

import sys
from collections import deque


def find(rows: list[str], wanted: str) -> list[tuple[int, int]]:
    return [(row, column) for row, line in enumerate(rows) for column, symbol in enumerate(line) if symbol == wanted]


def solve(rows: list[str], keys: int) -> int:
    size = len(rows)
    bits = {cell: 1 << number for number, cell in enumerate(find(rows, "S"))}
    queue = deque([(0, *find(rows, "K")[0], 0, 0)])
    seen = set()
    while queue:
        minutes, row, column, held, dead = queue.popleft()
        if rows[row][column] == "T" and held == keys:
            return minutes
        for y, x in ((row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)):
            if not (0 <= y < size and 0 <= x < size) or rows[y][x] == "#":
                continue
            now_held = held + (held < keys and rows[y][x] == str(held + 1))
            snake = bits.get((y, x), 0)
            arrival = minutes + (2 if snake & ~dead else 1)
            state = (y, x, now_held, dead | snake)
            if state not in seen:
                seen.add(state)
                queue.append((arrival, *state))
    return -1


def main() -> None:
    tokens = (token for line in sys.stdin for token in line.split())
    while size := int(next(tokens, "0")):
        keys = int(next(tokens))
        minutes = solve([next(tokens) for _ in range(size)], keys)
        print("impossible" if minutes < 0 else minutes)


if __name__ == "__main__":
    main()
