"""From the words after `--spec` to a maker of inputs, or to a clear refusal."""

import sys
from os import PathLike
from random import Random

from harness.inputs.spec.language.bounds import unmet
from harness.inputs.spec.language.meaning import understand
from harness.inputs.spec.language.syntax import MOST_DIGITS, SpecError
from harness.inputs.spec.making.draft import Draft
from harness.inputs.spec.making.maker import Chooser, Maker, Rejected, first_made
from harness.inputs.spec.naming import spec_text

_TRIES = 300


def load(words: str | PathLike[str]) -> Maker:
    """Raises HarnessError."""
    if 0 < sys.get_int_max_str_digits() <= MOST_DIGITS:
        sys.set_int_max_str_digits(MOST_DIGITS + 1)
    return Maker(understand(spec_text(words)))


class _Explorer(Chooser):
    """It begins with the simplest values, and strays further with each try."""

    def __init__(self, maker: Maker, failed: int) -> None:
        super().__init__(Random(failed))
        self._maker, self._failed = maker, failed

    def values(self, draft: Draft) -> list[int]:
        reach = self._failed // 4 if draft.field in self._maker.spec.sizes else (1 << self._failed % 64) - 1
        low, high = max(draft.low, draft.simplest - reach), min(draft.high, draft.simplest + reach)
        return [self.rng.randint(low, high) for _ in range(draft.count)]


def simplest_input(maker: Maker, seconds: float = 2) -> str:
    """About the smallest valid input. Raises SpecError if none is found."""
    try:
        return first_made(maker, lambda failed: _Explorer(maker, failed), _TRIES, seconds=seconds)
    except Rejected as rejection:
        if rule := rejection.rule:
            hint = "check it against the bounds; if it can be met, but seldom by chance, add a generator with --gen"
            raise SpecError(rule.place, unmet(rule).mistake.replace("meets", "was found that meets", 1), hint) from None
        place = next(iter(maker.spec.fields.values())).place
        hint = "a length may be negative or too large, or every case may look like the closing line"
        raise SpecError(place, "no input was found that fits the layout", hint) from None
