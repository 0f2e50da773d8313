"""The one way in which inputs are made: a chooser wishes for values, and the maker bends them to the rules.

Names are settled one at a time, in the order read. Each rule is met when the last of its names comes up, by changing
only that name: its wishes are moved into the range that the earlier names leave, and then mended for sums, counts,
order and the rest. A wish that is already valid is never changed, so every valid input can be made.

Why every result is valid: mending only makes success likely. At the end the finished columns are checked against every
rule, by the code that checks users' files, and an input that breaks one is rejected.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from harness.inputs.spec.language.bounds import Impossible, Range, comparisons, narrowed, ranges_of
from harness.inputs.spec.making.draft import Draft
from harness.inputs.spec.making.edges import Edges, Wiring, complete
from harness.inputs.spec.making.limits import Limit, apply_limits, limits_in
from harness.inputs.spec.making.mending import Mender
from harness.inputs.spec.model import Axis, Field, Promises, Rule, Spec
from harness.inputs.spec.values.evaluation import Frame, first_broken, lengths_of
from harness.inputs.spec.values.table import Table
from harness.inputs.spec.values.writing import write_each
from harness.model import InvalidInput

MOST_MADE = 12_000_000
"""The values in one input that is made."""


class Rejected(Exception):
    """These wishes led to no valid input."""

    def __init__(self, rule: Rule | None = None) -> None:
        self.rule = rule
        """None if it did not fit the layout."""


class TooLarge(Rejected):
    pass


class Chooser:
    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def values(self, draft: Draft) -> list[int]:
        """A code for each row. They need not be valid."""
        raise NotImplementedError

    def edges(self, promises: Promises, order: int, count: int) -> Edges | None:
        """A graph that keeps the promises, or None to be asked for its ends as for any values."""
        return None


@dataclass
class _Step:
    field: Field
    rules: list[Rule]
    """Those of which it is the last name."""
    limits: list[Limit]
    mender: Mender | None = None
    wiring: Wiring | None = None


class Maker:
    def __init__(self, spec: Spec) -> None:
        """Raises SpecError."""
        self.spec, self.ranges = spec, ranges_of(spec)
        self._order = {each: position for position, each in enumerate(spec.fields.values())}
        self._steps = [_Step(each, [], []) for each in self._order]
        self._comparisons = comparisons(spec)
        self._bearing = lru_cache(None)(self._rules_bearing_on)
        self._narrowed = lru_cache(1 << 14)(self._narrow)
        for rule in spec.rules:
            if rule.fields:
                self._steps[max(map(self._order.__getitem__, rule.fields))].rules.append(rule)
        for graph in spec.graphs:
            if wiring := Wiring.of(graph, spec):
                step = self._steps[min(map(self._order.__getitem__, wiring.fields))]
                if all(self._order[each] < self._order[step.field] for each in graph.parts[0].fields):
                    step.wiring = wiring
        for step in self._steps:
            others = []
            for rule in step.rules:
                if (limits := limits_in(rule, step.field)) is None:
                    others.append(rule)
                else:
                    step.limits += limits
            step.mender = Mender(step.field, others) if others else None

    def make(self, chooser: Chooser, most_values: int = MOST_MADE) -> str:
        """Raises Rejected."""
        return self.make_several(chooser, 1, most_values)[0]

    def make_several(self, chooser: Chooser, inputs: int, most_values: int = MOST_MADE) -> list[str]:
        """Small inputs cost far less side by side, in one table. Raises Rejected if any of them is."""
        table = Table(inputs)
        for position, step in enumerate(self._steps):
            count = self._lay_out(table, step.field.axis)
            if (most_values := most_values - count) < 0:
                raise TooLarge
            if step.wiring and step.field not in table.columns:
                self._wire(step.wiring, table, position, chooser)
            if step.field not in table.columns:
                draft = self._draft(step, table, position, chooser.rng)
                table.columns[step.field] = draft.clamped(chooser.values(draft)) if count else []
                if step.field.is_selector:
                    self._avoid_impossible_lines(draft, position)
                if step.mender and count:
                    step.mender.mend(draft)
        if broken := first_broken(self.spec, table):
            raise Rejected(broken[0])
        try:
            return write_each(self.spec, table)
        except InvalidInput:
            raise Rejected from None

    def _lay_out(self, table: Table, axis: Axis) -> int:
        for inner in axis.path[1:]:
            if inner not in table.counts:
                lengths = lengths_of(table, inner)
                if not set(map(type, lengths)) <= {int} or min(lengths, default=0) < 0:
                    raise Rejected
                if sum(lengths) > MOST_MADE:
                    raise TooLarge
                table.set_counts(inner, lengths)
        return table.height(axis)

    def _draft(self, step: _Step, table: Table, position: int, rng: Random) -> Draft:
        each = step.field
        low, high = self._codes(each, table, position)
        draft = Draft(each, table, table.height(each.axis), low, max(low, high), rng)
        if draft.count:
            apply_limits(draft, step.limits)
            draft.quotas = step.mender.quotas if step.mender else None
        return draft

    def _codes(self, each: Field, table: Table, position: int) -> tuple[int, int]:
        """Its range, given the names before this position. It is empty if the name cannot be read."""
        if each.is_text:
            return 0, len(each.members) - 1
        hulls = []
        for known in self._bearing(each, position)[1]:
            column = table.columns[known]
            hulls.append(tuple(known.decode([min(column), max(column)])) if column else self.ranges[known])
        return self._narrowed(each, position, tuple(hulls))

    def _narrow(self, each: Field, position: int, hulls: tuple[Range, ...]) -> tuple[int, int]:
        rules, known = self._bearing(each, position)
        try:
            low, high = narrowed(self.ranges | dict(zip(known, hulls, strict=True)), rules)[each]
        except Impossible as error:
            raise Rejected(error.rule) from None
        return (each.code_from(low), each.code_until(high)) if low <= high else (0, -1)

    def _rules_bearing_on(self, each: Field, position: int) -> tuple[list[Rule], list[Field]]:
        """The comparisons that reach it through names still open, and the settled names in them."""
        reached, rules = [each], dict[Rule, None]()
        for current in reached:
            for rule in self._comparisons if self._order[current] >= position else ():
                if current in rule.fields and len(rule.fields) > 1:
                    rules[rule] = None
                    reached += sorted(rule.fields.difference(reached), key=self._order.__getitem__)
        known = [other for other in reached if self._order[other] < position and not other.is_text]
        return (list(rules), known) if known else ([], [])

    def _avoid_impossible_lines(self, draft: Draft, position: int) -> None:
        """With n = 1 there is no line that needs l < r <= n."""
        possible = set(range(draft.low, draft.high + 1))
        for each in self._order:
            if each.when and each.when.selector is draft.field and each.axis is draft.field.axis:
                low, high = self._codes(each, draft.table, position)
                possible -= each.when.codes if low > high else set()
        if possible and not possible.issuperset(draft.column):
            draft.column[:] = [code if code in possible else min(possible) for code in draft.column]

    def _wire(self, wiring: Wiring, table: Table, position: int, chooser: Chooser) -> None:
        graph = wiring.graph
        self._lay_out(table, wiring.axis)
        orders = Frame(table, graph.axis, range(table.height(graph.axis))).each(graph.parts[0])
        spans, wishes = table.spans(wiring.axis, graph.axis), dict[Field, list[int]]()
        graphs: list[tuple[int, Edges]] = []
        for order, span in zip(orders, spans, strict=True):
            if not isinstance(order, int):
                raise Rejected
            if (edges := chooser.edges(graph.value, order, len(span))) is None:
                for each in () if wishes else wiring.fields:
                    low, high = self._codes(each, table, position)
                    draft = Draft(each, table, table.height(each.axis), low, max(low, high), chooser.rng)
                    wishes[each] = chooser.values(draft) if draft.count else []
                edges = complete(graph.value, order, len(span), wiring.edges(wishes, span), chooser.rng)
            if len(edges[0]) != len(span):
                raise Rejected(next(rule for rule in self.spec.rules if rule.condition is graph))
            graphs.append((order, edges))
        wiring.store(table, graphs)


def first_made(maker: Maker, chooser_for: Callable[[int], Chooser], tries: int, seconds: float) -> str:
    """`chooser_for` is told how many tries have failed. Raises the Rejected of the rule that failed most of them."""
    broken, deadline = [], time.process_time() + seconds
    for failed in range(tries):
        try:
            return maker.make(chooser_for(failed))
        except Rejected as rejection:
            broken.append(rejection.rule)
        if time.process_time() > deadline:
            break
    raise Rejected(max(filter(None, broken), key=broken.count, default=None))
