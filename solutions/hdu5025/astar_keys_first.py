"""The abandoned A* in its other ordering: more keys come first, so it commits to the first copy of a key it finds.

Among states with as many keys it orders by time plus a greedy estimate, which walks to the nearest copy of each key.
"""

# harness: verdicts = ["WA"]
# harness: max_size = 196
# harness: seconds = 10
# harness: megabytes = 256

import sys
from functools import cache
from heapq import heappop, heappush


class Entry:
    """Compared by priority alone, so that ties fall as they do in a C++ priority_queue."""

    def __init__(self, priority: tuple[int, int], minutes: int, state: tuple[int, int, int, int]) -> None:
        self.priority = priority
        self.minutes = minutes
        self.state = state

    def __lt__(self, other: "Entry") -> bool:
        return self.priority < other.priority


def find(rows: list[str], wanted: str) -> list[tuple[int, int]]:
    return [(row, column) for row, line in enumerate(rows) for column, symbol in enumerate(line) if symbol == wanted]


def solve(rows: list[str], keys: int) -> int:
    size = len(rows)
    targets = [find(rows, symbol) for symbol in "123456789"[:keys] + "T"]
    if not all(targets):
        return -1

    @cache
    def estimate(row: int, column: int, held: int) -> int:
        if held > keys:
            return 0
        distance, y, x = min((abs(y - row) + abs(x - column), y, x) for y, x in targets[held])
        return distance + estimate(y, x, held + 1)

    bits = {cell: 1 << number for number, cell in enumerate(find(rows, "S"))}
    heap = [Entry((0, 0), 0, (*find(rows, "K")[0], 0, 0))]
    marked = set()
    while heap:
        entry = heappop(heap)
        row, column, held, dead = entry.state
        for y, x in ((row, column + 1), (row, column - 1), (row + 1, column), (row - 1, column)):
            if not (0 <= y < size and 0 <= x < size) or rows[y][x] == "#":
                continue
            if rows[y][x] == "T" and held == keys:
                return entry.minutes + 1
            snake = bits.get((y, x), 0)
            arrival = entry.minutes + (2 if snake & ~dead else 1)
            now_held = held + (held < keys and rows[y][x] == str(held + 1))
            state = (y, x, now_held, dead | snake)
            if state not in marked:
                marked.add(state)
                heappush(heap, Entry((-now_held, arrival + estimate(y, x, now_held)), arrival, state))
    return -1


def main() -> None:
    tokens = (token for line in sys.stdin for token in line.split())
    while size := int(next(tokens, "0")):
        keys = int(next(tokens))
        minutes = solve([next(tokens) for _ in range(size)], keys)
        print("impossible" if minutes < 0 else minutes)


if __name__ == "__main__":
    main()
