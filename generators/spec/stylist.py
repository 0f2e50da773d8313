"""Wishing for an input in some style. The maker then bends the wishes to the rules."""

from collections.abc import Callable, Sequence
from itertools import chain
from random import Random
from typing import TypeVar

from harness.inputs.spec.making.draft import Draft
from harness.inputs.spec.making.edges import Edges, complete
from harness.inputs.spec.making.maker import Chooser, Maker
from harness.inputs.spec.model import Field, Promises

from ..shapes import arrays, graphs, numbers, strings
from .painting import paint
from .roles import Role, roles_of
from .sizes import MOST_VALUES, Sizes
from .style import Style

Shape = TypeVar("Shape")
_FEW_CASES = 3
_MOST_CASES = 200_000
_SHORT = 64


class Outline:
    """What is worked out once about a spec."""

    def __init__(self, maker: Maker, *, joins: bool) -> None:
        self.maker, self.spec, self.joins = maker, maker.spec, joins
        self.roles = roles_of(maker)
        self.sizes = Sizes(maker, self.roles)

    def has(self, role: Role) -> bool:
        return role in self.roles.values()

    def spellable(self, words: Sequence[str]) -> list[str]:
        strings = [each for each, role in self.roles.items() if role is Role.STRING]
        return [word for word in words if any(_spelt(each, [word]) for each in strings)]


class Stylist(Chooser):
    def __init__(self, outline: Outline, style: Style, rng: Random) -> None:
        super().__init__(rng)
        self._outline, self._spec, self._style = outline, outline.spec, style
        self._letters: dict[int, list[int]] = {}
        self._earlier: dict[int, list[int]] = {}
        """For each input, the string before this one."""
        self._numbers_before: list[int] = []
        """Likewise, the single number of each case."""
        self._rows: list[list[int]] = []

    def values(self, draft: Draft) -> list[int]:
        match self._outline.roles[draft.field]:
            case Role.CASES:
                return [self._number_of_cases(draft)] * draft.count
            case Role.SIZE:
                return self._outline.sizes.wishes(draft, self._style, self.rng)
            case Role.NUMBER:
                return self._numbers(draft)
            case Role.TYPE:
                return self._types(draft)
            case Role.STRING:
                return self._strings(draft)
            case Role.GRID:
                return self._grids(draft)
            case Role.POSITION:
                return self._positions(draft)
        return self._arrays(draft)

    def _one_of(self, shapes: Sequence[Shape]) -> Shape:
        return self.rng.choice(shapes)

    def _cases(self, draft: Draft) -> list[range]:
        axis = draft.field.axis
        return draft.table.spans(axis, self._spec.case_of(axis))

    def _by_case(self, draft: Draft, make: Callable[[range], list[int]]) -> list[int]:
        return list(chain.from_iterable(map(make, self._cases(draft))))

    def _types(self, draft: Draft) -> list[int]:
        shape, types = self._one_of(self._style.types), draft.high - draft.low + 1
        return [draft.low + code for code in self._by_case(draft, lambda span: shape(self.rng, len(span), types))]

    def _number_of_cases(self, draft: Draft) -> int:
        if self._style.cases == "many":
            return int(min(_MOST_CASES, self._style.scale))
        if self._style.cases == "large then small":
            return draft.low + _FEW_CASES - 1
        # Where cases cannot be joined afterwards, small inputs hold a few.
        is_alone = self._outline.joins or self._style.scale > _SHORT
        return draft.low + (0 if is_alone else self.rng.randrange(_FEW_CASES))

    def _window(self, draft: Draft, low: int, high: int) -> tuple[int, int]:
        """The part of a range that the style uses. Positions and vertices use all of theirs."""
        spread, centre = self._style.spread, min(max(self._style.centre, low), high)
        if spread is None or draft.field in self._spec.labels:
            return low, high
        if draft.field.decimals and self.rng.random() < 0.5:
            spread *= draft.field.scale
        return max(low, centre - spread), min(high, centre + spread)

    def _window_of_number(self, draft: Draft, low: int, high: int) -> tuple[int, int]:
        """A target or a capacity matters when it is about as large as a sum of the other values."""
        if self._style.centre or not (self._style.spread and self._outline.sizes.fields and self.rng.random() < 0.5):
            return self._window(draft, low, high)
        high = min(high, max(low, 0) + self._style.spread * int(min(self._style.scale, MOST_VALUES)))
        return max(low, -high) if high > 0 else self._window(draft, low, high)[0], high

    def _numbers(self, draft: Draft) -> list[int]:
        if self._style.numbers_as_array:
            return self._numbers_in_a_row(draft)
        codes, goals, before = [], self._style.goals, self._numbers_before
        for row in range(draft.count):
            low, high = self._window_of_number(draft, *draft.range_at(row))
            if goals is not None and before and self.rng.random() < 0.4:
                codes.append(numbers.related(self.rng, low, high, before[row % len(before)], goals))
            else:
                codes.append(self._one_of(self._style.number)(self.rng, low, high))
        self._numbers_before = codes
        return codes

    def _numbers_in_a_row(self, draft: Draft) -> list[int]:
        names = [each for each, role in self._outline.roles.items() if role is Role.NUMBER]
        while len(self._rows) < draft.count:
            self._rows.append(self._one_of(self._style.array)(self.rng, len(names), draft.low, draft.high))
        return [row[names.index(draft.field)] for row in self._rows[: draft.count]]

    def _arrays(self, draft: Draft) -> list[int]:
        shapes = [arrays.equal] if draft.field.name == self._style.equal else self._style.array
        low, high = self._window(draft, draft.low, draft.high)
        codes: list[int] = []
        spans = self._cases(draft)
        for shape, span in zip(self.rng.choices(shapes, k=len(spans)), spans, strict=True):
            if draft.lows or draft.highs:
                case = draft.part(span)
                low, high = self._window(case, case.low, case.high)
                codes += _fitted(case, shape(self.rng, len(span), low, high), low, high)
            else:
                codes += shape(self.rng, len(span), low, high)
        return codes

    def _positions(self, draft: Draft) -> list[int]:
        each, shape = draft.field, self._one_of(self._style.ranges)
        before = [other for other in draft.table.columns if self._outline.roles.get(other) is Role.POSITION]
        is_right_end = any(other.axis is each.axis and _share_a_line(other, each) for other in before)
        codes = shape(self.rng, draft.count, draft.low, draft.high, is_right_end)
        return _fitted(draft, codes, draft.low, draft.high)

    def _strings(self, draft: Draft) -> list[int]:
        each, rng, shape = draft.field, self.rng, self._one_of(self._style.string)
        # All strings over one alphabet prefer the same letters, so that they match each other.
        letters = self._letters.setdefault(len(each.members), self._alphabet(len(each.members)))
        if words := _spelt(each, self._style.words):
            shape = strings.pieced_from(words)
        codes: list[int] = []
        spans = draft.table.spans(each.axis, each.axis.path[-2])
        for span, owner in zip(spans, draft.table.owners(each.axis.path[-2], self._spec.root), strict=True):
            text, earlier = shape(rng, len(span), letters), self._earlier.get(owner)
            if earlier and self._style.proportions == "any" and rng.random() < 0.3:
                piece = earlier[rng.randrange(len(earlier)) :][: len(span)]
                text[: len(piece)] = piece
            codes += text
            self._earlier[owner] = text
        return codes

    def _alphabet(self, size: int) -> list[int]:
        """It begins with the first letters, with the last, or with any."""
        letters = list(range(size))
        letters = self._one_of([letters, letters, letters[::-1], arrays.shuffled(self.rng, letters)])
        return letters[: self._style.spread + 1] if self._style.spread else letters

    def _grids(self, draft: Draft) -> list[int]:
        axis, table = draft.field.axis, draft.table
        heights = table.spans(axis.path[-2], self._spec.case_of(axis))
        quotas, codes = draft.quotas(draft) if draft.quotas else {}, list[int]()
        for span, rows in zip(self._cases(draft), heights, strict=True):
            if not span or len(span) % len(rows) or (not self._style.plain and self.rng.random() < 0.1):
                codes += self._one_of(self._style.array)(self.rng, len(span), draft.low, draft.high)
            else:
                codes += paint(draft, len(rows), len(span) // len(rows), quotas.get(span, ()), self._style, self.rng)
        return codes

    def edges(self, promises: Promises, order: int, count: int) -> Edges | None:
        rng, style = self.rng, self._style
        if order < 1 or not count:
            return [], []
        if promises.acyclic and not promises.directed:
            if count >= order:
                return [], []
            edges = self._one_of(style.tree)(rng, count + 1), list(range(2, count + 2))
        else:
            tails, heads = self._one_of(style.graph)(rng, order, count)
            if promises.acyclic:
                tails, heads = list(map(min, tails, heads)), list(map(max, tails, heads))
            edges = complete(promises, order, count, (tails, heads), rng)
        if style.shuffled:
            edges = graphs.scrambled(rng, order, edges, turns=not promises.directed)
        return edges


def _spelt(string: Field, words: Sequence[str]) -> list[list[int]]:
    """The codes of those that are within its alphabet."""
    alphabet = string.members
    return [list(map(alphabet.index, word)) for word in words if all(map(alphabet.__contains__, word))]


def _share_a_line(first: Field, second: Field) -> bool:
    return not first.when or not second.when or bool(first.when.codes & second.when.codes)


def _fitted(draft: Draft, codes: list[int], low: int, high: int) -> list[int]:
    """Codes from `low` to `high`, each at the like place in the range of its own row."""
    if not draft.lows and not draft.highs:
        return codes
    width, fitted = high - low, []
    lows, highs = draft.lows or [low] * draft.count, draft.highs or [draft.high] * draft.count
    for code, least, most in zip(codes, lows, highs, strict=True):
        room = most - least
        if room >= width:
            fitted.append(least + code - low)
        else:
            fitted.append(most if code == high else least + (code - low) * (room + 1) // (width + 1))
    return fitted
