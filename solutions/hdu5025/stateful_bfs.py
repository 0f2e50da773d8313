"""A breadth-first search over (cell, keys, dead snakes), in which killing a snake is a move that stays in place."""

# harness: max_size = 256
# harness: seconds = 10
# harness: megabytes = 256

import sys
from collections import deque


def solve(rows: list[str], keys: int) -> int:
    width = len(rows) + 1
    cells = "#" * width + "#".join(rows) + "#" * (width + 1)
    snakes = [place for place, symbol in enumerate(cells) if symbol == "S"]
    bits = {place: 1 << number for number, place in enumerate(snakes)}
    start = (cells.index("K"), 0, 0)
    seen = {start}
    queue = deque([(start, 0)])
    while queue:
        (place, held, dead), minutes = queue.popleft()
        if held < keys and cells[place] == str(held + 1):
            held += 1
        if held == keys and cells[place] == "T":
            return minutes
        if place in bits and not dead & bits[place]:
            following = [(place, held, dead | bits[place])]
        else:
            following = [(place + step, held, dead) for step in (-width, -1, 1, width) if cells[place + step] != "#"]
        for state in following:
            if state not in seen:
                seen.add(state)
                queue.append((state, minutes + 1))
    return -1


def main() -> None:
    tokens = (token for line in sys.stdin for token in line.split())
    while size := int(next(tokens, "0")):
        keys = int(next(tokens))
        minutes = solve([next(tokens) for _ in range(size)], keys)
        print("impossible" if minutes < 0 else minutes)


if __name__ == "__main__":
    main()
