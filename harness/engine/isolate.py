"""From a failing batch to the fewest of its cases that still fail in a fresh process."""

import time
from collections.abc import Callable
from dataclasses import replace

from harness.engine.judge import Judge, Trial
from harness.engine.lead import Lead
from harness.model import Verdict
from harness.problem import Block

_SECONDS = 10.0
_SUSPECTS_TRIED = 3
_OTHER_STARTS = 8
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
    suspects = trial.suspects()
    by_rank = sorted(suspects[:200], key=lambda index: judge.problem.rank(block.cases[index]))
    for index in by_rank[:_SUSPECTS_TRIED]:
        if (alone := judge.settle(block.pick([index]))).failed:
            others = [block.pick([other]) for other in by_rank[:_OTHER_STARTS] if other != index]
            return Lead(judge, alone, source, others)
    if differ(trial, judge.run(block)):
        make_unstable(lead)

    def attempt(part: Block) -> Trial | None:
        result = lead.judge.run(part)
        return result if result.verdict in (Verdict.WA, Verdict.RE) else None

    lead.trial = fewest_cases(attempt, trial, time.monotonic() + _SECONDS)
    return lead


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
    trial = _shortest(attempt, trial, lambda block, length: block[:length], deadline)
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
