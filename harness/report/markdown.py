"""The report as GitHub-flavoured Markdown, for a pull request or a CI summary."""

import html
import re

from harness.record import RunRecord
from harness.report.terminal import layout
from harness.report.terminal.drawing import draw, walk
from harness.report.text import excerpt, one_line
from harness.report.wording.document import Card, Fact, Listing, Table
from harness.report.wording.runs import failures, ladder, matrix, remarks, scores, slow_cases, summary, tables
from harness.report.wording.units import duration

# An underscore inside a word is already plain, and names are full of them.
_MARKUP = re.compile(r"[\\`*\[\]|#~$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_HEIGHT = 30
_WIDTH = 120


def render(record: RunRecord) -> str:
    headline = " ".join([summary.outcome(record).text.strip(), *summary.caveats(record)])
    blocks = [
        f"# {_text(summary.title(record))}",
        f"**{_text(headline)}**",
        _text(" · ".join(filter(None, [summary.circumstances(record), duration(record.seconds), record.started]))),
        *_section("Failures", _cards(failures.cards(record))),
        *_section("Solutions", [_table(tables.verdicts(record)), _facts(remarks.on_run(record))]),
        *_section("Scores", [_table(scores.table(record))], scores.CAPTION),
    ]
    if (grid := matrix.build(record)) and len(grid.rows) <= 16:
        parts = [_table(grid.as_table()), _facts(grid.shared_rows())]
        blocks += _section("Who disagrees with whom", parts, grid.caption)
    blocks += _section("Timing", [_table(ladder.table(record)), _facts(ladder.slowest(record))], ladder.caption(record))
    blocks += _section(ladder.reach_heading(record), [_facts(ladder.reaches(record))])
    blocks += _section("Timing outliers", _cards(slow_cases.outlier_cards(record)))
    blocks += _section("Slowest cases", _cards(slow_cases.slowest_cards(record)))
    blocks += _section("Warnings", _cards(failures.warning_cards(record)), failures.WARNING_PREFACE)
    summed = "Summed over the solutions." if len(record.solutions) > 1 else ""
    blocks += _section("What was covered", [_table(tables.coverage(record.solutions))], summed)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _section(title: str, blocks: list[str], preface: str = "") -> list[str]:
    return [f"## {title}", _text(preface), *blocks] if any(blocks) else []


def _text(text: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\g<0>", one_line(text)), quote=False)


def _ticks(text: str, least: int) -> str:
    """A run of backticks that the text cannot close."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    text = one_line(text)
    ticks, space = _ticks(text, 1), " " if "`" in text else ""
    return f"{ticks}{space}{text}{space}{ticks}"


def _fenced(lines: list[str], language: str = "text") -> str:
    body = "\n".join(lines)
    return f"{_ticks(body, 3)}{language}\n{body}\n{_ticks(body, 3)}"


def _table(table: Table) -> str:
    if not table.rows:
        return ""
    rule = [":--" if header in table.left else "--:" for header in table.headers]
    rows = [[*map(_text, table.headers)], rule, *([*map(_text, row.cells)] for row in table.rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _facts(facts: list[Fact]) -> str:
    lines = []
    for fact in facts:
        text = _code(fact.text) if fact.literal else _text(fact.text)
        link = f" ([{fact.file}]({fact.file}))" if fact.file else ""
        lines.append(f"- **{_text(fact.label)}**: {text}{link}")
        if fact.quote:
            quoted = _fenced([one_line(line) for line in fact.quote], "diff")
            lines += ["  " + line for line in [*quoted.split("\n"), _text(fact.close)] if line]
    return "\n".join(lines)


def _listing(listing: Listing) -> list[str]:
    shown = excerpt(listing.text, _HEIGHT, _WIDTH, listing.focus, tail=listing.tail)
    asides = ", ".join(filter(None, [shown.omission, listing.file and f"[{listing.file}]({listing.file})"]))
    label = f"**{_text(listing.label.strip())}**" + (f" ({asides})" if asides else "")
    return [label, _fenced([line.text for line in shown.lines])] if shown.lines else [f"{label}: nothing"]


def _cards(cards: list[Card]) -> list[str]:
    blocks = []
    for card in cards:
        if not card.minor:
            blocks += _card(card)
    return [*blocks, "\n".join(_brief(card) for card in cards if card.minor)]


def _card(card: Card) -> list[str]:
    blocks = [f"### {card.badge}: {_text(card.title)}"]
    for listing in card.listings:
        blocks += _listing(listing)
    blocks.append(_facts(card.reasons + card.facts))
    for picture in card.pictures:
        if len(picture.rows) <= _HEIGHT:
            drawing = layout.stack([draw(picture, _WIDTH), walk(picture, _WIDTH, _HEIGHT)], spaced=True)
            blocks.append(_fenced([layout.render(drawing)]))
    for message in card.messages:
        blocks += _listing(message)
    if card.answers:
        blocks += ["Every solution's answer:", _facts(card.answers)]
    return blocks


def _brief(card: Card) -> str:
    links = [f"[{listing.label}]({listing.file})" for listing in card.listings if listing.file]
    asides = "; ".join(filter(None, [_text(card.gist), *links]))
    return f"- {card.badge}: {_text(card.title)}" + (f" ({asides})" if asides else "")
