"""The original's method: a priority queue over (cell, keys, snakes) that marks a state when it is queued.

It is right on valid input, and keeps the original's two faults on input that the statement leaves open. It picks up a
digit above M, and then never holds exactly M keys. It skips one character before each row, so CRLF shifts the map.
"""

# harness: max_size = 256
# harness: seconds = 10
# harness: megabytes = 256

import re
import sys
from heapq import heappop, heappush

CASE_HEADER = re.compile(r"\s*([0-9]+)\s+([0-9]+)")


def solve(rows: list[str], keys: int, start: tuple[int, int]) -> int:
    size = len(rows)
    snakes = [(row, column) for row in range(size) for column in range(size) if rows[row][column] == "S"]
    bits = {cell: 1 << number for number, cell in enumerate(snakes)}
    queue = [(0, *start, 0, sum(bits.values()))]
    marked = set()
    while queue:
        minutes, row, column, held, alive = heappop(queue)
        for y, x in ((row, column + 1), (row, column - 1), (row + 1, column), (row - 1, column)):
            if not (0 <= y < size and 0 <= x < size) or rows[y][x] == "#":
                continue
            symbol = rows[y][x]
            if symbol == "T" and held == keys:
                return minutes + 1
            killed = alive & bits[y, x] if symbol == "S" else 0
            state = (y, x, held + (symbol == str(held + 1)), alive ^ killed)
            if state not in marked:
                marked.add(state)
                heappush(queue, (minutes + (2 if killed else 1), *state))
    return -1


def main() -> None:
    text = sys.stdin.buffer.read().decode("latin-1")
    position = 0
    start = (0, 0)  # A shifted map may lose its K, and then the last start stays.
    while (header := CASE_HEADER.match(text, position)) and (size := int(header[1])):
        position = header.end()
        rows = []
        for row in range(size):
            rows.append(text[position + 1 : position + 1 + size].ljust(size))
            position += size + 1
            if "K" in rows[row]:
                start = (row, rows[row].rindex("K"))
        minutes = solve(rows, int(header[2]), start)
        print("impossible" if minutes < 0 else minutes)


if __name__ == "__main__":
    main()
