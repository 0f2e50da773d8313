"""HDU 1072 under the problem contract."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from harness.model import Limits, Picture
from harness.problem import Enumeration
from harness.problems.climb import Round, Score, ScoreWithSearch
from harness.problems.enumerating import Family, enumeration
from harness.problems.grid import Grid
from harness.problems.grid_problem import GridProblem
from harness.problems.hdu1072 import notation, route


class Nightmare(GridProblem):
    id = "1072"
    glance_size = 24
    title = "HDU 1072, Nightmare"
    limits = Limits(seconds=1, megabytes=32)
    arguments = ("--problem", id)
    rules = notation.RULES
    no_route = "-1"
    bulk_length = len("8 8\n") + 8 * 16

    @cached_property
    def enumerations(self) -> Sequence[Enumeration]:
        sides = range(1, notation.SIDE + 1)
        fill = notation.FLOOR + notation.WALL + notation.RESET
        return [
            enumeration(
                f"every valid grid of up to {areas[-1]} cells",
                [
                    Family(self.rules, side, area // side, fill)
                    for area in areas
                    for side in sides
                    if area / side in sides
                ],
                notation.render,
            )
            for areas in ((2, 3, 4), (5, 6), (7,), (8,), (9,))
        ]

    @property
    def goals(self) -> Mapping[str, Score]:
        def anneal(seed: int, evaluations: int) -> Iterable[Round]:
            from harness.problems.hdu1072 import annealing

            return annealing.longest(seed, evaluations)

        return {**super().goals, "longest": ScoreWithSearch(self.minutes, anneal)}

    def parse(self, case: str) -> Grid:
        return notation.parse(case)

    def render(self, grid: Grid) -> str:
        return notation.render(grid)

    def join(self, cases: Sequence[str]) -> str:
        return notation.join(cases)

    def split(self, text: str) -> list[str]:
        return notation.split(text)

    def solve_in_bulk(self, cases: Sequence[str]) -> list[int]:
        from harness.problems.hdu1072 import bulk

        return bulk.solve(cases)

    def solver_arguments(self, grid: Grid) -> tuple[object, ...]:
        return (grid.rows,)

    def states(self, grid: Grid) -> int:
        return len(grid.cells) * notation.TIMER

    def draw(self, case: str) -> Picture:
        return route.draw(notation.parse(case))

    def measures(self) -> Mapping[str, Callable[[Grid], float]]:
        return {
            "resets": route.resets_used,
            "returns": route.most_visits,
            "frontier": lambda grid: max(route.search(grid).frontiers),
            "states": lambda grid: sum(route.search(grid).frontiers),
        }
