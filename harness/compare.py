"""The ICPC's default comparison of outputs: by tokens, with flags for case, spaces and floats."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from harness.model import HarnessError

_TOKEN = re.compile(rb"\S+")
_DECIMAL = re.compile(rb"[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
_HEXADECIMAL = re.compile(rb"[+-]?0x([\da-f]+(\.[\da-f]*)?|\.[\da-f]+)(p[+-]?\d+)?", re.IGNORECASE)
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
    "float_tolerance": ("absolute", "relative"),
}


@dataclass(frozen=True)
class Comparison:
    """Numbers are text unless a tolerance is set; meeting either tolerance is enough. Case and spaces are ASCII's."""

    case_sensitive: bool = False
    space_change_sensitive: bool = False
    absolute: float | None = None
    relative: float | None = None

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
                value = _number(_bytes(next(words, "")))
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

    def objection(self, expected: str, actual: str) -> str | None:
        """None when `actual` matches `expected`; else the first difference, in words."""
        if expected == actual:
            return None
        right, given = _bytes(expected), _bytes(actual)
        wanted, found = right.split(), given.split()
        if wanted != found:
            for place, (want, got) in enumerate(zip(wanted, found, strict=False), 1):
                if want != got and not self._matches(want, got):
                    return f"token {place} is {_quoted(got)}, expected {_quoted(want)}"
            if len(found) < len(wanted):
                return f"the output ends before token {len(found) + 1}, expected {_quoted(wanted[len(found)])}"
            if len(found) > len(wanted):
                return f"the output goes on after the answer, with {_quoted(found[len(wanted)])}"
        if self.space_change_sensitive and _TOKEN.split(right) != _TOKEN.split(given):
            return "the tokens match, but the white space differs"
        return None

    def _matches(self, want: bytes, got: bytes) -> bool:
        if (self.absolute is None and self.relative is None) or (right := _number(want)) is None:
            return not self.case_sensitive and want.lower() == got.lower()
        if (given := _number(got)) is None:
            return False
        return abs(right - given) <= max(self.absolute or 0, (self.relative or 0) * abs(right))


def _number(token: bytes) -> float | None:
    """The token as C's `strtod` reads it, if the whole of it is a finite number."""
    if _DECIMAL.fullmatch(token):
        value = float(token)
        return value if math.isfinite(value) else None
    try:
        return float.fromhex(token.decode()) if _HEXADECIMAL.fullmatch(token) else None
    except OverflowError:
        return None


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _quoted(token: bytes) -> str:
    return f'"{token[:40].decode("utf-8", "backslashreplace")}{"..." if len(token) > 40 else ""}"'
