"""The report for a terminal: one screen for one wrong file, and a few for a hundred."""

import os
import re
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

import click

from harness.model import Picture
from harness.record import Finding, RunRecord
from harness.report import layout, summary
from harness.report.document import Card, Fact, Listing, Row, Section, Table
from harness.report.drawing import picture_lines
from harness.report.finding import finding_card
from harness.report.layout import faint, indent, strong
from harness.report.sections import sections
from harness.report.text import clip, excerpt, one_line
from harness.report.units import count

_PLAIN_WIDTH = 80
_WIDEST = 110
_FULL_CARDS = 6
_BRIEF_CARDS = 6
_LISTING_HEIGHT = 12
_LARGEST_GRID = 16
_MOST_PICTURES = 2
_MOST_REMARKS = 16
_MOST_SPEED_ROWS = 12
_NUMBER = re.compile(r"-?[\d,.]+ ?(%|s|ms|MB)?|-?")
_ASCII = str.maketrans("←↑→↓─·␣…", "<^>v--_~")


def show(record: RunRecord, folder: Path | None, stream: TextIO) -> None:
    """`folder` is where the run was saved, if it was."""
    width = _width(stream)
    heading = f"{strong(one_line(summary.title(record)))}  {faint(' · '.join(summary.circumstances(record)))}"
    blocks = [[heading], layout.table_lines(summary.verdict_table(record), width)]
    remarks, speed = summary.remarks(record), summary.speed_table(record)
    if len(remarks) > _MOST_REMARKS:
        remarks[_MOST_REMARKS:] = [Fact("", f"and {len(remarks) - _MOST_REMARKS} more lines on the page")]
    if len(record.solutions) == 1 and speed.rows:
        pairs = zip(speed.headers[1:], speed.rows[0].cells[1:], strict=True)
        remarks.append(Fact("cost", ", ".join(f"{header} {cell}" for header, cell in pairs)))
    elif len(record.solutions) <= _MOST_SPEED_ROWS:
        blocks.append(layout.table_lines(speed, width))
    blocks.insert(2, layout.fact_lines(remarks, width))
    for section in sections(record):
        blocks += _section(section, folder, width)
    outcome = summary.outcome(record)
    ending = [strong(line, outcome.tone) for line in layout.wrap(outcome.text, width)]
    if folder:
        ending.append(f"{faint('Report:')} {one_line(str(folder / 'report.html'))}")
    _write(_spaced([*blocks, ending]), stream)


def show_picture(picture: Picture, stream: TextIO) -> None:
    """The whole grid, and every step of a route of up to 100."""
    _write(picture_lines(picture, _width(stream), steps=101), stream)


def show_text(text: str, stream: TextIO) -> None:
    """Printable text, such as a `table`, in whatever encoding the stream has."""
    _write(text.split("\n"), stream)


def finding_text(finding: Finding) -> str:
    return card_text(finding_card(finding, "the solution"))


def card_text(card: Card) -> str:
    return _plain(_card(card, None, _PLAIN_WIDTH))


def table(rows: Iterable[Sequence[object]], headers: Sequence[str]) -> str:
    """Plain text, with columns of numbers set to the right."""
    body = [Row(["" if cell is None else str(cell) for cell in row]) for row in rows]
    words = [
        header for column, header in enumerate(headers) if not all(_NUMBER.fullmatch(row.cells[column]) for row in body)
    ]
    shown = Table([*map(one_line, headers)], body, tuple(map(one_line, words)))
    return _plain(layout.table_lines(shown, width=10_000))


def _section(section: Section, folder: Path | None, width: int) -> list[list[str]]:
    full = [card for card in section.cards if not card.minor][:_FULL_CARDS]
    rest = [card for card in section.cards if not any(card is shown for shown in full)]
    blocks = [_card(card, folder, width) for card in full]
    brief = [line for card in rest[:_BRIEF_CARDS] for line in _title(card, width, card.gist)]
    if len(rest) > _BRIEF_CARDS:
        brief.append(faint(f"and {len(rest) - _BRIEF_CARDS:,} more on the page"))
    blocks = [block for block in [*blocks, brief] if block]
    rule = f"── {section.title} ".ljust(width, "─")
    preface = layout.wrap(section.preface, width)
    blocks[0] = [faint(rule), *map(faint, preface), *blocks[0]]
    return blocks


def _title(card: Card, width: int, gist: str = "") -> list[str]:
    margin = len(card.badge) + 2
    text = f"{card.title} ({clip(gist, 120)})" if gist else card.title
    first, *rest = layout.wrap(text, width - margin) or [""]
    style = str if card.minor else strong
    return [f"{strong(card.badge, card.tone)}  {style(first)}", *(" " * margin + style(line) for line in rest)]


def _card(card: Card, folder: Path | None, width: int) -> list[str]:
    inner = width - 2
    blocks = [layout.beside([_listing(listing, inner) for listing in card.listings], inner)]
    small = [picture for picture in card.pictures if _fits(picture)]
    if len(small) == len(card.pictures):
        for number, picture in list(enumerate(small, 1))[-_MOST_PICTURES:]:
            label = [faint(f"case {number} of {len(small)}")] if len(small) > 1 else []
            blocks.append(label + picture_lines(picture, inner, steps=max(12, len(picture.rows))))
    blocks += [_listing(message, 2 * inner) for message in card.messages]
    if card.answers:
        blocks.append(layout.fact_lines(card.answers[:_BRIEF_CARDS], inner))
        if len(card.answers) > _BRIEF_CARDS:
            blocks[-1].append(faint(f"and {count(len(card.answers) - _BRIEF_CARDS, 'other answer')}"))
    paths = [
        Fact(f"whole {listing.label.split()[-1]}", str(folder / listing.file), literal=True)
        for listing in card.listings
        if folder and listing.file and (card.badge == "FAULT" or excerpt(listing.text, _LISTING_HEIGHT, inner).omission)
    ]
    blocks.append(layout.fact_lines([*card.facts, *paths], inner))
    return _spaced([_title(card, width), *map(indent, blocks)])


def _fits(picture: Picture) -> bool:
    return len(picture.rows) <= _LARGEST_GRID and all(len(row) <= 2 * _LARGEST_GRID for row in picture.rows)


def _listing(listing: Listing, width: int) -> list[str]:
    # Of a text that will not fit anyway, a glimpse is enough.
    height = _LISTING_HEIGHT if listing.text.count("\n") <= _LISTING_HEIGHT or width > _WIDEST else 6
    shown = excerpt(listing.text, height, width - 2, listing.focus, tail=listing.tail)
    pointing = any(line.marked for line in shown.lines)
    lines = [faint(one_line(listing.label))]
    for line in shown.lines:
        stressed = listing.tone != "plain" and (line.marked or len(shown.lines) == 1)
        pointer = ("> " if line.marked else "  ") if pointing else ""
        lines.append(strong(pointer + line.text, listing.tone) if stressed else pointer + line.text)
    if shown.omission or not shown.lines:
        lines.append(faint(f"({shown.omission or 'nothing'})"))
    return lines


def _spaced(blocks: Iterable[list[str]]) -> list[str]:
    return [line for block in blocks if block for line in ("", *block)][1:]


def _plain(lines: list[str]) -> str:
    return "\n".join(click.unstyle(line).rstrip() for line in lines)


def _width(stream: TextIO) -> int:
    return min(_WIDEST, shutil.get_terminal_size().columns) if stream.isatty() else _PLAIN_WIDTH


def _write(lines: list[str], stream: TextIO) -> None:
    coloured = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    text = "\n".join(lines) if coloured else _plain(lines)
    encoding = stream.encoding or "utf-8"
    if not encoding.lower().startswith("utf"):
        text = text.translate(_ASCII).encode(encoding, "backslashreplace").decode(encoding)
    stream.write(text + "\n")
    stream.flush()
