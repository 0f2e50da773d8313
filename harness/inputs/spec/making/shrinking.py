"""Simpler inputs like a given one. Each pass yields wishes, so none of them has to mind the rules."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, islice
from typing import Any

from harness.inputs.case import Cursor
from harness.inputs.edits.schedule import resumed, widths, windows
from harness.inputs.spec.making.edges import Wiring
from harness.inputs.spec.making.editing import (
    Path,
    Wishes,
    changed,
    depth_of,
    found_at,
    resized,
    wishes_of,
    with_rows,
    with_values,
)
from harness.inputs.spec.model import Field, Spec
from harness.inputs.spec.values.graphs import Components
from harness.inputs.spec.values.table import Table

Edit = Callable[[], Wishes]
Edits = Iterator[tuple[Cursor, Edit]]
_LARGEST_STEPPED = 100
_FEW = 64
"""Beyond this many, values are changed only together, and rows dropped only in long runs."""


class Shrinker:
    def __init__(self, spec: Spec, table: Table) -> None:
        self._spec, self._table, self._wishes = spec, table, wishes_of(spec, table)

    def edits(self, start: Cursor) -> Edits:
        passes = [self._keep_few, self._drop_rows, self._contract_edges, self._lower_columns, self._merge_rows]
        return resumed([*passes, self._lower_values, self._lower_alike], start)

    def _sizes(self) -> Iterator[tuple[Cursor, Field, Path, int]]:
        for number, size in enumerate(self._spec.sizes):
            for path, value in islice(found_at(self._wishes[size], depth_of(size.axis)), _FEW):
                yield (number, *path), size, path, value

    def _keep_few(self, _: Cursor) -> Edits:
        """From the small end, so that a huge input that need not be huge is soon rid of."""
        largest = max((max(self._table.columns[size], default=0) for size in self._spec.sizes), default=0)
        for most in reversed(widths(largest // 2) if largest > _FEW else []):
            for from_end in (False, True):
                yield (most, from_end), partial(self._capped, most, from_end)

    def _capped(self, most: int, from_end: bool) -> Wishes:
        wishes = self._wishes
        for size, axes in self._spec.sizes.items():
            wishes = with_values(wishes, size, (), partial(min, most))
            for axis in axes if from_end else ():
                wishes = with_rows(wishes, axis, (), lambda rows: rows[-most:])
        return wishes

    def _drop_rows(self, _: Cursor) -> Edits:
        """Cases, elements, characters, rows, columns, queries and vertices are all rows of something."""
        for cursor, size, path, value in self._sizes():
            has_labels = any(size in sizes for sizes in self._spec.labels.values())
            is_square = len({depth_of(axis) for axis in self._spec.sizes[size]}) > 1 and value**2 <= 2 * _FEW
            for width in sorted({*widths(value // 2), min(2, value), min(1, value)} - {0}, reverse=True):
                for start in windows(value, width) if width * _FEW >= value else ():
                    for inner in windows(value, width) if is_square else [start]:
                        for renumber in (True, False)[not has_labels :]:
                            edit = partial(self._dropped, self._wishes, size, path, width, (start, inner), renumber)
                            yield (*cursor, -width, -start, -inner, not renumber), edit

    def _dropped(
        self, wishes: Wishes, size: Field, path: Path, width: int, starts: tuple[int, int], renumber: bool
    ) -> Wishes:
        wishes, axes = resized(self._spec, wishes, size, path, -width), self._spec.sizes[size]
        for axis in axes:
            start = starts[any(other in axis.path[:-1] for other in axes)]
            wishes = with_rows(wishes, axis, path, partial(_without, start, width))
        for label, sizes in self._spec.labels.items() if renumber else ():
            if size in sizes:
                shared = path[: len(set(label.axis.path) & set(size.axis.path)) - 1]
                wishes = with_values(wishes, label, shared, partial(_renumbered, starts[0], width))
        return wishes

    def _merge_rows(self, _: Cursor) -> Edits:
        """Two neighbours become one with their sum, or a row goes and the rest are raised to the largest."""
        for cursor, size, path, value in self._sizes():
            for start in range(1, value) if value <= _FEW else ():
                yield (*cursor, start), partial(self._merged, size, path, start)
            if value > 1:
                yield (*cursor, value), partial(self._merged, size, path, 0)

    def _merged(self, size: Field, path: Path, start: int) -> Wishes:
        def merge(codes: list[int]) -> list[int]:
            if not start:
                return [2 * max(codes, key=abs, default=0)] * len(codes)
            return [*codes[: start - 1], sum(codes[start - 1 : start + 1]), *codes[start:]]

        wishes = dict(self._wishes)
        for each in wishes:
            is_amount = not each.members and each not in self._spec.labels and each not in self._spec.sizes
            if is_amount and each.axis in self._spec.sizes[size]:
                wishes[each] = changed(wishes[each], path, depth_of(each.axis) - 1, merge)
        return self._dropped(wishes, size, path, 1, (start, start), True)

    def _contract_edges(self, _: Cursor) -> Edits:
        for number, graph in enumerate(self._spec.graphs):
            sizes = list(graph.parts[0].fields)
            if (wiring := Wiring.of(graph, self._spec)) is None or [size.axis for size in sizes] != [graph.axis]:
                continue
            orders = found_at(self._wishes[sizes[0]], depth_of(graph.axis))
            for (path, _order), span in islice(
                zip(orders, self._table.spans(wiring.axis, graph.axis), strict=True), _FEW
            ):
                for width in widths(len(span)):
                    for start in windows(len(span), width) if width * _FEW >= len(span) else ():
                        edit = partial(self._contracted, wiring, sizes[0], path, span, range(start, start + width))
                        yield (number, *path, -width, -start), edit

    def _contracted(self, wiring: Wiring, size: Field, path: Path, span: range, dropped: range) -> Wishes:
        """The ends of each dropped edge become one vertex."""
        spec, components, gone = self._spec, Components(), set()
        tails, heads = wiring.edges(self._table.columns, span)
        for place in dropped:
            keeper, other = sorted(map(components.find, (tails[place], heads[place])))
            if components.join(keeper, other):
                gone.add(other)
        gone_until = list(accumulate(vertex in gone for vertex in range(min(max(gone, default=0), 1 << 22) + 1)))
        offset = next(end.offset for end in wiring.ends if end.field)

        def relabel(code: int) -> int:
            vertex = components.find(code + offset)
            return vertex - gone_until[min(max(vertex, 0), len(gone_until) - 1)] - offset

        wishes = resized(spec, self._wishes, size, path, -len(gone))
        for count, axes in spec.sizes.items():
            if count is not size and wiring.axis in axes:
                wishes = resized(spec, wishes, count, path, -len(dropped))
        wishes = with_rows(wishes, wiring.axis, path, partial(_without, dropped.start, len(dropped)))
        for axis in spec.sizes[size]:
            if axis is not wiring.axis:
                wishes = with_rows(wishes, axis, path, lambda rows: [r for v, r in enumerate(rows, 1) if v not in gone])
        for label, sizes in spec.labels.items():
            if size in sizes and size.axis in label.axis.path:
                wishes = with_values(wishes, label, path, relabel)
        return wishes

    def _amounts(self) -> Iterator[tuple[int, Field]]:
        for number, each in enumerate(self._wishes):
            if each not in self._spec.sizes:
                yield number, each

    def _lower_columns(self, _: Cursor) -> Edits:
        """All values of a name at once, and of all names, in ways that keep what compares how."""
        amounts = [each for _, each in self._amounts()]
        numbers = [each for each in amounts if not each.members and each not in self._spec.labels]
        for number, fields in enumerate([numbers, *([each] for each in amounts)]):
            codes = sorted({code for each in fields for code in self._table.columns[each]})
            least, negatives = min(map(abs, codes), default=0), sum(code < 0 for code in codes)
            ranks = {
                code: rank - negatives + (code > 0 and 0 not in codes[negatives : negatives + 1])
                for rank, code in enumerate(codes)
            }
            changes: list[Callable[[int], int]] = [lambda _: 0, ranks.__getitem__, abs]
            changes += [
                partial(_toward_zero, least - 1),
                partial(_divided, 1000),
                partial(_divided, 10),
                partial(_divided, 2),
            ]
            for step, change in enumerate(changes if codes else []):
                yield (number, step), partial(self._all_changed, fields, change)

    def _all_changed(self, fields: list[Field], change: Callable[[int], int]) -> Wishes:
        wishes = self._wishes
        for each in fields:
            wishes = with_values(wishes, each, (), change)
        return wishes

    def _lower_values(self, _: Cursor) -> Edits:
        for number, each in self._amounts():
            if len(self._table.columns[each]) <= 4 * _FEW:
                for path, code in found_at(self._wishes[each], depth_of(each.axis)):
                    for step, lower in enumerate(_lower(code)):
                        yield (
                            (number, *path, step),
                            partial(with_values, self._wishes, each, path, partial(_swap, code, lower)),
                        )

    def _lower_alike(self, _: Cursor) -> Edits:
        """Values that are equal may have to stay so."""
        fields = [each for _, each in self._amounts() if not each.is_selector]
        codes = [code for each in fields for code in self._table.columns[each]]
        for code in sorted(set(codes)) if len(codes) <= _FEW else ():
            for step, lower in enumerate(_lower(code) if codes.count(code) > 1 else []):
                yield (code, step), partial(self._all_changed, fields, partial(_swap, code, lower))


def _without(start: int, width: int, rows: list[Any]) -> list[Any]:
    start = max(min(start, len(rows) - width), 0)
    return rows[:start] + rows[start + width :]


def _renumbered(start: int, width: int, label: int) -> int:
    return label if label <= start else max(label - width, start)


def _toward_zero(amount: int, code: int) -> int:
    return code - amount if code > 0 else code + amount if code < 0 else 0


def _divided(divisor: int, code: int) -> int:
    return code // divisor if code >= 0 else -(-code // divisor)


def _swap(old: int, new: int, code: int) -> int:
    return new if code == old else code


def _lower(code: int) -> list[int]:
    """The boldest first. A large number is rounded, and never stepped down by ones: that is slow, and reads worse."""
    size, sign = abs(code), -1 if code < 0 else 1
    unit = 10 ** (len(str(size)) - 1)
    lesser = [0, 1, 2, unit // 1000, unit // 10, unit]
    for place in (unit, unit // 10, unit // 100):
        lesser += [size // 2 // place * place, size // place * place] if place else []
    lesser += [size - unit, size - 1] if size <= _LARGEST_STEPPED else [size - unit, size - unit // 10]
    found = [sign * each for each in dict.fromkeys(lesser) if 0 <= each < size]
    return [*found[:1], size, *found[1:]] if code < 0 else found
