"""How results on stored tests add up to a score, in terms that every package format can be put in.

A loader describes a tree of `TestGroup`s. A `Scorecard` is that tree filled in from the results so far, so it also
tells which tests a judge would never come to.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

from harness.model import JuryFault, Points, Verdict
from harness.record import Mark

Aggregation = Literal["sum", "min", "max", "avg", "pass-fail"]
GroupGrader = Callable[[Sequence[Mark]], tuple[Verdict, float]]

_AGGREGATES: dict[str, Callable[[list[float]], float]] = {"sum": sum, "min": min, "max": max, "avg": fmean}
_WORST_FIRST = (Verdict.RE, Verdict.MLE, Verdict.TLE, Verdict.OLE, Verdict.WA)
_DIGITS = 9
"""So that thirds add up to a whole."""


class TestResult(NamedTuple):
    verdict: Verdict
    points: Points | None = None
    remark: str = ""
    """All that the checker wrote for the judges."""


@dataclass(frozen=True)
class ScoredTest:
    """It earns the points that a checker or interactor gives it, whatever the verdict. The rest is for when none do."""

    name: str
    """That of a `StoredTest`."""
    worth: float | None = 0
    """What passing earns, and what a share is a share of. None where the checker must give points."""
    if_failed: float = 0
    is_capped: bool = True
    """A checker that gives more than `worth` is at fault."""
    takes_points: bool = True
    """If not, a checker's points are ignored, as on a sample."""


@dataclass(frozen=True)
class TestGroup:
    name: str
    members: Sequence["TestGroup | ScoredTest"]
    aggregation: Aggregation = "sum"
    """Under "pass-fail" it earns `most` if all its members are accepted, and else nothing."""
    most: float | None = None
    """The highest score, if there is one."""
    stops: bool = False
    """Judging goes no further than a member that fails, unless that was given points all the same."""
    needs: Sequence[str] = ()
    """Groups, by name. If one of them is not accepted, this one is not judged, and earns nothing."""
    counts: bool = True
    """If not, it is judged, but has no part in its parent's verdict and score, unless judging stops at it."""
    verdict: Literal["first", "worst", "accepted"] = "first"
    """Which of its members' failures it takes for its own; "accepted" takes none."""
    accepts_if_any: bool = False
    """One accepted member is enough to make it accepted."""
    grader: GroupGrader | None = None
    """The package's own way from the members' marks to a verdict and a score, in place of the above."""

    def groups(self) -> Iterator["TestGroup"]:
        """Itself, and all that are inside it."""
        yield self
        for member in self.members:
            if isinstance(member, TestGroup):
                yield from member.groups()

    def tests(self) -> Iterator[ScoredTest]:
        for member in self.members:
            yield from member.tests() if isinstance(member, TestGroup) else [member]


class Scorecard:
    """Making one may run the package's grader, and raise JuryFault."""

    def __init__(self, root: TestGroup, results: Mapping[str, TestResult]) -> None:
        self._results = results
        self._by_name = {group.name: group for group in root.groups()}
        self._marks: dict[str, Mark | None] = {}
        self.tests: dict[str, Mark] = {}
        self.reached: set[str] = set()
        """The tests that a judge comes to, or may yet."""
        self.total = self._mark_of(root)
        """None while a result that it depends on is missing."""
        self.groups = [mark for name in self._by_name if name != root.name and (mark := self._marks.get(name))]

    def _mark_of(self, group: TestGroup) -> Mark | None:
        if group.name not in self._marks:
            self._marks[group.name] = None  # Groups that need each other must not loop.
            self._marks[group.name] = self._judge(group)
        return self._marks[group.name]

    def _judge(self, group: TestGroup) -> Mark | None:
        needed = [self._mark_of(self._by_name[name]) for name in group.needs]
        for mark in needed:
            if mark and mark.verdict is not Verdict.AC:
                return Mark(group.name, mark.verdict, 0, group.most, skipped=True)
        marks, is_whole = [], None not in needed
        for member in group.members:
            is_group = isinstance(member, TestGroup)
            mark = self._mark_of(member) if isinstance(member, TestGroup) else self._mark_test(member)
            if mark is None:
                is_whole = False
                continue
            ends = (
                group.stops and mark.verdict is not Verdict.AC and (is_group or not self._results[member.name].points)
            )
            if ends or isinstance(member, ScoredTest) or member.counts:
                marks.append(mark)
            if ends:
                break
        if not is_whole:
            return None
        verdict, score = group.grader(marks) if group.grader and marks else _aggregate(group, marks)
        return Mark(group.name, verdict, round(score, _DIGITS), group.most)

    def _mark_test(self, test: ScoredTest) -> Mark | None:
        self.reached.add(test.name)
        if (result := self._results.get(test.name)) is None:
            return None
        most = test.worth if test.is_capped else None
        self.tests[test.name] = Mark(test.name, result.verdict, _score_of(test, result), most)
        return self.tests[test.name]


def _score_of(test: ScoredTest, result: TestResult) -> float:
    points = result.points if test.takes_points else None
    if points is None and result.verdict is not Verdict.AC:
        return test.if_failed
    if points is None or points.is_share:
        if test.worth is None:
            raise JuryFault("the checker", f"accepts the test {test.name}, but gives no score, which that test needs")
        return test.worth * (points.value if points else 1)
    if test.is_capped and test.worth is not None and points.value > test.worth + 1e-6:
        raise JuryFault("the checker", f"gives {points.value:g} for the test {test.name}, worth only {test.worth:g}")
    return points.value


def _aggregate(group: TestGroup, marks: Sequence[Mark]) -> tuple[Verdict, float]:
    failures = [mark.verdict for mark in marks if mark.verdict is not Verdict.AC]
    if group.aggregation == "pass-fail":
        score = 0 if failures else group.most or 0
    else:
        score = _AGGREGATES[group.aggregation]([mark.score or 0 for mark in marks] or [0])
    if not failures or group.verdict == "accepted" or (group.accepts_if_any and len(failures) < len(marks)):
        return Verdict.AC, score
    return (min(failures, key=_WORST_FIRST.index) if group.verdict == "worst" else failures[0]), score
