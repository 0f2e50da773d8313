"""The tables of a run. A column that would be empty is left out."""

from harness.model import Scope, Verdict
from harness.record import Coverage, RunRecord, SolutionResult
from harness.report import attachments
from harness.report.wording.document import Row, Table, Tone
from harness.report.wording.sections import groups
from harness.report.wording.summary import failed
from harness.report.wording.units import duration, memory

MOST_COMPARED = 12
"""Past this many solutions, the table of verdicts gives the costs too, since no one reads a second table so long."""


def _tone(solution: SolutionResult, record: RunRecord) -> Tone:
    if failed(solution, record):
        return "bad"
    if solution.verdict is None or record.interrupted or record.fault:
        return "plain"
    return "good" if solution.verdict is Verdict.AC else "warn"


def _standing(solution: SolutionResult, group: int) -> tuple[float, ...]:
    """Accepted ones first, the cleanest and then the fastest; then the wrong ones, group by group."""
    if solution.verdict is Verdict.AC:
        return (0, len(solution.findings), _worst_seconds(solution) or 0)
    return ({Verdict.CE: 2, None: 3}.get(solution.verdict, 1), group, -solution.cases)


def _worst_seconds(solution: SolutionResult) -> float | None:
    if solution.worst_seconds is None and solution.slowest:
        return solution.slowest.cpu_seconds
    return solution.worst_seconds


def verdicts(record: RunRecord) -> Table:
    """Users' solutions are ranked; those that come with a problem keep their order."""
    solutions = record.solutions
    judged = any(solution.verdict for solution in solutions)
    ranked = len(solutions) > 2 and judged and not any(solution.declared for solution in solutions)
    crowded = len(solutions) > MOST_COMPARED
    links: dict[str, str] = {}
    for stem, solution, _ in sorted(attachments.findings(record), key=lambda item: item[2].scope is not Scope.VALID):
        links.setdefault(solution.name, stem)
    for number, solution in enumerate(solutions, 1):
        if solution.verdict is Verdict.CE:
            links[solution.name] = attachments.stem("compile", number, solution.name)
    group_of = {name: number for number, members in enumerate(groups(record), 1) for name in members}
    if ranked:
        solutions = sorted(solutions, key=lambda each: _standing(each, group_of.get(each.name, len(group_of) + 1)))
    rows = []
    for rank, solution in enumerate(solutions, 1):
        worst = _worst_seconds(solution)
        cells = [
            str(rank) if ranked else "",
            solution.name,
            (solution.verdict or "-") + ("*" if has_unspecified(solution) else ""),
            str(group_of.get(solution.name, "")),
            f"{solution.cases:,}",
            f"{solution.skipped:,}" if solution.skipped else "",
            duration(solution.cpu_seconds) if solution.cpu_seconds and not (crowded or (ranked and group_of)) else "",
            "" if worst is None else duration(worst),
            memory(solution.peak_megabytes) if crowded and solution.peak_megabytes else "",
        ]
        rows.append(Row(cells, _tone(solution, record), links.get(solution.name, "")))
    headers = ["#", "solution", "verdict", "group", "cases", "skipped", "CPU time", "slowest case", "memory"]
    return Table(headers, rows).without_empty_columns()


def has_unspecified(solution: SolutionResult) -> bool:
    return any(finding.scope is Scope.UNSPECIFIED for finding in solution.findings)


def speed(record: RunRecord) -> Table:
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
    return Table(["solution", "worst time", "peak memory", "growth"], rows).without_empty_columns()


def coverage(solutions: list[SolutionResult]) -> Table:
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
