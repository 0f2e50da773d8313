"""Making a failing input as small as it can be made.

Every step keeps the kind of the failure and lowers one ordering: fewer cases, then the problem's rank of each case.
Every accepted step is a run of exactly that input in a fresh process; batches only point to the candidates worth it.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from harness.engine.isolate import fewest_cases
from harness.engine.judge import OVERRUNS, Judge, Trial
from harness.model import JuryFault, Verdict
from harness.problem import Block

_FIRST_GROUP = 16
_LARGEST_GROUP = 128
_GROUP_CHARACTERS = 20_000
_LONG_SEQUENCE = 4
_FEW = 3

Cases = tuple[str, ...]


@dataclass
class Shrinker:
    judge: Judge
    start: Trial
    deadline: float
    runs: int = 0
    stopped_early: bool = False
    path: list[Trial] = field(default_factory=list)
    """Ever smaller failing trials, from the start to the best."""
    _passed: set[int] = field(default_factory=set)
    """Hashes of the candidates that did not fail."""
    _batches_reveal: bool | None = None
    """Whether the failure still shows behind other cases, once that has been tried."""

    def __post_init__(self) -> None:
        self.path.append(self.start)
        self.problem = self.judge.problem

    @property
    def best(self) -> Trial:
        return self.path[-1]

    def descend(self, trial: Trial) -> Trial:
        """Take smaller failing neighbours until there is none."""
        while True:
            if self._order(trial.block.cases) < self._order(self.best.block.cases):
                self.path.append(trial)
            smaller = self._fewer(trial) or next(self.failing(self._neighbours(trial), trial), None)
            if smaller is None:
                self.stopped_early |= trial is self.best and self.out_of_time
                return trial
            trial = smaller

    @property
    def out_of_time(self) -> bool:
        return time.monotonic() > self.deadline

    def _order(self, cases: Sequence[str]) -> tuple[int, list[tuple[int, ...]]]:
        return len(cases), sorted(map(self.problem.rank, cases), reverse=True)

    def _kind(self, trial: Trial) -> tuple[object, ...]:
        # An output of any length may be a plain wrong answer, unless the problem gives one short answer a case.
        form = trial.form.name if trial.form and self.problem.can_mutate else None
        return trial.verdict, form, trial.execution.exit_code if trial.verdict is Verdict.RE else None

    def _run(self, block: Block) -> Trial | None:
        self.runs += 1
        try:
            return self.judge.run(block)
        except JuryFault:
            return None

    def _attempt(self, block: Block) -> Trial | None:
        trial = self._run(block)
        if trial is None or self._kind(trial) != self._kind(self.start):
            return None
        opens_a_point = self.problem.open_point(trial.input) and not self.problem.open_point(self.start.input)
        return None if opens_a_point else trial

    def _fewer(self, trial: Trial) -> Trial | None:
        if not 1 < len(trial.block) <= _LONG_SEQUENCE:
            return None
        fewer = fewest_cases(self._attempt, trial, self.deadline)
        return fewer if len(fewer.block) < len(trial.block) else None

    def _neighbours(self, trial: Trial) -> Iterator[Cases]:
        cases, problem = tuple(trial.block.cases), self.problem
        if len(cases) > _LONG_SEQUENCE:
            # A failure that needs many cases usually needs only their number.
            least = min(cases, key=problem.rank)
            if len(set(cases)) > 1:
                yield (least,) * len(cases)
                yield (least,) * (len(cases) - 1) + cases[-1:]
        for case in sorted(set(cases), key=lambda case: (problem.rank(case), case), reverse=True):
            rank = problem.rank(case)
            for smaller in problem.smaller(case):
                if self.out_of_time:
                    return
                if problem.rank(smaller) < rank:
                    yield tuple(smaller if other == case else other for other in cases)

    def failing(
        self, candidates: Iterable[Cases], current: Trial, width: int = _FIRST_GROUP, *, by_rank: bool = True
    ) -> Iterator[Trial]:
        """The candidates that fail alike, in their order or, within a group, the smallest first."""
        screened = self.problem.batchable and self.start.verdict not in OVERRUNS and self.judge.attempts == 1
        group: list[Cases] = []
        characters = 0
        for candidate in candidates:
            if hash(candidate) in self._passed or candidate in group:
                continue
            group.append(candidate)
            characters += sum(map(len, candidate))
            if not screened or len(group) >= width or characters > _GROUP_CHARACTERS:
                yield from self._failing_in(group, current, by_rank)
                group, characters, width = [], 0, min(2 * width, _LARGEST_GROUP)
        yield from self._failing_in(group, current, by_rank)

    def _failing_in(self, group: list[Cases], current: Trial, by_rank: bool) -> Iterator[Trial]:
        if not group or self.out_of_time:
            return
        try:
            solved = self.problem.solve([case for cases in group for case in cases])
        except JuryFault:
            return
        length = len(group[0])
        blocks = [solved[start : start + length] for start in range(0, len(solved), length)]
        for index in self._worth_trying(group, solved, current, by_rank) if len(group) > 1 else [0]:
            if self.out_of_time:
                return
            if trial := self._attempt(blocks[index]):
                yield trial
            else:
                self._passed.add(hash(group[index]))

    def _worth_trying(self, group: list[Cases], solved: Block, current: Trial, by_rank: bool) -> Iterable[int]:
        """Screen a group in one process. The known failure rides at its end, to show that a batch can reveal it."""
        everything, length = range(len(group)), len(group[0])
        if self.start.verdict is not Verdict.WA or self.start.form:
            return self._by_halves(group, solved, current, everything) if length == 1 else everything
        trial = self._run(Block.chain([solved, current.block]))
        suspects = trial.suspects() if trial else []
        if not suspects or suspects[-1] < len(solved):
            return everything
        likely = sorted({index // length for index in suspects if index < len(solved)})
        if by_rank:
            likely.sort(key=lambda index: self._order(group[index]))
        if length > 1:
            # One candidate's leftovers may hide the next one's failure.
            return [*likely, *(index for index in everything if index not in likely)]
        self._passed.update(hash(group[index]) for index in everything if index not in likely)
        return likely

    def _by_halves(self, group: list[Cases], solved: Block, current: Trial, indices: range) -> Iterator[int]:
        """A crash or a stray line does not say which case caused it, but a batch that passes clears all of its own."""
        if len(indices) <= _FEW:
            yield from indices
            return
        part = solved[indices.start : indices.stop]
        if self._batches_reveal is not False and (trial := self._run(part)) and not trial.failed:
            if self._batches_reveal is None:
                self._batches_reveal = self._attempt(Block.chain([part, current.block])) is not None
            if self._batches_reveal:
                self._passed.update(hash(group[index]) for index in indices)
                return
        middle = len(indices) // 2
        yield from self._by_halves(group, solved, current, indices[:middle])
        yield from self._by_halves(group, solved, current, indices[middle:])
