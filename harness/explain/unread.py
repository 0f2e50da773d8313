"""A program that does not read the count of cases, or stops before the end of its input."""

from dataclasses import dataclass

from harness.explain.inquiry import Inquiry
from harness.judging.judge import Evidence
from harness.model import Verdict

_MOST_LINES = 40


@dataclass(frozen=True)
class CountUnread(Evidence):
    """Without the first line, which counts the cases, it answers right."""


@dataclass(frozen=True)
class StopsEarly(Evidence):
    lines_read: int
    lines: int


def explain_count(inquiry: Inquiry) -> CountUnread | None:
    """A program may answer right by chance, so it must do so on other inputs as well."""
    problem, trial = inquiry.bench.problem, inquiry.failure.trial
    count, _, rest = trial.input.partition("\n")
    if not problem.framing.batches or trial.overran or count.strip() != str(len(trial.batch)) or not trial.expected:
        return None
    pairs = [(rest, trial.expected)]
    if not _answers(inquiry, *pairs[0]):
        return None
    for generator in problem.small_generators[:2]:
        for case in generator.cases(0, 4):
            batch = problem.grader.solve([case])
            pairs.append((problem.framing.write(batch).partition("\n")[2], problem.grader.expected(batch) or ""))
    is_varied = len({expected for _, expected in pairs}) > 1
    return CountUnread() if is_varied and all(_answers(inquiry, *pair) for pair in pairs[1:]) else None


def explain_rest(inquiry: Inquiry) -> StopsEarly | None:
    """It prints the first lines of the answer, and just the same whether the input's end is there, gone or nonsense."""
    trial = inquiry.failure.trial
    lines, printed, wanted = trial.input.splitlines(True), trial.output.split(), (trial.expected or "").split()
    is_start = 0 < len(printed) < len(wanted) and printed == wanted[: len(printed)]
    if trial.verdict is not Verdict.WA or not is_start or len(lines) > _MOST_LINES:
        return None
    kept = len(lines)
    while kept > 1:
        start = "".join(lines[: kept - 1])
        if not all(_answers(inquiry, start + end, trial.output) for end in ("", "97 89 83 79 73\n" * 3)):
            break
        kept -= 1
    return StopsEarly(kept, len(lines)) if kept < len(lines) else None


def _answers(inquiry: Inquiry, text: str, output: str) -> bool:
    execution = inquiry.judge.within(inquiry.pace.hasty_seconds + inquiry.failure.trial.seconds).execute(text)
    return execution.verdict is Verdict.AC and execution.stdout.split() == output.split()
