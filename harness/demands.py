"""What a package asks of one of its solutions on the stored tests, where one verdict cannot say it."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from harness.model import Limits, Verdict
from harness.record import Mark
from harness.scoring import Scorecard, TestResult

_CLOSE = 1e-6

Timed = tuple[float, str, str]
"""The CPU time of a solution on a test, and their names."""


@dataclass(frozen=True)
class Demand:
    """Each part that is set must hold."""

    where: str = ""
    """As the package writes it. Empty for all the tests, and the total score."""
    pattern: str = ".*"
    """A regular expression for the names of those tests or groups. A group stands for all its tests."""
    permitted: tuple[Verdict, ...] = ()
    """Every test ends in one of these."""
    required: tuple[Verdict, ...] = ()
    """Some test ends in one of these."""
    or_overall: bool = False
    """Those two also hold if a judge's verdict on the whole is one of `required`, whatever it left unjudged."""
    margin: float = 1
    """A required TLE must come even with so many times the limit."""
    message: str = ""
    """The checker says this on some test."""
    score: tuple[float, float] | None = None
    is_partial: bool = False
    """The solution is accepted as a whole, but does not reach `best`."""
    best: float | None = None

    def covers(self, test: str) -> bool:
        return bool(re.fullmatch(f"(?s:(?:{self.pattern})(?:/.*)?)", test))

    def is_open(self, results: Mapping[str, TestResult], card: Scorecard | None) -> bool:
        """More of its tests could change whether it is met."""
        own = self._among(results)
        if self._is_met_overall(results, card):
            return False
        if self.permitted:
            return all(result.verdict in self.permitted for result in own.values())
        return any(self._lacks(own))

    def breaches(self, results: Mapping[str, TestResult], card: Scorecard | None, *, is_whole: bool) -> Iterator[str]:
        """Unless the results are whole, what is lacking may be on a test that was not run."""
        own = self._among(results)
        if not self._is_met_overall(results, card):
            if barred := [name for name in own if self.permitted and own[name].verdict not in self.permitted]:
                yield f"{own[barred[0]].verdict} on {barred[0]}, where only {' or '.join(self.permitted)} is permitted"
            elif is_whole:
                yield from self._lacks(own)
        if card and card.total:
            marks = [mark for mark in card.groups if re.fullmatch(self.pattern, mark.name)]
            for mark in marks if self.where else [card.total]:
                yield from self._misses(mark)

    def _is_met_overall(self, results: Mapping[str, TestResult], card: Scorecard | None) -> bool:
        if not self.or_overall or self.message:
            return False
        if card:
            return card.total is not None and card.total.verdict in self.required
        failures = (result.verdict for result in results.values() if result.verdict is not Verdict.AC)
        return next(failures, None) in self.required

    def _among(self, results: Mapping[str, TestResult]) -> Mapping[str, TestResult]:
        return {name: result for name, result in results.items() if self.covers(name)} if self.where else results

    def _lacks(self, own: Mapping[str, TestResult]) -> Iterator[str]:
        tests = f"no test of {self.where}" if self.where else "no test"
        if self.required and not any(result.verdict in self.required for result in own.values()):
            yield f"{' or '.join(self.required)} is required, but comes on {tests}"
        if self.message and not any(self.message in result.remark for result in own.values()):
            yield f'the checker must say "{self.message}", but does on {tests}'

    def _misses(self, mark: Mark) -> Iterator[str]:
        score, place = mark.score or 0, f" on {mark.name}" if self.where else ""
        if self.score and not self.score[0] - _CLOSE <= score <= self.score[1] + _CLOSE:
            wanted = " to ".join(f"{bound:g}" for bound in dict.fromkeys(self.score))
            yield f"it scores {score:g}{place}, where {wanted} was expected"
        if self.is_partial and mark.verdict is not Verdict.AC:
            yield f"{mark.verdict} as a whole, where a partial score was expected"
        elif self.is_partial and self.best is not None and math.isclose(score, self.best, abs_tol=_CLOSE):
            yield f"it earns the full score of {score:g}, where a partial one was expected"


@dataclass
class TimeRule:
    """A time limit that is not stated, but follows from the times of the problem's own solutions."""

    bounds: Mapping[str, Sequence[Demand]]
    """By the name of each solution that counts, demands that cover the tests on which it does."""
    patient: Limits
    """Those under which they are timed."""
    measure: Callable[[], Sequence[Timed]]
    conclude: Callable[[Sequence[Timed]], Limits]
    is_postponed: bool = False
    """A run will judge those solutions anyway, and then `settle` it. Until then `patient` holds."""
    _settled: Limits | None = None

    def limits(self) -> Limits:
        if self._settled is None and not self.is_postponed:
            self.settle(self.measure())
        return self._settled or self.patient

    def settle(self, times: Sequence[Timed]) -> None:
        self._settled = self.conclude(times)
