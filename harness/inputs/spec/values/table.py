"""One input, or several, as a column of codes for each name."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, repeat
from typing import TypeVar

from harness.inputs.spec.model import Axis, Field, When

Value = TypeVar("Value")


class Table:
    def __init__(self, inputs: int = 1) -> None:
        self._inputs = inputs
        """Each is a row of the root axis."""
        self.columns: dict[Field, list[int]] = {}
        self.counts: dict[Axis, list[int]] = {}
        """For each row of its parent, how many rows an axis has."""
        self._owners: dict[tuple[Axis, Axis], Sequence[int]] = {}
        self._spans: dict[tuple[Axis, Axis], list[range]] = {}

    def set_counts(self, axis: Axis, counts: list[int]) -> None:
        if axis in self.counts:
            self._owners, self._spans = {}, {}
        self.counts[axis] = counts

    def height(self, axis: Axis) -> int:
        return self.spans(axis, axis.path[0])[-1].stop if axis.parent else self._inputs

    def spans(self, axis: Axis, outer: Axis) -> list[range]:
        """For each row of the outer axis, the rows of this one that it holds."""
        if (found := self._spans.get((axis, outer))) is None:
            if axis is outer:
                found = [range(row, row + 1) for row in range(self.height(axis))]
            else:
                assert axis.parent is not None
                starts = [0, *accumulate(self.counts[axis])]
                if axis.parent is outer:
                    found = list(map(range, starts, starts[1:]))
                else:
                    found = [range(starts[span.start], starts[span.stop]) for span in self.spans(axis.parent, outer)]
            self._spans[axis, outer] = found
        return found

    def owners(self, axis: Axis, outer: Axis) -> Sequence[int]:
        """For each row of this axis, the row of the outer one that holds it."""
        if (found := self._owners.get((axis, outer))) is None:
            runs = (repeat(row, len(span)) for row, span in enumerate(self.spans(axis, outer)))
            found = self._owners[axis, outer] = list(chain.from_iterable(runs))
        return found

    def present(self, axis: Axis, rows: Sequence[int], whens: Iterable[When]) -> Sequence[int]:
        """Those of the rows that are of the right alternatives."""
        for selector, codes in whens:
            chosen = self.columns[selector]
            if selector.axis is axis:
                rows = [row for row in rows if chosen[row] in codes]
            else:
                owners = self.owners(axis, selector.axis)
                rows = [row for row in rows if chosen[owners[row]] in codes]
        return rows

    def groups(self, axis: Axis, outer: Axis, whens: Iterable[When]) -> Sequence[Sequence[int]]:
        spans = self.spans(axis, outer)
        return [self.present(axis, span, whens) for span in spans] if whens else spans

    def strings(self, each: Field) -> list[str]:
        assert each.length is not None
        characters = "".join(each.decode(self.columns[each]))
        return [characters[span.start : span.stop] for span in self.spans(each.axis, each.length.axis)]


def pick(column: list[Value], rows: Sequence[int]) -> list[Value]:
    if isinstance(rows, range):
        return column if len(rows) == len(column) else column[rows.start : rows.stop]
    return list(map(column.__getitem__, rows))
