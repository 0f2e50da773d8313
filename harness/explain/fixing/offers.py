"""Deciding which edit, if any, may be offered. A fix that only hides the bug is worse than none."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from harness.explain.edits import FAR_FETCHED, Edit, Source, edits_of
from harness.explain.edits.combined import together
from harness.explain.edits.sizes import wider_type
from harness.explain.fixing.diagnosis import Mending
from harness.explain.fixing.patches import Patch, patch_of
from harness.explain.fixing.pool import Example
from harness.explain.fixing.proof import LEAST_CASES, LEAST_FOR_A_GUESS, LargeInputs, mended_solution, search_afresh
from harness.explain.fixing.ranking import merit
from harness.explain.fixing.tallies import Split, Tally, extend
from harness.graders.grader import Trial
from harness.judging.form import form_of
from harness.judging.judge import Failure, Solution
from harness.judging.ledger import Standing
from harness.judging.session import Session
from harness.judging.tasks import Bench
from harness.model import Scope, Verdict
from harness.shrink.reducer import Reducer

_MOST_UNCOVERING = 2
"""When so many edits have each met a further failure of the program's own, no one edit will do."""
_MOST_LEFT = 4
"""Failing examples that are run to tell whether they are another failure."""
_LEAST_MENDED = 3
"""Failing examples that an edit must mend to be more than luck, where others still fail."""
_REPEATS_OF_ALL = 10
"""A spec whose inputs have come so many times each has no others."""


@dataclass
class Offers:
    session: Session
    solution: Solution
    failure: Failure
    source: Source
    original: bytes
    """The file as it was when the work began."""
    scratch: Path
    deadline: float
    offered: Edit | None = None
    unchecked: str = ""
    _tried: set[Tally] = field(default_factory=set)
    _misjudged_lines: set[int] = field(default_factory=set)
    """An edit there passed an example on the screen alone, by undefined behaviour. Many guesses may do so too."""
    _uncovered: dict[Tally, Failure] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.large = LargeInputs(self.session, self.failure.trial.batch.source)

    @property
    def is_hopeless(self) -> bool:
        """An edit has passed every example, so the line is known, but no further edit could be offered."""
        return bool(self.unchecked) or len(self._uncovered) >= _MOST_UNCOVERING

    def best_fix(self, tallies: Sequence[Tally], split: Split) -> Mending | None:
        """The most natural edit that passes every example and then a fresh search. The split gains what fails those."""
        for tally in sorted(filter(self._may_offer, tallies), key=self._oddness):
            if self.is_hopeless:
                break
            is_doubtful = tally.edit.rarity >= FAR_FETCHED and tally.edit.line in self._misjudged_lines
            if tally in self._tried or is_doubtful or not all(tally.on_failing):
                continue
            extend([tally], split, len(split.failing), len(split.passing), self.deadline)
            if not tally.passes_all(split):
                continue
            self._tried.add(tally)
            if not (self.session.problem.generators and self.session.problem.grader.has_reference):
                self.unchecked = "inputs"
            elif self.session.problem.assumptions.leave_outputs_unchecked:
                self.unchecked = "outputs"
            elif fix := self._checked(tally, split):
                self.offered = tally.edit
                return fix
        return None

    def partial_fix(self, tallies: Sequence[Tally], split: Split) -> Mending | None:
        """An edit that mends this failure and most like it, and leaves another."""
        natural = [each for each in tallies if self._may_offer(each) and each.edit.rarity < FAR_FETCHED]
        for tally in sorted(natural, key=merit, reverse=True)[:1]:
            extend([tally], split, len(split.failing), len(split.passing), self.deadline)
            left = [each for each, passed in zip(split.failing, tally.on_failing, strict=False) if not passed]
            is_convincing = tally.mends >= max(_LEAST_MENDED, len(left)) or tally in self._uncovered
            if tally.breaks or not is_convincing or self.unchecked or time.monotonic() > self.deadline:
                break
            patch = self._patch(tally.edit)
            if (mended := mended_solution(self.session.bench, self.solution, patch.mended, self.scratch)) is None:
                break
            is_mended = self.session.result(self.session.submit(_passes, mended, self.failure))
            if not is_mended or self._hides_overflow(tally.edit, mended):
                break
            if other := self._uncovered.get(tally):
                mended, left = other.solution, [Example.of(other.trial)]
            seconds = min(self.deadline - time.monotonic(), 1)
            shown = self.session.submit(_next_failure, mended, self.failure, left[:_MOST_LEFT], seconds)
            if trial := self.session.result(shown):
                self.offered = tally.edit
                return Mending(patch, tally.mends + len(tally.on_passing), trial)
        return None

    def _may_offer(self, tally: Tally) -> bool:
        """Where the failure's answer is not known, a larger number may only cut the work short, or hide an overflow."""
        trial, is_overflow = self.failure.trial, "integer overflow" in repr(self.failure.evidence)
        is_trusted = tally.edit.kind == "wider type" or not (trial.overran or is_overflow)
        return tally.is_harmless_cure and (trial.expected is not None or is_trusted)

    def _hides_overflow(self, edit: Edit, mended: Solution) -> bool:
        """A wider term silences the sanitizer, though the sum is still cut short when it is stored.

        With no answer to show that, the program with every type widened gives one.
        """
        if edit.kind != "wider type" or self.failure.trial.expected is not None:
            return False
        bench, patch = self.session.bench, self._patch(together(edits_of(self.source, [wider_type])))
        if (widest := mended_solution(bench, self.solution, patch.mended, self.scratch)) is None:
            return True
        own, right = self.session.results(self.session.submit(_output, each, self.failure) for each in (mended, widest))
        return own != right

    def _oddness(self, tally: Tally) -> tuple[float, int]:
        size = sum(abs(stop - start - len(text)) for start, stop, text in tally.edit.changes)
        # Where a statement can simply go, any but the commonest edit that passes too has only disabled it.
        return 1.1 if tally.edit.kind == "deletion" else tally.edit.rarity, size

    def _patch(self, edit: Edit) -> Patch:
        return patch_of(self.solution.file.path, self.original, self.source.text, self.source.edited(edit))

    def _checked(self, tally: Tally, split: Split) -> Mending | None:
        session, patch = self.session, self._patch(tally.edit)
        if time.monotonic() > self.deadline:
            self.unchecked = "time"
            return None
        if (mended := mended_solution(session.bench, self.solution, patch.mended, self.scratch)) is None:
            return None
        if self._hides_overflow(tally.edit, mended):
            return None
        # A failure that only a special build shows must be gone from that very build.
        is_mended = session.submit(_passes, mended, self.failure)
        least = LEAST_FOR_A_GUESS if tally.edit.rarity >= FAR_FETCHED else LEAST_CASES
        standing, is_complete = search_afresh(session, mended, self.large, least, self.deadline)
        for failure in standing.failures:
            if failure.scope is not Scope.UNSPECIFIED:
                self._learn(tally, failure, split)
                return None
        if not is_complete or standing.cases + standing.repeats.total() < least:
            self.unchecked = "time"
        elif not _is_enough(standing, split, has_spec=session.problem.is_explored):
            self.unchecked = "inputs"
        elif standing.missing_builds or (session.bench.builder.variants(mended.file.path) and not standing.sanitized):
            self.unchecked = "sanitizers"
        elif session.result(is_mended):
            return Mending(patch, standing.cases)
        return None

    def _learn(self, tally: Tally, failure: Failure, split: Split) -> None:
        """The mended program has failed: where the program itself fails too, or where the edit broke it."""
        if failure.trial.overran and time.monotonic() + failure.solution.limits.seconds > self.deadline:
            return  # The program itself would take as long to tell.
        example = Example.of(failure.trial)
        if any(each.input == example.input for each in (*split.failing, *split.passing)):
            self._misjudged_lines.add(tally.edit.line)
        if self.session.result(self.session.submit(_passes, self.solution, failure)):
            split.passing.append(example)
            tally.on_passing.append(False)
            return
        split.failing.append(example)
        tally.on_failing.append(False)
        if example.input != self.failure.trial.input:
            self._uncovered[tally] = failure


def _is_enough(standing: Standing, split: Split, *, has_spec: bool) -> bool:
    """Passing says little of inputs that all have one answer, or that are few, unless the spec allows no more."""
    answers = {example.expected for example in (*split.failing, *split.passing)}
    are_all_met = has_spec and standing.repeats.total() >= _REPEATS_OF_ALL * standing.cases
    return len(answers) > 1 and (standing.cases >= LEAST_CASES or are_all_met)


def _passes(bench: Bench, solution: Solution, failure: Failure) -> bool:
    """On the input of that failure, and in its kind of build."""
    built = bench.special_build(solution, failure.solution.build) if failure.solution.build else solution
    return built is not None and not bench.judge(built).run(failure.trial.batch).failed


def _output(bench: Bench, solution: Solution, failure: Failure) -> str:
    return bench.judge(solution).run(failure.trial.batch).output


def _next_failure(
    bench: Bench, mended: Solution, failure: Failure, left: list[Example], seconds: float
) -> Trial | None:
    """Fresh runs confirm that it fails these, of which one is then shrunk and audited.

    Those must be another failure: of another kind, or untouched by the edit. An edit that only moves a wrong answer
    has half hidden the same bug.
    """
    judge = bench.judge(mended)
    if not left:
        return None
    for example in reversed(left):
        trial = judge.run(example.batch)
        if not trial.failed:
            return None
        is_alike = _kind(trial) == _kind(failure.trial)
        if is_alike and trial.output != bench.judge(failure.solution).run(example.batch).output:
            return None
    if not trial.overran and bench.problem.grader.has_reference:
        trial = Reducer(judge, trial, time.monotonic() + seconds).descend(trial)
    bench.problem.grader.audit(trial.batch)
    return trial


def _kind(trial: Trial) -> tuple[Verdict, bool]:
    return trial.verdict, form_of(trial) is None
