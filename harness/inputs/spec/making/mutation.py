"""Inputs near a given one. Each mutation gives wishes, so none of them has to mind the rules."""

from collections.abc import Sequence
from random import Random
from typing import Any

from harness.inputs.spec.making.editing import Wishes, changed, depth_of, resized, with_rows
from harness.inputs.spec.making.maker import Maker
from harness.inputs.spec.model import Field


def mutated(maker: Maker, wishes: Wishes, rng: Random, constants: Sequence[int] = ()) -> Wishes:
    spec = maker.spec
    # A case is added only by joining, so that a mutant of one case is one case.
    sizes = [size for size, axes in spec.sizes.items() if not set(axes) & set(spec.case_axes)]
    amounts = [each for each in wishes if each not in spec.sizes]
    if sizes and (not amounts or rng.random() < 0.2):
        return _resize(maker, wishes, rng.choice(sizes), rng)
    if not amounts:
        return wishes
    (each,) = rng.choices(amounts, [4 ** depth_of(each.axis) for each in amounts])
    depth = depth_of(each.axis)
    path, code = _somewhere(wishes[each], depth, rng)
    if code is None:
        return wishes
    other_path, other = _somewhere(wishes[each], depth, rng)
    kind, is_repeated = rng.random(), each.axis is not spec.case_of(each.axis)
    if is_repeated and kind < 0.1:
        return with_rows(wishes, each.axis, path[:-1], lambda rows: _rearranged(rows, path[-1], other_path[-1]))
    nested = wishes[each]
    if is_repeated and kind < 0.45 and other is not None:
        # A swap moves what there must be exactly one of.
        nested, new = changed(nested, other_path, depth, lambda _: code), other
    elif constants and each.is_integer and rng.random() < 0.25:
        # The nearest disturb the rest the least, as in an array that is sorted.
        new = rng.choice(sorted(constants, key=lambda constant: abs(constant - code))[:3]) + rng.choice((-1, 0, 0, 1))
    else:
        new = _near(maker, each, code, code if other is None else other, rng)
    if is_repeated and kind > 0.85:
        start, length = path[-1], 1 << rng.randrange(1, 12)
        run = lambda codes: codes[:start] + [new] * len(codes[start : start + length]) + codes[start + length :]  # noqa: E731
        return wishes | {each: changed(nested, path[:-1], depth - 1, run)}
    return wishes | {each: changed(nested, path, depth, lambda _: new)}


def _somewhere(nested: Any, depth: int, rng: Random) -> tuple[tuple[int, ...], int | None]:
    path = []
    for _ in range(depth):
        path.append(rng.randrange(len(nested)) if nested else 0)
        nested = nested[path[-1]] if nested else None
    return tuple(path), nested


def _rearranged(rows: list[Any], one: int, other: int) -> list[Any]:
    start, stop = min(one, other), max(one, other) + 1
    return rows[:start] + rows[start:stop][::-1] + rows[stop:]


def _near(maker: Maker, each: Field, code: int, other: int, rng: Random) -> int:
    if each.members:
        return rng.choice([other, rng.randrange(len(each.members))])
    low, high = maker.ranges[each]
    low, high = each.code_from(low), each.code_until(max(low, high))
    reach = 2 * max(abs(code), abs(other)) + 2
    nearby = rng.randint(*sorted((max(low, -reach), min(high, reach))))
    return rng.choice(
        [code + 1, code - 1, other, other, nearby, nearby, nearby, 2 * code, -code, rng.choice([low, high])]
    )


def _resize(maker: Maker, wishes: Wishes, size: Field, rng: Random) -> Wishes:
    """Repeat a run of rows, or drop one."""
    path, value = _somewhere(wishes[size], depth_of(size.axis), rng)
    value = value or 0
    width = rng.choice([1, 1, 2, max(value // 2, 1)])
    start, grows = rng.randrange(max(value - width, 0) + 1), rng.random() < 0.6
    wishes = resized(maker.spec, wishes, size, path, width if grows else -width)

    def change(rows: list[Any]) -> list[Any]:
        return rows[: start + width] + rows[start:] if grows else rows[:start] + rows[start + width :]

    for axis in maker.spec.sizes[size]:
        wishes = with_rows(wishes, axis, path, change)
    return wishes
