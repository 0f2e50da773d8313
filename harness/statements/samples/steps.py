"""The pieces of a guessed layout, and how each reads on through a sample.

Single values are numbered as they are read.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple


class Count(NamedTuple):
    form: str
    """One of `FORMS`, or a constant."""
    first: int = -1
    second: int = -1

    def written(self, singles: Sequence[str]) -> str:
        return self.form.format(*(singles[place] for place in (self.first, self.second) if place >= 0))


FORMS: dict[str, Callable[[int, int], int]] = {
    "{0}": lambda a, b: a,
    "{0}-1": lambda a, b: a - 1,
    "{0}+1": lambda a, b: a + 1,
    "{0}+2": lambda a, b: a + 2,
    "2*{0}": lambda a, b: 2 * a,
    "{0}^2": lambda a, b: a * a,
    "2^{0}": lambda a, b: 2 ** min(a, 64),
    "{0}*{1}": lambda a, b: a * b,
    "{0}+{1}": lambda a, b: a + b,
}


@dataclass(frozen=True)
class Line:
    singles: int
    array: Count | None = None


@dataclass(frozen=True)
class Kinds:
    widths: tuple[tuple[str, int], ...]
    """For each first word, how many follow it, or -1 for any number."""


@dataclass(frozen=True)
class Block:
    count: Count
    body: "tuple[Step, ...]"


@dataclass(frozen=True)
class ToTheEnd:
    body: "tuple[Step, ...]"
    closer: tuple[str, ...] = ()


Step = Line | Kinds | Block | ToTheEnd


@dataclass(frozen=True)
class Cursor:
    lines: list[list[str]] = field(repr=False)
    at: int = 0
    values: tuple[int | None, ...] = ()
    """Those that could be counts."""

    @property
    def rest(self) -> list[list[str]]:
        return self.lines[self.at :]

    def count(self, count: Count) -> int | None:
        if count.first < 0:
            return int(count.form)
        first, second = self.values[count.first], self.values[count.second] if count.second >= 0 else 0
        if first is None or second is None:
            return None
        value = FORMS[count.form](first, second)
        return value if value >= 0 else None

    def after(self, steps: "tuple[Step, ...]") -> "Cursor | None":
        cursor: Cursor | None = self
        for step in steps:
            if cursor is None:
                break
            cursor = cursor._step(step)
        return cursor

    def with_singles(self, number: int) -> "Cursor":
        words = self.lines[self.at][:number] if number else []
        values = [int(word) if word.isascii() and word.isdigit() and len(word) < 8 else None for word in words]
        return replace(self, values=(*self.values, *values))

    def _step(self, step: Step) -> "Cursor | None":
        if isinstance(step, Block | ToTheEnd):
            return self._passes(step)
        if isinstance(step, Line) and not step.singles and step.array and self.count(step.array) == 0:
            return self
        if self.at == len(self.lines):
            return None
        words = self.lines[self.at]
        if isinstance(step, Kinds):
            return replace(self, at=self.at + 1) if dict(step.widths).get(words[0]) in (len(words) - 1, -1) else None
        if len(words) < step.singles:
            return None
        cursor = self.with_singles(step.singles)
        wanted = cursor.count(step.array) if step.array else 0
        return Cursor(self.lines, self.at + 1, cursor.values) if wanted == len(words) - step.singles else None

    def _passes(self, step: Block | ToTheEnd) -> "Cursor | None":
        end = len(self.lines) - bool(isinstance(step, ToTheEnd) and step.closer)
        passes = self.count(step.count) if isinstance(step, Block) else end - self.at
        if passes is None or passes > end - self.at:
            return None
        at = self.at
        for _ in range(passes):
            if (after := Cursor(self.lines, at, self.values).after(step.body)) is None:
                return None
            at = after.at
            if isinstance(step, ToTheEnd) and at >= end:
                return replace(self, at=len(self.lines)) if at == end else None
        return replace(self, at=at)


def start_of(sample: str) -> Cursor:
    return Cursor([line.split() for line in sample.split("\n") if line.strip()])
