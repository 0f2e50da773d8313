"""Generators that go where random cases seldom do: near the shipped climbs, and along a fresh one."""

from functools import cache
from itertools import islice
from random import Random

from harness.files import read_text
from harness.inputs.evolver import climb
from harness.problem import Generator
from harness.problems.mazes.maze import Maze

MAX_CELLS = 100
"""Mutation can grow a case without end, and these generators are for quick cases."""


def near_climbed(maze: Maze, chunk: int) -> Generator:
    format = maze.format

    @cache
    def climbed() -> list[str]:
        found = []
        for test in maze.tests:
            if test.name.startswith("climbed"):
                found += maze.framing.split(read_text(test.input))
        return [twin for case in found if format.size(case) <= MAX_CELLS for twin in (case, *format.twins(case))]

    def make(seed: int, count: int) -> list[str]:
        rng = Random(seed)
        cases: list[str] = []
        while len(cases) < count:
            # Now and then go on from the last case, to get further from the shipped ones.
            case = format.mutate(cases[-1] if cases and rng.random() < 0.25 else rng.choice(climbed()), rng)
            if format.size(case) <= MAX_CELLS:
                cases.append(case)
        return cases

    return Generator("near_climbed", "mutations of the shipped cases that long climbs found", make, chunk)


def live_climb(maze: Maze, starts: Generator, chunk: int) -> Generator:
    format = maze.format

    def fits(case: str) -> bool:
        return format.size(case) <= MAX_CELLS

    def make(seed: int, count: int) -> list[str]:
        rng = Random(seed)
        cases: list[str] = []
        while len(cases) < count:
            goal = format.goals[rng.choice(list(format.goals))]
            first = list(filter(fits, starts.make(rng.getrandbits(63), 16)))
            cases += [case for case, _ in islice(climb(format, goal, first, rng, fits), min(chunk, count - len(cases)))]
        return cases

    return Generator("live_climb", "every case that a fresh climb visits on its way to one of the goals", make, chunk)
