"""The report for a terminal: one screen for one wrong file, and a few for a hundred."""

import os
import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from msgspec.structs import replace
from rich.text import Text

from harness.model import Picture, Verdict
from harness.record import Finding, RunRecord
from harness.report.terminal import layout
from harness.report.terminal.cards import card_block, section_block
from harness.report.terminal.drawing import draw
from harness.report.terminal.layout import Block, faint, stack, strong
from harness.report.wording import remarks, summary, tables
from harness.report.wording.document import Card, Fact, Row, Table
from harness.report.wording.finding import finding_card
from harness.report.wording.sections import sections

_PLAIN_WIDTH = 80
_WIDEST = 110
_MOST_REMARKS = 16
_NUMBER = re.compile(r"-?[\d,.]+ ?(%|s|ms|MB)?|-?")
_ASCII = str.maketrans("←↑→↓─·␣…", "<^>v--_~")


def show(record: RunRecord, folder: Path | None, stream: TextIO) -> None:
    """`folder` is where the run was saved, if it was."""
    width = _width(stream)
    heading = [strong(summary.title(record)), faint(" · ".join(summary.circumstances(record)))]
    blocks = [layout.beside(heading, width), layout.table(tables.verdicts(record), width)]
    blocks.append(layout.facts(_remarks(record), width))
    if 1 < len(record.solutions) <= tables.MOST_COMPARED:
        timed = [each for each in record.solutions if each.worst_seconds is not None or each.verdict is Verdict.MLE]
        blocks.append(layout.table(tables.speed(replace(record, solutions=timed)), width))
    blocks += [section_block(section, folder, width) for section in sections(record)]
    outcome = summary.outcome(record)
    ending = [layout.prose(outcome.text, width, layout.STRONG[outcome.tone])]
    if folder:
        ending.append(layout.line(f"Report: {folder / 'report.html'}"))
    _write(stack([*blocks, stack(ending)], spaced=True), stream)


def show_picture(picture: Picture, stream: TextIO) -> None:
    """The whole grid, and every step of a route of up to 100."""
    _write(draw(picture, _width(stream), steps=101), stream)


def show_text(text: str, stream: TextIO) -> None:
    """Printable text, such as a `table` or `strength_lines`, in whatever encoding the stream has."""
    _write(Text.from_ansi(text), stream)


def finding_text(finding: Finding, size_unit: str) -> str:
    return card_text(finding_card(finding, "the solution", size_unit=size_unit))


def card_text(card: Card) -> str:
    return layout.render(card_block(card, None, _PLAIN_WIDTH))


def table(rows: Iterable[Sequence[object]], headers: Sequence[str]) -> str:
    """Plain text, with columns of numbers set to the right."""
    body = [Row(["" if cell is None else str(cell) for cell in row]) for row in rows]
    words = [
        header for column, header in enumerate(headers) if not all(_NUMBER.fullmatch(row.cells[column]) for row in body)
    ]
    return layout.render(layout.table(Table(list(headers), body, tuple(words)), layout.ENDLESS))


def _remarks(record: RunRecord) -> list[Fact]:
    """A lone solution's other tables, of one row or one use, shrink to a line each."""
    facts = remarks.on_run(record)
    if len(facts) > _MOST_REMARKS:
        facts[_MOST_REMARKS:] = [Fact("", f"and {len(facts) - _MOST_REMARKS} more remarks on the page")]
    if len(record.solutions) == 1:
        speed, sources = tables.speed(record), tables.coverage(record.solutions).rows
        if sources and record.solutions[0].passed:
            facts.append(Fact("checked", ", ".join(f"{row.cells[0]} {row.cells[1]}" for row in sources)))
        for row in speed.rows:
            pairs = zip(speed.headers[1:], row.cells[1:], strict=True)
            facts.append(Fact("cost", ", ".join(f"{header} {cell}" for header, cell in pairs)))
    return facts


def _width(stream: TextIO) -> int:
    return min(_WIDEST, shutil.get_terminal_size().columns) if stream.isatty() else _PLAIN_WIDTH


def _write(block: Block | None, stream: TextIO) -> None:
    coloured = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    text = layout.render(block, coloured)
    encoding = stream.encoding or "utf-8"
    if not encoding.lower().startswith("utf"):
        text = text.translate(_ASCII).encode(encoding, "backslashreplace").decode(encoding)
    stream.write(text + "\n")
    stream.flush()
