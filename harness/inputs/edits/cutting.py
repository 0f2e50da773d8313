"""Cutting an input that begins with a count into its cases, with no spec to say where each ends.

A layout says how many lines a case has, in terms of the numbers in its own lines. One is believed only if it uses up
exactly the lines of the input and of others like it, and a second opinion agrees. Otherwise nothing is cut.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product
from typing import NamedTuple

from msgspec import structs

from harness.inputs.case import Case
from harness.model import JuryFault

_MOST_PLAIN_LINES, _MOST_COLUMNS = 4, 3
_CONVINCING_CASES, _MOST_EXAMPLES = 40, 16


class Rows(NamedTuple):
    """As many lines as an earlier number says, less `fewer`: a tree has n - 1 edges."""

    line: int
    """Among the lines of the case that stand on their own."""
    column: int
    fewer: int


Layout = tuple[Rows | None, ...]
"""None is one line that stands on its own."""


def _layouts() -> Iterator[Layout]:
    """The simplest first."""

    def rows(lines: int) -> Iterator[Rows]:
        return map(Rows._make, product(range(lines), range(_MOST_COLUMNS), (0, 1)))

    for lines in range(1, 2 * _MOST_PLAIN_LINES):
        yield (None,) * lines
    for head, tail in product(range(1, _MOST_PLAIN_LINES), range(_MOST_PLAIN_LINES)):
        for first in rows(head):
            yield (*[None] * head, first, *[None] * tail)
    for head, middle, tail in product(range(1, _MOST_PLAIN_LINES), range(3), range(2)):
        for first, second in product(rows(head), rows(head + middle)):
            yield (*[None] * head, first, *[None] * middle, second, *[None] * tail)


def _count(lines: Sequence[str]) -> int:
    first = lines[0].strip() if lines else ""
    return int(first) if first.isdecimal() and len(first) < 10 else 0


def _cut(lines: Sequence[str], layout: Layout) -> list[str] | None:
    """None unless the cases are as many as the first line says, and their own first lines are equally wide."""
    cases, widths, place = [], set(), 1
    for _ in range(_count(lines)):
        start, plain = place, []
        while place < len(lines) and not lines[place].strip():
            place += 1
        for step in layout:
            if step is None:
                if place >= len(lines):
                    return None
                plain.append(lines[place].split(maxsplit=_MOST_COLUMNS))
                place += 1
                continue
            number = "".join(plain[step.line][step.column : step.column + 1])
            if not number.isdecimal() or len(number) > 9 or int(number) < step.fewer:
                return None
            place += int(number) - step.fewer
        widths.add(len(plain[0]))
        if place > len(lines) or (len(widths) > 1 and len(layout) > 1):
            return None
        cases.append("\n".join(lines[start:place]) + "\n")
    return None if any(line.strip() for line in islice(lines, place, None)) else cases


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")


def joined(cases: Sequence[str]) -> str:
    return f"{len(cases)}\n{''.join(cases)}"


@dataclass(eq=False)
class Cutter:
    examples: Callable[[], Iterable[str]]
    """Other inputs of the problem."""
    answer: Callable[[str], str] | None
    """The reference's."""
    _layout: Layout | None = field(default=None, init=False)
    _has_looked: bool = field(default=False, init=False)

    def cases(self, text: str) -> list[str]:
        """Empty where it cannot tell."""
        lines = _lines(text)
        if not self._has_looked and _count(lines) > 1:
            self._has_looked = True
            try:
                self._layout = self._learn(text)
            except JuryFault:
                return []
        return (_cut(lines, self._layout) if self._layout else None) or []

    def parts(self, case: Case) -> Iterator[Case]:
        """Each of its cases alone, the shortest first; then runs of them, for a failure that needs some leftover."""
        cases = self.cases(case.text)
        count, offset = len(cases), case.origin.span[0] if case.origin.span else 0
        if count < 2:
            return
        spans = sorted(((start, start + 1) for start in range(count)), key=lambda span: len(cases[span[0]]))
        spans += [(start, start + 2) for start in range(count - 1)]
        spans += [(0, count // 2), (count // 2, count), (0, count - 1), (1, count)]
        for start, stop in spans:
            origin = structs.replace(case.origin, span=(offset + start, offset + stop), cursor=())
            if origin.draws is not None:  # Its seed no longer leads to these cases.
                origin = structs.replace(origin, seeds=None, draws=None)
            yield Case(joined(cases[start:stop]), origin)

    def _learn(self, text: str) -> Layout | None:
        inputs = [_lines(text)]
        for example in islice(self.examples(), _MOST_EXAMPLES):
            inputs.append(_lines(example))
            if sum(map(_count, inputs)) >= _CONVINCING_CASES:
                break
        if self.answer is None and sum(map(_count, inputs)) < _CONVINCING_CASES:
            return None
        for layout in _layouts():
            if all(_cut(lines, layout) is not None for lines in inputs):
                return layout if self._is_borne_out(text, _cut(inputs[0], layout) or []) else None
        return None

    def _is_borne_out(self, text: str, cases: list[str]) -> bool:
        """True cases get the same answers in another order. Tokens are sorted, so that labels do not matter."""
        if self.answer is None:
            return True
        return sorted(self.answer(text).split()) == sorted(self.answer(joined(cases[::-1])).split())
