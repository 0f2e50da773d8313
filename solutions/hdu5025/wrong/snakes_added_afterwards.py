"""Finds the path of fewest moves to each key in turn, and only afterwards adds the minutes for its snakes."""

# harness: verdicts = ["WA"]

import sys
from collections import deque

Cell = tuple[int, int]


def shortest_path(rows: list[str], start: Cell, wanted: str) -> list[Cell]:
    """The cells entered on the way to the nearest `wanted`, last first. Empty when there is no way."""
    came_from = {start: start}
    queue = deque([start])
    while queue:
        cell = row, column = queue.popleft()
        if rows[row][column] == wanted:
            path = []
            while cell != start:
                path.append(cell)
                cell = came_from[cell]
            return path
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if 0 <= y < len(rows) and 0 <= x < len(rows) and rows[y][x] != "#" and (y, x) not in came_from:
                came_from[y, x] = cell
                queue.append((y, x))
    return []


def solve(rows: list[str], keys: int) -> int:
    here = next((row, line.index("K")) for row, line in enumerate(rows) if "K" in line)
    entered: list[Cell] = []
    for wanted in "123456789"[:keys] + "T":
        path = shortest_path(rows, here, wanted)
        if not path:
            return -1
        entered += path
        here = path[0]
    return len(entered) + sum(rows[row][column] == "S" for row, column in set(entered))


def main() -> None:
    tokens = (token for line in sys.stdin for token in line.split())
    while size := int(next(tokens, "0")):
        keys = int(next(tokens))
        minutes = solve([next(tokens) for _ in range(size)], keys)
        print("impossible" if minutes < 0 else minutes)


if __name__ == "__main__":
    main()
