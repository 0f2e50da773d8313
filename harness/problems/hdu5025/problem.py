"""HDU 5025 under the problem contract."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from harness.model import Limits, Picture
from harness.problem import Enumeration
from harness.problems.enumerating import Family, enumeration
from harness.problems.grid import KEYS, Grid
from harness.problems.grid_problem import GridProblem
from harness.problems.hdu5025 import notation, route
from harness.problems.hdu5025.frontiers import frontiers


class SavingTangMonk(GridProblem):
    id = "5025"
    title = "HDU 5025, Saving Tang Monk"
    limits = Limits(seconds=1, megabytes=64)
    arguments = ("--problem", id)
    rules = notation.RULES
    no_route = "impossible"
    bulk_length = len("8 9\n") + 8 * 9

    @cached_property
    def enumerations(self) -> Sequence[Enumeration]:
        no_walls = notation.FLOOR + notation.SNAKE
        no_keys = no_walls + notation.WALL
        tiny = [Family(self.rules, 2, 2, no_keys + KEYS[:keys], keys) for keys in range(notation.MAX_KEYS + 1)]
        one_key, two_keys = (Family(self.rules, 3, 3, no_walls, keys, once=KEYS[:keys]) for keys in (1, 2))
        every_tiny = "every valid 2x2 map"
        open_maps = "no walls and one copy of each key"
        tiers = {
            f"{every_tiny} with M up to 2": tiny[:3],
            every_tiny: tiny[3:],
            f"{every_tiny}, and every 3x3 map with M = 1, {open_maps}": [one_key],
            f"{every_tiny}, and every 3x3 map with M = 1 or 2, {open_maps}": [two_keys],
            f"{every_tiny}, and every valid 3x3 map with M = 0, or with M = 1 or 2, {open_maps}": [
                Family(self.rules, 3, 3, no_keys)
            ],
        }
        return [enumeration(claim, families, notation.render) for claim, families in tiers.items()]

    def parse(self, case: str) -> Grid:
        return notation.parse(case)

    def render(self, grid: Grid) -> str:
        return notation.render(grid)

    def join(self, cases: Sequence[str]) -> str:
        return notation.join(cases)

    def split(self, text: str) -> list[str]:
        return notation.split(text)

    def open_point_in(self, cases: Sequence[str]) -> str:
        stray = any(key in grid.cells for grid in map(notation.parse, cases) for key in KEYS[grid.keys :])
        return "a digit above M on the map" if stray else ""

    def solve_in_bulk(self, cases: Sequence[str]) -> list[int]:
        from harness.problems.hdu5025 import bulk

        return bulk.solve(cases)

    def solver_arguments(self, grid: Grid) -> tuple[object, ...]:
        return (grid.rows, grid.keys)

    def states(self, grid: Grid) -> int:
        return (len(grid.cells) - grid.cells.count(notation.WALL)) * (grid.keys + 1) << grid.cells.count(notation.SNAKE)

    def draw(self, case: str) -> Picture:
        return route.draw(notation.parse(case))

    def measures(self) -> Mapping[str, Callable[[Grid], float]]:
        return {
            "snakes": route.snake_visits,
            "returns": route.most_visits,
            "frontier": lambda grid: max(frontiers(grid)),
            "states": lambda grid: sum(frontiers(grid)),
        }
