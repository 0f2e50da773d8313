"""A run as a whole in words: its outcome, its tables, and what was checked."""

from collections.abc import Iterable
from typing import NamedTuple

from harness.model import Scope, Verdict
from harness.record import Coverage, RunRecord, SolutionResult
from harness.report import attachments
from harness.report.document import Fact, Row, Table, Tone
from harness.report.units import count, duration, memory, names


_MEANINGS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong answer",
    Verdict.TLE: "time limit exceeded",
    Verdict.MLE: "memory limit exceeded",
    Verdict.OLE: "output limit exceeded",
    Verdict.RE: "run-time error",
    Verdict.CE: "compile error",
}


class Outcome(NamedTuple):
    text: str
    tone: Tone


def title(record: RunRecord) -> str:
    return record.title or record.problem


def circumstances(record: RunRecord) -> list[str]:
    return [f"harness {record.command}", f"seed {record.seed}", duration(record.seconds)]


def outcome(record: RunRecord) -> Outcome:
    """One sentence. A pass says how much was checked, and a run cut short is never a pass."""
    solutions = record.solutions
    failures = [solution for solution in solutions if failed(solution, record)]
    if record.fault:
        return Outcome(f"No verdict: {record.fault.culprit} is at fault.", "bad")
    if record.interrupted:
        return Outcome(f"Interrupted after {_checked(solutions)}: this is only what was found so far.", "warn")
    if record.disagreements:
        return Outcome(f"The solutions disagree on {count(len(record.disagreements), 'input')}.", "bad")
    if failures:
        return Outcome(_failure(record, failures), "bad")
    if unjudged := [solution.name for solution in solutions if solution.verdict is None]:
        if len(unjudged) == len(solutions) > 1 and all(solution.cases for solution in solutions):
            return Outcome(f"No disagreement in {_checked(solutions)}; with no reference, none is judged.", "plain")
        return Outcome(f"No verdict for {names(unjudged, 3)}.", "warn")
    if any(solution.verdict is not Verdict.AC for solution in solutions):
        who = f"{solutions[0].name} did" if len(solutions) == 1 else f"All {len(solutions)} solutions did"
        return Outcome(f"{who} as declared, over {_checked(solutions)}.", "good")
    who = solutions[0].name if len(solutions) == 1 else count(len(solutions), "solution")
    open_ones = sum(len(solution.findings) for solution in solutions)
    rest = f", with {count(open_ones, 'unspecified finding')}" if open_ones else ""
    return Outcome(f"{who} passed {_checked(solutions)}{rest}.", "good")


def _checked(solutions: list[SolutionResult]) -> str:
    numbers = [solution.cases for solution in solutions] or [0]
    least, most = min(numbers), max(numbers)
    span = count(most, "case") if least == most else f"{least:,} to {most:,} cases"
    return span + (" each" if len(numbers) > 1 else "")


def _failure(record: RunRecord, failures: list[SolutionResult]) -> str:
    if len(record.solutions) == 1:
        return f"{failures[0].name} failed: {why_failed(failures[0])}."
    which = f": {names([solution.name for solution in failures])}" if len(failures) <= 3 else ""
    return f"{len(failures)} of {len(record.solutions)} solutions failed{which}."


def failed(solution: SolutionResult, record: RunRecord) -> bool:
    """A run that was cut short holds nothing against a solution in which it had found no fault yet."""
    unfinished = solution.verdict is Verdict.AC and (record.interrupted or record.fault is not None)
    return not solution.passed and solution.verdict is not None and not unfinished


def why_failed(solution: SolutionResult) -> str:
    if solution.declared and solution.verdict not in solution.declared:
        return f"{solution.verdict} where it declares {' or '.join(solution.declared)}"
    if solution.verdict is Verdict.AC and solution.findings:
        return f"{count(len(solution.findings), 'unspecified finding')} under --strict"
    return _MEANINGS[solution.verdict] if solution.verdict else "not judged"


def _tone(solution: SolutionResult, record: RunRecord) -> Tone:
    if failed(solution, record):
        return "bad"
    if solution.verdict is None or record.interrupted or record.fault:
        return "plain"
    return "good" if solution.verdict is Verdict.AC else "warn"


def _standing(solution: SolutionResult) -> tuple[object, ...]:
    """Accepted ones first, the cleanest and then the fastest; then those that lasted longest."""
    if solution.verdict is Verdict.AC:
        return (0, len(solution.findings), _worst_seconds(solution) or 0)
    return ({Verdict.CE: 2, None: 3}.get(solution.verdict, 1), -solution.cases)


def _worst_seconds(solution: SolutionResult) -> float | None:
    if solution.worst_seconds is None and solution.slowest:
        return solution.slowest.cpu_seconds
    return solution.worst_seconds


def verdict_table(record: RunRecord) -> Table:
    """Users' solutions are ranked; those that come with a problem keep their order."""
    solutions = record.solutions
    judged = any(solution.verdict for solution in solutions)
    ranked = len(solutions) > 2 and judged and not any(solution.declared for solution in solutions)
    links: dict[str, str] = {}
    for stem, solution, _ in sorted(attachments.findings(record), key=lambda item: item[2].scope is not Scope.VALID):
        links.setdefault(solution.name, stem)
    for number, solution in enumerate(solutions, 1):
        if solution.verdict is Verdict.CE:
            links[solution.name] = attachments.stem("compile", number, solution.name)
    rows = []
    for rank, solution in enumerate(sorted(solutions, key=_standing) if ranked else solutions, 1):
        worst = _worst_seconds(solution)
        cells = [
            str(rank) if ranked else "",
            solution.name,
            (solution.verdict or "-") + ("*" if _has_unspecified(solution) else ""),
            f"{solution.cases:,}",
            f"{solution.skipped:,}" if solution.skipped else "",
            duration(solution.cpu_seconds) if solution.cpu_seconds else "",
            "" if worst is None else duration(worst),
            memory(solution.peak_megabytes) if ranked and solution.peak_megabytes else "",
        ]
        rows.append(Row(cells, _tone(solution, record), links.get(solution.name, "")))
    headers = ["#", "solution", "verdict", "cases", "skipped", "CPU time", "slowest case", "memory"]
    return Table(headers, rows).without_empty_columns()


def _has_unspecified(solution: SolutionResult) -> bool:
    return any(finding.scope is Scope.UNSPECIFIED for finding in solution.findings)


def speed_table(record: RunRecord) -> Table:
    rows = []
    for solution in record.solutions:
        worst, peak, limits = _worst_seconds(solution), solution.peak_megabytes, solution.limits
        growth = solution.speed.growth if solution.speed else None
        cells = [
            "" if worst is None else duration(worst) + (f" of {duration(limits.seconds)}" if limits else ""),
            "" if peak is None else memory(peak) + (f" of {memory(limits.megabytes)}" if limits else ""),
            "" if growth is None else f"{record.size_unit}^{max(0, growth):.1f}",
        ]
        if any(cells):
            rows.append(Row([solution.name, *cells]))
    return Table(["solution", "worst time", "peak memory", "time grows as"], rows).without_empty_columns()


def coverage_table(solutions: list[SolutionResult]) -> Table:
    """Summed over the solutions."""
    sources: dict[str, list[Coverage]] = {}
    for solution in solutions:
        for item in solution.coverage:
            sources.setdefault(item.source, []).append(item)
    rows = []
    for source, items in sources.items():
        checked, skipped = sum(item.checked for item in items), sum(item.skipped for item in items)
        seconds = sum(item.cpu_seconds for item in items)
        rows.append(
            Row([source, f"{checked:,}", f"{skipped:,}" if skipped else "", duration(seconds) if seconds else ""])
        )
    return Table(["source", "checked", "skipped", "CPU time"], rows, ("source",)).without_empty_columns()


def particulars(solution: SolutionResult, number: int, record: RunRecord) -> list[Fact]:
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


def remarks(record: RunRecord) -> list[Fact]:
    """What the table of verdicts cannot say. A remark that holds for several solutions stands once."""
    solutions = record.solutions
    facts = []
    if any(map(_has_unspecified, solutions)):
        facts.append(Fact("*", "also has an unspecified finding"))
    facts += _shared(record, "declared", ((each, _declaration(each)) for each in solutions))
    facts += _shared(record, "exhausted", ((each, each.exhausted) for each in solutions))
    if any(solution.skipped for solution in solutions):
        facts.append(Fact("skipped", "cases above the size that a solution declares"))
    for solution in solutions:
        facts += _regression(solution, f"{solution.name}: " if len(solutions) > 1 else "")
    facts += _shared(record, "note", ((each, note) for each in solutions for note in each.notes))
    return facts + [Fact("note", note) for note in record.notes]


def _declaration(solution: SolutionResult) -> str:
    if not solution.declared or solution.verdict is None:
        return ""
    if solution.verdict not in solution.declared:
        return f"meant to earn {' or '.join(solution.declared)}, but earned {solution.verdict}"
    return "" if solution.verdict is Verdict.AC else f"meant to earn {solution.verdict}, and did"


def _shared(record: RunRecord, label: str, pairs: Iterable[tuple[SolutionResult, str]]) -> list[Fact]:
    holders: dict[str, list[str]] = {}
    for solution, text in pairs:
        if text:
            holders.setdefault(text, []).append(solution.name)
    return [
        Fact(label, text if len(who) == len(record.solutions) else f"{names(who, 4)}: {text}")
        for text, who in holders.items()
    ]


def _regression(solution: SolutionResult, prefix: str) -> list[Fact]:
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
        Fact("replayed", f"{prefix}{tests.passed:,} of {total} pass{since}"),
        *(
            Fact(label, prefix + names(items), stressed=label.startswith("newly"))
            for label, items in lists.items()
            if items
        ),
    ]
