"""What the commands print."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from rich.text import Text

from harness.model import Picture
from harness.record import Finding, RunRecord
from harness.report.terminal import layout, screen
from harness.report.terminal.cards import CardView
from harness.report.terminal.drawing import draw, walk
from harness.report.terminal.printer import Printer as Printer
from harness.report.wording.document import Card, Row, Table
from harness.report.wording.findings.finding import finding_card

_NUMBER = re.compile(r"-?[\d,.]+ ?(%|s|ms|MB)?|-?")


def show(record: RunRecord, folder: Path | None, stream: TextIO, *, verbose: bool = False) -> None:
    """A whole run at once. `folder` is where it was saved, if it was."""
    Printer(stream, verbose=verbose).finish(record, folder)


def show_picture(picture: Picture, stream: TextIO) -> None:
    """The whole grid, and every step of a route of up to 100."""
    width = screen.width(stream)
    screen.write(layout.stack([draw(picture, width), walk(picture, width, steps=101)], spaced=True), stream)


def show_text(text: str, stream: TextIO) -> None:
    """Printable text, such as a `table` or `strength_lines`, in whatever encoding the stream has."""
    screen.write(Text.from_ansi(text), stream)


def finding_text(finding: Finding, size_unit: str) -> str:
    return card_text(finding_card(finding, "the solution", size_unit=size_unit))


def card_text(card: Card) -> str:
    return layout.render(CardView(None, screen.PLAIN_WIDTH, verbose=True, walks=True).full(card))


def table(rows: Iterable[Sequence[object]], headers: Sequence[str]) -> str:
    """Plain text, with columns of numbers set to the right."""
    body = [Row(["" if cell is None else str(cell) for cell in row]) for row in rows]
    words = []
    for column, header in enumerate(headers):
        if not all(_NUMBER.fullmatch(row.cells[column]) for row in body):
            words.append(header)
    return layout.render(layout.table(Table(list(headers), body, tuple(words)), layout.ENDLESS))
