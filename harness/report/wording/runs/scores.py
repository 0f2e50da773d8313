"""On a scored problem, the table of solutions against groups of tests."""

from harness.model import Verdict
from harness.record import Mark, RunRecord, SolutionResult
from harness.report.wording.document import Row, Table

CAPTION = "Each group's score, with its verdict where a test failed. A dash is a group that was not judged."
_MOST_GROUPS = 100
"""With more, only the record has them."""


def points(score: float) -> str:
    return f"{score:.6f}".rstrip("0").rstrip(".")


def out_of(solution: SolutionResult, record: RunRecord) -> str:
    """Such as "40 of 100"; empty with no score."""
    if solution.score is None:
        return ""
    return points(solution.score) + ("" if record.most_score is None else f" of {points(record.most_score)}")


def table(record: RunRecord) -> Table:
    """It has a column for each of the outermost groups that hold tests themselves."""
    solutions = [solution for solution in record.solutions if solution.test_groups or solution.score is not None]
    fullest = sorted(solutions, key=lambda solution: -len(solution.test_groups))
    groups = {mark.name: mark for solution in fullest for mark in solution.test_groups}
    shown = _columns(list(groups))
    shown = shown if len(shown) <= _MOST_GROUPS else []
    most = [groups[name].most for name in shown] + [record.most_score]
    rows = []
    for solution in solutions:
        marks = {mark.name: mark for mark in solution.test_groups}
        total = "-" if solution.score is None else points(solution.score)
        rows.append(Row([solution.name, *(_cell(marks.get(name)) for name in shown), total]))
    if rows and any(most):
        rows.append(Row(["out of", *(points(each) if each else "" for each in most)]))
    return Table(["solution", *(name.removeprefix("secret/") for name in shown), "score"], rows, ("solution",))


def _columns(names: list[str]) -> list[str]:
    """`secret` gives way to the groups inside it, and those hide their own."""
    is_split = any(name.startswith("secret/") for name in names)
    kept = [name for name in names if not (is_split and name == "secret")]
    return [name for name in kept if name.rpartition("/")[0] not in kept and name.count("/") < 2]


def _cell(mark: Mark | None) -> str:
    if mark is None or mark.skipped:
        return "-"
    score = points(mark.score) if mark.score else ""
    return score or "AC" if mark.verdict is Verdict.AC else f"{mark.verdict} {score}".strip()
