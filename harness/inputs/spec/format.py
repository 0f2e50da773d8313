"""A spec as the parts of a problem: its input rules, its format and its framing. A case is a whole input."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random

from harness.inputs.case import Batch, Case, Doubt
from harness.inputs.format import Format
from harness.inputs.framing import NOT_VALID, Framing
from harness.inputs.spec.drawing import draw
from harness.inputs.spec.making.editing import Wishes, remade, wishes_of
from harness.inputs.spec.making.maker import Maker
from harness.inputs.spec.making.mutation import mutated
from harness.inputs.spec.making.shrinking import Shrinker
from harness.inputs.spec.model import Block, Item, Line, Spec
from harness.inputs.spec.values.reading import read_input
from harness.inputs.validation import Validation
from harness.model import InvalidInput, Picture

_JOINED_FOR_VALIDATOR = 32
_MOST_NAMED = 3
_SHORT = 2000


class SpecRules:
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


class SpecFraming(Framing):
    """Inputs are joined when they are nothing but cases, with their count before them or a closing line after."""

    def __init__(self, maker: Maker, validation: Validation, *, has_own_generator: bool) -> None:
        super().__init__(validation)
        self._spec = spec = maker.spec
        *header, block = spec.layout
        self._has_count, self._closer = bool(header), ""
        if not isinstance(block, Block) or not block.holds_cases or not block.axis.length:
            return
        count = block.axis.length.field
        lines = [node.branches if isinstance(node, Line) else None for node in header]
        if count is None or not count.is_integer or lines != ([] if block.count else [[[Item(field=count)]]]):
            return
        for rule in spec.rules:
            # A case that depends on its position or on their number is not valid in every company.
            if count in rule.fields and len(rule.fields) > 1:
                return
        if maker.ranges[count][0] <= 1 and spec.sizes[count] == [block.axis]:
            self.most_cases, self._closer = maker.ranges[count][1], " ".join(block.closer)
            self.joins_whole_inputs = has_own_generator

    def count(self, text: str) -> int:
        if self._has_count and self.batches:
            return int(text[:_SHORT].split(maxsplit=1)[0])
        if not self.batches:
            return 1
        return read_input(self._spec, text, check=False).height(self._spec.case_axes[0])

    def join(self, texts: Sequence[str]) -> str:
        if len(texts) == 1:
            return texts[0]
        bodies = []
        for text in texts:
            if self._has_count:
                text = text.lstrip().partition("\n")[2]
            elif self._closer:
                text = "".join(text.rstrip().rpartition("\n")[:2])
            bodies.append(text if text.endswith("\n") or not text else text + "\n")
        count = f"{sum(map(self.count, texts))}\n" if self._has_count else ""
        return count + "".join(bodies) + (self._closer and self._closer + "\n")

    def split(self, text: str) -> list[str]:
        read_input(self._spec, text)
        return super().split(text)

    def doubt(self, batch: Batch) -> Doubt | None:
        return None if len(batch) == 1 or self.validation.accepts(self.write(batch)) else NOT_VALID


class SpecFormat(Format):
    can_mutate = True
    glance_size = 12

    def __init__(self, maker: Maker, framing: SpecFraming, guarantees: Validation) -> None:
        """`guarantees` are those that only a program can check. What they refuse is dropped."""
        self.maker, self.spec, self.framing, self._guarantees = maker, maker.spec, framing, guarantees
        self._has_strings = any(each.length for each in self.spec.fields.values())
        self.size_unit = "characters" if self._has_strings else "values"
        self._remembered = lru_cache(512)(self._read_wishes)

    def size(self, text: str) -> int:
        return len(text) if self._has_strings else text.count(" ") + text.count("\n")

    def guaranteed(self, texts: Sequence[str]) -> list[str]:
        """Those that the validator accepts. Cases are independent, so it may vouch for many in one run."""
        if not self._guarantees.rules:
            return list(texts)
        accepted, width = list[str](), min(self.framing.most_cases, _JOINED_FOR_VALIDATOR)
        for start in range(0, len(texts), width):
            group = texts[start : start + width]
            if len(group) > 1 and self._guarantees.accepts(self.framing.join(group)):
                accepted += group
            else:
                accepted += [text for text in group if not self._guarantees.broken_rule(text)]
        return accepted

    def smaller(self, case: Case) -> Iterator[Case | None]:
        try:
            table = read_input(self.spec, case.text)
        except InvalidInput:
            return
        rank = self.rank(case.text)
        for cursor, edit in Shrinker(self.spec, table).edits(case.origin.cursor):
            text = remade(self.maker, edit(), Random(0), 2 * sum(map(len, table.columns.values())))
            is_simpler = text is not None and self.rank(text) < rank and self._guarantees.accepts(text)
            yield case.edited(text, cursor) if text and is_simpler else None

    def mutate(self, text: str, rng: Random) -> str:
        mutant = self.mutate_unvouched(text, rng)
        return mutant if mutant == text or self._guarantees.accepts(mutant) else text

    def mutate_unvouched(self, text: str, rng: Random) -> str:
        """Valid by the spec, but not yet shown to the validator."""
        try:
            wishes = self._remembered(text) if len(text) < _SHORT else self._read_wishes(text)
        except InvalidInput:
            return text
        return remade(self.maker, mutated(self.maker, wishes, rng), rng, 4 * len(text) + _SHORT) or text

    def _read_wishes(self, text: str) -> Wishes:
        return wishes_of(self.spec, read_input(self.spec, text, check=False))

    def draw(self, text: str) -> Picture | None:
        try:
            return draw(self.spec, read_input(self.spec, text))
        except InvalidInput:
            return None

    def measures(self, text: str) -> str:
        spec = self.spec
        try:
            table = read_input(spec, text, check=False)
        except InvalidInput:
            return super().measures(text)
        sizes = [size for size, axes in spec.sizes.items() if not set(axes) & set(spec.case_axes)]
        named = [size for size in sizes if size.name.isidentifier()] or sizes
        named = named or [each for each in spec.fields.values() if each.is_integer and each not in spec.sizes]
        words = []
        for each in named[:_MOST_NAMED]:
            if column := each.decode(table.columns[each]):
                digits = f"{max(column, key=abs):,}"
                words.append(f"{each.name} = {digits if len(digits) < 30 else _about(digits)}")
        return ", ".join(words) or super().measures(text)


def _about(digits: str) -> str:
    return f"a number of {len(re.sub('[-,]', '', digits)):,} digits"
