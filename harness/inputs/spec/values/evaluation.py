"""Working out terms and checking rules, a whole column at a time."""

import math
import operator
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, islice, repeat
from typing import Any, NamedTuple

from harness.inputs.spec.model import Axis, Rule, Spec, Term
from harness.inputs.spec.values.arithmetic import FUNCTIONS, gcd
from harness.inputs.spec.values.graphs import keeps_promises
from harness.inputs.spec.values.table import Table, pick

Values = Any
"""A list with a value for each row, or else the one value that all rows share."""


class Frame(NamedTuple):
    """Some rows of one axis."""

    table: Table
    axis: Axis
    rows: Sequence[int]

    def owners(self, outer: Axis) -> Sequence[int]:
        if outer is self.axis:
            return self.rows
        owners = self.table.owners(self.axis, outer)
        assert isinstance(owners, list)
        return pick(owners, self.rows)

    def lift(self, column: list[Any], outer: Axis) -> Values:
        """An outer value goes with each inner one."""
        return column[0] if len(column) == 1 else pick(column, self.owners(outer))

    def each(self, term: Term) -> list[Any]:
        values = evaluate(term, self)
        return values if type(values) is list else [values] * len(self.rows)


def frame_of(table: Table, term: Term) -> Frame:
    """The rows on which it has a value."""
    return Frame(table, term.axis, table.present(term.axis, range(table.height(term.axis)), term.whens))


def evaluate(term: Term, frame: Frame) -> Values:
    operation = term.operation
    if operation == "constant":
        return term.value
    if operation == "name":
        return frame.lift(term.value.decode(frame.table.columns[term.value]), term.axis)
    if function := FUNCTIONS.get(operation):
        parts = [evaluate(part, frame) for part in term.parts]
        if list not in map(type, parts):
            return function(*parts)
        return list(map(function, *(part if type(part) is list else repeat(part) for part in parts)))
    return _SPECIAL.get(operation, _summary)(term, frame)


def grouped(term: Term, table: Table, parts: Sequence[Term]) -> list[list[list[Any]]]:
    """For each case or pass that the term covers, the values of each of these parts."""
    assert term.over is not None
    cover, axis = term.over
    groups = table.groups(axis, cover, frozenset().union(*(part.whens for part in parts)))
    rows = groups[0] if len(groups) == 1 else list(chain.from_iterable(groups))
    columns = [Frame(table, axis, rows).each(part) for part in parts]
    if len(groups) == 1:
        return [columns]
    streams = list(map(iter, columns))
    return [[list(islice(stream, len(group))) for stream in streams] for group in groups]


def _tuples(columns: Sequence[list[Any]]) -> list[Any]:
    return columns[0] if len(columns) == 1 else list(zip(*columns, strict=True))


def _is_sorted(*columns: list[Any]) -> bool:
    values = _tuples(columns)
    return all(map(operator.le, values, islice(values, 1, None)))


_SUMMARIES: dict[str, Callable[..., Any]] = {
    "sum of": sum,
    "min of": lambda values: min(values, default=math.inf),
    "max of": lambda values: max(values, default=-math.inf),
    "gcd of": lambda values: gcd(*values),
    "distinct": lambda *columns: len(set(_tuples(columns))) == len(columns[0]),
    "sorted": _is_sorted,
    "permutation": lambda values: set(values).issuperset(range(1, len(values) + 1)),
}


def _summary(term: Term, frame: Frame) -> Values:
    summarize = _SUMMARIES[term.operation]
    return frame.lift([summarize(*columns) for columns in grouped(term, frame.table, term.parts)], term.axis)


def _graph(term: Term, frame: Frame) -> Values:
    table, results = frame.table, []
    orders = Frame(table, term.axis, range(table.height(term.axis))).each(term.parts[0])
    for order, (tails, heads) in zip(orders, grouped(term, table, term.parts[1:]), strict=True):
        results.append(keeps_promises(term.value, order, tails, heads))
    return frame.lift(results, term.axis)


def counted(term: Term, wanted: Any) -> list[Any]:
    """The values that `count` looks for. In a string, a number stands for that digit."""
    members = list(wanted) if isinstance(wanted, frozenset) else [wanted]
    return list(map(str, members)) if term.parts[0].kind == "text" else members


def _count(term: Term, frame: Frame) -> Values:
    assert term.over is not None
    groups = [values for (values,) in grouped(term, frame.table, term.parts[:1])]
    pairs = zip(frame.owners(term.over[0]), frame.each(term.parts[1]), strict=True)
    if term.parts[1].operation == "constant" and term.parts[1].kind != "set":
        return [groups[owner].count(counted(term, wanted)[0]) for owner, wanted in pairs]
    tallies = list(map(Counter, groups))
    return [sum(map(tallies[owner].__getitem__, counted(term, wanted))) for owner, wanted in pairs]


def _index(term: Term, frame: Frame) -> Values:
    assert term.over is not None
    positions = [0] * frame.table.height(term.axis)
    for group in frame.table.groups(term.axis, term.over[0], term.whens):
        for position, row in enumerate(group, 1):
            positions[row] = position
    return frame.lift(positions, term.axis)


def subscripted_rows(term: Term, frame: Frame) -> list[int | None]:
    """The row that `a[i][j]` names, or None where there is no such row."""
    assert term.over is not None
    outer, axis = term.over
    rows: list[int | None] = list(frame.owners(outer))
    for inner, index in zip(axis.below(outer), term.parts[1:], strict=True):
        spans = frame.table.spans(inner, inner.path[-2])
        for place, (row, position) in enumerate(zip(rows, frame.each(index), strict=True)):
            exists = row is not None and isinstance(position, int) and 1 <= position <= len(spans[row])
            rows[place] = spans[row][position - 1] if exists and row is not None else None
    return rows


def _subscript(term: Term, frame: Frame) -> Values:
    source, missing = term.parts[0], "" if term.kind == "text" else math.nan
    values = Frame(frame.table, source.axis, range(frame.table.height(source.axis))).each(source)
    return [missing if row is None else values[row] for row in subscripted_rows(term, frame)]


_SPECIAL: dict[str, Callable[[Term, Frame], Values]] = {
    "text": lambda term, frame: frame.lift(frame.table.strings(term.value), term.axis),
    "graph": _graph,
    "count": _count,
    "index": _index,
    "subscript": _subscript,
}


def lengths_of(table: Table, axis: Axis) -> list[Any]:
    """What the axis's length comes to on each row of its parent."""
    assert axis.parent is not None and axis.length is not None
    rows = range(table.height(axis.parent))
    if axis.when is None:
        return Frame(table, axis.parent, rows).each(axis.length)
    lengths, frame = [0] * len(rows), Frame(table, axis.parent, table.present(axis.parent, rows, [axis.when]))
    for row, length in zip(frame.rows, frame.each(axis.length), strict=True):
        lengths[row] = length
    return lengths


def rule_frame(table: Table, rule: Rule) -> Frame:
    """The rows on which the rule must hold. The variables of its `for` become columns of the table."""
    axis = rule.condition.axis
    for variable, first in rule.loops:
        outer = variable.axis.path[-2]
        lengths = [max(length, 0) if isinstance(length, int) else 0 for length in lengths_of(table, variable.axis)]
        starts = Frame(table, outer, range(len(lengths))).each(first)
        table.set_counts(variable.axis, lengths)
        runs = [range(start, start + length) for start, length in zip(starts, lengths, strict=True) if length]
        table.columns[variable] = list(chain.from_iterable(runs))
        if axis in variable.axis.path:
            axis = variable.axis
    return Frame(table, axis, table.present(axis, range(table.height(axis)), rule.condition.whens))


def offenders(rule: Rule, frame: Frame) -> Sequence[int]:
    """The rows of the frame on which the rule is broken."""
    try:
        holds = evaluate(rule.condition, frame) if frame.rows else True
    except OverflowError:  # A very long number has met one that has no value.
        holds = False
    if type(holds) is not list:
        return () if holds else frame.rows
    return () if all(holds) else [row for row, held in zip(frame.rows, holds, strict=True) if not held]


def _holds_at_extreme(rule: Rule, table: Table) -> bool:
    """Most rules compare a name with one number, and then its largest or smallest value tells."""
    condition = rule.condition
    if condition.operation not in ("<", "<="):
        return False
    extremes = []
    for part, extreme in zip(condition.parts, (max, min), strict=True):
        if part.operation == "constant":
            extremes.append(part.value)
        elif part.operation == "name" and (column := table.columns.get(part.value)) and not rule.loops:
            code = extreme(column)
            extremes.append(code if part.value.is_integer else part.value.decode([code])[0])
        else:
            return False
    return bool(FUNCTIONS[condition.operation](*extremes))


def first_broken(spec: Spec, table: Table) -> tuple[Rule, Frame] | None:
    """A rule that the input breaks, and a row on which it does."""
    for rule in spec.checks:
        if not _holds_at_extreme(rule, table):
            frame = rule_frame(table, rule)
            if rows := offenders(rule, frame):
                return rule, frame._replace(rows=rows[:1])
    return None
