"""The small cases, with their answers, on which edits are screened."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from msgspec import structs

from harness.execution import Cases
from harness.graders.grader import Trial
from harness.inputs.case import Batch, Case
from harness.inputs.evolver import mutants
from harness.judging.judge import Failure
from harness.judging.tasks import Bench
from harness.model import HarnessError
from harness.problem import Problem
from harness.search.recipes import chunk_of
from harness.search.stored import Stored

_MOST_CASES, _MOST_WORDS = 96, 30
_ASKED_AT_ONCE, _PATIENCE = 4, 0.4
_ROUNDS = 12
"""Of the generators. Half of them fill the pool, unless many cases are long or alike."""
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
    batches: dict[str, Batch] = {}
    for turn in zip_longest(*sources):
        for batch in filter(None, turn):
            if problem.doubt(batch) in (None, failure.doubt):
                batches.setdefault(problem.framing.write(batch), batch)
        if len(batches) > _MOST_CASES or time.monotonic() > deadline - seconds / 2:
            break
    batches.pop(failure.trial.input, None)
    answers = {text: "".join(batch.answers) for text, batch in batches.items() if batch.answers}
    # A brute force may be slow even on these, so it gets the shortest first, and little time for each.
    waiting = sorted(batches.keys() - answers.keys(), key=lambda text: (len(text), text))
    oracle, limits = problem.grader.oracle, structs.replace(failure.solution.limits, seconds=_PATIENCE)
    while waiting and time.monotonic() < deadline + seconds:
        some, waiting = waiting[:_ASKED_AT_ONCE], waiting[_ASKED_AT_ONCE:]
        if oracle and problem.grader.screens and bench.runner.residents.holds(oracle):
            outputs = bench.runner.residents.outputs(oracle, limits, Cases(some))
        else:
            outputs = [_answer(problem, batches[text]) for text in some]
        answers |= {text: output for text, output in zip(some, outputs, strict=True) if output is not None}
    return [Example(batch, text, answers[text]) for text, batch in batches.items() if text in answers]


def _answer(problem: Problem, batch: Batch) -> str | None:
    with suppress(HarnessError):  # The search would have blamed the jury, were it at fault.
        return problem.grader.expected(problem.grader.solve(batch.cases))
    return None


def words_of(examples: Sequence[Example]) -> list[str]:
    """Those of their answers that are no numbers, the commonest first."""
    words = Counter(word for each in examples for word in (each.expected or "")[:_LONGEST].split())
    return [word for word, _ in words.most_common() if not word.isdigit()][:_MOST_WORDS]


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
    generators = problem.small_generators
    for index in range(_ROUNDS if generators else 0):
        for generator in generators:
            with suppress(HarnessError):
                count = max(_MOST_CASES // (_ROUNDS // 2 * len(generators)), 2)
                cases = generator.cases(chunk_of(generator, seed, index).seed, count)
                short = [case for case in cases if len(case.text) <= _LONGEST]
                # An empty batch lets the caller look at the clock.
                yield from [Batch([*before, case]) for case in short] or [Batch([])]
