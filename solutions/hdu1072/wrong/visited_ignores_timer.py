"""Its visited set ignores the timer, though coming back to a cell with more time left can be the only way out."""

# harness: verdicts = ["WA"]

import sys
from collections import deque

WALL, START, EXIT, RESET = 0, 2, 3, 4


def solve(grid: list[list[int]]) -> int:
    height, width = len(grid), len(grid[0])
    queue = deque((row, line.index(START), 6, 0) for row, line in enumerate(grid) if START in line)
    seen = {queue[0][:2]}
    while queue:
        row, column, timer, minutes = queue.popleft()
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if not (0 <= y < height and 0 <= x < width) or grid[y][x] == WALL:
                continue
            left = timer - 1
            if left == 0:
                continue
            if grid[y][x] == EXIT:
                return minutes + 1
            if grid[y][x] == RESET:
                left = 6
            if (y, x) not in seen:
                seen.add((y, x))
                queue.append((y, x, left, minutes + 1))
    return -1


def main() -> None:
    tokens = (int(token) for line in sys.stdin for token in line.split())
    for _ in range(next(tokens)):
        height, width = next(tokens), next(tokens)
        print(solve([[next(tokens) for _ in range(width)] for _ in range(height)]))


if __name__ == "__main__":
    main()
