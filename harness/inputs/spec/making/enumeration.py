"""Every tiny input.

A valid wish is never changed, so wishing for every combination of some values makes every valid input among them.
"""

import math
from random import Random

from harness.inputs.spec.making.draft import Draft
from harness.inputs.spec.making.maker import Chooser, Maker, Rejected
from harness.inputs.spec.model import Spec

TIERS = ((1, 2), (2, 2), (2, 3), (3, 2), (3, 3), (4, 2), (4, 3), (5, 2))
"""How many of the smallest sizes, and of the simplest values."""
_MOST_VALUES = 100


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
        digits, radices = self._digits[: len(self.radices)], self.radices
        while digits and digits[-1] + 1 >= radices[len(digits) - 1]:
            digits.pop()
        self._digits, self.radices = digits[:-1] + [digit + 1 for digit in digits[-1:]], []
        return bool(digits)


def tiny_inputs(maker: Maker, sizes: int, values: int, most_tries: int) -> list[str]:
    """Raises TooMany."""
    odometer, found = _Odometer(maker.spec, sizes, values), dict[str, None]()
    for _ in range(most_tries):
        try:
            found[maker.make(odometer, _MOST_VALUES)] = None
        except Rejected as rejection:
            if rejection.rule is None and len(odometer.radices) > _MOST_VALUES // 2:
                break
        if math.prod(odometer.radices) > 4 * most_tries:
            break
        if not odometer.advance():
            return list(found)
    raise TooMany
