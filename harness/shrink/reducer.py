"""The one reducer: making a failing input as small as it can be made.

The format proposes simpler cases, and the reducer keeps the first that fails in the same way. That is all; what makes
it right is three rules.

1. Every step lowers one ordering (fewer cases, then the format's rank of each), so it ends.
2. Every step keeps the kind of the failure, and raises no new doubt about the input, so it ends on the same bug.
3. Every accepted step is a run of exactly that input in a fresh process, so the result is true.

Most candidates pass, so they are screened: by resident programs, or many to a process. Screening can only point to
those worth a run of their own. It is trusted to clear the others only where the known failure shows in the same way.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from harness.graders.grader import Trial
from harness.inputs.case import Batch, Case
from harness.judging.bisection import fewest_cases, narrow
from harness.judging.form import form_of
from harness.judging.judge import Judge
from harness.judging.screening import can_be_screened, uncleared
from harness.model import JuryFault, Scope, Verdict

_FIRST_GROUP, _LARGEST_GROUP = 16, 128
_GROUP_CHARACTERS, _HUGE_CHARACTERS = 20_000, 200_000
_LONG_SEQUENCE = 4
_LOADING_SECONDS, _PATIENCE = 0.05, 4

Candidate = tuple[Case, ...]


@dataclass
class Reducer:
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
        self.problem, self.format = self.judge.problem, self.judge.problem.format
        self._loads_at = time.monotonic() + _LOADING_SECONDS
        self._start_kind = self._kind(self.start)
        self._doubt = self._doubtfulness(self.start)
        self._start_weaknesses = self._weaknesses(self.start)

    @property
    def best(self) -> Trial:
        return self.path[-1]

    @property
    def out_of_time(self) -> bool:
        return time.monotonic() > self.deadline

    def descend(self, trial: Trial) -> Trial:
        """Take smaller failing neighbours until there is none."""
        while True:
            if self._order(trial.batch.cases) < self._order(self.best.batch.cases):
                self.path.append(trial)
                self._doubt = self._doubtfulness(trial)
            smaller = self._fewer(trial) or next(self.failing(self._neighbours(trial), trial), None)
            if smaller is None:
                self.stopped_early |= trial is self.best and self.out_of_time
                return trial
            trial = smaller

    def failing(self, candidates: Iterable[Candidate], current: Trial, width: int = _FIRST_GROUP) -> Iterator[Trial]:
        """The candidates that fail alike: in their order or, within a group that is screened, the smallest first."""
        batches = self.problem.framing.batches and not self.start.overran and not self.judge.unstable
        group: dict[int, Candidate] = {}
        characters = 0
        for candidate in candidates:
            if (mark := _mark(candidate)) in self._passed:
                continue
            group[mark] = candidate
            characters += sum(len(case.text) for case in candidate)
            if not (batches or self._is_resident) or len(group) >= width or characters > _GROUP_CHARACTERS:
                yield from self._failing_in(list(group.values()), current)
                group, characters, width = {}, 0, min(2 * width, _LARGEST_GROUP)
        yield from self._failing_in(list(group.values()), current)

    @property
    def _is_resident(self) -> bool:
        """Loading the programs takes a moment, in which a simple failure is shrunk anyway."""
        if len(self.best.input) > _HUGE_CHARACTERS and not self.format.can_mutate:
            return False  # Blind edits of so much text are slow to come, and must not wait for a group to fill.
        return time.monotonic() > self._loads_at and self._residents_reveal

    @cached_property
    def _residents_reveal(self) -> bool:
        if self.start.overran or self.judge.unstable or self.start.batch.layout or not can_be_screened(self.judge):
            return False
        return bool(uncleared(self.judge, [self.best.batch.cases]))

    def _order(self, cases: Sequence[Case]) -> tuple[int, list[tuple[int, ...]]]:
        return len(cases), sorted((self.format.rank(case.text) for case in cases), reverse=True)

    def _kind(self, trial: Trial) -> tuple[object, ...]:
        # An output of any length may be a plain wrong answer, unless the problem gives one short answer a case.
        form = form_of(trial) if self.format.can_mutate else None
        exit_code = trial.execution.exit_code if trial.verdict is Verdict.RE else None
        return trial.verdict, form and form.name, exit_code, trial.stalled

    def _doubtfulness(self, trial: Trial) -> int:
        doubt = self.problem.doubt(trial.batch)
        return list(Scope).index(doubt.scope) if doubt else 0

    def _weaknesses(self, trial: Trial) -> set[str]:
        assumptions = self.problem.assumptions
        return {*assumptions.habits.broken_by(trial.input), *assumptions.behind_output(trial.verdict, trial.objection)}

    def _run(self, batch: Batch) -> Trial | None:
        self.runs += 1
        try:
            return self.judge.run(batch)
        except JuryFault:
            return None

    def _attempt(self, batch: Batch) -> Trial | None:
        trial = self._run(batch)
        if trial and self._kind(trial) == self._start_kind and self._doubtfulness(trial) <= self._doubt:
            return trial if self._weaknesses(trial) <= self._start_weaknesses else None
        return None

    def _fewer(self, trial: Trial) -> Trial | None:
        if not 1 < len(trial.batch) <= _LONG_SEQUENCE:
            return None
        fewer = fewest_cases(self._attempt, trial, self.deadline)
        return fewer if len(fewer.batch) < len(trial.batch) else None

    def _neighbours(self, trial: Trial) -> Iterator[Candidate]:
        cases = tuple(trial.batch.cases)
        distinct = {case.text: case for case in cases}
        largest_first = sorted(distinct.values(), key=lambda case: (self.format.rank(case.text), case.text))[::-1]
        if len(cases) > _LONG_SEQUENCE and len(distinct) > 1:
            # A failure that needs many cases usually needs only their number.
            yield (largest_first[-1],) * len(cases)
            yield (largest_first[-1],) * (len(cases) - 1) + cases[-1:]
        for case in largest_first:
            for smaller in self.format.smaller(case):
                if self.out_of_time:
                    return
                if smaller:
                    yield tuple(smaller if other.text == case.text else other for other in cases)

    def _failing_in(self, group: list[Candidate], current: Trial) -> Iterator[Trial]:
        if not group or self.out_of_time:
            return
        try:
            if not (group := self._vouched(group, current)):
                return
            if self._is_resident:
                yield from self._failing_when_resident(group)
                return
            solved = self.problem.grader.solve([case for candidate in group for case in candidate])
        except JuryFault:
            return
        solved = solved.written_as(self.start.batch.layout)
        for batch in self._worth_trying(solved, len(group[0]), current):
            if self.out_of_time:
                return
            if trial := self._attempt(batch):
                yield trial
            else:
                self._passed.add(_mark(batch.cases))

    def _failing_when_resident(self, group: list[Candidate]) -> Iterator[Trial]:
        suspects = uncleared(self.judge.within(_LOADING_SECONDS + _PATIENCE * self.start.seconds), group)
        self.runs += len(group) - len(suspects)
        self._passed.update(set(map(_mark, group)) - set(map(_mark, suspects)))
        for candidate in suspects:
            if self.out_of_time:
                return
            if trial := self._attempt(Batch(candidate)):
                yield trial
            else:
                self._passed.add(_mark(candidate))

    def _vouched(self, group: list[Candidate], current: Trial) -> list[Candidate]:
        valid = set(current.batch.texts)
        edited = dict.fromkeys(case.text for candidate in group for case in candidate if case.text not in valid)
        valid.update(self.format.vouched(list(edited)))
        return [candidate for candidate in group if all(case.text in valid for case in candidate)]

    def _worth_trying(self, solved: Batch, length: int, current: Trial) -> Iterable[Batch]:
        """Each candidate is `length` cases of `solved`."""
        candidates = solved.cut(length)
        if len(candidates) == 1:
            return candidates
        if self.start.verdict is not Verdict.WA or form_of(self.start) or not solved.answers:
            return narrow([solved], lambda parts: self._uncleared(parts, current)) if length == 1 else candidates
        trial = self._run(Batch.chain([solved, current.batch])) if solved.answers else None
        suspects = trial.suspects() if trial else []
        if not suspects or suspects[-1] < len(solved):
            return candidates
        indices = {index // length for index in suspects if index < len(solved)}
        likely = sorted((candidates[index] for index in sorted(indices)), key=lambda batch: self._order(batch.cases))
        others = [batch for index, batch in enumerate(candidates) if index not in indices]
        if length > 1:
            return likely + others  # One candidate's leftovers may hide the next one's failure.
        self._passed.update(_mark(batch.cases) for batch in others)
        return likely

    def _uncleared(self, parts: Sequence[Batch], current: Trial) -> Iterator[Batch]:
        """A crash or a joined output does not say which case went wrong, but a batch that passes clears its own."""
        for part in parts:
            if len(part) > 2 and self._batches_reveal is not False and (trial := self._run(part)) and not trial.failed:
                if self._batches_reveal is None:
                    behind = self._run(Batch.chain([part, current.batch]))
                    self._batches_reveal = behind is not None and behind.failed
                if self._batches_reveal:
                    self._passed.update(_mark([case]) for case in part.cases)
                    continue
            yield part


def _mark(cases: Sequence[Case]) -> int:
    return hash(tuple(case.text for case in cases))
