"""Where two outputs first part, token by token as a judge reads them."""

import re
from itertools import zip_longest
from typing import NamedTuple

from harness.report.text import clip

_TOKEN = re.compile(r"\S+", re.ASCII)
_STRIDE = 4096


class Difference(NamedTuple):
    in_expected: int | None
    in_actual: int | None
    """Offsets into the two outputs."""
    words: str


def first_difference(expected: str, actual: str) -> Difference:
    start = _shared_start(expected, actual)
    for right, given in zip_longest(_TOKEN.finditer(expected, start), _TOKEN.finditer(actual, start)):
        if given is None:
            words = f"the output ends where the answer has {clip(right[0], 30)} at {_place(right)}"
            return Difference(right.start(), len(actual), words)
        if right is None:
            words = f"{_place(given)}: an extra {clip(given[0], 30)} after the answer has ended"
            return Difference(len(expected), given.start(), words)
        if right[0] != given[0]:
            words = f"{_place(given)}: {clip(given[0], 30)} where the answer has {clip(right[0], 30)}"
            return Difference(right.start(), given.start(), words)
    return Difference(None, None, "" if expected == actual else "only in white space")


def _shared_start(expected: str, actual: str) -> int:
    """An offset between tokens up to which the texts are equal, so that megabytes need not be split."""
    end = 0
    while end < len(expected) and expected[end : end + _STRIDE] == actual[end : end + _STRIDE]:
        end += _STRIDE
    return max(expected.rfind(" ", 0, end), expected.rfind("\n", 0, end)) + 1


def _place(token: re.Match[str]) -> str:
    text, offset = token.string, token.start()
    line = text.count("\n", 0, offset) + 1
    before = len(text[text.rfind("\n", 0, offset) + 1 : offset].split())
    return f"line {line:,}" + (f", token {before + 1:,}" if before else "")
