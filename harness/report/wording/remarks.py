"""What the tables cannot say."""

from collections.abc import Iterable

from harness.model import Verdict
from harness.record import RunRecord, SolutionResult
from harness.report import attachments
from harness.report.wording.document import Fact
from harness.report.wording.tables import has_unspecified
from harness.report.wording.units import count, duration, names


def on_solution(solution: SolutionResult, number: int, record: RunRecord) -> list[Fact]:
    """All that is known of the record's `number`th solution, beyond its findings."""
    slowest, tests = solution.slowest, solution.regression
    facts = [
        Fact("file", solution.path),
        Fact("language", solution.language),
        Fact("declares", " or ".join(solution.declared)),
        Fact("exhausted", solution.exhausted),
        Fact("skipped", f"{count(solution.skipped, 'case')} above the size it declares" if solution.skipped else ""),
        Fact("failing tests", ", ".join(tests.failing) if tests else ""),
        *(Fact("note", note) for note in solution.notes),
    ]
    if slowest:
        about = [duration(slowest.cpu_seconds), slowest.source, slowest.size and f"{slowest.size:,} {record.size_unit}"]
        file = f"{attachments.stem('slowest', number, solution.name)}.in"
        facts.append(Fact("slowest case", f"{', '.join(part for part in about if part)}: {file}"))
    return [fact for fact in facts if fact.text]


def on_run(record: RunRecord) -> list[Fact]:
    """The weightiest first. A remark that holds for several solutions stands once."""
    solutions = record.solutions
    facts = [Fact("*", "also has an unspecified finding")] if any(map(has_unspecified, solutions)) else []
    if any(solution.skipped for solution in solutions):
        facts.append(Fact("skipped", "cases above the size that a solution declares"))
    facts += [Fact("note", note) for note in record.notes]
    facts += _shared(record, "declared", ((each, _declaration(each)) for each in solutions))
    changes = [(each, fact) for each in solutions for fact in _regression(each)]
    for label in ("newly broken", "newly fixed", "still failing", "failing", "replayed"):
        facts += _shared(record, label, ((each, fact.text) for each, fact in changes if fact.label == label))
    facts += _shared(record, "note", ((each, note) for each in solutions for note in each.notes))
    accepted = (each for each in solutions if each.verdict is Verdict.AC)
    if not record.outliers and (timed := sum(len(each.speed.timings) for each in solutions if each.speed)):
        facts.append(Fact("outliers", f"none in {count(timed, 'timed case')}"))
    return facts + _shared(record, "exhausted", ((each, each.exhausted) for each in accepted))


def _declaration(solution: SolutionResult) -> str:
    if not solution.declared or solution.verdict is None:
        return ""
    if solution.verdict not in solution.declared:
        return f"meant to earn {' or '.join(solution.declared)}, but earned {solution.verdict}"
    if solution.verdict is Verdict.AC:
        return ""
    return f"meant to earn {solution.verdict}, " + ("and did" if solution.passed else "but also fails in another way")


def _shared(record: RunRecord, label: str, pairs: Iterable[tuple[SolutionResult, str]]) -> list[Fact]:
    holders: dict[str, list[str]] = {}
    for solution, text in pairs:
        if text:
            holders.setdefault(text, []).append(solution.name)
    return [
        Fact(
            label, text if len(who) == len(record.solutions) else f"{names(who, 3)}: {text}", stressed="newly" in label
        )
        for text, who in holders.items()
    ]


def _regression(solution: SolutionResult) -> list[Fact]:
    if (tests := solution.regression) is None:
        return []
    changed = tests.newly_broken or tests.newly_fixed
    since = "; no earlier run to compare" if tests.first_run else "" if changed else "; no change since its last run"
    lists = {
        "newly broken": tests.newly_broken,
        "newly fixed": tests.newly_fixed,
        "failing" if tests.first_run else "still failing": sorted(set(tests.failing) - set(tests.newly_broken)),
    }
    total = count(tests.passed + len(tests.failing), "stored test")
    return [
        Fact("replayed", f"{tests.passed:,} of {total} pass{since}"),
        *(Fact(label, names(items)) for label, items in lists.items() if items),
    ]
