"""A best route of HDU 5025, found without putting the snakes in the search's state."""

from collections import Counter

from harness.inputs.grid.grid import KEYS, Grid
from harness.model import Picture, Step, Tile
from harness.problems.hdu5025.notation import FLOOR, GOAL, SNAKE, START, WALL

LEGEND = {
    WALL: Tile("wall", "wall"),
    FLOOR: Tile("floor", "floor"),
    START: Tile("start", "start"),
    GOAL: Tile("goal", "goal"),
    SNAKE: Tile("hazard", "snake", used_up=True),
}


def best_route(grid: Grid) -> list[int]:
    """The places of a best route; empty when there is none.

    A route that beats the one of fewest moves must avoid one of its snakes. So wall up each of those in turn, counting
    the ones before it as paid for, and give up a branch once its moves and paid snakes cannot win.
    """
    best: list[int] = []
    best_cost = float("inf")
    branches: list[tuple[Grid, frozenset[int], int]] = [(grid, frozenset(), 0)]
    while branches:
        walled, paid, least_moves = branches.pop()
        if least_moves + len(paid) >= best_cost or obstacle(walled):
            continue
        route = _fewest_moves(walled)
        met = {place for place in route if grid.cells[place] == SNAKE}
        if len(route) + len(met) < best_cost:
            best, best_cost = route, len(route) + len(met)
        avoidable = sorted(met - paid)
        for index, snake in reversed(list(enumerate(avoidable))):
            branches.append((walled.put(snake, WALL), paid.union(avoidable[:index]), len(route)))
    return best


def obstacle(grid: Grid) -> str:
    """Why there is no route, or ""."""
    reachable = {grid.cells[place] for place in grid.distances(grid.cells.index(START), WALL)}
    for key in KEYS[: grid.keys]:
        if key not in reachable:
            return f"walls cut off every key {key}" if key in grid.cells else f"key {key} is not on the map"
    return "" if GOAL in reachable else "walls cut T off from K"


def _fewest_moves(grid: Grid) -> list[int]:
    """Breadth-first search of a solvable map, over states numbered `targets reached * cells + place`."""
    cells, around, area = grid.cells, grid.neighbours, len(grid.cells)
    targets = KEYS[: grid.keys] + GOAL
    unseen, closed = -1, -2
    came_from = [closed if symbol == WALL else unseen for symbol in cells] * len(targets)
    queue = [cells.index(START)]
    came_from[queue[0]] = closed
    for state in queue:
        held, place = divmod(state, area)
        if cells[place] == targets[held]:
            if cells[place] == GOAL:
                break
            held += 1
        layer = held * area
        for near in around[place]:
            if came_from[layer + near] == unseen:
                came_from[layer + near] = state
                queue.append(layer + near)
    route = []
    while state != closed:
        route.append(state % area)
        state = came_from[state]
    return route[::-1]


def most_visits(grid: Grid) -> float:
    """The most visits of a best route to one cell. Its other returns add a fraction, to give a climb a slope."""
    visits = Counter(best_route(grid))
    return max(visits.values(), default=0) + (visits.total() - len(visits)) / (visits.total() + 1)


def snake_visits(grid: Grid) -> int:
    """How often a best route enters a snake's cell, living or dead."""
    return sum(grid.cells[place] == SNAKE for place in best_route(grid))


def draw(grid: Grid) -> Picture:
    legend = dict(LEGEND)
    for key in KEYS:
        if key in grid.cells and int(key) <= grid.keys:
            legend[key] = Tile("item", f"key {key}", used_up=True)
        elif key in grid.cells:
            legend[key] = Tile("floor", "above M, so it counts as floor")
    steps = []
    held = 0
    killed = set()
    for moves, place in enumerate(best_route(grid)):
        symbol, event = grid.cells[place], ""
        if symbol == SNAKE:
            event = "passes a dead snake" if place in killed else "kills a snake, which takes a minute more"
            killed.add(place)
        elif symbol == GOAL:
            event = "reaches T" if held == grid.keys else f"crosses T without key {held + 1}"
        elif held < grid.keys and symbol == KEYS[held]:
            held += 1
            event = f"takes key {held}"
        state = f"keys {held}/{grid.keys}, snakes killed {len(killed)}"
        steps.append(Step(*divmod(place, grid.width), moves + len(killed), state, event))
    if not steps:
        return Picture(grid.rows, legend, caption=f"No route: {obstacle(grid)}.")
    minutes = steps[-1].minute
    return Picture(grid.rows, legend, steps, f"A best route takes {minutes} minute{'s' * (minutes > 1)}.")
