"""The seeded stream of generated cases, as small picklable descriptions.

The stream depends on the seed and the generators alone. A limit on the count cuts it short and changes nothing else,
so `harness gen` and `harness run` see the same cases on any number of cores.
"""

import hashlib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from harness.model import HarnessError
from harness.problem import Block, Generator, Problem

_FIRST_CHUNK = 32
_GROWTH = 8
_MOST_MEGABYTES = 1024


@dataclass(frozen=True)
class Chunk:
    source: str
    seed: int
    count: int
    taken: int

    def cases(self, problem: Problem) -> list[str]:
        return find_generator(problem, self.source).make(self.seed, self.count)[: self.taken]


@dataclass(frozen=True)
class Enumerated:
    tier: int
    start: int
    stop: int
    source = "enumeration"

    def cases(self, problem: Problem) -> list[str]:
        return problem.enumerations[self.tier].make(self.start, self.stop)


def make_block(problem: Problem, part: Chunk | Enumerated) -> Block:
    return problem.solve(part.cases(problem))


def find_generator(problem: Problem, name: str) -> Generator:
    for generator in problem.generators:
        if generator.name == name:
            return generator
    names = ", ".join(generator.name for generator in problem.generators) or "none"
    raise HarnessError(f"problem {problem.id} has no generator named {name}; it has: {names}")


def streamed_generators(problem: Problem, name: str | None) -> list[Generator]:
    if name is not None:
        return [find_generator(problem, name)]
    return [generator for generator in problem.generators if not generator.large and not generator.unspecified]


def derive_seed(seed: int, *labels: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr((seed, *labels)).encode(), digest_size=8).digest()) >> 1


def chunk_of(generator: Generator, seed: int, index: int) -> Chunk:
    """Chunks start small, so that a common bug or a slow solution meets every generator early."""
    first = generator.chunk if generator.large else min(_FIRST_CHUNK, max(generator.chunk // 4, 1))
    size = min(generator.chunk, first * _GROWTH ** min(index, 8))
    return Chunk(generator.name, derive_seed(seed, generator.name, index), size, size)


def rounds(generators: Sequence[Generator], seed: int, most_cases: int | None) -> Iterator[list[Chunk]]:
    """One chunk of each generator at a time."""
    remaining = most_cases
    for index in itertools.count():
        chunks = []
        for generator in generators:
            chunk = chunk_of(generator, seed, index)
            if remaining is not None:
                chunk = Chunk(chunk.source, chunk.seed, chunk.count, min(chunk.count, remaining))
                remaining -= chunk.taken
            if chunk.taken:
                chunks.append(chunk)
        if not chunks:
            return
        yield chunks


def generated_input(problem: Problem, generator: str | None, seed: int, count: int) -> str:
    """One input that holds the first cases of the stream."""
    generators = streamed_generators(problem, generator)
    if not generators:
        raise HarnessError(f"problem {problem.id} has no generator")
    if count > 1 and not problem.batchable:
        raise HarnessError("an input of this problem holds one case, so --cases must be 1")
    cases, characters = [], 0
    for chunks in rounds(generators, seed, count):
        fresh = [case for chunk in chunks for case in chunk.cases(problem)]
        cases += fresh
        characters += sum(map(len, fresh))
        if characters * count > _MOST_MEGABYTES * 2**20 * len(cases):
            raise HarnessError(f"{count:,} such cases would pass the limit of {_MOST_MEGABYTES} MB for one input")
    return problem.join(cases)
