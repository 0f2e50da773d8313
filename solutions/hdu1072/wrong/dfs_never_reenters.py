"""Never re-enters a cell of its own path, so it misses a detour to a reset and back."""

# harness: verdicts = ["WA"]

import sys

WALL, START, EXIT, RESET = 0, 2, 3, 4


def solve(grid: list[list[int]]) -> int:
    height, width = len(grid), len(grid[0])
    best = -1
    path = set()
    earliest: dict[tuple[int, int], int] = {}

    def walk(row: int, column: int, timer: int, minutes: int) -> None:
        nonlocal best
        if timer == 0 or 0 <= best <= minutes:
            return
        if grid[row][column] == EXIT:
            best = minutes
            return
        if grid[row][column] == RESET:
            if minutes >= earliest.get((row, column), sys.maxsize):
                return
            earliest[row, column] = minutes
            timer = 6
        if (row, column) in path:
            return
        path.add((row, column))
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if 0 <= y < height and 0 <= x < width and grid[y][x] != WALL:
                walk(y, x, timer - 1, minutes + 1)
        path.remove((row, column))

    row = next(row for row, line in enumerate(grid) if START in line)
    walk(row, grid[row].index(START), 6, 0)
    return best


def main() -> None:
    tokens = (int(token) for line in sys.stdin for token in line.split())
    for _ in range(next(tokens)):
        height, width = next(tokens), next(tokens)
        print(solve([[next(tokens) for _ in range(width)] for _ in range(height)]))


if __name__ == "__main__":
    main()
