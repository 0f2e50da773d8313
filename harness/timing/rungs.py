"""The cases on which all solutions are timed: for each shape, one of about every size."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from harness.inputs.case import Batch
from harness.judging.checking import Checking
from harness.judging.judge import Solution
from harness.judging.pace import Pace
from harness.judging.session import Session
from harness.judging.tasks import Bench
from harness.search.order import solved
from harness.search.recipes import Chunk, Recipe, chunk_of
from harness.search.stored import Stored
from harness.timing.sieve import sift
from harness.timing.stopwatch import LEAST_SECONDS, Stopwatch

_CANDIDATES = 64
_MOST_SIZES = 6
_GROUPS = 8


@dataclass(frozen=True)
class RungCase:
    case: Batch
    size: int
    is_suspect: bool = False
    """It was picked for being slow, so it says nothing about what is usual."""

    @property
    def shape(self) -> str:
        return self.case.source

    @property
    def text(self) -> str:
        return self.case.texts[0]


def ladder_recipes(session: Session, stored: Sequence[Stored]) -> list[Recipe]:
    problem, seed = session.problem, session.options.seed
    if problem.shapes:
        return [chunk_of(shape, seed) for shape in problem.shapes]
    recipes: list[Recipe] = [chunk_of(generator, seed) for generator in problem.large_generators]
    for generator in problem.small_generators:
        count = min(generator.chunk, _CANDIDATES)
        recipes.append(Chunk(generator.name, chunk_of(generator, seed).seed, count, count))
    by_length = {test.test.input.stat().st_size.bit_length() // 2: test for test in stored if not test.origin.doubt}
    return recipes + [by_length[length] for length in sorted(by_length)[-_MOST_SIZES:]]


def rungs_of(bench: Bench, recipe: Recipe, each_size: int) -> list[RungCase]:
    """The recipe's largest few cases in each band of sizes."""
    problem = bench.problem
    batch = solved(bench, recipe) if isinstance(recipe, Stored) else Batch(recipe.cases(problem))
    bands: defaultdict[int, dict[str, RungCase]] = defaultdict(dict)
    for single in batch.singles():
        if not problem.doubt(single):
            size = problem.format.size(single.texts[0])
            bands[size.bit_length()][single.texts[0]] = RungCase(single, size)
    kept = sorted(bands)
    while len(kept) > _MOST_SIZES and not problem.shapes:
        kept = kept[::-2][::-1]
    rungs = []
    for band in kept:
        for rung in sorted(bands[band].values(), key=lambda rung: rung.size)[-each_size:]:
            with bench.runner.busy():
                case = rung.case if rung.case.answers else problem.grader.solve(rung.case.cases)
            rungs.append(RungCase(case, rung.size))
    return rungs


def suspect_of(
    bench: Bench, solution: Solution, pace: Pace, costliest: dict[str, Batch], seconds: float
) -> RungCase | None:
    """The slowest case of the search, as far as sifting its costliest batches can tell in this time."""
    deadline, watch = time.monotonic() + seconds, Stopwatch(Checking(bench.judge(solution), pace), pace.startup)
    rates = {}
    for source, batch in costliest.items():
        rates[source] = max(pace.costliest[source] - pace.startup, LEAST_SECONDS) / len(batch)
    found: list[tuple[float, Batch]] = []
    for source in sorted(rates, key=rates.__getitem__, reverse=True):
        batch = costliest[source]
        if len(batch) == 1:
            found.append((rates[source], batch))
        elif time.monotonic() + pace.costliest[source] < deadline:
            # A sifting that is cut off finds nothing, so one that has begun may run over.
            singles, _ = sift(watch, batch, _GROUPS, rates[source], lambda: time.monotonic() < deadline + seconds)
            found += [(timed.seconds, timed.batch) for timed in singles[:1]]
    for _, case in sorted(found, key=lambda pair: pair[0], reverse=True):
        if not bench.problem.doubt(case):
            return RungCase(case, bench.problem.format.size(case.texts[0]), is_suspect=True)
    return None
