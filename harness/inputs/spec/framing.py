"""How the inputs of a spec are joined, so that many cases share a process and the whole is still valid."""

from collections.abc import Sequence
from typing import Any

from cachetools import LRUCache

from harness.inputs.case import Batch, Doubt
from harness.inputs.framing import NOT_VALID, Framing
from harness.inputs.spec.making.maker import Maker
from harness.inputs.spec.model import Block, Field, Item, Line, Rule
from harness.inputs.spec.values.arithmetic import FUNCTIONS
from harness.inputs.spec.values.evaluation import frame_of
from harness.inputs.spec.values.reading import read_input
from harness.inputs.validation import Validation
from harness.model import InvalidInput

_HEAD = 2000
"""Characters that surely hold the count of cases."""
_REMEMBERED = 1 << 14


class SpecFraming(Framing):
    """Inputs are joined when they are nothing but cases, with their count before them or a closing line after.

    Why a join is valid: only the count and `total` reach across cases. Joining is ruled out unless each such rule is a
    plain upper bound, and `room` keeps within those.
    """

    def __init__(self, maker: Maker, validation: Validation, *, has_own_generator: bool) -> None:
        super().__init__(validation)
        self._spec = spec = maker.spec
        *header, block = spec.layout
        self._has_count, self._closer, self._totals = bool(header), "", list[Rule]()
        self._loads: LRUCache[tuple[int, int], list[Any]] = LRUCache(_REMEMBERED)
        if not isinstance(block, Block) or not block.holds_cases or not block.axis.length:
            return
        count = block.axis.length.field
        lines = [node.branches if isinstance(node, Line) else None for node in header]
        if count is None or not count.is_integer or lines != ([] if block.count else [[[Item(field=count)]]]):
            return
        across = [rule for rule in spec.rules if _reaches_across(rule, count)]
        if not all(map(_is_plain_bound, across)):
            return
        self._totals = [rule for rule in across if rule.condition.parts[0].operation == "sum of"]
        if maker.ranges[count][0] <= 1 and spec.sizes[count] == [block.axis]:
            self.most_cases, self._closer = maker.ranges[count][1], " ".join(block.closer)
            self.joins_whole_inputs = has_own_generator

    def count(self, text: str) -> int:
        if not self.batches:
            return 1
        if self._has_count:
            return int(text[:_HEAD].split(maxsplit=1)[0])
        return int(self._load(text)[0])

    def room(self, texts: Sequence[str]) -> int:
        if len(texts) < 2 or not self.batches:
            return min(len(texts), 1)
        cases, sums = 0, [0] * len(self._totals)
        for taken, text in enumerate(texts):
            cases += self.count(text)
            fits = cases <= self.most_cases
            for place, rule in enumerate(self._totals):
                sums[place] += self._load(text)[1 + place]
                fits = fits and FUNCTIONS[rule.condition.operation](sums[place], rule.condition.parts[1].value)
            if not fits:
                return max(taken, 1)
        return len(texts)

    def most_repeats(self, texts: Sequence[str], wanted: int) -> int:
        return self.room([*texts] * min(wanted, self.most_cases // len(texts))) // len(texts)

    def _load(self, text: str) -> list[Any]:
        """Its number of cases, and then what it adds to each total."""
        if (load := self._loads.get((len(text), hash(text)))) is None:
            table = read_input(self._spec, text, check=False)
            load = self._loads[len(text), hash(text)] = [table.height(self._spec.case_axes[0])]
            for rule in self._totals:
                total = rule.condition.parts[0]
                # With a negative share, a part of a valid join might not be valid.
                load.append(max(frame_of(table, total).each(total)[0], 0))
        return load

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
        read_input(self._spec, text)  # For the line of whatever is wrong.
        return super().split(text)

    def doubt(self, batch: Batch) -> Doubt | None:
        try:
            is_valid = len(batch) == 1 or self.validation.accepts(self.write(batch))
        except InvalidInput:
            is_valid = False
        return None if is_valid else NOT_VALID


def _reaches_across(rule: Rule, count: Field) -> bool:
    has_total = any(term.over and term.over[0].parent is None for term in rule.condition.walk())
    return has_total or count in rule.fields


def _is_plain_bound(rule: Rule) -> bool:
    """On the number of cases from either side, or on a total from above."""
    if rule.loops or rule.condition.operation not in ("<", "<="):
        return False
    operations = [part.operation for part in rule.condition.parts]
    if operations == ["sum of", "constant"]:
        # What a case adds must not hang on the whole input, as it does in total(n * t).
        (summed,) = rule.condition.parts[0].parts
        return all(term.axis.parent or not term.fields for term in summed.walk())
    return sorted(operations) == ["constant", "name"]
