"""Blocks of a terminal, laid out by rich. Raw text goes in, and is made printable here.

Prose is wrapped before rich sees it, and rich is given endless room, so that it never cuts a path or a command.
"""

import io
import textwrap
from collections.abc import Iterable, Sequence
from os.path import commonprefix
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.style import Style
from rich.table import Table as Grid
from rich.text import Text

from harness.report.text import ELLIPSIS, one_line, printable
from harness.report.wording.document import Fact, Table, Tone

Block = RenderableType

BLANK = Group(Text())
ENDLESS = 100_000
STRONG = {"plain": "bold", "good": "bold green", "bad": "bold red", "warn": "bold yellow"}
_CONSOLE = Console(file=io.StringIO(), width=ENDLESS, height=ENDLESS, legacy_windows=False)
_SIGNS: dict[str, Tone] = {"-": "bad", "+": "good"}


def render(block: Block | None, coloured: bool = False) -> str:
    lines = []
    for segments in _CONSOLE.render_lines(block or "", pad=False):
        parts = [style.render(text) if coloured and style else text for text, style, _ in segments]
        lines.append("".join(parts).rstrip())
    return "\n".join(lines)


def width_of(block: Block | None) -> int:
    return _CONSOLE.measure(block or "").maximum


def line(text: str, style: str = "") -> Text:
    return Text(one_line(text), style)


def strong(text: str, tone: Tone = "plain") -> Text:
    return line(text, STRONG[tone])


def faint(text: str) -> Text:
    return line(text, "dim")


def prose(text: str, width: int, style: str = "") -> Text:
    """A long word, such as a path, stays whole."""
    wrapper = textwrap.TextWrapper(max(width, 20), break_long_words=False, break_on_hyphens=False)
    return Text("\n".join(map(wrapper.fill, printable(text).split("\n"))), style)


def stack(blocks: Iterable[Block | None], spaced: bool = False) -> Group | None:
    """The blocks that are not empty, one below the other."""
    parts: list[Block] = []
    for block in filter(None, blocks):
        if parts and spaced:
            parts.append(BLANK)
        parts.append(block)
    return Group(*parts) if parts else None


def indent(block: Block | None) -> Block | None:
    return block and Padding.indent(block, 2)


def grid(rows: Iterable[Sequence[Block]], gap: int = 2) -> Grid:
    result = Grid.grid(padding=(0, gap, 0, 0))
    for row in rows:
        result.add_row(*row)
    return result


def beside(columns: Iterable[Block], width: int) -> Block | None:
    """The columns side by side; those that do not fit go below."""
    gap = 4
    bands: list[list[Block]] = []
    room = 0
    for column in columns:
        needed = width_of(column)
        if not bands or needed > room:
            bands.append([])
            room = width
        bands[-1].append(column)
        room -= needed + gap
    return stack([grid([band], gap) for band in bands], spaced=True)


def facts(items: Sequence[Fact], width: int, folder: Path | None = None) -> Block | None:
    if not items:
        return None
    longest = max(faint(fact.label).cell_len for fact in items)
    beneath = longest > width // 3
    room = width - 2 if beneath else width - 2 - longest
    rows = []
    for fact in items:
        style = "bold" if fact.stressed else ""
        body = line(fact.text) if fact.literal else prose(fact.short or fact.text, room, style)
        for quoted in fact.quote:
            body.append("\n").append(strong(quoted, _SIGNS[quoted[0]]) if quoted[0] in _SIGNS else line(quoted))
        if fact.close:
            body.append("\n").append(prose(fact.close, room))
        if folder and fact.file:
            body.append(f"\n{one_line(str(folder / fact.file))}", "dim")
        rows.append((faint(fact.label), body))
    if beneath:
        return stack(stack([label, indent(body)]) for label, body in rows)
    return grid(rows)


def table(figures: Table, width: int) -> Block | None:
    """Where the table is too wide, the solutions' names are shortened."""
    if not figures.rows:
        return None
    rows = [list(map(one_line, row.cells)) for row in figures.rows]
    lines = _tabulate(figures, rows)
    excess = len(lines[1]) - width
    if excess > 0 and "solution" in figures.headers:
        _shorten(rows, figures.headers.index("solution"), excess)
        lines = _tabulate(figures, rows)
    return Group(faint(lines[0]), faint(lines[1]), Text.from_ansi("\n".join(lines[2:])))


def _shorten(rows: list[list[str]], column: int, excess: int) -> None:
    """Each name keeps the part where the names begin to differ. Any that would still become the same stay whole."""
    names = [row[column] for row in rows]
    room = max(20, max(map(cell_len, names)) - excess)
    shared = commonprefix(names)  # noqa: RUF071 - by character is what is meant
    short = []
    for name in names:
        start = min(max(len(shared) - room // 2, shared.rfind("/") + 1), len(name) - room + 1)
        if len(name) > room and start > 1:
            name = ELLIPSIS + name[start:]
        if len(name) > room:
            name = name[: room * 2 // 3] + ELLIPSIS + name[room * 2 // 3 + 1 - room :]
        short.append(name)
    for row, name in zip(rows, short, strict=True):
        if short.count(name) == 1:
            row[column] = name


def _tabulate(figures: Table, rows: list[list[str]]) -> list[str]:
    from tabulate import tabulate  # slow to import, and a short report has no table

    styled = [list(cells) for cells in rows]
    if "verdict" in figures.headers:
        column = figures.headers.index("verdict")
        for row, cells in zip(figures.rows, styled, strict=True):
            cells[column] = Style.parse(STRONG[row.tone]).render(cells[column])
    alignment = ["left" if header in figures.left else "right" for header in figures.headers]
    headers = list(map(one_line, figures.headers))
    return tabulate(styled, headers, disable_numparse=True, colalign=alignment).split("\n")
