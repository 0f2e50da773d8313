"""Inputs that are not among the tests, and their answers."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, compress, zip_longest
from random import Random

from harness.execution import Cases
from harness.files import read_text
from harness.inputs.case import Batch, Case, Origin
from harness.judging.judge import Solution
from harness.judging.tasks import Bench
from harness.model import HarnessError, JuryFault, Verdict
from harness.problem import Generator, Problem
from harness.search.recipes import Bundle, chunk_of

_LONGEST = 1000
"""In characters, of an input that counts as small."""
_CASES_A_ROUND = 128
_JOINED, _AT_ONCE = 3, 32
_GUESSED_FROM, _GUESSING_ROUNDS, _NUDGES = 12, 3, 400
_INTEGER = re.compile(r"(?<!\S)-?\d{1,30}(?!\S)")
_NEAR_THE_TESTS = Origin("near the tests")


def answered(bench: Bench, accepted: Solution | None, cases: Sequence[Case]) -> Batch | None:
    """By the reference or, where that cannot, by the accepted solution. None if the accepted one fails there."""
    grader = bench.problem.grader
    batch = grader.solve(cases)
    if accepted is None or grader.compares or grader.expected(batch) is not None:
        return batch
    return answered_by(bench, accepted, cases[0]) if len(cases) == 1 else None


def answered_by(bench: Bench, accepted: Solution, case: Case) -> Batch | None:
    execution = bench.judge(accepted).execute(bench.problem.framing.join([case.text]))
    return Batch([case], [execution.stdout], answerable=True) if execution.verdict is Verdict.AC else None


def generated(problem: Problem, seed: int, index: int) -> tuple[list[Batch], bool]:
    """One round of small inputs with no answers, and whether longer ones were left out.

    Some hold several cases, for state that is left between them.
    """
    made = _round(problem, problem.small_generators, seed, index)
    cases = [case for case in made if len(case.text) <= _LONGEST]
    batches = Batch(cases).singles()
    for group in Batch(cases).cut(_JOINED) if problem.framing.batches else ():
        if len(group) <= problem.framing.most_cases and problem.framing.room(group.texts) == len(group):
            batches.append(group)
    return [batch for batch in batches if problem.doubt(batch) is None], len(cases) < len(made)


def _round(problem: Problem, generators: Sequence[Generator], seed: int, index: int) -> list[Case]:
    count = max(_CASES_A_ROUND // max(len(generators), 1), 4)
    chunks = [replace(chunk_of(generator, seed, index), count=count, taken=count) for generator in generators]
    groups = Bundle(chunks).groups(replace(problem, generators=generators), slice(None))
    return [case for group in groups for case in group]


def near_the_tests(bench: Bench, accepted: Solution | None, seed: int, deadline: float) -> list[Batch]:
    """For a problem with no generator: answered inputs, the smallest first.

    A spec that is guessed from the tests keeps within their values. Only a validator can vouch for going beyond them.
    """
    problem, validation = bench.problem, bench.problem.framing.validation
    small = [read_text(test.input) for test in problem.tests if test.input.stat().st_size <= _LONGEST]
    guessed, rng = _guessed(problem, small[-_GUESSED_FROM:], seed), Random(seed)
    parents = [*small, *guessed[: len(small)]]
    nudged = [_nudged(rng.choice(parents), rng) for _ in range(_NUDGES if small and validation.trusted else 0)]
    texts = [text for text in dict.fromkeys(chain(*zip_longest(guessed, nudged))) if text and text not in small]
    batches = []
    for start in range(0, len(texts), _AT_ONCE):
        if start and time.monotonic() > deadline:
            break
        with suppress(JuryFault):  # An input is then most likely not valid.
            some = texts[start : start + _AT_ONCE]
            some = list(compress(some, validation.screen(some)))
            if problem.grader.compares:  # An interactor needs no answer.
                batches += [Batch([Case(text, _NEAR_THE_TESTS)]) for text in some]
                continue
            for text, answer in zip(some, _quick_answers(bench, accepted, some), strict=True):
                batches += [Batch([Case(text, _NEAR_THE_TESTS)], [answer], answerable=True)] if answer else []
    return sorted(batches, key=lambda batch: problem.format.rank(batch.texts[0]))


def _quick_answers(bench: Bench, accepted: Solution | None, texts: Sequence[str]) -> Sequence[str | None]:
    grader = bench.problem.grader
    if accepted:
        return outputs_of(bench, accepted, texts)
    return [grader.expected(grader.solve([Case(text, _NEAR_THE_TESTS)])) for text in texts]


def outputs_of(bench: Bench, accepted: Solution, texts: Sequence[str]) -> list[str | None]:
    """By the quickest means, so an input that they single out must be answered again."""
    if bench.runner.residents.holds(accepted.program):
        return bench.runner.residents.outputs(accepted.program, accepted.limits, Cases(texts))
    runs = map(bench.judge(accepted).execute, texts)
    return [run.stdout if run.verdict is Verdict.AC else None for run in runs]


def _guessed(problem: Problem, samples: Sequence[str], seed: int) -> list[str]:
    from harness.problems.by_spec import format_of, sources_of  # Slow to import, and seldom needed.
    from harness.statements.layout.shape import Unreadable
    from harness.statements.samples.guessing import guessed

    texts: list[str] = []
    with suppress(Unreadable, HarnessError):
        format = format_of(guessed(samples).text(), [], [], has_own_generator=False)
        generators = [each for each in sources_of(format, [], []).generators if not each.large and not each.late]
        for index in range(_GUESSING_ROUNDS):
            texts += [case.text for case in _round(problem, generators, seed, index) if len(case.text) <= _LONGEST]
    # Time may run out before the last of them, so the shortest take turns with the others.
    return list(dict.fromkeys(chain(*zip(sorted(set(texts), key=problem.format.rank), texts, strict=False))))


def _nudged(text: str, rng: Random) -> str:
    """One number of a line is changed, or all of them alike. The first line mostly holds sizes, and is seldom taken."""
    lines = text.removesuffix("\n").split("\n")
    row = max(rng.randrange(len(lines)), rng.randrange(len(lines)))
    extreme = rng.choice([0, 1, -1, 2, 10 ** rng.choice([2, 3, 4, 5, 6, 9, 9, 18])])
    factor, addend = rng.choice([(0, extreme), (0, extreme), (0, -extreme), (-1, 0), (1, 1), (1, -1), (-1, extreme)])
    numbers = list(_INTEGER.finditer(lines[row]))
    for number in numbers[::-1] if rng.random() < 0.5 else rng.sample(numbers, min(len(numbers), 1)):
        lines[row] = f"{lines[row][: number.start()]}{factor * int(number[0]) + addend}{lines[row][number.end() :]}"
    return "\n".join(lines) + "\n"
