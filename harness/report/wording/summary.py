"""A run as a whole in words: what it was, and how it came out."""

from collections import Counter
from typing import NamedTuple

from harness.model import Verdict
from harness.record import RunRecord, SolutionResult
from harness.report.wording.document import Tone
from harness.report.wording.units import count, duration, names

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
        so_far = _failure(record, failures) if failures else "This is only what was found so far."
        return Outcome(f"Interrupted after {_checked(solutions)}. {so_far}", "warn")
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
    if open_ones := sum(len(solution.findings) for solution in solutions):
        findings = count(open_ones, "unspecified finding")
        return Outcome(f"{who} had no failure on valid input in {_checked(solutions)}, and {findings}.", "good")
    return Outcome(f"{who} passed {_checked(solutions)}.", "good")


def _checked(solutions: list[SolutionResult]) -> str:
    numbers = [solution.cases for solution in solutions] or [0]
    least, most = min(numbers), max(numbers)
    span = count(most, "case") if least == most else f"{least:,} to {most:,} cases"
    return span + (" each" if len(numbers) > 1 else "")


def _failure(record: RunRecord, failures: list[SolutionResult]) -> str:
    if len(record.solutions) == 1:
        return f"{failures[0].name} failed: {why_failed(failures[0])}."
    which = [solution.name for solution in failures]
    if len(failures) > 3:
        kinds = Counter("otherwise" if each.verdict is Verdict.AC else f"with {each.verdict}" for each in failures)
        which = [f"{number} {kind}" for kind, number in kinds.most_common()]
    return f"{len(failures)} of {len(record.solutions)} solutions failed: {names(which)}."


def failed(solution: SolutionResult, record: RunRecord) -> bool:
    """A run that was cut short holds nothing against a solution in which it had found no fault yet."""
    clean = solution.verdict is Verdict.AC and not solution.findings
    unfinished = clean and (record.interrupted or record.fault is not None)
    return not solution.passed and solution.verdict is not None and not unfinished


def why_failed(solution: SolutionResult) -> str:
    if solution.declared and solution.verdict not in solution.declared:
        return f"{solution.verdict} where it declares {' or '.join(solution.declared)}"
    if solution.verdict is Verdict.AC and solution.findings:
        return f"{count(len(solution.findings), 'unspecified finding')} under --strict"
    return _MEANINGS[solution.verdict] if solution.verdict else "not judged"
