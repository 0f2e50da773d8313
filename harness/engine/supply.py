"""Where the search for a slow case gets its cases: known ones to start from, fresh ones, and mutants."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from harness.engine.session import Session
from harness.engine.stream import Chunk, chunk_of
from harness.engine.sweep import Solved, Unit
from harness.problem import Block, Problem

_SHORT_CASE = 300
"""Stored cases of fewer characters than this are sifted together."""
_DEPTHS = (1, 1, 1, 1, 2, 2, 3, 5)
"""How many mutations make one mutant."""
_WALK_STEPS = 16
_TRIES = 8


class Start(NamedTuple):
    source: str
    solve: Callable[[], Block]
    """A large case takes long to solve, so that waits until there is time to run it."""


@dataclass(frozen=True)
class Mutants:
    parent: str
    seed: int
    count: int
    least_size: float

    def cases(self, problem: Problem) -> list[str]:
        rng, mutants = Random(self.seed), dict[str, None]()
        for _ in range(_TRIES * self.count):
            mutant = self.parent
            for _ in range(rng.choice(_DEPTHS)):
                mutant = problem.mutate(mutant, rng)
            if mutant != self.parent and problem.size(mutant) >= self.least_size:
                mutants[mutant] = None
            if len(mutants) == self.count:
                break
        return list(mutants)


@dataclass(frozen=True)
class Walks:
    """Chains of mutations from generated cases, which reach shapes that no generator makes."""

    starts: Chunk

    def cases(self, problem: Problem) -> list[str]:
        rng, cases = Random(self.starts.seed), list[str]()
        count = self.starts.count
        starts = Chunk(self.starts.source, self.starts.seed, count // _WALK_STEPS + 1, count).cases(problem)
        longest = 2 * max(map(len, starts))
        for case in starts:
            for _ in range(_WALK_STEPS):
                if len(mutant := problem.mutate(case, rng)) <= longest:
                    cases.append(case := mutant)
        return cases[:count]


@dataclass(frozen=True)
class Given:
    given: Sequence[str]

    def cases(self, problem: Problem) -> list[str]:
        return list(self.given)


Recipe = Chunk | Mutants | Walks | Given


def make(session: Session, recipe: Recipe) -> Block:
    return session.compute(_make, recipe)


def known_starts(session: Session, stored: Sequence[Unit]) -> list[Start]:
    """The stored tests and the cases at the bounds. Sources take turns, each with its longest case first."""
    problem, queues = session.problem, dict[str, list[tuple[int, Start]]]()
    parts = [part for unit in stored if not unit.unspecified for part in unit.parts if isinstance(part, Solved)]
    for source in dict.fromkeys(part.source for part in parts):
        singles = [block[at : at + 1] for name, block in parts if name == source for at in range(len(block))]
        short = [each for each in singles if problem.batchable and len(each.cases[0]) < _SHORT_CASE]
        apart = [each for each in singles if not problem.batchable or len(each.cases[0]) >= _SHORT_CASE]
        queues[source] = [(len(each.cases[0]), Start(source, partial(Block.chain, [each]))) for each in apart]
        if short:
            queues[source].append((_SHORT_CASE, Start(source, partial(Block.chain, short))))
    for generator in problem.generators:
        if generator.large and not generator.unspecified:
            cases = chunk_of(generator, session.options.seed, 0).cases(problem)
            queues[generator.name] = [
                (len(case), Start(generator.name, cache(partial(make, session, Given([case]))))) for case in cases
            ]
    ordered = [[start for _, start in sorted(queue, key=lambda pair: -pair[0])] for queue in queues.values()]
    return [start for turn in zip_longest(*ordered) for start in turn if start]


def _make(problem: Problem, recipe: Recipe) -> Block:
    cases = recipe.cases(problem)
    return problem.solve(cases) if problem.has_reference and cases else Block(cases, [""] * len(cases))
