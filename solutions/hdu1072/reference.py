"""The fast reference: a breadth-first search that enters a cell again only with more time on the timer.

An arrival that is no earlier than another, and has no more time left, can do nothing that the other cannot.
"""

# harness: seconds = 3

import sys

FULL_TIMER = 6


def solve(rows: list[str]) -> int:
    """The fewest minutes, or -1. A row is a string of digits."""
    width = len(rows[0]) + 1
    cells = "0" * width + "0".join(rows) + "0" * (width + 1)
    # A wall counts as seen with a full timer and any other cell with a fatal one, so one test covers every rule.
    most_left = [FULL_TIMER if cell == "0" else 0 for cell in cells]
    queue = [(cells.index("2"), FULL_TIMER, 0)]
    for place, timer, minutes in queue:
        for neighbour in (place - 1, place + 1, place - width, place + width):
            if timer - 1 > most_left[neighbour]:
                if cells[neighbour] == "3":
                    return minutes + 1
                most_left[neighbour] = FULL_TIMER if cells[neighbour] == "4" else timer - 1
                queue.append((neighbour, most_left[neighbour], minutes + 1))
    return -1


def main() -> None:
    tokens = (token for line in sys.stdin for token in line.split())
    for _ in range(int(next(tokens))):
        height, width = int(next(tokens)), int(next(tokens))
        print(solve(["".join(next(tokens) for _ in range(width)) for _ in range(height)]))


if __name__ == "__main__":
    main()
