"""What the two built-in problems share."""

import importlib
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from random import Random

from harness.bundled import ROOT
from harness.model import JuryFault, Limits, Picture
from harness.problem import Block, Declared, Generator, Layout, Problem, StoredTest
from harness.problems import mutation, reading, shrinking
from harness.problems.grid import Grid, Rules

BULK_FROM = 400
"""Fewer cases than this do not repay importing numpy and setting up its arrays."""
BULK_AT_ONCE = 4096
"""The arrays of this many cases fit a processor's cache."""
ORACLE_STATES = 20_000
"""The oracle builds every state of a case, and takes about a quarter of a second for this many."""
SHIPPED_ORDER = ("sample", "field", "climbed", "extreme")
"""What a shipped file's name begins with."""


def _solutions_folder(problem: str) -> Path:
    return ROOT / "solutions" / f"hdu{problem}"


@cache
def _load_solver(problem: str, name: str) -> Callable[..., int]:
    solve: Callable[..., int] = importlib.import_module(f"harness.bundled.solutions.hdu{problem}.{name}").solve
    return solve


class GridProblem(Problem):
    size_unit = "cells"
    batchable = True
    max_cases = 50
    pure_python = True
    can_mutate = True

    rules: Rules
    no_route: str
    """The answer when the goal cannot be reached."""
    bulk_length: int
    """The length of the longest case that `solve_in_bulk` takes."""

    @abstractmethod
    def parse(self, case: str) -> Grid: ...

    @abstractmethod
    def render(self, grid: Grid) -> str: ...

    @abstractmethod
    def solve_in_bulk(self, cases: Sequence[str]) -> list[int]: ...

    @abstractmethod
    def solver_arguments(self, grid: Grid) -> tuple[object, ...]:
        """What the `solve` function of a stand-alone solution takes."""

    @abstractmethod
    def states(self, grid: Grid) -> int:
        """A bound on the number of states of the case."""

    @abstractmethod
    def draw(self, case: str) -> Picture: ...

    @abstractmethod
    def measures(self) -> Mapping[str, Callable[[Grid], float]]:
        """The goals besides the longest answer."""

    @cached_property
    def generators(self) -> Sequence[Generator]:
        return tuple(importlib.import_module(f"harness.bundled.generators.hdu{self.id}").GENERATORS)

    @property
    def layouts(self) -> Sequence[Layout]:
        return (
            Layout(reading.CRLF, lambda cases: self.join(cases).replace("\n", "\r\n")),
            Layout(reading.TRAILING_SPACES, lambda cases: self.join(cases).replace("\n", " \n")),
            Layout(reading.BLANK_LINES, lambda cases: self.join([*cases[:1], *("\n" + case for case in cases[1:])])),
        )

    @cached_property
    def tests(self) -> Sequence[StoredTest]:
        def cost(path: Path) -> tuple[int, int, str]:
            # Past one map of the largest size, length says nothing about cost, and the names give the order.
            return SHIPPED_ORDER.index(path.stem.partition("_")[0]), min(path.stat().st_size, 10_000), path.stem

        inputs = sorted((ROOT / "generators" / f"hdu{self.id}" / "shipped").glob("*.in"), key=cost)
        return [StoredTest(path.stem, path, path.with_suffix(".ans")) for path in inputs]

    @cached_property
    def solutions(self) -> Sequence[Declared]:
        from harness.problems.declared import read_declared

        return read_declared(_solutions_folder(self.id))

    @property
    def goals(self) -> Mapping[str, Callable[[Sequence[str]], Sequence[float]]]:
        def of_each(measure: Callable[[Grid], float]) -> Callable[[Sequence[str]], Sequence[float]]:
            return lambda cases: [measure(self.parse(case)) for case in cases]

        return {"longest": self.minutes, **{name: of_each(measure) for name, measure in self.measures().items()}}

    @property
    def probes(self) -> Path | None:
        path = _solutions_folder(self.id) / "probes.json"
        return path if path.is_file() else None

    @property
    def package_files(self) -> Path:
        return Path(__file__).parent / f"hdu{self.id}" / "package"

    def limits_for(self, language: str) -> Limits:
        scale = 2 if language == "java" else 1
        return Limits(self.limits.seconds * scale, self.limits.megabytes * scale, self.limits.output_megabytes)

    def open_point(self, text: str) -> str:
        cases = self.split(text)
        if point := self.open_point_in(cases):
            return point
        if not 1 <= len(cases) <= self.max_cases:
            return f"more than {self.max_cases} cases in one input" if cases else "an input with no case"
        if text == self.join(cases):
            return ""
        if text == "".join(cases):
            return "no end mark after the last case"
        return reading.departure(text) or "unusual spacing or numerals within a line"

    def open_point_in(self, cases: Sequence[str]) -> str:
        """An open point that these cases touch however they are written, or ""."""
        return ""

    def minutes(self, cases: Sequence[str]) -> list[int]:
        """The answers as numbers, with -1 for no route."""
        if len(cases) < BULK_FROM:
            return [self.ask("reference", case) for case in cases]
        if max(map(len, cases)) > self.bulk_length:
            small = iter(self.minutes([case for case in cases if len(case) <= self.bulk_length]))
            return [next(small) if len(case) <= self.bulk_length else self.ask("reference", case) for case in cases]
        minutes = []
        for first in range(0, len(cases), BULK_AT_ONCE):
            minutes += self.solve_in_bulk(cases[first : first + BULK_AT_ONCE])
        return minutes

    def ask(self, solution: str, case: str) -> int:
        """What a stand-alone solution answers, with -1 for no route."""
        return _load_solver(self.id, solution)(*self.solver_arguments(self.parse(case)))

    def solve(self, cases: Sequence[str]) -> Block:
        minutes = self.minutes(cases)
        lines = {number: f"{self._spell(number)}\n" for number in set(minutes)}
        return Block(cases, list(map(lines.__getitem__, minutes)))

    def suits_oracle(self, case: str) -> bool:
        return self.states(self.parse(case)) <= ORACLE_STATES

    def audit(self, cases: Sequence[str]) -> None:
        quick = [case for case in cases if self.suits_oracle(case)]
        small = [case for case in quick if len(case) <= self.bulk_length]
        in_bulk = dict(zip(small, self.solve_in_bulk(small), strict=True)) if small else {}
        for case in quick:
            right = self.ask("networkx_oracle", case)
            for how, answer in (("", self.ask("reference", case)), (" in bulk", in_bulk.get(case, right))):
                if answer != right:
                    reason = f"answers {self._spell(answer)}{how} where networkx_oracle answers {self._spell(right)}"
                    raise JuryFault("reference", reason, self.join([case]))

    def _spell(self, minutes: int) -> str:
        return self.no_route if minutes < 0 else str(minutes)

    def size(self, case: str) -> int:
        return len(self.parse(case).cells)

    def rank(self, case: str) -> tuple[int, ...]:
        return shrinking.rank(self.rules, self.parse(case))

    def smaller(self, case: str) -> Iterable[str]:
        def route(grid: Grid) -> list[int]:
            return [step.row * grid.width + step.column for step in self.draw(self.render(grid)).route]

        return map(self.render, shrinking.smaller(self.rules, self.parse(case), route))

    def mutate(self, case: str, rng: Random) -> str:
        return self.render(mutation.mutate(self.rules, self.parse(case), rng))

    def twins(self, case: str) -> Sequence[str]:
        grid = self.parse(case)
        return [self.render(twin) for twin in dict.fromkeys(map(grid.turned, range(8))) if twin != grid]
