"""Where two outputs first part, in words."""

import re
from itertools import islice
from typing import NamedTuple

from harness.compare import EXACT
from harness.report.text import clip


class Difference(NamedTuple):
    in_expected: int | None = None
    in_actual: int | None = None
    """Offsets into the two outputs."""
    words: str = ""


def first_difference(expected: str, actual: str) -> Difference:
    right, given = EXACT.difference(expected, actual) or (None, None)
    if right and given:
        words = f"{_place(given)}: {_quoted(given)} where the answer has {_quoted(right)}"
        return Difference(right.start(), given.start(), words)
    if right:
        words = f"the output ends where the answer has {_quoted(right)} at {_place(right)}"
        return Difference(right.start(), len(actual), words)
    if given:
        words = f"{_place(given)}: an extra {_quoted(given)} after the answer has ended"
        return Difference(len(expected), given.start(), words)
    return Difference(words="" if expected == actual else "only in white space")


def objected_token(objection: str, expected: str, actual: str) -> Difference | None:
    """The place that the comparer's objection names. Under a tolerance, that may be past the first difference."""
    named = re.match(r'token (\d+) is "', objection)
    if named is None:
        return None
    offsets = []
    for output in (expected, actual):
        tokens = islice(re.finditer(r"\S+", output, re.ASCII), max(0, int(named[1][:12]) - 1), None)
        offsets.append(next((token.start() for token in tokens), None))
    return Difference(offsets[0], offsets[1], objection)


def _quoted(token: re.Match[str]) -> str:
    return clip(token[0], 30)


def _place(token: re.Match[str]) -> str:
    text, offset = token.string, token.start()
    line = text.count("\n", 0, offset) + 1
    before = len(text[text.rfind("\n", 0, offset) + 1 : offset].split())
    return f"line {line:,}" + (f", token {before + 1:,}" if before else "")
