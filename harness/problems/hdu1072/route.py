"""A plain search of HDU 1072 that remembers how it went."""

from collections import Counter
from typing import NamedTuple

from harness.inputs.grid.grid import Grid
from harness.model import Picture, Step, Tile
from harness.problems.hdu1072.notation import EXIT, FLOOR, RESET, START, TIMER, WALL

LEGEND = {
    WALL: Tile("wall", "wall"),
    FLOOR: Tile("floor", "floor"),
    START: Tile("start", "start"),
    EXIT: Tile("goal", "exit"),
    RESET: Tile("item", "timer reset"),
}

State = tuple[int, int]
"""A place, and the timer on leaving it."""


class Search(NamedTuple):
    route: list[State]
    """A best route; empty when there is none."""
    frontiers: list[int]
    """How many states are first reached in each minute."""


def search(grid: Grid) -> Search:
    cells, around = grid.cells, grid.neighbours
    frontier = [(cells.index(START), TIMER)]
    came_from: dict[State, State | None] = {frontier[0]: None}
    frontiers = []
    while frontier:
        frontiers.append(len(frontier))
        leaving, frontier = frontier, []
        for state in leaving:
            place, timer = state
            if cells[place] == EXIT:
                route = [state]
                while before := came_from[route[-1]]:
                    route.append(before)
                return Search(route[::-1], frontiers)
            for near in around[place] if timer > 1 else ():
                arrival = (near, TIMER if cells[near] == RESET else timer - 1)
                if cells[near] != WALL and arrival not in came_from:
                    came_from[arrival] = state
                    frontier.append(arrival)
    return Search([], frontiers)


def resets_used(grid: Grid) -> int:
    return sum(grid.cells[place] == RESET for place, _ in search(grid).route)


def most_visits(grid: Grid) -> float:
    """The most visits of a best route to one cell. Its other returns add a fraction, to give a climb a slope."""
    visits = Counter(place for place, _ in search(grid).route)
    return max(visits.values(), default=0) + (visits.total() - len(visits)) / 100


def draw(grid: Grid) -> Picture:
    route = search(grid).route
    steps = []
    for minute, (place, timer) in enumerate(route):
        event = "reaches the exit" if grid.cells[place] == EXIT else ""
        if grid.cells[place] == RESET:
            event = f"resets the timer with {route[minute - 1][1] - 1} left"
        steps.append(Step(*divmod(place, grid.width), minute, f"timer {timer}", event))
    if route:
        caption = f"A best route takes {len(route) - 1} minute{'s' * (len(route) > 2)}."
    elif moves := grid.distances(grid.cells.index(START), WALL).get(grid.cells.index(EXIT)):
        caption = f"No route: the exit is {moves} moves away, and the timer reaches 0 on every way there."
    else:
        caption = "No route: walls cut the exit off from the start."
    return Picture(grid.rows, LEGEND, steps, caption)
