"""Builds the explicit graph of (cell, timer) states and asks networkx for the shortest path."""

# harness: seconds = 20
# harness: megabytes = 256

import sys

import networkx as nx

Cell = tuple[int, int]
State = tuple[Cell, int]


def solve(rows: list[str]) -> int:
    """The fewest minutes, or -1. A row is a string of digits."""
    grid = {(row, column): symbol for row, line in enumerate(rows) for column, symbol in enumerate(line)}
    start: State = (next(cell for cell in grid if grid[cell] == "2"), 6)
    graph: nx.DiGraph[State | str] = nx.DiGraph()
    graph.add_nodes_from([start, "out"])
    unexplored = [start]
    while unexplored:
        state = unexplored.pop()
        (row, column), timer = state
        for cell in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            symbol = grid.get(cell, "0")
            if symbol == "0" or timer - 1 == 0:
                continue
            if symbol == "3":
                graph.add_edge(state, "out")
                continue
            following = (cell, 6 if symbol == "4" else timer - 1)
            if following not in graph:
                unexplored.append(following)
            graph.add_edge(state, following)
    try:
        return int(nx.shortest_path_length(graph, start, "out"))
    except nx.NetworkXNoPath:
        return -1


def main() -> None:
    tokens = (token for line in sys.stdin for token in line.split())
    for _ in range(int(next(tokens))):
        height, width = int(next(tokens)), int(next(tokens))
        print(solve(["".join(next(tokens) for _ in range(width)) for _ in range(height)]))


if __name__ == "__main__":
    main()
