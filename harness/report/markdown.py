"""The report as GitHub-flavoured Markdown, for a pull request or a CI summary."""

import html
import re

from harness.record import RunRecord
from harness.report.terminal import layout
from harness.report.terminal.drawing import draw
from harness.report.text import excerpt, one_line
from harness.report.wording import matrix, remarks, summary, tables
from harness.report.wording.document import Card, Fact, Listing, Table
from harness.report.wording.sections import sections

# An underscore inside a word is already plain, and names are full of them.
_MARKUP = re.compile(r"[\\`*\[\]|#~$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_HEIGHT = 30
_WIDTH = 120
_LARGEST_GRID = 32
_WIDEST_MATRIX = 16


def render(record: RunRecord) -> str:
    blocks = [
        f"# {_text(summary.title(record))}",
        f"**{_text(summary.outcome(record).text.strip())}**",
        _text(" · ".join(filter(None, [*summary.circumstances(record), record.started]))),
        _table(tables.verdicts(record)),
        _facts(remarks.on_run(record)),
    ]
    if (grid := matrix.build(record)) and len(grid.rows) <= _WIDEST_MATRIX:
        blocks += ["## Who disagrees with whom", grid.caption, _table(grid.as_table())]
    for section in sections(record):
        blocks += [f"## {section.title}", section.preface]
        for card in section.cards:
            blocks += [] if card.minor else _card(card)
        blocks.append("\n".join(_brief(card) for card in section.cards if card.minor))
    if speed := _table(tables.speed(record)):
        blocks += ["## Time and memory", speed]
    if coverage := _table(tables.coverage(record.solutions)):
        blocks += ["## What was covered", "Summed over the solutions." if len(record.solutions) > 1 else "", coverage]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _text(text: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\g<0>", one_line(text)), quote=False)


def _ticks(text: str, least: int) -> str:
    """A run of backticks that the text cannot close."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    text = one_line(text)
    ticks, space = _ticks(text, 1), " " if "`" in text else ""
    return f"{ticks}{space}{text}{space}{ticks}"


def _fenced(lines: list[str]) -> str:
    body = "\n".join(lines)
    return f"{_ticks(body, 3)}text\n{body}\n{_ticks(body, 3)}"


def _table(table: Table) -> str:
    if not table.rows:
        return ""
    rule = [":--" if header in table.left else "--:" for header in table.headers]
    rows = [[*map(_text, table.headers)], rule, *([*map(_text, row.cells)] for row in table.rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _facts(facts: list[Fact]) -> str:
    return "\n".join(f"- **{_text(fact.label)}**: {(_code if fact.literal else _text)(fact.text)}" for fact in facts)


def _listing(listing: Listing) -> list[str]:
    shown = excerpt(listing.text, _HEIGHT, _WIDTH, listing.focus, tail=listing.tail)
    asides = ", ".join(filter(None, [shown.omission, listing.file and f"[{listing.file}]({listing.file})"]))
    label = f"**{_text(listing.label.strip())}**" + (f" ({asides})" if asides else "")
    return [label, _fenced([line.text for line in shown.lines])] if shown.lines else [f"{label}: nothing"]


def _card(card: Card) -> list[str]:
    blocks = [f"### {card.badge}: {_text(card.title)}"]
    for listing in card.listings:
        blocks += _listing(listing)
    for picture in card.pictures:
        if len(picture.rows) <= _LARGEST_GRID:
            blocks.append(_fenced([layout.render(draw(picture, _WIDTH, _HEIGHT))]))
    for message in card.messages:
        blocks += _listing(message)
    if card.answers:
        blocks += ["Every solution's answer:", _facts(card.answers), "About this input:" if card.facts else ""]
    return [*blocks, _facts(card.facts)]


def _brief(card: Card) -> str:
    links = [f"[{listing.label}]({listing.file})" for listing in card.listings if listing.file]
    asides = "; ".join(filter(None, [_text(card.gist), *links]))
    return f"- {card.badge}: {_text(card.title)}" + (f" ({asides})" if asides else "")
