"""Uses 10,000 as "infinity", though a winding route with nine keys is far longer."""

# harness: verdicts = ["WA"]
# harness: seconds = 15
# harness: megabytes = 256

import sys
from heapq import heappop, heappush

INFINITY = 10_000


def find(rows: list[str], wanted: str) -> list[tuple[int, int]]:
    return [(row, column) for row, line in enumerate(rows) for column, symbol in enumerate(line) if symbol == wanted]


def solve(rows: list[str], keys: int) -> int:
    size = len(rows)
    bits = {cell: 1 << number for number, cell in enumerate(find(rows, "S"))}
    heap = [(0, *find(rows, "K")[0], 0, 0)]
    arrivals: dict[tuple[int, int, int], list[tuple[int, int]]] = {}
    while heap and heap[0][0] < INFINITY:
        minutes, row, column, held, dead = heappop(heap)
        if rows[row][column] == "T" and held == keys:
            return minutes
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if not (0 <= y < size and 0 <= x < size) or rows[y][x] == "#":
                continue
            now_held = held + (held < keys and rows[y][x] == str(held + 1))
            now_dead = dead | bits.get((y, x), 0)
            arrival = minutes + (1 if now_dead == dead else 2)
            others = arrivals.setdefault((y, x, now_held), [])
            # An arrival is useless when another is ahead by a minute for each snake that only this one has killed.
            for other, other_dead in others:
                if other + bin(now_dead & ~other_dead).count("1") <= arrival:
                    break
            else:
                others.append((arrival, now_dead))
                heappush(heap, (arrival, y, x, now_held, now_dead))
    return -1


def main() -> None:
    tokens = (token for line in sys.stdin for token in line.split())
    while size := int(next(tokens, "0")):
        keys = int(next(tokens))
        minutes = solve([next(tokens) for _ in range(size)], keys)
        print("impossible" if minutes < 0 else minutes)


if __name__ == "__main__":
    main()
