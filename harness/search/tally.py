"""Counting the cases that catch one solution, where a run would stop at the first."""

import math
from dataclasses import dataclass, field

from harness.graders.grader import Trial
from harness.inputs.case import Batch
from harness.judging.checking import Checking
from harness.judging.judge import Judge, Solution
from harness.judging.pace import Pace
from harness.judging.tasks import Bench
from harness.model import Verdict

_GROWTH = 4
_LONG_CASE = 2000
"""Cases of this many characters are costly enough to run one at a time."""
_MOST_TIME_OUTS = 5
"""Each costs the whole time limit, and a few are enough to give a rate."""


@dataclass
class Tally:
    """The first `measured` of the cases that the solution takes each either passed or are in `catches`.

    A catch is a case that fails whatever came before it, or that turns a passing valid input into a failing one. After
    the second kind the solution starts afresh. A limit is broken only by a case that breaks it alone.
    """

    taken: int = 0
    measured: int = 0
    catches: dict[int, Verdict] = field(default_factory=dict)
    seconds: float = 0
    tangled: bool = False
    """Some batch went wrong in a way that its output does not pin on single cases."""


class _Hasty(Pace):
    """A batch that is slow is cut up at once: only a single case is given the whole time limit."""

    @property
    def batch_seconds(self) -> float:
        return self.hasty_seconds


def tally(bench: Bench, solution: Solution, batch: Batch, allowance: float = math.inf) -> Tally:
    """Go on until the program has used `allowance` seconds."""
    judge, pace = bench.judge(solution), (Pace if math.isinf(allowance) else _Hasty)(overrun_searches=0)
    batch = judge.takes(batch)
    counts = Tally(len(batch))
    valid_width = bench.problem.framing.most_cases if all(len(text) < _LONG_CASE for text in batch.texts) else 1
    # Starting a program costs more than hundreds of small cases, so a short allowance goes to one long run.
    width = len(batch) if valid_width > 1 and not math.isinf(allowance) else valid_width
    while counts.measured < len(batch) and counts.seconds < allowance:
        if list(counts.catches.values()).count(Verdict.TLE) >= _MOST_TIME_OUTS:
            break
        part = batch[counts.measured : counts.measured + width]
        trial = judge.within(pace.batch_seconds).run(part) if len(part) > 1 else judge.settle(part)
        pace.observe(trial, valid_width)
        if (caught := _independent_catches(judge, trial)) is not None:
            counts.seconds += trial.seconds
            done, width = len(part), width * _GROWTH if valid_width > 1 and not counts.tangled else valid_width
        elif counts.measured == 0 and len(part) > valid_width:
            width = valid_width  # The long run told nothing, and is not held against the allowance.
            continue
        else:
            counts.seconds += trial.seconds
            counts.tangled |= not trial.overran
            done, caught = _first_catch(judge, pace, part[:valid_width], counts)
            width = min(2 * done, valid_width)
        for index, verdict in caught.items():
            counts.catches[counts.measured + index] = verdict
        counts.measured += done
    return counts


def _independent_catches(judge: Judge, trial: Trial) -> dict[int, Verdict] | None:
    """The cases answered wrong, if they get the same answers backwards and with no other case among them.

    That rules out leftover state, and answers that are only shifted by an extra line and a missing one.
    """
    if not trial.failed or len(trial.batch) == 1:
        return {0: trial.verdict} if trial.failed else {}
    suspects, outputs = trial.suspects(), trial.outputs
    if not suspects or not outputs:
        return None
    if judge.run(trial.batch.pick(suspects[::-1])).outputs != [outputs[index] for index in reversed(suspects)]:
        return None
    return dict.fromkeys(suspects, Verdict.WA)


def _first_catch(judge: Judge, pace: Pace, part: Batch, counts: Tally) -> tuple[int, dict[int, Verdict]]:
    """How many cases lead up to the first failure, and that failure."""
    checking = Checking(judge, pace)
    checking.check(part, len(part))
    counts.seconds += checking.result.seconds
    if checking.stopped:
        return checking.done, {checking.done - 1: checking.result.failures[-1].verdict}
    return checking.done, {}
