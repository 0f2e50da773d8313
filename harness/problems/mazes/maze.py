"""A built-in problem: its notation and solvers, and the parts that are made of them."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from types import ModuleType

from harness.bundled import ROOT
from harness.graders.solver import SolverGrader
from harness.inputs.format import Goal
from harness.inputs.grid.format import GridFormat, GridFraming
from harness.inputs.grid.grid import Grid
from harness.model import JuryFault, Limits, Picture
from harness.problem import Enumeration, Problem, StoredTest
from harness.problems.declared import read_declared

BULK_FROM = 400
"""Fewer cases than this do not repay importing numpy and setting up its arrays."""
BULK_AT_ONCE = 4096
"""The arrays of this many cases fit a processor's cache."""
ORACLE_STATES = 20_000
"""The oracle builds every state of a case, and takes about a quarter of a second for this many."""
SHIPPED_ORDER = ("sample", "field", "climbed", "extreme")
"""What a shipped file's name begins with."""


@dataclass(frozen=True)
class Maze:
    id: str
    title: str
    limits: Limits
    notation: ModuleType
    """With `RULES`, `parse`, `render`, `join` and `split`."""
    draw: Callable[[Grid], Picture]
    glance_size: int
    no_route: str
    """The answer when the goal cannot be reached."""
    bulk_length: int
    """The length of the longest case that the problem's `bulk` module solves."""
    solver_arguments: Callable[[Grid], tuple[object, ...]]
    """What the `solve` function of a stand-alone solution takes."""
    states: Callable[[Grid], int]
    """A bound on the number of states of a case."""
    measures: Mapping[str, Callable[[Grid], float]]
    """The goals besides the longest answer."""
    enumerations: Callable[[], Sequence[Enumeration]]

    @cached_property
    def problem(self) -> Problem:
        generators = importlib.import_module(f"harness.bundled.generators.hdu{self.id}")
        solutions = ROOT / "solutions" / f"hdu{self.id}"
        return Problem(
            id=self.id,
            title=self.title,
            limits=self.limits,
            format=self.format,
            framing=self.framing,
            grader=SolverGrader(self.framing, self.answers, self.audit),
            generators=generators.GENERATORS,
            enumerations=self.enumerations(),
            tests=self.tests,
            shapes=generators.SHAPES,
            solutions=read_declared(solutions),
            probes=solutions / "probes.json",
            package_files=Path(__file__).parents[1] / f"hdu{self.id}" / "package",
            limits_by_language=self._limits_for,
            arguments=("--problem", self.id),
        )

    @cached_property
    def format(self) -> GridFormat:
        goals: dict[str, Goal] = {"longest": self.minutes}
        for name, measure in self.measures.items():
            goals[name] = partial(self._measure_each, measure)
        notation = self.notation
        return GridFormat(notation.RULES, notation.parse, notation.render, self.draw, goals, self.glance_size)

    @cached_property
    def framing(self) -> GridFraming:
        return GridFraming(self.notation.join, self.notation.split)

    @cached_property
    def tests(self) -> list[StoredTest]:
        def cost(path: Path) -> tuple[int, int, str]:
            # Past one map of the largest size, length says nothing about cost, and the names give the order.
            return SHIPPED_ORDER.index(path.stem.partition("_")[0]), min(path.stat().st_size, 10_000), path.stem

        inputs = sorted((ROOT / "generators" / f"hdu{self.id}" / "shipped").glob("*.in"), key=cost)
        return [StoredTest(path.stem, path, path.with_suffix(".ans"), verbatim=True) for path in inputs]

    def minutes(self, texts: Sequence[str]) -> list[int]:
        """The answers as numbers, with -1 for no route."""
        if len(texts) < BULK_FROM:
            return [self.ask("reference", text) for text in texts]
        if max(map(len, texts)) > self.bulk_length:
            small = iter(self.minutes([text for text in texts if len(text) <= self.bulk_length]))
            return [next(small) if len(text) <= self.bulk_length else self.ask("reference", text) for text in texts]
        minutes = []
        for first in range(0, len(texts), BULK_AT_ONCE):
            minutes += self.solve_in_bulk(texts[first : first + BULK_AT_ONCE])
        return minutes

    def answers(self, texts: Sequence[str]) -> list[str]:
        minutes = self.minutes(texts)
        lines = {number: f"{self._spell(number)}\n" for number in set(minutes)}
        return list(map(lines.__getitem__, minutes))

    def solve_in_bulk(self, texts: Sequence[str]) -> list[int]:
        minutes: list[int] = importlib.import_module(f"harness.problems.hdu{self.id}.bulk").solve(texts)
        return minutes

    def ask(self, solution: str, text: str) -> int:
        """What a stand-alone solution answers, with -1 for no route."""
        return _solver(self.id, solution)(*self.solver_arguments(self.notation.parse(text)))

    def suits_oracle(self, text: str) -> bool:
        return self.states(self.notation.parse(text)) <= ORACLE_STATES

    def audit(self, texts: Sequence[str]) -> None:
        """Both fast solvers must agree with the networkx oracle, wherever that is quick."""
        quick = list(filter(self.suits_oracle, texts))
        small = [text for text in quick if len(text) <= self.bulk_length]
        in_bulk = dict(zip(small, self.solve_in_bulk(small), strict=True)) if small else {}
        for text in quick:
            right = self.ask("networkx_oracle", text)
            for how, answer in (("", self.ask("reference", text)), (" in bulk", in_bulk.get(text, right))):
                if answer != right:
                    reason = f"answers {self._spell(answer)}{how} where networkx_oracle answers {self._spell(right)}"
                    raise JuryFault("reference", reason, self.framing.join([text]))

    def _spell(self, minutes: int) -> str:
        return self.no_route if minutes < 0 else str(minutes)

    def _measure_each(self, measure: Callable[[Grid], float], texts: Sequence[str]) -> list[float]:
        return [measure(self.notation.parse(text)) for text in texts]

    def _limits_for(self, language: str) -> Limits:
        scale = 2 if language == "java" else 1
        return Limits(self.limits.seconds * scale, self.limits.megabytes * scale, self.limits.output_megabytes)


@cache
def _solver(problem: str, name: str) -> Callable[..., int]:
    solve: Callable[..., int] = importlib.import_module(f"harness.bundled.solutions.hdu{problem}.{name}").solve
    return solve
