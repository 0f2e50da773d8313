"""One name while its values are being settled."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from harness.inputs.spec.model import Field
from harness.inputs.spec.values.table import Table


class Quota(NamedTuple):
    """How many of some rows may hold one of these codes."""

    codes: frozenset[int]
    least: float
    most: float


@dataclass
class Draft:
    field: Field
    table: Table
    """With the columns of the earlier names."""
    count: int
    low: int
    high: int
    rng: Random
    lows: list[int] | None = None
    """Where its range differs from row to row."""
    highs: list[int] | None = None
    quotas: "Callable[[Draft], dict[range, list[Quota]]] | None" = None

    @property
    def column(self) -> list[int]:
        return self.table.columns[self.field]

    @property
    def simplest(self) -> int:
        """The code nearest to zero."""
        return min(max(0, self.low), self.high)

    def range_at(self, row: int) -> tuple[int, int]:
        low = self.lows[row] if self.lows else self.low
        return low, max(low, self.highs[row] if self.highs else self.high)

    def part(self, rows: range) -> "Draft":
        """These rows alone, with the range that they span: other cases and inputs may have widened the whole's."""
        lows, highs = self.lows and self.lows[rows.start : rows.stop], self.highs and self.highs[rows.start : rows.stop]
        low = max(self.low, min(lows)) if lows else self.low
        high = min(self.high, max(highs)) if highs else self.high
        return Draft(self.field, self.table, len(rows), low, max(low, high), self.rng, lows, highs)

    def clamped(self, codes: list[int]) -> list[int]:
        low, high = self.low, self.high
        if self.highs:
            codes = [code if code < most else most for code, most in zip(codes, self.highs, strict=True)]
        if self.lows:
            codes = [code if code > least else least for code, least in zip(codes, self.lows, strict=True)]
        if low <= min(codes) and max(codes) <= high:
            return codes
        return [low if code < low else high if code > high else code for code in codes]
