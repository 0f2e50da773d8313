"""HDU 1072."""

from harness.model import Limits
from harness.problem import Enumeration
from harness.problems.hdu1072 import notation, route
from harness.problems.mazes.enumerating import Family, enumeration
from harness.problems.mazes.maze import Maze


def _enumerations() -> list[Enumeration]:
    sides, fill, tiers = range(1, notation.SIDE + 1), notation.FLOOR + notation.WALL + notation.RESET, []
    for areas in ((2, 3, 4), (5, 6), (7,), (8,), (9,)):
        shapes = [(side, area // side) for area in areas for side in sides if area / side in sides]
        families = [Family(notation.RULES, height, width, fill) for height, width in shapes]
        tiers.append(enumeration(f"every valid grid of up to {areas[-1]} cells", families, notation.render))
    return tiers


MAZE = Maze(
    id="1072",
    title="HDU 1072, Nightmare",
    limits=Limits(seconds=1, megabytes=32),
    notation=notation,
    draw=route.draw,
    glance_size=24,
    no_route="-1",
    bulk_length=len("8 8\n") + 8 * 16,
    solver_arguments=lambda grid: (grid.rows,),
    states=lambda grid: len(grid.cells) * notation.TIMER,
    measures={
        "resets": route.resets_used,
        "returns": route.most_visits,
        "frontier": lambda grid: max(route.search(grid).frontiers),
        "states": lambda grid: sum(route.search(grid).frontiers),
    },
    enumerations=_enumerations,
)
