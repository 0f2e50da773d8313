"""Every tiny input.

A valid wish is never changed, so wishing for every combination of some values makes every valid input among them.
"""

import math
from collections.abc import Iterator
from random import Random

from harness.inputs.spec.making.draft import Draft
from harness.inputs.spec.making.maker import Chooser, Maker, Rejected, TooLarge
from harness.inputs.spec.model import Spec

_TIERS = ((1, 2), (2, 2), (2, 3), (3, 2), (3, 3), (4, 2), (4, 3), (5, 2), (5, 3))
"""How many of the smallest sizes, and of the simplest values."""
_MOST_VALUES = 100
_MOST_TRIES = 3000


class TooMany(Exception):
    pass


class _Odometer(Chooser):
    """Which wheels there are depends on the earlier ones, so it grows them as it is asked."""

    def __init__(self, spec: Spec, sizes: int, values: int) -> None:
        super().__init__(Random(0))
        self._spec, self._sizes, self._values = spec, sizes, values
        self._digits: list[int] = []
        self.radices: list[int] = []

    def values(self, draft: Draft) -> list[int]:
        each, table, codes = draft.field, draft.table, []
        present = set(table.present(each.axis, range(draft.count), [each.when] if each.when else []))
        for row in range(draft.count):
            options = self._options(draft, row) if row in present else [draft.simplest]
            if len(self.radices) == len(self._digits):
                self._digits.append(0)
            codes.append(options[self._digits[len(self.radices)]])
            self.radices.append(len(options))
        return codes

    def _options(self, draft: Draft, row: int) -> list[int]:
        low, high = draft.range_at(row)
        if draft.field in self._spec.sizes:
            counts_cases = set(self._spec.sizes[draft.field]) & set(self._spec.case_axes)
            return list(range(low, high + 1)[: 1 if counts_cases else self._sizes])
        many = self._values
        if draft.field in self._spec.labels or draft.field.is_selector or high - low <= self._values + 1:
            many = max(self._sizes + 1, self._values + 2)
        simplest = min(max(0, low), high)
        return sorted(range(max(low, simplest - many), min(high, simplest + many) + 1), key=abs)[:many]

    def advance(self) -> bool:
        self.rng.seed(0)  # The same digits must lead to the same wheels.
        digits, radices = self._digits[: len(self.radices)], self.radices
        while digits and digits[-1] + 1 >= radices[len(digits) - 1]:
            digits.pop()
        self._digits, self.radices = digits[:-1] + [digit + 1 for digit in digits[-1:]], []
        return bool(digits)


def tiers(maker: Maker) -> Iterator[tuple[str, list[str]]]:
    """Ever larger sets of inputs, each without the earlier ones, and with what has been exhausted by then."""
    seen, too_many = set[str](), list[tuple[int, int]]()
    for sizes, values in _TIERS:
        if any(sizes >= fewer_sizes and values >= fewer_values for fewer_sizes, fewer_values in too_many):
            continue
        try:
            texts = tiny_inputs(maker, sizes, values, _MOST_TRIES)
        except TooMany:
            too_many.append((sizes, values))
            continue
        if fresh := [text for text in texts if text not in seen]:
            seen.update(fresh)
            which = "the smallest size" if sizes == 1 else f"the {sizes} smallest sizes"
            has_sizes = any(not set(axes) & set(maker.spec.case_axes) for axes in maker.spec.sizes.values())
            yield f"every case of {f'{which} and ' * has_sizes}the {values} simplest values", fresh


def tiny_inputs(maker: Maker, sizes: int, values: int, most_tries: int) -> list[str]:
    """Raises TooMany."""
    odometer, found = _Odometer(maker.spec, sizes, values), dict[str, None]()
    for _ in range(most_tries):
        try:
            found[maker.make(odometer, _MOST_VALUES)] = None
        except Rejected as rejection:
            if isinstance(rejection, TooLarge):
                break
        if math.prod(odometer.radices) > 4 * most_tries:
            break
        if not odometer.advance():
            return list(found)
    raise TooMany
