"""What all the samples obey, though the spec does not ask it.

Where a sentence was not understood, it may be just what that sentence promised. So a failing input that keeps these
habits is the likelier to be valid, and is preferred. They prove nothing, and never change a finding's scope.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, pairwise
from random import Random

from harness.inputs.spec.language.meaning import understand
from harness.inputs.spec.language.syntax import SpecError
from harness.inputs.spec.making.editing import remade, wishes_of
from harness.inputs.spec.making.maker import Maker
from harness.inputs.spec.model import Field, Spec
from harness.inputs.spec.values.evaluation import first_broken
from harness.inputs.spec.values.reading import read_input
from harness.model import InvalidInput
from harness.problem import Habits
from harness.statements.evidence import holds
from harness.statements.layout.shape import quoted

_MOST_TRIED = 40
_ENOUGH_SEEN = 3
"""Fewer values share a length or a parity by chance."""
_FEW, _FEW_SYMBOLS = 4, 16
_SEPARATORS = ":-./"


class SampleHabits(Habits):
    def __init__(self, spec: Spec, samples: Sequence[str]) -> None:
        self._stated, self._samples = spec, samples

    @cached_property
    def _habits(self) -> list[str]:
        """Worked out only once something has failed."""
        candidates = islice(_candidates(self._stated, self._samples), _MOST_TRIED) if self._samples else ()
        return [rule for rule in candidates if holds([self._stated.text, rule], self._samples)]

    @cached_property
    def _maker(self) -> Maker | None:
        try:
            return Maker(understand("\n".join([self._stated.text, *self._habits]))) if self._habits else None
        except SpecError:
            return None

    def broken_by(self, text: str) -> list[str]:
        if self._maker is None:
            return []
        spec = self._maker.spec
        try:
            table = read_input(spec, text, check=False)
        except InvalidInput:
            return []
        rules = [rule for rule in spec.rules if rule.text in self._habits]
        return list(dict.fromkeys(rule.text for rule in rules if first_broken(replace(spec, rules=[rule]), table)))

    def bend(self, text: str) -> str | None:
        if self._maker is None:
            return text
        try:
            wishes = wishes_of(self._maker.spec, read_input(self._maker.spec, text, check=False))
        except InvalidInput:
            return None
        return remade(self._maker, wishes, Random(0), 4 * len(text))


def _candidates(spec: Spec, samples: Sequence[str]) -> Iterator[str]:
    """The guarantees that statements most often give."""
    named = [each for each in spec.fields.values() if each.name.isidentifier() and not each.when]
    counts_cases = [size for size, axes in spec.sizes.items() if set(axes) & set(spec.case_axes)]
    numbers = [each for each in named if each.is_integer and each not in counts_cases]
    amounts = [each for each in numbers if each not in spec.sizes]
    listed = [each for each in amounts if each.axis is not spec.case_of(each.axis)]
    first = read_input(spec, samples[0], check=False)
    for each in named:
        if each.length and (strings := first.strings(each)):
            yield from _of_string(each, strings, len(samples), is_single=each.length.axis is spec.case_of(each.axis))
    for each in listed:
        yield from (f"distinct({each.name})", f"sorted({each.name})")
        if each.is_array and min(first.columns[each], default=1) <= 0:  # A problem about signs may promise each.
            yield from (f"max({each.name}) > 0", f"min({each.name}) < 0", f"count({each.name}, 0) >= 1")
    for one, other in pairwise(amounts):
        # Among many numbers, some are in order by chance.
        if one.axis is other.axis and not one.is_array and sum(each.axis is one.axis for each in amounts) <= _FEW:
            yield from (f"{one.name} <= {other.name}", f"{one.name} != {other.name}")
            if one in listed:
                yield f"distinct({one.name}, {other.name})"
    singles = [each for each in numbers if each.axis is spec.case_of(each.axis)]
    for each in singles if len(samples) >= _ENOUGH_SEEN and len(singles) <= _FEW else ():
        yield from (f"{each.name} % 2 = 0", f"{each.name} % 2 = 1")


def _of_string(string: Field, seen: Sequence[str], samples: int, *, is_single: bool) -> Iterator[str]:
    name, text = string.name, seen[0]
    one = name if is_single else f"{name}[index({name})]"
    if "0" in string.members and "2" in string.members:  # Bits may well begin with a zero.
        yield f'{one}[1] != "0"'
    marks = {place: symbol for place, symbol in enumerate(text, 1) if symbol in _SEPARATORS}
    is_date_or_time = marks and any(map(str.isdigit, text))
    if is_date_or_time or samples * len(seen) >= _ENOUGH_SEEN:
        yield f"len({name}) = {len(text)}"
    if is_date_or_time:
        yield from (f"{one}[{place}] = {quoted(symbol)}" for place, symbol in islice(marks.items(), _FEW))
    for symbol in dict.fromkeys("".join(seen)) if len(string.members) <= _FEW_SYMBOLS else ():
        if not symbol.isalnum() and (count := "".join(seen).count(symbol)) <= _FEW:
            yield f"count({name}, {quoted(symbol)}) = {count}"
