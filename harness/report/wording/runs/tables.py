"""The tables of solutions and of sources. A column that would be empty is left out."""

from harness.inputs.case import SAMPLES, SHIPPED
from harness.model import Verdict
from harness.record import Coverage, RunRecord, SolutionResult
from harness.report import attachments
from harness.report.wording.document import Row, Table, Tone
from harness.report.wording.runs import failures, marks, scores, slow_cases, summary
from harness.report.wording.units import memory, source


def verdicts(record: RunRecord) -> Table:
    """Users' solutions are ranked, and a problem's own keep their order. A ladder has its own table of times."""
    solutions = list(enumerate(record.solutions, 1))
    group_of = failures.group_numbers(record)
    judged = any(solution.verdict for solution in record.solutions)
    ranked = len(solutions) > 2 and judged and not any(solution.declared for solution in record.solutions)
    if ranked:
        solutions.sort(key=lambda pair: _standing(pair[1], group_of.get(pair[1].name, len(group_of))))
        solutions.sort(key=lambda pair: -_earned(pair[1], record))
    first_card: dict[str, str] = {}
    for card in [*failures.cards(record), *failures.warning_cards(record)]:
        first_card.setdefault(card.solution, card.anchor)
    timed = any(solution.slowest for solution in record.solutions)
    # A problem's own solutions stop as soon as their verdicts are known, and a score says more than a count.
    is_scored = any(solution.score is not None for solution in record.solutions)
    are_marked = not is_scored and any(marks.counts(each, record) and not each.declared for each in record.solutions)
    sources = {coverage.source for solution in record.solutions for coverage in solution.coverage}
    shows_cases = not (are_marked or is_scored) or not sources <= {SAMPLES, SHIPPED}
    rows = []
    for rank, (number, solution) in enumerate(solutions, 1):
        cells = [
            str(rank) if ranked else "",
            solution.name,
            summary.verdict_of(solution) or "-",
            solution.declaration or " or ".join(solution.declared),
            scores.out_of(solution, record),
            marks.tests_passed(solution, record) if are_marked else "",
            marks.failing_test(solution),
            str(group_of.get(solution.name, "")),
            f"{solution.cases:,}" if shows_cases else "",
            "" if record.ladder else slow_cases.slowest_time(solution),
            "" if record.ladder or timed else slow_cases.longest_run(solution),
            memory(solution.peak_megabytes) if solution.peak_megabytes else "",
        ]
        links = {"solution": first_card.get(solution.name, attachments.stem("solution", number))}
        if solution.slowest:
            links["slowest case"] = attachments.stem("slowest", number, solution.name)
        rows.append(Row(cells, _tone(solution, record), links))
    headers = ["#", "solution", "verdict", "expected", "score", "tests passed", "failing test", "group"]
    headers += ["cases run" if are_marked or is_scored else "cases", "slowest case", "longest run", "memory"]
    return Table(headers, rows, ("solution", "verdict", "expected", "failing test")).without_empty_columns()


def _tone(solution: SolutionResult, record: RunRecord) -> Tone:
    if summary.failed(solution, record):
        return "warn" if summary.assumed(solution) else "bad"
    if solution.verdict is None or record.interrupted or record.fault:
        return "plain"
    return "good" if solution.verdict is Verdict.AC else "warn"


def _earned(solution: SolutionResult, record: RunRecord) -> float:
    if solution.score is not None:
        return solution.score if record.most_score is not None else 0  # With no most, less may be better.
    return counts.passed if (counts := marks.counts(solution, record)) else 0


def _standing(solution: SolutionResult, group: int) -> tuple[float, ...]:
    """Accepted ones first, the cleanest and then the fastest; then the wrong ones, group by group."""
    if solution.verdict is Verdict.AC:
        seconds = solution.slowest.cpu_seconds if solution.slowest else solution.worst_seconds or 0
        reach = solution.reach.size if solution.reach else 0
        return (0, len(solution.findings), -reach, seconds)
    return ({Verdict.CE: 2, None: 3}.get(solution.verdict, 1), group, -solution.cases)


def coverage(solutions: list[SolutionResult]) -> Table:
    """Summed over the solutions."""
    totals: dict[str, Coverage] = {}
    for solution in solutions:
        for item in solution.coverage:
            total = totals.setdefault(item.source, Coverage(item.source))
            total.checked += item.checked
            total.skipped += item.skipped
            total.limits_only += item.limits_only
    rows = []
    for total in totals.values():
        unchecked = [f"{number:,}" if number else "" for number in (total.limits_only, total.skipped)]
        rows.append(Row([source(total.source), f"{total.checked:,}", *unchecked]))
    return Table(["source", "checked", "limits only", "too large"], rows, ("source",)).without_empty_columns()
