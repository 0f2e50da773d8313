"""Counting the cases that catch one solution, where a run would stop at the first."""

import math
from dataclasses import dataclass, field

from harness.engine.contestant import Contestant
from harness.engine.judge import OVERRUNS, Trial
from harness.model import Verdict
from harness.problem import Block

_GROWTH = 4
_PARTS = 7
_LONG_CASE = 2000
"""Cases of this many characters are costly enough to run one at a time."""
_MOST_TIME_OUTS = 5
"""Each costs the whole time limit, and a few are enough to give a rate."""
_PATIENCE = 12
"""A failure that is not yet traced to a case is worth this many times the usual allowance."""


@dataclass(eq=False)
class Tally:
    """The first `measured` cases of the block each either passed or are in `catches`.

    A catch is a case that fails whatever came before it, or that turns a passing valid input into a failing one. After
    the second kind the solution starts afresh. A limit is broken only by a case that breaks it alone.
    """

    contestant: Contestant
    block: Block
    measured: int = 0
    catches: dict[int, Verdict] = field(default_factory=dict)
    seconds: float = 0
    tangled: bool = False
    """Some batch crashed, or went wrong in a way that its output does not pin on single cases."""

    def __post_init__(self) -> None:
        problem = self.contestant.judge.problem
        batched = problem.batchable and all(len(case) < _LONG_CASE for case in self.block.cases)
        self._valid_width = problem.max_cases if batched else 1
        self._width = self._valid_width
        self._widest = len(self.block) if batched else 1
        self._overrun_end = self._time_outs = 0

    def advance(self, allowance: float = math.inf, longest_run: float = math.inf) -> None:
        """Go on until the program has used `allowance` seconds in all, or a case needs more than `longest_run`."""
        while self.measured < len(self.block) and self._time_outs < _MOST_TIME_OUTS:
            if self.seconds >= allowance * (_PATIENCE if self._is_on_a_trail else 1):
                return
            batch = self.block[self.measured : self.measured + min(self._width, self._widest)]
            if len(batch) > 1:
                self._count_batch(batch)
            elif not self._count_case(batch, longest_run):
                return

    @property
    def _is_on_a_trail(self) -> bool:
        return not self.catches and (self.tangled or self.measured < self._overrun_end)

    def _count_case(self, case: Block, longest_run: float) -> bool:
        seconds = self.contestant.judge.limits.seconds
        trial = self._run(case, min(seconds, longest_run))
        if trial.verdict is Verdict.TLE and longest_run < seconds:
            return False
        self._time_outs += trial.verdict is Verdict.TLE
        self._record(1, {0: trial.verdict} if trial.failed else {}, 1 if trial.failed else _GROWTH)
        return True

    def _count_batch(self, batch: Block) -> None:
        contestant, is_valid = self.contestant, len(batch) <= self._valid_width
        seconds = (contestant.hasty(contestant.judge) if is_valid else contestant.batch_judge).limits.seconds
        trial = self._run(batch, seconds)
        if not trial.failed:
            self._record(len(batch), {}, len(batch) * _GROWTH)
        elif suspects := self._independent_suspects(trial):
            self._record(len(batch), dict.fromkeys(suspects, Verdict.WA), len(batch) * _GROWTH)
        elif trial.verdict in OVERRUNS:
            self._overrun_end, self._width = self.measured + len(batch), max(len(batch) // _PARTS, 1)
            self._widest = min(self._widest, max(len(batch) // 2, self._valid_width))
        else:
            self.tangled, self._widest = True, self._valid_width
            if is_valid:
                self._count_first_failure(trial)

    def _independent_suspects(self, trial: Trial) -> list[int]:
        """The cases answered wrong, if they get the same answers backwards and with no other case among them.

        That rules out leftover state, and answers that are only shifted by an extra line and a missing one.
        """
        if not (suspects := trial.suspects()) or trial.outputs is None:
            return []
        again = self._run(trial.block.pick(suspects[::-1]), self.contestant.judge.limits.seconds)
        if again.outputs != [trial.outputs[index] for index in reversed(suspects)]:
            return []
        # A checker may accept an answer that is not the reference's.
        problem, cases, answers = self.contestant.judge.problem, trial.block.cases, trial.block.answers or ()
        return [
            index
            for index in suspects
            if problem.objection(problem.join([cases[index]]), answers[index], trial.outputs[index]) is not None
        ]

    def _count_first_failure(self, trial: Trial) -> None:
        """Bisect on prefixes, since a crash loses output and a stray line shifts it. Short ones are tried first."""
        batch, passing = trial.block, 0
        while len(trial.block) - passing > 1:
            length = min(passing * _GROWTH + 1, (passing + len(trial.block)) // 2)
            prefix = self._run(batch[:length], self.contestant.judge.limits.seconds)
            if prefix.verdict in OVERRUNS and length > 1:
                self._width = 1
                return
            if prefix.failed:
                trial = prefix
            else:
                passing = length
        self._record(passing + 1, {passing: trial.verdict}, 2 * passing + 1)

    def _run(self, block: Block, seconds: float) -> Trial:
        trial = self.contestant.judge.limited(seconds=seconds).run(block)
        self.contestant.observe(trial)
        self.seconds += trial.seconds
        return trial

    def _record(self, count: int, catches: dict[int, Verdict], next_width: int) -> None:
        self.catches.update((self.measured + index, verdict) for index, verdict in catches.items())
        self.measured += count
        # Batches stay narrow until they are through the one that overran.
        self._width = next_width if self.measured >= self._overrun_end else min(next_width, self._width)
