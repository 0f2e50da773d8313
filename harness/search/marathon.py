"""The costliest cases many times in one input, for a queue or a table that is never reset and fills up."""

import math
import time
from collections.abc import Sequence
from itertools import cycle

from harness.inputs.case import Batch, Origin, cases_from
from harness.judging.checking import Checked
from harness.judging.isolate import isolate
from harness.judging.judge import Solution
from harness.judging.pace import Pace
from harness.judging.session import Session
from harness.judging.tasks import Bench
from harness.model import JuryFault

_ORIGIN = Origin("large sequences")
_SECONDS, _SHARE = 1.5, 1 / 6
"""The work that one input is planned to hold, and its most as a share of a time that the user has set."""


def run_marathons(session: Session) -> None:
    if not session.problem.framing.batches:
        return
    sent, work = [], min(_SECONDS, (session.options.seconds or math.inf) * _SHARE)
    for standing in session.ledger.unbeaten:
        costs = [(standing.pace.costliest[source], batch) for source, batch in standing.costliest.items()]
        singles = [(seconds, batch) for seconds, batch in costs if len(batch) == 1]
        if singles and not standing.solution.file.max_size:
            sent.append((standing, session.submit(marathon, standing.solution, singles, work)))
    for standing, future in sent:
        began = time.monotonic()
        session.ledger.enter(standing, session.result(future))
        standing.spent += time.monotonic() - began


def marathon(bench: Bench, solution: Solution, timed_cases: Sequence[tuple[float, Batch]], work: float) -> Checked:
    """Only a wrong answer or a crash counts: time and memory may add up over such an input."""
    problem, limits, checked = bench.problem, solution.limits, Checked(Pace())
    large = [pair for pair in timed_cases if problem.format.size(pair[1].texts[0]) > 4 * problem.format.glance_size]
    large.sort(key=lambda pair: pair[0], reverse=True)
    chosen: list[Batch] = []
    planned = 0.0
    # The costliest comes twice in a row and then between the others, so that each follows a fuller one.
    for seconds, single in cycle(pair for other in large for pair in (large[0], other)):
        if len(chosen) >= problem.framing.most_cases or (planned > work and len(chosen) > 1):
            break
        chosen.append(single)
        planned += seconds
    if not chosen:
        return checked
    joined = Batch.chain(chosen)
    joined = joined[: problem.grader.room(joined)]
    if len(joined) == 1 < len(chosen):
        return checked
    batch = Batch(cases_from(_ORIGIN, joined.texts), joined.answers)
    judge = bench.judge(solution).limited(seconds=3 * planned + limits.seconds, megabytes=8 * limits.megabytes)
    try:
        trial, reached = judge.run(batch), len(batch)
    except JuryFault:  # The reference or checker cannot take such an input.
        return checked
    if trial.overran:
        return checked
    if trial.failed:
        failure, reached = isolate(judge, trial)
        checked.failures.append(failure)
    if trial.expected is not None or problem.grader.compares:
        checked.count(batch.cases[:reached], trial.execution.cpu_seconds)
    return checked
