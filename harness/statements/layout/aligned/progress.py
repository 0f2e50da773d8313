"""How far the samples have been read, by which lines, and each way in which one more line could go on from there."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from harness.statements.evidence import REAL
from harness.statements.layout.runs import count_of, enter
from harness.statements.layout.shape import RUNNING, Choice, Layout, Part, Repeat, Row, Unreadable, Variable, walk
from harness.statements.samples.search import counts_at
from harness.statements.samples.steps import Block, Count, Cursor, Kinds, Line, Step

UNSAID_COUNT = 1.5
_NO_NUMBER = 1.0
"""What it costs if a sample has a word for what is not said to be one."""


class _Block(NamedTuple):
    outside: "Progress"
    passes: Count
    repeat: Repeat


@dataclass(frozen=True)
class Progress:
    cursors: tuple[Cursor, ...]
    steps: tuple[Step, ...] = ()
    parts: tuple[Part, ...] = ()
    variables: tuple[Variable, ...] = ()
    singles: tuple[str, ...] = ()
    """The names of the cursors' values."""
    block: "_Block | None" = None
    """If so, the steps and parts are those of its first pass."""

    @property
    def width(self) -> int:
        """Of the next line, at most."""
        return max(len(cursor.rest[0]) if cursor.rest else 0 for cursor in self.cursors)

    @property
    def is_at_the_end(self) -> bool:
        return bool(self.steps) and not self.block and not any(cursor.rest for cursor in self.cursors)

    @property
    def outline(self) -> object:
        return self.steps, self.block and (self.block.outside.outline, self.block.passes)

    def in_block(self, passes: Count, *, holds_cases: bool) -> "Progress":
        """Nothing within a case is counted by the number of cases."""
        cursors = tuple(replace(each, values=(None,)) for each in self.cursors) if holds_cases else self.cursors
        block = _Block(self, passes, Repeat(passes.written(self.singles), holds_cases=holds_cases))
        return replace(self, cursors=cursors, steps=(), parts=(), block=block)

    def past_block(self) -> "Progress":
        """Raises Unreadable."""
        if not self.block or len(self.steps) < (1 if self.block.repeat.holds_cases else 2):
            raise Unreadable
        outside, passes, repeat = self.block
        return outside._after(Block(passes, self.steps), replace(repeat, body=list(self.parts)), self._names())

    def layout(self) -> Layout:
        """Ways that part within a block share its variables, so only the one that is taken may claim them."""
        for repeat in [part for part in walk(list(self.parts)) if isinstance(part, Repeat)]:
            for each in [each for row in repeat.body if isinstance(row, Row) for each in row.items]:
                each.block = repeat
        return Layout(list(self.parts), list(self.variables))

    def count_said(self, words: str) -> Count | None:
        with suppress(Unreadable):
            return _counts(self.cursors[0], self.singles).get(_tight(count_of(self._names(), words)))
        return None

    def counts_unsaid(self) -> list[Count]:
        """The one value that counts no lines yet, and could count these."""
        used, found = {part.count for part in self.parts if isinstance(part, Repeat)}, []
        for name, each in _counts(self.cursors[0], self.singles).items():
            are_the_rest = all(cursor.count(each) == len(cursor.rest) for cursor in self.cursors)
            if name.isidentifier() and name not in used and (are_the_rest or self.block):
                found.append(each)
        return found if len(found) == 1 else []

    def with_line(self, variables: Sequence[Variable], passes: Count | None) -> Iterator[tuple[float, "Progress"]]:
        """Characters may stand together as one word, or apart."""
        joined = [
            replace(each, length=each.count, count="") if each.is_character else replace(each) for each in variables
        ]
        for items in [joined, [replace(each) for each in variables]][: 1 + any(each.length for each in joined)]:
            with suppress(Unreadable):
                yield self._with_row(items, passes)

    def with_a_line_each(self, variables: Sequence[Variable]) -> "Progress":
        """Raises Unreadable."""
        progress = self
        for each in variables:
            if not (ways := list(progress.with_line([each], None))):
                raise Unreadable
            progress = ways[0][1]
        return progress

    def with_choice(self, choice: Choice, layout: Layout, repeat: Repeat, passes: Count) -> "Progress":
        """Raises Unreadable."""
        widths = [-1 if any(each.count for each in row.items) else len(row.items) for row in choice.rows]
        kinds = Kinds(tuple(zip((row.literal for row in choice.rows), widths, strict=True)))
        following = self._after(Block(passes, (kinds,)), repeat, layout)
        repeat.count, repeat.body = passes.written(self.singles), [choice]
        return following

    def _with_row(self, items: list[Variable], passes: Count | None) -> tuple[float, "Progress"]:
        layout, repeat = self._names(), Repeat(passes.written(self.singles)) if passes else None
        block = repeat or (self.block.repeat if self.block else None)
        for each in items if block and not block.holds_cases else ():
            each.subscripts = tuple(RUNNING if own in ("i", "j", "k") else own for own in each.subscripts)
        row = Row(enter(layout, items, block))
        for each in items:
            each.length = each.length and count_of(layout, each.length)
        cost, line = self._line(row, passes)
        singles = items[: line.singles]
        pairs = [
            pair for cursor in self.cursors for words in cursor.rest[:1] for pair in zip(singles, words, strict=False)
        ]
        cost += _NO_NUMBER * any(not each.is_text and not REAL.fullmatch(word) for each, word in pairs)
        if repeat and passes:
            repeat.body.append(row)
            return cost, self._after(Block(passes, (line,)), repeat, layout)
        return cost, replace(self._after(line, row, layout), singles=(*self.singles, *(each.name for each in singles)))

    def _line(self, row: Row, passes: Count | None) -> tuple[float, Line]:
        """Where the samples have more values than it, its last name is an array, if just one value could count that."""
        *others, last = row.items
        lead = max(self.cursors, key=lambda cursor: len(cursor.rest))
        if any(each.count for each in others) or not lead.rest or len(lead.rest[0]) < len(others):
            raise Unreadable
        if not last.count and self._fits(Line(len(row.items)), passes):
            return 0, Line(len(row.items))
        counts = _counts(lead.with_singles(len(others)), (*self.singles, *(each.name for each in others)))
        if said := Count(last.count) if last.count.isdigit() else counts.get(_tight(last.count)):
            return 0, Line(len(others), said)
        fitting = [
            name for name in counts if name.isidentifier() and self._fits(Line(len(others), counts[name]), passes)
        ]
        if last.count or len(fitting) != 1:
            raise Unreadable
        last.count, last.subscripts = fitting[0], (RUNNING,) * max(len(last.subscripts), 1)
        return UNSAID_COUNT, Line(len(others), counts[last.count])

    def _names(self) -> Layout:
        return Layout(variables=list(self.variables))

    def _fits(self, line: Line, passes: Count | None) -> bool:
        return all(cursor.after((Block(passes, (line,)) if passes else line,)) for cursor in self.cursors)

    def _after(self, step: Step, part: Part, layout: Layout) -> "Progress":
        cursors = tuple(filter(None, (cursor.after((step,)) for cursor in self.cursors)))
        if len(cursors) < len(self.cursors):
            raise Unreadable
        steps, parts = (*self.steps, step), (*self.parts, part)
        return replace(self, cursors=cursors, steps=steps, parts=parts, variables=tuple(layout.variables))


def _counts(cursor: Cursor, singles: Sequence[str]) -> dict[str, Count]:
    return {each.written(singles): each for each in counts_at(cursor)}


def _tight(expression: str) -> str:
    return expression.replace(" ", "")
