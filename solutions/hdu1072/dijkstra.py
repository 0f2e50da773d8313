"""Dijkstra's algorithm over the start, the resets and the exit, joined where at most five moves lie between them."""

# harness: seconds = 5
# harness: megabytes = 128

import sys
from collections.abc import Iterator
from heapq import heappop, heappush

WALL, START, EXIT, RESET = 0, 2, 3, 4
Cell = tuple[int, int]


def legs(kinds: dict[Cell, int], origin: Cell) -> Iterator[tuple[Cell, int]]:
    """The resets and the exit that a full timer reaches from `origin`, each with its distance."""
    inside: set[Cell] = set()
    ring = {origin}
    for distance in range(1, 6):
        inside |= ring
        around = {cell for y, x in ring for cell in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1))}
        ring = (around & kinds.keys()) - inside
        yield from ((cell, distance) for cell in ring if kinds[cell] in (RESET, EXIT))


def solve(grid: list[list[int]]) -> int:
    kinds = {(y, x): kind for y, line in enumerate(grid) for x, kind in enumerate(line) if kind != WALL}
    heap = [(0, cell) for cell, kind in kinds.items() if kind == START]
    settled = set()
    while heap:
        minutes, cell = heappop(heap)
        if kinds[cell] == EXIT:
            return minutes
        if cell not in settled:
            settled.add(cell)
            for target, distance in legs(kinds, cell):
                heappush(heap, (minutes + distance, target))
    return -1


def main() -> None:
    tokens = (int(token) for line in sys.stdin for token in line.split())
    for _ in range(next(tokens)):
        height, width = next(tokens), next(tokens)
        print(solve([[next(tokens) for _ in range(width)] for _ in range(height)]))


if __name__ == "__main__":
    main()
