"""A Polygon package's points and groups."""

from collections.abc import Sequence

from harness.files import read_text
from harness.jury.checker import Checker
from harness.jury.points import Ruling
from harness.model import Points
from harness.problems.polygon.manifest import Manifest, Test
from harness.scoring import ScoredTest, TestGroup


class PercentChecker(Checker):
    """Its points are a percentage of what the test is worth."""

    def ruling(self, text: str, expected: str, actual: str, flags: Sequence[str] = ()) -> Ruling:
        ruling = super().ruling(text, expected, actual, flags)
        if ruling.points is None:
            return ruling
        share = min(ruling.points.value / 100, 1)
        return Ruling(None if share == 1 else ruling.objection, Points(share, is_share=True), ruling.remark)


def scoring_of(manifest: Manifest) -> TestGroup | None:
    if not _has_points(manifest):
        return None
    members: list[TestGroup | ScoredTest] = []
    used = {test.group for test in manifest.tests}
    total = 0.0
    for name, group in manifest.groups.items():
        tests = [test for test in manifest.tests if test.group == name]
        most, needs = sum(test.points or 0 for test in tests), [need for need in group.needs if need in used]
        scored = list(map(_scored, tests))
        if not name or not tests:
            members += scored
        elif group.is_complete:
            most = most if group.points is None else group.points
            members.append(TestGroup(name, scored, "pass-fail", most, stops=True, needs=needs))
        else:
            members.append(TestGroup(name, scored, "sum", most, needs=needs))
        total += most
    return TestGroup("", members, most=total or None)


def _scored(test: Test) -> ScoredTest:
    """A checker's points stand in place of the test's, however many those are."""
    return ScoredTest(test.name, test.points or 0, is_capped=False)


def _has_points(manifest: Manifest) -> bool:
    """Where a checker gives them all, the tests are worth 0."""
    if any(test.points for test in manifest.tests) or any(group.points for group in manifest.groups.values()):
        return True
    judges = filter(None, (manifest.checker, manifest.interactor))
    is_enabled = any(test.points is not None for test in manifest.tests)
    return is_enabled and any("quitp" in read_text(judge.path) for judge in judges)
