"""From a failing batch to the fewest of its cases that still fail in a fresh process."""

import time
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle

from harness.engine.judge import Judge, Trial
from harness.engine.lead import Lead
from harness.model import Verdict
from harness.problem import Block

_SECONDS = 10.0
_SUSPECTS_TRIED = 3
_OWN_FAULTS = (Verdict.WA, Verdict.RE)
_UNSTABLE_ATTEMPTS = 8
_SHORT_SEQUENCE = 3

Attempt = Callable[[Block], Trial | None]
"""Runs the cases, and gives the trial if it shows the failure."""


def differ(first: Trial, second: Trial) -> bool:
    """Whether two runs on one input had different results."""
    return first.verdict != second.verdict or (first.verdict is Verdict.WA and first.output != second.output)


def make_unstable(lead: Lead) -> None:
    lead.unstable = True
    lead.judge = replace(lead.judge, attempts=_UNSTABLE_ATTEMPTS)


def isolate(judge: Judge, trial: Trial, source: str) -> Lead:
    """Trace a wrong answer or a crash to its case, or to the cases that cause it together."""
    lead, block = Lead(judge, trial, source), trial.block
    if len(block) == 1:
        return lead
    # The first failure in the order of the cases does not depend on where the batches happened to be cut.
    suspects = trial.suspects()[:_SUSPECTS_TRIED]
    for index in suspects:
        if (alone := judge.settle(block.pick([index]))).failed:
            return Lead(judge, alone, source, reached=index + 1)
    if differ(trial, judge.run(block)):
        make_unstable(lead)
        if lead.too_long:
            lead.trial = catch_again(judge, block, suspects[0] if suspects else 0) or trial

    def attempt(part: Block) -> Trial | None:
        result = lead.judge.run(part)
        return result if result.verdict in _OWN_FAULTS else None

    deadline = time.monotonic() + _SECONDS
    prefix = _shortest(attempt, lead.trial, _first, deadline)
    lead.reached, lead.trial = len(prefix.block), _without_bystanders(attempt, prefix, deadline)
    return lead


def catch_again(judge: Judge, block: Block, suspect: int) -> Trial | None:
    """Look for a failure that comes only sometimes in inputs of a valid length, every other one ending at a suspect."""
    width, deadline = judge.problem.max_cases, time.monotonic() + _SECONDS / 2
    for start in cycle(range(0, len(block), width)):
        for part in (block[max(suspect + 1 - width, 0) : suspect + 1], block[start : start + width]):
            if (trial := judge.run(part)).verdict in _OWN_FAULTS:
                return trial
        if time.monotonic() > deadline:
            break
    return None


def isolate_overrun(judge: Judge, hasty: Judge, trial: Trial, source: str) -> Lead | None:
    """A hang or blow-up that takes two or three cases, each of which is cheap alone.

    Cost that merely adds up over a batch is never a verdict, so the cases' own costs must fall far short of the limit.
    """

    def attempt(part: Block) -> Trial | None:
        result = hasty.run(part)
        return result if result.verdict is trial.verdict else None

    block = fewest_cases(attempt, trial, time.monotonic() + _SECONDS / 2).block
    if len(block) > min(_SHORT_SEQUENCE, judge.problem.max_cases):
        return None
    limits, count = judge.limits, len(block)
    frugal = {
        Verdict.TLE: judge.limited(seconds=limits.seconds / (2 * count)),
        Verdict.MLE: judge.limited(megabytes=limits.megabytes / count),
        Verdict.OLE: judge.limited(output_megabytes=limits.output_megabytes / (2 * count)),
    }[trial.verdict]
    if any(frugal.run(block.pick([index])).failed for index in range(count)):
        return None
    together = judge.settle(block)
    return Lead(judge, together, source) if together.verdict is trial.verdict else None


def fewest_cases(attempt: Attempt, trial: Trial, deadline: float) -> Trial:
    """Cut the end, then the start, then runs of cases from the middle."""
    return _without_bystanders(attempt, _shortest(attempt, trial, _first, deadline), deadline)


def _first(block: Block, length: int) -> Block:
    return block[:length]


def _without_bystanders(attempt: Attempt, trial: Trial, deadline: float) -> Trial:
    if len(trial.block) > 1 and (last := attempt(trial.block[-1:])):
        return last
    trial = _shortest(attempt, trial, lambda block, length: block[-length:], deadline)
    width = len(trial.block) // 2
    # Deleting less than a 32nd of a long sequence at a time costs more runs than it is worth.
    while width >= max(1, len(trial.block) // 32):
        start = 0
        while start < len(trial.block) > width and time.monotonic() < deadline:
            if shorter := attempt(Block.chain([trial.block[:start], trial.block[start + width :]])):
                trial = shorter
            else:
                start += width
        width //= 2
    return trial


def _shortest(attempt: Attempt, trial: Trial, cut: Callable[[Block, int], Block], deadline: float) -> Trial:
    block, passing = trial.block, 0
    while len(trial.block) - passing > 1 and time.monotonic() < deadline:
        length = (passing + len(trial.block)) // 2
        if shorter := attempt(cut(block, length)):
            trial = shorter
        else:
            passing = length
    return trial
