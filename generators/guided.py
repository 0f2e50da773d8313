"""Generators that go where random cases seldom do: near the shipped climbs, and along a fresh one."""

from collections.abc import Sequence
from functools import cache
from random import Random

from harness.files import read_text
from harness.problem import Generator, Problem
from harness.problems.climb import Score, explore

MAX_CELLS = 100
"""Mutation can grow a case without end, and these generators are for quick cases."""


def near_climbed(problem: Problem, chunk: int) -> Generator:
    @cache
    def climbed() -> list[str]:
        tests = [test for test in problem.tests if test.name.startswith("climbed")]
        cases = [case for test in tests for case in problem.split(read_text(test.input))]
        return [twin for case in cases if problem.size(case) <= MAX_CELLS for twin in (case, *problem.twins(case))]

    def make(seed: int, count: int) -> list[str]:
        rng = Random(seed)
        cases: list[str] = []
        while len(cases) < count:
            # Now and then go on from the last case, to get further from the shipped ones.
            case = problem.mutate(cases[-1] if cases and rng.random() < 0.25 else rng.choice(climbed()), rng)
            if problem.size(case) <= MAX_CELLS:
                cases.append(case)
        return cases

    return Generator("near_climbed", "mutations of the shipped cases that long climbs found", make, chunk)


def live_climb(problem: Problem, starts: Generator, chunk: int) -> Generator:
    def make(seed: int, count: int) -> list[str]:
        rng = Random(seed)
        cases: list[str] = []
        while len(cases) < count:
            goal = problem.goals[rng.choice(list(problem.goals))]

            def score(batch: Sequence[str], goal: Score = goal) -> list[float]:
                return [goal([case])[0] if problem.size(case) <= MAX_CELLS else float("-inf") for case in batch]

            for scored in explore(problem, score, rng.getrandbits(63), chunk, starts.make(rng.getrandbits(63), 16)):
                cases += [case for _, case in scored if problem.size(case) <= MAX_CELLS]
                if len(cases) >= count:
                    break
        return cases[:count]

    return Generator("live_climb", "every case that a fresh climb visits on its way to one of the goals", make, chunk)
