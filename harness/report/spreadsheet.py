"""The solutions' results as CSV, for a spreadsheet, which runs what looks like a formula and converts what it can."""

import csv
import io
import re
import unicodedata

from harness.record import RunRecord
from harness.report.text import one_line
from harness.report.wording.runs import marks, scores, summary

_HEADERS = ["solution", "verdict", "tests passed", "tests failed", "tests", "score", "failing test", "path", "notes"]
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}"
_WORD_OF_A_VALUE = re.compile(rf"(?i)[etz]|[ap]m?|true|false|{_MONTH}|[年月日时時分秒년월일]")
"""All the words that a number, a date, a time or a truth value may hold."""


def render(record: RunRecord) -> str:
    """In the run's order. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_HEADERS)
    for solution in record.solutions:
        counts = marks.counts(solution, record)
        writer.writerow(
            [
                as_text(solution.name),
                summary.verdict_of(solution),
                *(counts or ["", "", ""]),
                "" if solution.score is None else scores.points(solution.score),
                as_text(marks.failing_test(solution)),
                as_text(solution.path),
                as_text(" ".join(solution.notes)),
            ]
        )
    return "\ufeff" + text.getvalue()


def as_text(name: str) -> str:
    """An apostrophe goes before a name that would not stay as it is. Quotes do not protect one."""
    name = one_line(name)
    plain = unicodedata.normalize("NFKC", name)
    is_formula = plain.startswith(("=", "+", "-", "@", "#", "'", " "))
    is_value = all(map(_WORD_OF_A_VALUE.fullmatch, re.findall(r"[^\W\d_]+", plain)))
    could_be_value = is_value and re.search(r"(?i)\d|^true$|^false$", plain)
    # Where Excel parts columns at semicolons, what follows one is a cell of its own.
    return re.sub(r";(?=[\s\"]*[=+@-])", ";'", f"'{name}" if is_formula or could_be_value else name)
