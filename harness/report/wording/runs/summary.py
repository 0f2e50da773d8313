"""A run as a whole in words: what it was, and how it came out."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from harness.model import Scope, Verdict
from harness.record import Finding, RunRecord, SolutionResult
from harness.report.wording.document import Tone
from harness.report.wording.findings.finding import badge
from harness.report.wording.runs import marks, scores
from harness.report.wording.units import count, names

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


def circumstances(record: RunRecord) -> str:
    return f"harness {record.command} · seed {record.seed}"


def outcome(record: RunRecord) -> Outcome:
    """The headline. A pass says how much was checked, and a run cut short is never a pass."""
    record = replace(record, solutions=[each for each in record.solutions if not _passed_over(each, record)])
    solutions = record.solutions
    if record.fault:
        return Outcome(f"No verdict: {record.fault.culprit} is at fault.", "bad")
    trouble = _trouble(record)
    if record.interrupted:
        so_far = trouble.text if trouble else "This is only what was found so far."
        return Outcome(f"Interrupted after {_checked(solutions)}. {so_far}", "warn")
    if trouble:
        return trouble
    if unjudged := [solution.name for solution in solutions if solution.verdict is None]:
        if len(unjudged) == len(solutions) > 1 and all(solution.cases for solution in solutions):
            return Outcome(f"No disagreement in {_checked(solutions)}; with no reference, none is judged.", "plain")
        if all(only_kept_limits(solution, record) for solution in solutions):
            inputs = count(sum(each.limits_only for each in solutions[0].coverage), "input")
            return Outcome(f"No crash or overrun on {inputs}; with no reference, no answer was checked.", "plain")
        if record.command == "slowest" and all(solution.slowest for solution in solutions):
            return Outcome("Within the limits; with no reference, no answer was checked.", "plain")
        return Outcome(f"No verdict for {names(unjudged, 3)}.", "warn")
    if any(solution.verdict is not Verdict.AC for solution in solutions):
        return Outcome(_as_expected(record), "good")
    who = solutions[0].name if len(solutions) == 1 else count(len(solutions), "solution")
    asides = []
    variants = len(solutions) > 1 and all(solution.declared for solution in solutions)
    if variants:
        asides.append("0 disagreements")
    if warnings := sum(len(solution.findings) for solution in solutions):
        asides.append(count(warnings, "warning"))
    if record.outliers or (variants and record.ladder):
        asides.append(count(len(record.outliers), "timing outlier"))
    return Outcome(f"{who} passed {_checked(solutions)}" + (f", with {names(asides)}." if asides else "."), "good")


def _passed_over(solution: SolutionResult, record: RunRecord) -> bool:
    """It is a package's submission that cannot be run here, in a run that stands without it, or has no source."""
    if solution.lacks_source:
        return True
    return bool(solution.declared) and solution.verdict is None and not solution.coverage and record.exit_code == 0


def only_kept_limits(solution: SolutionResult, record: RunRecord) -> bool:
    """It was run with nothing to compare its answers with, and nothing went wrong."""
    ran = any(coverage.limits_only for coverage in solution.coverage)
    return record.exit_code == 0 and solution.verdict is None and not solution.cases and ran


def caveats(record: RunRecord) -> list[str]:
    """Why a pass is worth less than it sounds. These follow the headline wherever it stands."""
    lines, clean = list(record.caveats), []
    if unjudged := [solution.name for solution in record.solutions if _passed_over(solution, record)]:
        lines.append(f"Not judged: {names(unjudged, 3)}.")
    if len(record.solutions) == 1 and (score := scores.out_of(record.solutions[0], record)):
        is_full = record.solutions[0].score == record.most_score
        lines += [] if is_full else [f"It scores {score}."]
    for solution in record.solutions:
        if solution.verdict in (Verdict.AC, None) and not failed(solution, record):
            clean.append(solution)
    if not clean or record.fault or record.disagreements:
        return lines
    joined = max(clean, key=lambda solution: solution.joined_only)
    if joined.joined_only:
        share = f"{joined.joined_only:,} of {count(joined.cases, 'case')}"
        whose = f" of {joined.name}" if len(record.solutions) > 1 else ""
        lines.append(f"Checked only inside inputs that we joined, never alone: {share}{whose}.")
    repeated = max(clean, key=lambda solution: solution.repeats)
    if repeated.repeats > repeated.cases:
        inputs = count(repeated.cases, "distinct input")
        lines.append(f"The generator repeats itself: only {inputs} in {repeated.cases + repeated.repeats:,} runs.")
    return lines


def _checked(solutions: list[SolutionResult]) -> str:
    numbers = [solution.cases for solution in solutions] or [0]
    least, most = min(numbers), max(numbers)
    span = count(most, "case") if least == most else f"{least:,} to {most:,} cases"
    return span + (" each" if len(numbers) > 1 else "")


def _as_expected(record: RunRecord) -> str:
    wrong = [solution for solution in record.solutions if solution.verdict is not Verdict.AC]
    verb = "fails" if len(wrong) == 1 else "fail"
    words = f"{names([solution.name for solution in wrong], 3)} {verb}, as expected."
    if len(record.solutions) == 1:
        return words
    disagreeing = sum(solution.verdict is Verdict.WA for solution in wrong)
    counts = f"{count(disagreeing, 'disagreement')} with the right answer"
    if record.outliers or record.ladder:
        counts += f" and {count(len(record.outliers), 'timing outlier')}"
    return f"{counts} among {len(record.solutions)} solutions: {words}"


def _trouble(record: RunRecord) -> Outcome | None:
    failures = [solution for solution in record.solutions if failed(solution, record) and not assumed(solution)]
    sentences = []
    if record.disagreements:
        sentences.append(f"The solutions disagree on {count(len(record.disagreements), 'input')}.")
    if failures:
        sentences.append(_failure(record, failures))
    tone: Tone = "bad" if sentences else "warn"
    if unsure := [solution.name for solution in record.solutions if assumed(solution)]:
        verb = "fails" if len(unsure) == 1 else "fail"
        sentences.append(f"{names(unsure, 3)} {verb} if our assumptions about the input hold: check them.")
    return Outcome(" ".join(sentences), tone) if sentences else None


def _failure(record: RunRecord, failures: list[SolutionResult]) -> str:
    if len(record.solutions) == 1:
        is_graded = record.command == "run" and failures[0].ran_every_test and not failures[0].declared
        passed = marks.tests_passed(failures[0], record) if is_graded else ""
        return f"{failures[0].name} failed: {why_failed(failures[0])}." + (passed and f" Tests passed: {passed}.")
    which = [solution.name for solution in failures]
    if len(failures) > 3:
        kinds = Counter("otherwise" if each.verdict is Verdict.AC else f"with {each.verdict}" for each in failures)
        which = [f"{number} {kind}" for kind, number in kinds.most_common()]
    return f"{len(failures)} of {len(record.solutions)} solutions failed: {names(which)}."


def assumed(solution: SolutionResult) -> Finding | None:
    """The finding that keeps it from a verdict, if there is one."""
    if solution.verdict is not None:
        return None
    return next((finding for finding in solution.findings if finding.scope is Scope.ASSUMED), None)


def verdict_of(solution: SolutionResult) -> str:
    """For a table. Empty if it has none."""
    if unsure := assumed(solution):
        return badge(unsure)
    return "no source" if solution.lacks_source else solution.verdict or ""


def failed(solution: SolutionResult, record: RunRecord) -> bool:
    """Whether it fails the run. One cut short holds nothing against a solution in which it had found no fault yet."""
    if solution.verdict is None:
        return assumed(solution) is not None
    clean = solution.verdict is Verdict.AC and not solution.findings
    unfinished = clean and (record.interrupted or record.fault is not None)
    return not solution.passed and not unfinished


def why_failed(solution: SolutionResult) -> str:
    if solution.verdict is None:
        return "it fails if these assumptions hold: check them"
    if solution.declared and solution.verdict not in solution.declared:
        return f"{solution.verdict} where {' or '.join(solution.declared)} was expected"
    if solution.breaches:
        return solution.breaches[0]
    if solution.verdict is Verdict.AC and solution.findings:
        return f"{count(len(solution.findings), 'warning')} under --strict"
    valid = [finding for finding in solution.findings if finding.scope is Scope.VALID]
    if valid and valid[0].build:
        return "undefined behaviour"
    return _MEANINGS[solution.verdict]
