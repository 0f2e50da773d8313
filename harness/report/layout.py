"""Lines of styled text, fitted to a terminal's width."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

import click
from rich.cells import cell_len
from tabulate import tabulate

from harness.report.document import Fact, Table, Tone
from harness.report.text import ELLIPSIS, one_line, printable

_COLOURS = {"plain": None, "good": "green", "bad": "red", "warn": "yellow"}
_GAP = 4
_SHORTEST_NAME = 20


def strong(text: str, tone: Tone = "plain") -> str:
    return click.style(text, fg=_COLOURS[tone], bold=True)


def faint(text: str) -> str:
    return click.style(text, dim=True)


def width_of(line: str) -> int:
    return cell_len(click.unstyle(line))


def pad(line: str, width: int) -> str:
    return line + " " * (width - width_of(line))


def indent(lines: Sequence[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def wrap(text: str, width: int) -> list[str]:
    """Raw text as printable lines. A long word, such as a path, stays whole."""
    paragraphs = printable(text).split("\n")
    options = textwrap.TextWrapper(max(width, 20), break_long_words=False, break_on_hyphens=False)
    return [line for paragraph in paragraphs for line in options.wrap(paragraph)]


def beside(columns: Sequence[Sequence[str]], width: int) -> list[str]:
    """The columns side by side; those that do not fit go below."""
    lines: list[str] = []
    band: list[str] = []
    for column in filter(None, columns):
        used = max(map(width_of, band), default=-_GAP) + _GAP
        if band and used + max(map(width_of, column)) > width:
            lines += [*band, ""]
            band, used = [], 0
        band = [pad(left, used) + right if right else left for left, right in zip_longest(band, column, fillvalue="")]
    return lines + band


def fact_lines(facts: Sequence[Fact], width: int) -> list[str]:
    margin = max((width_of(one_line(fact.label)) for fact in facts), default=0) + 2
    lines = []
    for fact in facts:
        body = [one_line(fact.text)] if fact.literal else wrap(fact.short or fact.text, width - margin)
        if fact.stressed:
            body = [strong(line) for line in body]
        labels = [faint(one_line(fact.label))]
        lines += [pad(label, margin) + line for label, line in zip_longest(labels, body, fillvalue="")]
    return lines


def table_lines(table: Table, width: int) -> list[str]:
    """Where the table is too wide, the solutions' names lose their middles."""
    rows = [[one_line(cell) for cell in row.cells] for row in table.rows]
    if not rows:
        return []
    lines = _tabulate(table, rows)
    excess = width_of(lines[1]) - width
    if excess > 0 and "solution" in table.headers:
        column = table.headers.index("solution")
        room = max(_SHORTEST_NAME, max(cell_len(row[column]) for row in rows) - excess)
        short = [_squeeze(row[column], room) for row in rows]
        for row, name in zip(rows, short, strict=True):
            row[column] = name if short.count(name) == 1 else row[column]
        lines = _tabulate(table, rows)
    return [faint(lines[0]), faint(lines[1]), *lines[2:]]


def _squeeze(name: str, room: int) -> str:
    return name if len(name) <= room else f"{name[: room // 3]}{ELLIPSIS}{name[room // 3 + 1 - room :]}"


def _tabulate(table: Table, rows: list[list[str]]) -> list[str]:
    styled = [
        [
            strong(cell, row.tone) if header == "verdict" else cell
            for header, cell in zip(table.headers, cells, strict=True)
        ]
        for row, cells in zip(table.rows, rows, strict=True)
    ]
    alignment = ["left" if header in table.left else "right" for header in table.headers]
    return tabulate(styled, table.headers, disable_numparse=True, colalign=alignment).split("\n")


def compact_lines(table: Table, width: int) -> list[str]:
    """A table with no rule and no spare room, whose last column wraps."""
    rows = [table.headers, *([one_line(cell) for cell in row.cells] for row in table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)][:-1]
    margin = sum(widths) + 2 * len(widths)
    lines = []
    for row in rows:
        start = "  ".join(
            pad(cell, room) if header in table.left else cell.rjust(room)
            for header, cell, room in zip(table.headers, row, widths, strict=False)
        )
        ends = wrap(row[-1], width - margin)
        lines += [(pad(left, margin) + end).rstrip() for left, end in zip_longest([start], ends, fillvalue="")]
    return [faint(lines[0]), *lines[1:]]


def spaced(blocks: Sequence[list[str]]) -> list[str]:
    return [line for block in blocks if block for line in ("", *block)][1:]
