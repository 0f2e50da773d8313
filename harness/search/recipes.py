"""Recipes: small descriptions of cases, which a worker turns into the cases themselves.

The stream of generated cases depends on the seed and the generators alone. A limit on the count cuts it short and
changes nothing else, so `harness gen` and `harness run` see the same cases on any number of cores.
"""

import hashlib
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from harness.inputs.case import Batch, Case, Origin, Seeds, cases_from
from harness.inputs.evolver import mutants
from harness.problem import Generator, Problem

_FIRST_CHUNK = 32
_GROWTH = 8
_WALK_STEPS = 16
_COSTLY_EVERY = 6


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """A source of cases overrides `cases`, or `batches` if it knows their answers."""

    optional: bool = False
    """It is run only while a solution has budget left."""
    width: int | None = None
    """A fixed number of cases for each process."""
    layout: str = ""

    def cases(self, problem: Problem) -> Sequence[Case]:
        return Batch.chain(list(self.batches(problem))).cases

    def batches(self, problem: Problem) -> Iterator[Batch]:
        """All the cases at once or, where each has its own process, one by one so that a failure ends the work."""
        cases = self.cases(problem)
        groups = (
            [[case] for case in cases]
            if self.width == 1 or not problem.framing.batches
            else [_sorted_out(problem, cases)]
        )
        for group in filter(None, groups):
            yield problem.grader.solve(group).written_as(self.layout)


def _sorted_out(problem: Problem, cases: Sequence[Case]) -> Sequence[Case]:
    """Those that are beyond the reference cannot share a process with the others."""
    return cases if problem.grader.audits_cheaply else sorted(cases, key=problem.grader.is_beyond)


@dataclass(frozen=True)
class Chunk(Recipe):
    generator: str
    seed: int
    count: int
    taken: int

    def cases(self, problem: Problem) -> Sequence[Case]:
        cases = problem.generator(self.generator).cases(self.seed, self.count)[: self.taken]
        return cases_from(Origin("layouts"), [case.text for case in cases]) if self.layout else cases


@dataclass(frozen=True)
class Enumerated(Recipe):
    tier: int
    start: int
    stop: int

    def cases(self, problem: Problem) -> Sequence[Case]:
        enumeration = problem.enumeration(self.tier)
        return cases_from(Origin("enumeration"), enumeration.make(self.start, self.stop) if enumeration else [])


@dataclass(frozen=True)
class Mixed(Recipe):
    """Several recipes whose cases share processes."""

    parts: Sequence[Recipe]

    def cases(self, problem: Problem) -> Sequence[Case]:
        return [case for part in self.parts for case in part.cases(problem)]


@dataclass(frozen=True)
class Bundle(Recipe):
    """Recipes of many small cases, which resident programs see first. Each is far too little work for a task."""

    parts: Sequence[Recipe]

    def batches(self, problem: Problem) -> Iterator[Batch]:
        for part in self.parts:
            yield from part.batches(problem)

    def groups(self, problem: Problem, span: slice) -> Sequence[Sequence[Case]]:
        """The cases of some of its parts, for screening. A user's generator gets all their seeds at once."""
        seeds: defaultdict[str, dict[int, list[Seeds]]] = defaultdict(dict)
        groups: dict[int, Sequence[Case]] = {}
        for place, part in enumerate(self.parts[span]):
            if isinstance(part, Chunk) and (own := problem.generator(part.generator).own):
                seeds[part.generator][place] = own.program.seeds(part.seed, part.count)[: part.taken]
            else:
                groups[place] = part.cases(problem)
        for name, chunks in seeds.items():
            generator = problem.generator(name)
            assert generator.own
            texts = iter(generator.own.screened(list(itertools.chain.from_iterable(chunks.values()))))
            for place, chunk in chunks.items():
                groups[place] = generator.seeded_cases(list(itertools.islice(texts, len(chunk))), chunk)
        return [groups[place] for place in sorted(groups)]


@dataclass(frozen=True)
class Given(Recipe):
    batch: Batch

    def batches(self, problem: Problem) -> Iterator[Batch]:
        if self.batch.answers is None and self.batch.verbatim is None:
            yield problem.grader.solve(self.batch.cases).written_as(self.batch.layout)
        else:
            yield self.batch


@dataclass(frozen=True)
class Mutants(Recipe):
    parent: Case
    seed: int
    count: int
    least_size: float

    def cases(self, problem: Problem) -> Sequence[Case]:
        def fits(text: str) -> bool:
            return problem.format.size(text) >= self.least_size

        texts = mutants(problem.format, [self.parent.text], self.count, Random(self.seed), fits)
        return cases_from(Origin(f"mutating {self.parent.origin.source.removeprefix('mutating ')}"), texts)


@dataclass(frozen=True)
class Walks(Recipe):
    """Chains of mutations from generated cases, which reach shapes that no generator makes."""

    generator: str
    seed: int
    count: int

    def cases(self, problem: Problem) -> Sequence[Case]:
        rng, texts = Random(self.seed), []
        starts = problem.generator(self.generator).make(self.seed, self.count // _WALK_STEPS + 1)
        longest = 2 * max(map(len, starts), default=0)
        for text in starts:
            for _ in range(_WALK_STEPS):
                if len(mutant := problem.format.mutate(text, rng)) <= longest:
                    text = mutant
                    texts.append(text)
        return cases_from(Origin(f"mutating {self.generator}"), problem.format.vouched(texts[: self.count]))


def derive_seed(seed: int, *labels: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr((seed, *labels)).encode(), digest_size=8).digest()) >> 1


def chunk_of(generator: Generator, seed: int, index: int = 0) -> Chunk:
    """Chunks start small, so that a common bug or a slow solution meets every generator early."""
    first = generator.chunk if generator.large else min(_FIRST_CHUNK, max(generator.chunk // 4, 1))
    size = min(generator.chunk, first * _GROWTH ** min(index, 8))
    if generator.widest:
        size = min(size << min(max(index - 1, 0), 8), generator.widest)
    width = 1 if generator.large else None
    return Chunk(generator.name, derive_seed(seed, generator.name, index), size, size, optional=True, width=width)


def affords_costly(round: int) -> bool:
    """Sources whose cases cost a hundred times more sit out the first round and, after a few, most of the others."""
    return 0 < round < _COSTLY_EVERY or round % _COSTLY_EVERY == 1


def rounds(generators: Sequence[Generator], seed: int, most_cases: int | None) -> Iterator[list[Chunk]]:
    """One chunk of each generator at a time."""
    remaining = most_cases
    for index in itertools.count():
        chunks = []
        for generator in generators:
            if generator.late and not affords_costly(index) and len(generators) > 1:
                continue
            chunk = chunk_of(generator, seed, index)
            if remaining is not None:
                chunk = replace(chunk, taken=min(chunk.count, remaining))
                remaining -= chunk.taken
            if chunk.taken:
                chunks.append(chunk)
        if not chunks:
            return
        yield chunks
