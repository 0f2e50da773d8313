"""From a failing batch to the fewest of its cases that still fail in a fresh process."""

import time
from dataclasses import replace
from itertools import cycle

from harness.graders.grader import Trial
from harness.inputs.case import Batch
from harness.judging.bisection import fewest_cases, shortest_start
from harness.judging.judge import Failure, Judge
from harness.model import Verdict

_SECONDS = 10.0
_SUSPECTS_TRIED = 3
_SHORT_SEQUENCE = 3


def differ(first: Trial, second: Trial) -> bool:
    """Whether two runs on one input had different results."""
    has_answer = first.verdict is Verdict.WA and not first.dialogue
    return first.verdict != second.verdict or (has_answer and first.output != second.output)


def isolate(judge: Judge, trial: Trial) -> tuple[Failure, int]:
    """Trace a wrong answer or a crash to its cases. Also says how many cases of the batch lead up to the failure."""
    batch = trial.batch
    if len(batch) == 1:
        return judge.failure(trial), 1
    # The first failure in the order of the cases does not depend on where the batches happened to be cut.
    suspects = trial.suspects()[:_SUSPECTS_TRIED]
    for index in suspects:
        if (alone := judge.settle(batch.pick([index]))).failed:
            return judge.failure(alone), index + 1
    if differ(trial, judge.run(batch)):
        if len(batch) > judge.problem.framing.most_cases:
            trial = catch_again(judge, batch, suspects[0] if suspects else 0) or trial
        judge = replace(judge, unstable=True)

    def attempt(part: Batch) -> Trial | None:
        result = judge.run(part)
        return result if result.failed and not result.overran else None

    deadline = time.monotonic() + _SECONDS
    start = shortest_start(attempt, trial, deadline)
    return judge.failure(fewest_cases(attempt, start, deadline)), len(start.batch)


def catch_again(judge: Judge, batch: Batch, suspect: int) -> Trial | None:
    """Look for a failure that comes only sometimes in inputs of a valid length, every other one ending at a suspect."""
    width, deadline = judge.problem.framing.most_cases, time.monotonic() + _SECONDS / 2
    for other in cycle(batch.cut(width)):
        for part in (batch[max(suspect + 1 - width, 0) : suspect + 1], other):
            if (trial := judge.run(part)).failed and not trial.overran:
                return trial
        if time.monotonic() > deadline:
            break
    return None


def isolate_overrun(judge: Judge, hasty_seconds: float, trial: Trial) -> Failure | None:
    """A hang or blow-up that takes two or three cases, each of which is cheap alone.

    Cost that merely adds up over a batch is never a verdict, so the cases' own costs must fall far short of the limit.
    """

    def attempt(part: Batch) -> Trial | None:
        result = judge.within(hasty_seconds).run(part)
        return result if result.verdict is trial.verdict else None

    deadline = time.monotonic() + _SECONDS / 2
    batch = fewest_cases(attempt, shortest_start(attempt, trial, deadline), deadline).batch
    limits, count = judge.limits, len(batch)
    if count > min(_SHORT_SEQUENCE, judge.problem.framing.most_cases):
        return None
    frugal = {
        Verdict.TLE: judge.limited(seconds=limits.seconds / (2 * count)),
        Verdict.MLE: judge.limited(megabytes=limits.megabytes / count),
        Verdict.OLE: judge.limited(output_megabytes=limits.output_megabytes / (2 * count)),
    }[trial.verdict]
    if any(frugal.run(single).failed for single in batch.singles()):
        return None
    together = judge.settle(batch)
    return judge.failure(together) if together.verdict is trial.verdict else None
