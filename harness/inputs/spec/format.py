"""A spec as a problem's input rules and as its format. A case is a whole input."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from random import Random
from typing import Any

from harness.inputs.case import Case
from harness.inputs.format import Extent, Format
from harness.inputs.spec.drawing import draw
from harness.inputs.spec.framing import SpecFraming
from harness.inputs.spec.making.editing import Wishes, remade, wishes_of
from harness.inputs.spec.making.maker import Maker
from harness.inputs.spec.making.mutation import mutated
from harness.inputs.spec.making.shrinking import Shrinker
from harness.inputs.spec.model import Field, Item, Line, Spec
from harness.inputs.spec.values.reading import read_input
from harness.inputs.validation import InputRules, Validation
from harness.model import InvalidInput, Picture

_JOINED_FOR_VALIDATOR = 32
_MOST_NAMED = 2
_SHORT = 2000
_LONGEST_SPELT = 10**24


class SpecRules(InputRules):
    name = "the spec"
    knows_every_rule = True

    def __init__(self, spec: Spec) -> None:
        self._spec = spec

    def objection(self, text: str) -> str | None:
        try:
            read_input(self._spec, text)
        except InvalidInput as error:
            return str(error)
        return None


class SpecFormat(Format):
    can_mutate = True
    patience = 2
    """Each mutant costs two processes."""
    constants: Sequence[int] = ()
    """Numbers that mutations try."""

    def __init__(self, maker: Maker, framing: SpecFraming, guarantees: Validation) -> None:
        """`guarantees` are those that only a program can check. What they refuse is dropped."""
        self.maker, self.spec, self.framing, self._guarantees = maker, maker.spec, framing, guarantees
        self._has_strings = any(each.length for each in self.spec.fields.values())
        self.size_unit = "characters" if self._has_strings else "values"
        self.glance_size = 16 if self._has_strings else 8
        self._remembered = lru_cache(512)(self._read_wishes)
        self._measures = _measures(self.spec)

    def size(self, text: str) -> int:
        return len(text) if self._has_strings else text.count(" ") + text.count("\n")

    def broken_rule(self, text: str) -> str:
        """Of the spec alone."""
        return Validation([SpecRules(self.spec)], []).broken_rule(text)

    def vouched(self, texts: Sequence[str]) -> list[str]:
        """Cases are independent, so the validator may vouch for many in one run."""
        if not self._guarantees.rules:
            return list(texts)
        accepted, start = list[str](), 0
        while start < len(texts):
            group = texts[start : start + _JOINED_FOR_VALIDATOR]
            group = group[: self.framing.room(group)]
            if len(group) > 1 and self._guarantees.accepts(self.framing.join(group)):
                accepted += group
            else:
                accepted += [text for text in group if not self._guarantees.broken_rule(text)]
            start += len(group)
        return accepted

    def smaller(self, case: Case) -> Iterator[Case | None]:
        try:
            table = read_input(self.spec, case.text, check=False)
        except InvalidInput:
            return
        rank, most_values = self.rank(case.text), 2 * sum(map(len, table.columns.values()))
        for cursor, edit in Shrinker(self.spec, table).edits(case.origin.cursor):
            text = remade(self.maker, edit(), Random(0), most_values)
            yield case.edited(text, cursor) if text and self.rank(text) < rank else None

    def mutate(self, text: str, rng: Random) -> str:
        try:
            wishes = self._remembered(text) if len(text) < _SHORT else self._read_wishes(text)
        except InvalidInput:
            return text
        return remade(self.maker, mutated(self.maker, wishes, rng, self.constants), rng, 4 * len(text) + _SHORT) or text

    def _read_wishes(self, text: str) -> Wishes:
        return wishes_of(self.spec, read_input(self.spec, text, check=False))

    def draw(self, text: str) -> Picture | None:
        try:
            return draw(self.spec, read_input(self.spec, text))
        except InvalidInput:
            return None

    def extent(self, text: str) -> Extent:
        """That of its largest case."""
        try:
            columns = self._measured(text)
        except (InvalidInput, ValueError, IndexError):
            return Extent()
        if not columns or not all(columns):
            return super().extent(text)
        values = list(map(max, columns))
        if len({each.axis for each in self._measures}) == 1:
            values = list(max(zip(*columns, strict=True), key=math.prod))
        named = dict(zip(self._measures, values, strict=True))
        words = ", ".join(f"{each.name} = {_spelt(int(value))}" for each, value in named.items())
        is_full = all(value >= max(map(abs, self.maker.ranges[each])) for each, value in named.items())
        return Extent(math.prod(int(value) + 1 for value in values), self.size(text), words, is_full)

    def _measured(self, text: str) -> list[list[Any]]:
        """Most inputs begin with their sizes, which spares reading megabytes."""
        first = self.spec.layout[0]
        items = first.branches[0] if isinstance(first, Line) and len(first.branches) == 1 else []
        leading = [item.field for item in takewhile(lambda item: item == Item(field=item.field), items)]
        if all(each in leading and each.is_integer for each in self._measures):
            words = text.split(maxsplit=len(leading))
            return [[abs(int(words[leading.index(each)]))] for each in self._measures]
        table = read_input(self.spec, text, check=False)
        return [list(map(abs, each.decode(table.columns[each]))) for each in self._measures]


def _measures(spec: Spec) -> list[Field]:
    """The names that say how large an input is: its first sizes or, where it has none, its first numbers."""
    sizes = [size for size, axes in spec.sizes.items() if not set(axes) & set(spec.case_axes)]
    stated = [size for size in sizes if size.name.isidentifier()]
    singles = [each for each in spec.fields.values() if each.axis is spec.case_of(each.axis)]
    numbers = [each for each in singles if each.is_integer and each not in spec.sizes]
    return (stated or sizes or numbers)[:_MOST_NAMED]


def _spelt(number: int) -> str:
    return f"{number:,}" if number < _LONGEST_SPELT else f"about 10^{round(math.log10(number)):,}"
