"""Cutting a spec into lines and blocks, and telling rules from layout."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from harness.inputs.spec.language.parser import parse_line
from harness.inputs.spec.language.syntax import MOST_BLOCK_DEPTH, MOST_CHARACTERS, Place, SpecError, Statement

_QUOTED = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
# A bracket or a brace after `in` or a comma opens a class or a set. Any other is an index, or a block's.
_LITERAL = re.compile(rf"{_QUOTED}|(?:\bin|,)\s*\[(?:\\.|[^\]\\])*\]")
_SET = re.compile(r"(?:\bin|,)\s*\{[^{}#;]*\}")
_BRACKETS = re.compile(r"\[[^\[\]]*\]")
_RULE = re.compile(r"[<>=≤≥≠]|\bin\b|\w\s*\(")
_HEADER = re.compile(r"\s*(repeat|cases)\b")


class _Line(NamedTuple):
    text: str
    bare: str
    """With its literals blanked out."""
    place: Place


def statements(text: str) -> list[Statement]:
    """Raises SpecError."""
    if len(text) > MOST_CHARACTERS:
        start = Place(1, 1, text.partition("\n")[0])
        raise SpecError(start, f"it is longer than the limit of {MOST_CHARACTERS:,} characters", "is this a spec?")
    lines = list(_lines(text))
    top: list[Statement] = []
    blocks: list[Statement] = []
    for index, line in enumerate(lines):
        body = blocks[-1].body if blocks else top
        opens = index + 1 < len(lines) and lines[index + 1].text == "{"
        if line.text == "}":
            if not blocks:
                raise SpecError(line.place, "this brace closes no block", "remove it")
            blocks.pop()
        elif opens and _HEADER.match(line.text):
            if len(blocks) == MOST_BLOCK_DEPTH:
                raise SpecError(line.place, f"blocks nest deeper than the limit of {MOST_BLOCK_DEPTH}", "flatten them")
            blocks.append(Statement(parse_line(line.text, "header", line.place), line.text))
            body.append(blocks[-1])
        elif line.text != "{":
            body.append(_statement(line))
        elif not index or not _HEADER.match(lines[index - 1].text):
            hint = "a block begins `repeat n {` or `cases t {`, on a line of its own or after `;`"
            raise SpecError(line.place, "this brace follows no `repeat` or `cases`", hint)
    if blocks:
        raise SpecError(blocks[-1].node.place, "this block is never closed", "add `}` after its last line")
    return top


def _statement(line: _Line) -> Statement:
    bare, replaced = line.bare, 1
    if re.match(r"(repeat|cases)\s+[\w(]", bare):
        raise SpecError(line.place, "this block has no braces", "write it as `repeat n { u v }`")
    while replaced:
        bare, replaced = _BRACKETS.subn(" ", bare)
    is_rule = "|" not in line.bare and bool(_RULE.search(bare))
    return Statement(parse_line(line.text, "rule" if is_rule else "layout", line.place), line.text, is_rule)


def _blank(match: re.Match[str]) -> str:
    kept = "in " if match[0].startswith("in") else ""
    return kept.ljust(len(match[0]), "~")


def _lines(text: str) -> Iterator[_Line]:
    """Each brace of a block comes as a line of its own."""
    for number, source in enumerate(text.splitlines(), 1):
        bare = _SET.sub(_blank, _LITERAL.sub(_blank, source)).partition("#")[0]
        for match in re.finditer(r"[{}]|[^{};\s](?:[^{};]*[^{};\s])?", bare):
            yield _Line(source[match.start() : match.end()], match[0], Place(number, match.start() + 1, source))
