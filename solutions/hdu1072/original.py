"""The original's method: a priority queue by time with no visited set, where a queued reset becomes a wall.

It is right, since the first arrival at a reset is the best one, but it queues every walk of up to five moves from each.
"""

# harness: seconds = 10
# harness: megabytes = 128

import sys
from heapq import heappop, heappush

WALL, START, EXIT, RESET = 0, 2, 3, 4


def solve(grid: list[list[int]]) -> int:
    queue = [(0, row, line.index(START), 6) for row, line in enumerate(grid) if START in line]
    while queue:
        minutes, row, column, timer = heappop(queue)
        if grid[row][column] == EXIT:
            return minutes
        if timer == 1:
            continue
        for y, x in ((row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1)):
            if 0 <= y < len(grid) and 0 <= x < len(grid[0]) and grid[y][x] != WALL:
                if grid[y][x] == RESET:
                    grid[y][x] = WALL
                    heappush(queue, (minutes + 1, y, x, 6))
                else:
                    heappush(queue, (minutes + 1, y, x, timer - 1))
    return -1


def main() -> None:
    tokens = (int(token) for line in sys.stdin for token in line.split())
    for _ in range(next(tokens)):
        height, width = next(tokens), next(tokens)
        print(solve([[next(tokens) for _ in range(width)] for _ in range(height)]))


if __name__ == "__main__":
    main()
