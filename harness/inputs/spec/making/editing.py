"""An input as nested lists, which can be edited freely: the maker takes them as wishes, and makes them valid again."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from harness.inputs.spec.making.draft import Draft
from harness.inputs.spec.making.maker import Chooser, Maker, Rejected
from harness.inputs.spec.model import Axis, Field, Spec
from harness.inputs.spec.values.table import Table

Wishes = dict[Field, Any]
"""For each name, a list for each axis on the way to it, and at the bottom its codes."""
Path = tuple[int, ...]


def wishes_of(spec: Spec, table: Table) -> Wishes:
    wishes = {}
    for each in spec.fields.values():
        nested: list[Any] = table.columns[each]
        for axis in reversed(each.axis.path[1:]):
            nested = [nested[span.start : span.stop] for span in table.spans(axis, axis.path[-2])]
        wishes[each] = nested[0]
    return wishes


def depth_of(axis: Axis) -> int:
    return len(axis.path) - 1


def found_at(nested: Any, depth: int, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """What lies at this depth, with the way to it."""
    if depth == 0:
        yield path, nested
        return
    for index, inner in enumerate(nested):
        yield from found_at(inner, depth - 1, (*path, index))


def changed(nested: Any, path: Path, depth: int, change: Callable[[Any], Any]) -> Any:
    """A copy in which everything at this depth under the path has been changed. The rest is shared."""
    if depth == 0:
        return change(nested)
    if not path:
        return list(map(change, nested)) if depth == 1 else [changed(inner, (), depth - 1, change) for inner in nested]
    index = path[0]
    return (
        nested[:index]
        + [changed(inner, path[1:], depth - 1, change) for inner in nested[index : index + 1]]
        + nested[index + 1 :]
    )


def with_values(wishes: Wishes, each: Field, path: Path, change: Callable[[int], int]) -> Wishes:
    return wishes | {each: changed(wishes[each], path, depth_of(each.axis), change)}


def with_rows(wishes: Wishes, axis: Axis, path: Path, change: Callable[[list[Any]], list[Any]]) -> Wishes:
    """The same change to the rows of every name on the axis or within it."""
    edited = dict(wishes)
    for each in wishes:
        if axis in each.axis.path:
            edited[each] = changed(wishes[each], path, depth_of(axis) - 1, change)
    return edited


def resized(spec: Spec, wishes: Wishes, size: Field, path: Path, more: int) -> Wishes:
    """With the size changed, and with it those that must equal it. Rows that are then too many are cut off."""
    for other, axes in spec.sizes.items():
        if other is size or (size.axis in other.axis.path and axes and set(axes) <= set(spec.sizes[size])):
            is_tied = other is size or not any(axis.length and size in axis.length.fields for axis in axes)
            if is_tied and not other.members:
                wishes = with_values(wishes, other, path, lambda code: code + more)
    return wishes


class _Wisher(Chooser):
    def __init__(self, wishes: Wishes, rng: Random) -> None:
        super().__init__(rng)
        self._wishes = wishes

    def values(self, draft: Draft) -> list[int]:
        items = [self._wishes[draft.field]]
        for axis in draft.field.axis.path[1:]:
            inner: list[Any] = []
            filler: Any = draft.simplest if axis is draft.field.axis else []
            for nested, count in zip(items, draft.table.counts[axis], strict=True):
                inner += nested[:count]
                inner += [filler] * (count - len(nested))
            items = inner
        return items


def remade(maker: Maker, wishes: Wishes, rng: Random, most_values: int) -> str | None:
    try:
        return maker.make(_Wisher(wishes, rng), most_values)
    except Rejected:
        return None
