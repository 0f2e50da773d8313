"""The fast reference: one breadth-first search that carries every choice of snakes to kill as a bit.

The answer is the least, over sets X of snakes, of |X| plus the fewest moves when only the snakes of X may be entered.
Bit X of a mask says that a state (keys, cell) is reached under the choice X, so all choices advance together.

A choice that reaches a state `delay` moves after the first one is dropped unless it spares more than `delay` snakes:
killing them all would be no slower. Delays on a grid are even, so no state is expanded more than three times.
"""

# harness: seconds = 5

import sys


def solve(rows: list[str], keys: int) -> int:
    """The fewest minutes, or -1."""
    width = len(rows[0]) + 1
    cells = "#" * width + "#".join(rows) + "#" * (width + 1)
    if any(str(key) not in cells for key in range(1, keys + 1)):
        return -1
    area = len(cells)
    snakes = [place for place, cell in enumerate(cells) if cell == "S"]
    choices = range(1 << len(snakes))
    every_choice = (1 << len(choices)) - 1
    sparing_over = [
        sum(1 << choice for choice in choices if len(snakes) - bin(choice).count("1") > delay)
        for delay in range(len(snakes))
    ]

    # A state is keys * area + place. `waiting` holds the choices that may enter it and have not yet.
    waiting = [0 if cell == "#" else every_choice for cell in cells]
    for snake, place in enumerate(snakes):
        waiting[place] = sum(1 << choice for choice in choices if choice >> snake & 1)
    waiting *= keys + 1
    holds_next_key = "".join(cells.replace(str(held + 1), "*") for held in range(keys)) + cells
    first_reached = [0] * len(waiting)
    goal = keys * area + cells.index("T")

    best = -1
    moves = 0
    frontier = {cells.index("K"): every_choice}
    while frontier and (best < 0 or moves + 1 < best):
        moves += 1
        following: dict[int, int] = {}
        for state, mask in frontier.items():
            if first_reached[state]:
                delay = moves - first_reached[state]
                if delay >= len(snakes):
                    continue
                mask &= sparing_over[delay]
            else:
                first_reached[state] = moves
            if holds_next_key[state] == "*":
                state += area
            for neighbour in (state - 1, state + 1, state - width, state + width):
                if fresh := waiting[neighbour] & mask:
                    waiting[neighbour] ^= fresh
                    if neighbour in following:
                        fresh |= following[neighbour]
                    following[neighbour] = fresh
        if arrived := following.get(goal):
            minutes = moves + min(bin(choice).count("1") for choice in choices if arrived >> choice & 1)
            best = minutes if best < 0 else min(best, minutes)
        frontier = following
    return best


def main() -> None:
    tokens = (token for line in sys.stdin for token in line.split())
    while size := int(next(tokens, "0")):
        keys = int(next(tokens))
        minutes = solve([next(tokens) for _ in range(size)], keys)
        print("impossible" if minutes < 0 else minutes)


if __name__ == "__main__":
    main()
