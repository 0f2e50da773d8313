"""Arrangements of walls and things that random cells almost never form."""

from random import Random

from harness.inputs.grid.grid import KEYS, Grid, Rules


def filled(symbol: str, height: int, width: int) -> Grid:
    return Grid(symbol * (height * width), width)


def scattered(rng: Random, height: int, width: int, shares: dict[str, float]) -> Grid:
    return Grid("".join(rng.choices(list(shares), list(shares.values()), k=height * width)), width)


def serpentine(rules: Rules, height: int, width: int) -> Grid:
    """One corridor that runs along every other row, and so fills half the grid."""
    shut = rules.wall * (width - 1)
    rows = (rules.floor * width, shut + rules.floor, rules.floor * width, rules.floor + shut)
    return Grid.of([rows[row % 4] for row in range(height)])


def staircases(rules: Rules, height: int, width: int) -> Grid:
    """One corridor that zigzags between diagonal walls, and so fills two thirds of the grid."""
    cells = [rules.floor] * (height * width)
    for number, diagonal in enumerate(range(2, height + width - 2, 3)):
        rows = range(max(0, diagonal - width + 1), min(height, diagonal + 1))
        for row in rows[1:] if number % 2 else rows[:-1]:
            cells[row * width + diagonal - row] = rules.wall
    return Grid("".join(cells), width)


def maze(rules: Rules, rng: Random, height: int, width: int, branching: float = 0, loops: int = 0) -> Grid:
    """Corridors that form a tree, with long ones when `branching` is near 0, and then `loops` walls knocked out."""
    around = filled(rules.wall, height, width).neighbours
    cells = [rules.wall] * (height * width)
    open_sides = [0] * len(cells)
    tips = [rng.randrange(len(cells))]
    open_sides[tips[0]] = 1
    while tips:
        place = tips.pop(rng.randrange(len(tips)) if rng.random() < branching else -1)
        if cells[place] == rules.wall and open_sides[place] == 1:
            cells[place] = rules.floor
            for near in sorted(around[place], key=lambda _: rng.random()):
                open_sides[near] += 1
                tips.append(near)
    for place in rng.choices(range(len(cells)), k=loops * 3):
        if loops and cells[place] == rules.wall and open_sides[place]:
            cells[place] = rules.floor
            loops -= 1
    return Grid("".join(cells), width)


def far_apart(rules: Rules, grid: Grid, origin: int) -> Grid:
    """The grid with its start, one key of each kind and its goal put anew, each as far as can be from the last.

    The goal is left out when too little floor is connected to `origin`.
    """
    symbols = rules.start + KEYS[: grid.keys] + rules.goal
    grid = grid.substitute(symbols, rules.floor * len(symbols))
    for symbol in symbols:
        farthest_first = reversed(grid.distances(origin, rules.wall))
        if (place := next((place for place in farthest_first if grid.cells[place] == rules.floor), None)) is None:
            break
        grid, origin = grid.put(place, symbol), place
    return grid


def settled(rules: Rules, rng: Random, grid: Grid) -> Grid:
    """The grid, of a valid shape, with surplus symbols turned to floor and a missing start or goal put somewhere."""
    for symbol, cap in ((rules.start, 1), (rules.goal, 1), *rules.caps.items()):
        if (surplus := grid.cells.count(symbol) - cap) > 0:
            grid = grid.paint(rng.sample(grid.places(symbol), surplus), rules.floor)
    for symbol, other in ((rules.start, rules.goal), (rules.goal, rules.start)):
        while symbol not in grid.cells:
            if grid.cells[place := rng.randrange(len(grid.cells))] != other:
                grid = grid.put(place, symbol)
    return grid
