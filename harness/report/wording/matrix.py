"""Which solutions disagree with which, kept small enough to read."""

from typing import NamedTuple

from harness.record import Agreement, RunRecord
from harness.report.wording.document import Row, Table

_MOST_UNMERGED = 12


class Cell(NamedTuple):
    differing: int
    compared: int
    """0 on the diagonal too."""


class MatrixRow(NamedTuple):
    solutions: list[str]
    cells: list[Cell]

    @property
    def label(self) -> str:
        return self.solutions[0] + (f" and {len(self.solutions) - 1} more" if len(self.solutions) > 1 else "")


class Matrix(NamedTuple):
    caption: str
    rows: list[MatrixRow]

    def as_table(self) -> Table:
        rows = [
            Row([f"{number}: {row.label}", *(f"{d:,} of {c:,}" if c else "-" for d, c in row.cells)])
            for number, row in enumerate(self.rows, 1)
        ]
        return Table(["solution", *(str(number + 1) for number in range(len(rows)))], rows)


def build(record: RunRecord) -> Matrix | None:
    agreement = record.agreement
    if agreement is None or len(agreement.solutions) < 2:
        return None
    classes = _classes(agreement)
    heads = [members[0] for members in classes]
    rows = [
        MatrixRow(
            [agreement.solutions[member] for member in members],
            [Cell(agreement.differing[i][j], agreement.compared[i][j] if i != j else 0) for j in heads],
        )
        for i, members in zip(heads, classes, strict=True)
    ]
    caption = "The cases on which two solutions gave different answers, of those that both ran."
    if len(classes) < len(agreement.solutions):
        caption += " Those that never differed, and differ from the same others, share the row and counts of the first."
    return Matrix(caption, rows)


def _classes(agreement: Agreement) -> list[list[int]]:
    everyone = range(len(agreement.solutions))
    if len(everyone) <= _MOST_UNMERGED:
        return [[index] for index in everyone]
    opponents = [[bool(cases) for cases in row] for row in agreement.differing]
    classes: list[list[int]] = []
    for index in everyone:
        for members in classes:
            if agreement.compared[index][members[0]] and opponents[index] == opponents[members[0]]:
                members.append(index)
                break
        else:
            classes.append([index])
    return classes
