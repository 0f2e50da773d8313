"""Has no bounds test and never clears its array, so it walks on cells left by an earlier, larger grid."""

# harness: verdicts = ["WA"]

import sys
from collections import deque

WALL, START, EXIT, RESET = 0, 2, 3, 4

maze = [[WALL] * 10 for _ in range(10)]


def solve(grid: list[list[int]]) -> int:
    for row, line in enumerate(grid, 1):
        maze[row][1 : len(line) + 1] = line
    queue = deque((row + 1, line.index(START) + 1, 6, 0) for row, line in enumerate(grid) if START in line)
    seen = set()
    while queue:
        row, column, timer, minutes = queue.popleft()
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if maze[y][x] == WALL:
                continue
            left = timer - 1
            if left == 0:
                continue
            if maze[y][x] == EXIT:
                return minutes + 1
            if maze[y][x] == RESET:
                left = 6
            if (y, x, left) not in seen:
                seen.add((y, x, left))
                queue.append((y, x, left, minutes + 1))
    return -1


def main() -> None:
    tokens = (int(token) for line in sys.stdin for token in line.split())
    for _ in range(next(tokens)):
        height, width = next(tokens), next(tokens)
        print(solve([[next(tokens) for _ in range(width)] for _ in range(height)]))


if __name__ == "__main__":
    main()
