"""The one comparer of outputs. It is the ICPC's default: by tokens, with flags for case, spaces and floats."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple, Self

from harness.files import encode
from harness.model import HarnessError

_TOKEN = re.compile(r"\S+", re.ASCII)
_STRIDE = 4096
_DECIMAL = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)
_HEXADECIMAL = re.compile(r"[+-]?0x([\da-f]+(\.[\da-f]*)?|\.[\da-f]+)(p[+-]?\d+)?", re.IGNORECASE | re.ASCII)
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}


class Difference(NamedTuple):
    """The two tokens, each None where its output has ended."""

    right: re.Match[str] | None
    given: re.Match[str] | None


@dataclass(frozen=True)
class Comparison:
    """Numbers are text unless a tolerance is set; meeting either tolerance is enough. Case and spaces are ASCII's."""

    case_sensitive: bool = False
    space_change_sensitive: bool = False
    absolute: float | None = None
    relative: float | None = None
    takes_hexadecimal: bool = True

    @classmethod
    def from_flags(cls, flags: Iterable[str]) -> Self:
        """The comparison that a package's flags ask for. Raises HarnessError."""
        comparison = cls()
        words = iter(flags)
        for flag in words:
            if flag == "case_sensitive":
                comparison = replace(comparison, case_sensitive=True)
            elif flag == "space_change_sensitive":
                comparison = replace(comparison, space_change_sensitive=True)
            elif flag in _TOLERANCES:
                value = _number(next(words, ""))
                if value is None:
                    raise HarnessError(f"the comparison flag {flag} must be followed by a number")
                tolerance = value if value >= 0 else None
                if "absolute" in _TOLERANCES[flag]:
                    comparison = replace(comparison, absolute=tolerance)
                if "relative" in _TOLERANCES[flag]:
                    comparison = replace(comparison, relative=tolerance)
            else:
                raise HarnessError(f"unknown comparison flag {flag!r}")
        return comparison

    def difference(self, expected: str, actual: str) -> Difference | None:
        """The first place where the tokens do not match."""
        if expected == actual:
            return None
        # Splitting no further than needed keeps a flood of tokens from filling our memory.
        tokens = encode(expected).split()
        if encode(actual).split(maxsplit=len(tokens)) == tokens:
            return None
        start = _shared_start(expected, actual)
        for right, given in zip_longest(_TOKEN.finditer(expected, start), _TOKEN.finditer(actual, start)):
            if right is None or given is None or not self._matches(right[0], given[0]):
                return Difference(right, given)
        return None

    def objection(self, expected: str, actual: str) -> str | None:
        """None when `actual` matches `expected`. Else the reason, or "" where a look at the two outputs tells it."""
        difference = self.difference(expected, actual)
        if difference is None:
            if self.space_change_sensitive and _TOKEN.split(expected) != _TOKEN.split(actual):
                return "the tokens match, but the white space differs"
            return None
        right, given = difference
        if right is None or given is None or self == EXACT:
            return ""
        place = len(_TOKEN.findall(actual, 0, given.end()))
        return f"token {place} is {_quoted(given[0])}, expected {_quoted(right[0])}"

    def _matches(self, want: str, got: str) -> bool:
        if want == got:
            return True
        has_tolerance = self.absolute is not None or self.relative is not None
        if not has_tolerance or (right := _number(want, self.takes_hexadecimal)) is None:
            return not self.case_sensitive and encode(want).lower() == encode(got).lower()
        if (given := _number(got, self.takes_hexadecimal)) is None:
            return False
        return abs(right - given) <= max(self.absolute or 0, (self.relative or 0) * abs(right))


EXACT = Comparison(case_sensitive=True)


def _shared_start(expected: str, actual: str) -> int:
    """An offset between tokens up to which the texts are equal, so that megabytes need not be walked."""
    end = 0
    while end < len(expected) and expected[end : end + _STRIDE] == actual[end : end + _STRIDE]:
        end += _STRIDE
    return max(expected.rfind(" ", 0, end), expected.rfind("\n", 0, end)) + 1


def _number(token: str, hexadecimal: bool = True) -> float | None:
    """The token as C's `strtod` reads it, if the whole of it is a finite number."""
    if _DECIMAL.fullmatch(token):
        value = float(token)
        return value if math.isfinite(value) else None
    try:
        return float.fromhex(token) if hexadecimal and _HEXADECIMAL.fullmatch(token) else None
    except OverflowError:
        return None


def _quoted(token: str) -> str:
    return f'"{token[:40]}..."' if len(token) > 40 else f'"{token}"'
