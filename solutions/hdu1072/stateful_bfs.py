"""A breadth-first search over (cell, timer) states."""

# harness: seconds = 5
# harness: megabytes = 128

import sys
from collections import deque

WALL, START, EXIT, RESET = 0, 2, 3, 4


def solve(grid: list[list[int]]) -> int:
    start = next((row, line.index(START), 6) for row, line in enumerate(grid) if START in line)
    minutes = {start: 0}
    queue = deque([start])
    while queue:
        state = row, column, timer = queue.popleft()
        if grid[row][column] == EXIT:
            return minutes[state]
        if timer == 1:
            continue
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] != WALL:
                following = (y, x, 6 if grid[y][x] == RESET else timer - 1)
                if following not in minutes:
                    minutes[following] = minutes[state] + 1
                    queue.append(following)
    return -1


def main() -> None:
    tokens = (int(token) for line in sys.stdin for token in line.split())
    for _ in range(next(tokens)):
        height, width = next(tokens), next(tokens)
        print(solve([[next(tokens) for _ in range(width)] for _ in range(height)]))


if __name__ == "__main__":
    main()
