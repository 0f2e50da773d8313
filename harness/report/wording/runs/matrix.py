"""Which solutions disagree with which, kept small enough to read."""

from typing import NamedTuple

from harness.record import Agreement, RunRecord
from harness.report.wording.document import Fact, Row, Table
from harness.report.wording.units import names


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
        rows = []
        for number, row in enumerate(self.rows, 1):
            cells = [f"{differing:,} of {compared:,}" if compared else "-" for differing, compared in row.cells]
            rows.append(Row([f"{number}: {row.label}", *cells]))
        return Table(["solution", *(str(number + 1) for number in range(len(rows)))], rows)

    def shared_rows(self) -> list[Fact]:
        facts = []
        for number, (solutions, _) in enumerate(self.rows, 1):
            if len(solutions) > 1:
                facts.append(Fact(f"row {number}", names(solutions, len(solutions)), short=names(solutions)))
        return facts


def build(record: RunRecord, most_unmerged: int = 12) -> Matrix | None:
    """A solution that was compared with no other has no row."""
    agreement = record.agreement
    if agreement is None:
        return None
    compared = []
    for index, row in enumerate(agreement.compared):
        if sum(row) > row[index]:
            compared.append(index)
    if not compared:
        return None
    classes = _merge(agreement, compared) if len(compared) > most_unmerged else [[index] for index in compared]
    heads = [members[0] for members in classes]
    rows: list[MatrixRow] = []
    for one, members in zip(heads, classes, strict=True):
        cells = [Cell(agreement.differing[one][other], agreement.compared[one][other]) for other in heads]
        cells[len(rows)] = Cell(0, 0)
        rows.append(MatrixRow([agreement.solutions[member] for member in members], cells))
    caption = "Cases with different answers, of a sample that both ran."
    if len(classes) < len(compared):
        caption += " Solutions that always agreed share a row, with the counts of the first."
    return Matrix(caption, rows)


def _merge(agreement: Agreement, indices: list[int]) -> list[list[int]]:
    """Two solutions go together if they were compared, and differ from just the same others."""
    opponents = [list(map(bool, row)) for row in agreement.differing]
    classes: list[list[int]] = []
    for index in indices:
        for members in classes:
            if agreement.compared[index][members[0]] and opponents[index] == opponents[members[0]]:
                members.append(index)
                break
        else:
            classes.append([index])
    return classes
