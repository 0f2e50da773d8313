"""The inputs and answers that a run's folder holds as files, and their names."""

import re
from collections.abc import Iterator

from harness.record import Finding, Rung, RunRecord, SolutionResult

FAULT = "fault.in"


def slug(name: str) -> str:
    """The end of a name, safe in a file name, a link and a shell."""
    return re.sub(r"[^A-Za-z0-9_]+", "-", name)[-40:].strip("-")


def stem(kind: str, number: int, name: str = "") -> str:
    """Unique by its kind and number; the name is only for the reader."""
    return f"{kind}-{number}-{slug(name)}".rstrip("-")


def mended_name(stem: str, solution: str) -> str:
    """It keeps the extension, and so the language."""
    return f"{stem}-mended.{slug(solution.rpartition('.')[2]) if '.' in solution else 'txt'}"


def rung_stem(index: int, rung: Rung) -> str:
    return stem("timed", index + 1, rung.shape)


def findings(record: RunRecord) -> Iterator[tuple[str, SolutionResult, Finding]]:
    """Each finding with the stem of its two files."""
    pairs = ((solution, finding) for solution in record.solutions for finding in solution.findings)
    for number, (solution, finding) in enumerate(pairs, 1):
        yield stem("finding", number, solution.name), solution, finding


def files(record: RunRecord) -> Iterator[tuple[str, str]]:
    for name, solution, finding in findings(record):
        if finding.fix:
            yield f"{name}.diff", finding.fix.diff
            yield mended_name(name, solution.name), finding.fix.mended
        if finding.partial_fix:
            yield f"{name}-next.in", finding.partial_fix.input
        if finding.verdict != "CE":
            yield f"{name}.in", finding.input
            yield (f"{name}.ans", finding.expected) if finding.dialogue is None else (f"{name}.txt", finding.dialogue)
    if record.fault and record.fault.input is not None:
        yield FAULT, record.fault.input
    for number, disagreement in enumerate(record.disagreements, 1):
        yield f"{stem('disagreement', number)}.in", disagreement.input
    for number, outlier in enumerate(record.outliers, 1):
        if outlier.input:
            yield f"{stem('outlier', number, outlier.solution)}.in", outlier.input
    for index, rung in enumerate(record.ladder.rungs if record.ladder else []):
        if rung.input:
            yield f"{rung_stem(index, rung)}.in", rung.input
    for number, solution in enumerate(record.solutions, 1):
        if solution.slowest and solution.slowest.input:
            yield f"{stem('slowest', number, solution.name)}.in", solution.slowest.input
