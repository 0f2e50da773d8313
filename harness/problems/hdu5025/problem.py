"""HDU 5025."""

from harness.inputs.grid.grid import KEYS, Grid
from harness.model import Limits
from harness.problem import Enumeration
from harness.problems.hdu5025 import notation, route
from harness.problems.hdu5025.frontiers import frontiers
from harness.problems.mazes.enumerating import Family, enumeration
from harness.problems.mazes.maze import Maze


def _enumerations() -> list[Enumeration]:
    rules, no_walls = notation.RULES, notation.FLOOR + notation.SNAKE
    no_keys = no_walls + notation.WALL
    tiny = [Family(rules, 2, 2, no_keys + KEYS[:keys], keys) for keys in range(notation.MAX_KEYS + 1)]
    one_key, two_keys = (Family(rules, 3, 3, no_walls, keys, once=KEYS[:keys]) for keys in (1, 2))
    every_tiny = "every valid 2x2 map"
    open_maps = "no walls and one copy of each key"
    tiers = {
        f"{every_tiny} with M up to 2": tiny[:3],
        every_tiny: tiny[3:],
        f"{every_tiny}, and every 3x3 map with M = 1, {open_maps}": [one_key],
        f"{every_tiny}, and every 3x3 map with M = 1 or 2, {open_maps}": [two_keys],
        f"{every_tiny}, and every valid 3x3 map with M = 0, or with M = 1 or 2, {open_maps}": [
            Family(rules, 3, 3, no_keys)
        ],
    }
    return [enumeration(claim, families, notation.render) for claim, families in tiers.items()]


def _states(grid: Grid) -> int:
    return (len(grid.cells) - grid.cells.count(notation.WALL)) * (grid.keys + 1) << grid.cells.count(notation.SNAKE)


MAZE = Maze(
    id="5025",
    title="HDU 5025, Saving Tang Monk",
    limits=Limits(seconds=1, megabytes=64),
    notation=notation,
    draw=route.draw,
    glance_size=25,
    no_route="impossible",
    bulk_length=len("8 9\n") + 8 * 9,
    solver_arguments=lambda grid: (grid.rows, grid.keys),
    states=_states,
    measures={
        "snakes": route.snake_visits,
        "returns": route.most_visits,
        "frontier": lambda grid: max(frontiers(grid)),
        "states": lambda grid: sum(frontiers(grid)),
    },
    enumerations=_enumerations,
)
