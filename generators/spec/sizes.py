"""How large to make each part of an input."""

import math
from random import Random

from harness.inputs.spec.language.bounds import Impossible, comparisons, narrowed
from harness.inputs.spec.making.draft import Draft
from harness.inputs.spec.making.maker import Maker
from harness.inputs.spec.model import Axis, Field

from .roles import Role
from .style import Style

MOST_VALUES = 5_000_000
"""In the longest array or the largest grid that is made, whatever the bounds allow."""
_MOST_SQUARED_BITS = 3 * 10**10
"""Spelling a number takes time by the square of its length, so arrays of huge ones are shorter."""
_SHORT_SIDE = 8
"""A small grid may be this wide, though it then holds more values than its scale."""


class Sizes:
    def __init__(self, maker: Maker, roles: dict[Field, Role]) -> None:
        self._maker, self._spec = maker, maker.spec
        self.fields = [each for each, role in roles.items() if role is Role.SIZE]
        listed = [each for each in maker.ranges if each.axis is not self._spec.case_of(each.axis) and each.is_integer]
        ends = [end for each in listed for end in maker.ranges[each] if abs(end) != math.inf]
        bits = max((int(end).bit_length() for end in ends), default=1)
        self._most_values = max(min(MOST_VALUES, _MOST_SQUARED_BITS // max(bits, 1) ** 2), _SHORT_SIDE)
        self._depths = {each: self._depth(each) for each in self.fields}
        self._even = self._largest_in_common()
        reaches = []
        for each in self.fields:
            high = maker.ranges[each][1]
            # A number of vertices may be far beyond anything that is listed.
            if high <= self._most_values or self._spec.sizes.get(each):
                reaches.append(min(high, self._even) ** self._depths[each])
        self.most = int(min(max(reaches, default=1), self._most_values))
        """The scale of the largest inputs."""

    def _depth(self, size: Field) -> int:
        """How many sizes multiply with it, itself included: 2 for a side of a grid."""
        deepest = 1
        for axis in self._spec.axes:
            if set(axis.path) & set(self._spec.sizes.get(size, ())):
                deepest = max(deepest, sum(map(self._varies, axis.path)))
        return deepest

    def _varies(self, axis: Axis) -> bool:
        return bool(axis.length and axis.length.fields) and axis not in self._spec.case_axes

    def _largest_in_common(self) -> int:
        """What all sizes can be at once, unless their own bound is less: 1000 under n*m <= 10^6."""
        ranges, rules = self._maker.ranges, comparisons(self._spec)
        possible, impossible = 1, self._most_values + 1
        while impossible - possible > 1:
            trial, raised = (possible + impossible) // 2, dict(ranges)
            for each in self.fields:
                low, high = ranges[each]
                raised[each] = max(low, min(trial, high)), high
            try:
                narrowed(raised, rules)
                possible = trial
            except Impossible:
                impossible = trial
        return possible

    def wishes(self, draft: Draft, style: Style, rng: Random) -> list[int]:
        each = draft.field
        if each.members:
            return [rng.randint(draft.low, draft.high) if style.proportions == "any" else draft.high] * draft.count
        if style.cases == "many":
            return self._varied(draft, max(2 * min(style.scale, self.most) / draft.count, 2), rng)
        if style.proportions == "any":
            wishes = self._varied(draft, style.scale, rng)
            for span in draft.table.spans(each.axis, self._spec.root) if style.notable_sizes else ():
                if span and rng.random() < 0.7:
                    wishes[span.start] = rng.choice(style.notable_sizes) + rng.choice((-1, 0, 1))
            return wishes
        wishes = [self._in_proportion(draft, style)] * draft.count
        if style.cases == "large then small":
            spans = draft.table.spans(each.axis, self._spec.case_of(each.axis))
            for row in range(spans[0].stop, draft.count):
                wishes[row] = draft.low + rng.randint(0, _SHORT_SIDE // 2)
        return wishes

    def _side(self, each: Field, scale: float) -> int:
        return round(max(scale ** (1 / self._depths[each]), min(scale, _SHORT_SIDE)))

    def _varied(self, draft: Draft, scale: float, rng: Random) -> list[int]:
        """The greater of two draws, since the very smallest sizes are enumerated."""
        side, sizes = self._side(draft.field, scale), []
        for low, high in map(draft.range_at, range(draft.count)):
            sizes.append(low + int((min(side, high - low) + 1) * max(rng.random(), rng.random())))
        return sizes

    def _ceiling(self, size: Field) -> int:
        return self._most_values if self._spec.sizes.get(size) else int(self._maker.ranges[size][1])

    def _in_proportion(self, draft: Draft, style: Style) -> int:
        each = draft.field
        side, is_first = self._side(each, min(style.scale, self.most)), each is self.fields[0]
        # With one side of a grid at its least, the other may take all of the scale.
        longest = int(min(style.scale, self._most_values))
        if style.scale >= self.most and self._depths[each] == 1:
            side = self._even if is_first and self._even < self._most_values else min(draft.high, self._ceiling(each))
        match style.proportions:
            case "halved" if not is_first:
                return min(side, draft.high) // 2
            case "first small":
                return draft.low if is_first else longest if each is self.fields[1] else side
            case "first large":
                return longest if is_first else draft.low
            case "first a root" if is_first:
                return math.isqrt(2 * min(side, self.most))
        return side
