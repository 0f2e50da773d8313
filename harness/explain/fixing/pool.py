"""The small cases, with their answers, on which edits are screened."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from harness.graders.grader import Trial
from harness.inputs.case import Batch, Case
from harness.inputs.evolver import mutants
from harness.judging.judge import Failure
from harness.judging.tasks import Bench
from harness.model import HarnessError
from harness.problem import Problem
from harness.search.recipes import chunk_of
from harness.search.stored import Stored

_MOST_CASES = 96
_LONGEST = 600
"""In characters. A long case is slow, and reaches every line."""


class Example(NamedTuple):
    batch: Batch
    input: str
    expected: str | None

    @staticmethod
    def of(trial: Trial) -> "Example":
        return Example(trial.batch, trial.input, trial.expected)


def gather(bench: Bench, failure: Failure, stored: Sequence[Stored], seed: int, seconds: float) -> list[Example]:
    """Neighbours of the failure, of which many fail too, by turns with stored and generated cases."""
    problem, deadline = bench.problem, time.monotonic() + seconds
    *before, last = failure.trial.batch.cases
    sources = [_neighbours(problem, before, last, seed), _stored(problem, stored), _generated(problem, before, seed)]
    found: dict[str, Example] = {}
    for turn in zip_longest(*sources):
        for batch in filter(None, turn):
            text = problem.framing.write(batch)
            if text in found or text == failure.trial.input or problem.doubt(batch) not in (None, failure.doubt):
                continue
            with suppress(HarnessError):  # The search would have blamed the jury, were it at fault.
                solved = batch if batch.answers else problem.grader.solve(batch.cases)
                if (expected := problem.grader.expected(solved)) is not None:
                    found[text] = Example(solved, text, expected)
        if len(found) >= _MOST_CASES or time.monotonic() > deadline:
            break
    return list(found.values())


def _neighbours(problem: Problem, before: list[Case], last: Case, seed: int) -> Iterator[Batch]:
    if problem.format.can_mutate and len(last.text) <= _LONGEST:
        for text in mutants(problem.format, [last.text], _MOST_CASES // 2, Random(seed)):
            yield Batch([*before, last.edited(text)])


def _stored(problem: Problem, stored: Sequence[Stored]) -> Iterator[Batch]:
    for recipe in stored:
        with suppress(HarnessError, OSError):
            if recipe.test.input.stat().st_size <= _LONGEST:
                yield from recipe.batches(problem)


def _generated(problem: Problem, before: list[Case], seed: int) -> Iterator[Batch]:
    """Behind the failure's earlier cases, if it needs any, so that what those leave can show again."""
    for index in range(_MOST_CASES):
        for generator in problem.small_generators:
            with suppress(HarnessError):
                cases = generator.cases(chunk_of(generator, seed, index).seed, 2)
                short = [case for case in cases if len(case.text) <= _LONGEST]
                yield from [Batch([*before, case]) for case in short] or [Batch([])]
