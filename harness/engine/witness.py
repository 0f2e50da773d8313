"""From a lead to its smallest confirmed witness."""

import time
from dataclasses import replace

from harness.engine.contestant import Contestant
from harness.engine.dead_ends import get_past_dead_ends
from harness.engine.isolate import catch_again, differ, make_unstable
from harness.engine.judge import OVERRUNS, Judge, Trial
from harness.engine.lead import Lead
from harness.engine.shrink import Shrinker
from harness.model import Verdict
from harness.record import Shrinking

_SECONDS = 8.0
_SECONDS_WHEN_COSTLY = 3.0
_MARGIN = 1.5
"""A shrunk input must overrun a limit by this factor, so that it fails on the user's next try too."""
_MOST_MEGABYTES = 1024
_REPEATS = 4
_REPEAT_SECONDS = 0.1


def check_stability(lead: Lead) -> None:
    """Run the same input again: once, or a few times where that is cheap."""
    if lead.unstable or lead.trial.verdict in OVERRUNS:
        return
    repeats = _REPEATS if lead.trial.seconds < _REPEAT_SECONDS else 1
    for _ in range(repeats):
        again = lead.judge.run(lead.trial.block)
        if again.verdict not in OVERRUNS and differ(lead.trial, again):
            make_unstable(lead)
            return


def shrink_lead(lead: Lead, contestant: Contestant, seed: int) -> None:
    start, problem = lead.trial, lead.judge.problem
    if not problem.has_reference:
        return
    costly = start.verdict in OVERRUNS
    judge = contestant.hasty(lead.judge) if start.verdict is Verdict.TLE else _with_margin(lead.judge, start.verdict)
    seconds = _SECONDS_WHEN_COSTLY if costly or lead.open_point else _SECONDS
    shrinker = Shrinker(judge, start, time.monotonic() + seconds)
    try:
        shrinker.descend(start)
        # A saved finding that is already a minimum stays as it is, so that a second run shows the same input.
        if not costly and (lead.source != "saved" or shrinker.best is not start):
            get_past_dead_ends(shrinker, lead, seed)
    finally:
        # Short of a TLE, each step was itself a fresh run under limits no tighter than the real ones.
        if start.verdict is not Verdict.TLE:
            lead.trial = shrinker.best
    if start.verdict is Verdict.TLE:
        lead.trial = _smallest_truly_slow(lead.judge, shrinker.path)
    before, after = (sum(map(problem.size, trial.block.cases)) for trial in (start, lead.trial))
    lead.shrinking = Shrinking(len(start.block), before, after, shrinker.runs, shrinker.stopped_early)


def try_judges_build(lead: Lead, contestant: Contestant) -> None:
    """What a special build found is a plain failure if the judge's build shows it too, if only sometimes."""
    judge, block = contestant.judge, lead.trial.block
    plain = judge.settle(block)
    if not plain.failed and lead.unstable and lead.trial.verdict is Verdict.WA:
        plain = catch_again(judge, block, len(block) - 1) or plain
    if plain.failed and (len(plain.block) == 1 or plain.verdict not in OVERRUNS):
        lead.judge, lead.trial, lead.build = replace(judge, attempts=lead.judge.attempts), plain, ""


def measure_true_peak(lead: Lead) -> None:
    """A program is stopped as it passes the limit, so see how far it would have gone."""
    limits = lead.judge.limits
    # Shrinking ran it with a margin, and the report must speak of the real limit.
    if (trial := lead.judge.run(lead.trial.block)).verdict is Verdict.MLE:
        lead.trial = trial
    roomy = lead.judge.limited(megabytes=max(_MOST_MEGABYTES, 2 * limits.megabytes), seconds=limits.seconds + 2)
    execution = roomy.run(lead.trial.block).execution
    if execution.peak_megabytes > limits.megabytes:
        lead.true_peak = execution


def _with_margin(judge: Judge, verdict: Verdict) -> Judge:
    return judge.limited(megabytes=judge.limits.megabytes * _MARGIN) if verdict is Verdict.MLE else judge


def _smallest_truly_slow(judge: Judge, path: list[Trial]) -> Trial:
    """The path was shrunk against a short time limit, so search it for the last input that earns a real TLE."""
    strict = replace(judge.limited(seconds=judge.limits.seconds * _MARGIN), attempts=1)
    best, slow, fast = path[0], 0, len(path)
    index = len(path) - 1
    while index > slow:
        trial = strict.run(path[index].block, alone=True)
        if trial.verdict is Verdict.TLE:
            best, slow = trial, index
        else:
            fast = index
        index = (slow + fast) // 2
    return best
