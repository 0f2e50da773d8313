"""Builds the explicit graph of (cell, keys, dead snakes) states and asks networkx for the shortest path."""

# harness: max_size = 64
# harness: seconds = 20
# harness: megabytes = 512

import sys
from collections.abc import Iterator

import networkx as nx

Cell = tuple[int, int]
State = tuple[Cell, int, frozenset[Cell]]


def moves(grid: dict[Cell, str], keys: int, state: State) -> Iterator[tuple[State, int]]:
    """Each state one move away, with the minutes that the move takes."""
    (row, column), held, dead = state
    for cell in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        symbol = grid.get(cell, "#")
        if symbol == "S" and cell not in dead:
            yield (cell, held, dead | {cell}), 2
        elif held < keys and symbol == str(held + 1):
            yield (cell, held + 1, dead), 1
        elif symbol != "#":
            yield (cell, held, dead), 1


def solve(rows: list[str], keys: int) -> int:
    """The fewest minutes, or -1."""
    grid = {(row, column): symbol for row, line in enumerate(rows) for column, symbol in enumerate(line)}
    start: State = (next(cell for cell in grid if grid[cell] == "K"), 0, frozenset())
    graph: nx.DiGraph[State | str] = nx.DiGraph()
    graph.add_nodes_from([start, "done"])
    unexplored = [start]
    while unexplored:
        state = unexplored.pop()
        cell, held, _ = state
        if grid[cell] == "T" and held == keys:
            graph.add_edge(state, "done", minutes=0)
            continue
        for following, minutes in moves(grid, keys, state):
            if following not in graph:
                unexplored.append(following)
            graph.add_edge(state, following, minutes=minutes)
    try:
        return int(nx.shortest_path_length(graph, start, "done", weight="minutes"))
    except nx.NetworkXNoPath:
        return -1


def main() -> None:
    tokens = (token for line in sys.stdin for token in line.split())
    while size := int(next(tokens, "0")):
        keys = int(next(tokens))
        minutes = solve([next(tokens) for _ in range(size)], keys)
        print("impossible" if minutes < 0 else minutes)


if __name__ == "__main__":
    main()
