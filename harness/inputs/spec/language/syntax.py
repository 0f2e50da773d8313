"""A spec as it is written, before its names mean anything."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from harness.model import HarnessError

MOST_CHARACTERS = 20_000
MOST_BLOCK_DEPTH = 8
MOST_EXPRESSION_DEPTH = 40
MOST_NAMES = 100
MOST_COMPARISONS = 2000
MOST_DIGITS = 100_001
MOST_VALUES = 20_000_000
"""In one array, string or block."""
_SHOWN = 100


class Place(NamedTuple):
    line: int
    column: int
    source: str
    """The whole of that line."""


class SpecError(HarnessError):
    """A mistake in a spec."""

    def __init__(self, place: Place, mistake: str, hint: str) -> None:
        super().__init__(place, mistake, hint)
        self.place, self.mistake, self.hint = place, mistake, hint

    def __str__(self) -> str:
        line, column, source = self.place
        start = max(column - _SHOWN // 2, 0) if len(source) > _SHOWN else 0
        quoted = source[start : start + _SHOWN].replace("\t", " ")
        pointer = " " * (column - 1 - start) + "^"
        return f"spec, line {line}, column {column}: {self.mistake}\n  {quoted}\n  {pointer}\nhint: {self.hint}"


@dataclass(frozen=True)
class Node:
    """Two nodes are equal if they say the same, wherever they stand."""

    kind: str
    value: Any
    parts: tuple["Node", ...]
    place: Place = field(compare=False)

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()


@dataclass
class Statement:
    """A line of layout, a rule, or a block's header with its body."""

    node: Node
    text: str
    is_rule: bool = False
    body: list["Statement"] = field(default_factory=list)

    def rules(self) -> Iterator["Statement"]:
        if self.is_rule:
            yield self
        for statement in self.body:
            yield from statement.rules()
