"""Meeting the rules that are more than a range. Each mend leaves a column alone if it already keeps the rule."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

from harness.inputs.spec.making.draft import Draft, Quota
from harness.inputs.spec.making.limits import Limit, reads, solve_for
from harness.inputs.spec.making.nudging import nudge
from harness.inputs.spec.making.quotas import fill
from harness.inputs.spec.model import Field, Rule, Term
from harness.inputs.spec.values.evaluation import counted, frame_of, offenders, rule_frame
from harness.inputs.spec.values.table import pick

_PASSES = 3
_PROBES = 12


class Mender:
    def __init__(self, each: Field, rules: Sequence[Rule]) -> None:
        self._counts: list[Limit] = []
        self._mends: list[Callable[[Draft], None]] = []
        ordering: list[Callable[[Draft], None]] = []
        others = []

        def summarizes(term: Term) -> bool:
            return term.operation in ("count", *_SUMMARIES) and term.parts[0].field is each

        for rule in rules:
            condition = rule.condition
            limits = solve_for(rule, summarizes)
            if limits and limits[0].subject.operation == "count":
                self._counts += limits
            elif limits:
                self._mends += [partial(_SUMMARIES[limit.subject.operation], limit) for limit in limits]
            elif condition.operation == "distinct" and each in [part.field for part in condition.parts]:
                ordering.insert(0, partial(_make_distinct, condition))
            elif condition.operation == "distinct" and [part.value for part in condition.parts] == [each]:
                ordering.append(partial(_make_strings_distinct, condition))
            elif condition.operation in ("sorted", "permutation") and all(part.field for part in condition.parts):
                ordering.append(partial(_sort if condition.operation == "sorted" else _permute, condition))
            elif _orders_neighbours(rule, each):
                ordering.append(partial(_make_monotone, rule))
            elif modulus := _modulus(condition, each):
                self._mends.append(partial(_round_to_multiple, condition, *modulus))
            elif condition.operation != "graph":
                others.append(rule)
        if self._counts:
            self._mends.append(self._fill_quotas)
        if others:
            self._mends.append(partial(nudge, others))
        self._mends += ordering

    def mend(self, draft: Draft) -> None:
        # One mend may undo another, so with several they go round until nothing moves.
        for _ in range(_PASSES if len(self._mends) > 1 else 1):
            before = list(draft.column)
            for mend in self._mends:
                mend(draft)
            if draft.column == before:
                return

    def quotas(self, draft: Draft) -> dict[range, list[Quota]]:
        """For each span of rows that a `count` covers."""
        each, found = draft.field, dict[range, dict[frozenset[int], Quota]]()
        for limit in self._counts:
            if each not in draft.table.columns and reads(limit.bound, each):
                continue
            frame = rule_frame(draft.table, limit.rule)
            for (span, bound), wanted in zip(_bounds(limit, draft), frame.each(limit.subject.parts[1]), strict=True):
                values = counted(limit.subject, wanted)
                if each.members:
                    codes = frozenset(code for code, member in enumerate(each.members) if member in values)
                else:
                    codes = frozenset(each.code_from(value) for value in values if not isinstance(value, float))
                _, least, most = found.setdefault(span, {}).get(codes, (codes, 0, math.inf))
                if limit.upper:
                    most = min(most, math.ceil(bound) - 1 if limit.strict else math.floor(bound))
                else:
                    least = max(least, math.floor(bound) + 1 if limit.strict else math.ceil(bound))
                found[span][codes] = Quota(codes, least, most)
        return {span: list(quotas.values()) for span, quotas in found.items()}

    def _fill_quotas(self, draft: Draft) -> None:
        for span, quotas in self.quotas(draft).items():
            fill(draft, _present(draft, span), quotas)


def _present(draft: Draft, span: range) -> Sequence[int]:
    each = draft.field
    return draft.table.present(each.axis, span, [each.when] if each.when else [])


def _bounds(limit: Limit, draft: Draft) -> Iterator[tuple[range, Any]]:
    """The rows that the limit's subject covers, with its bound."""
    assert limit.subject.over is not None
    cover, axis = limit.subject.over
    frame, spans = rule_frame(draft.table, limit.rule), draft.table.spans(axis, cover)
    for owner, bound in zip(frame.owners(cover), frame.each(limit.bound), strict=True):
        yield spans[owner], 0 if isinstance(bound, float) else bound


def _meet_sum(limit: Limit, draft: Draft) -> None:
    """Each value gives up the same share of its room, so the shape of the column is kept."""
    each, column, direction = draft.field, draft.column, -1 if limit.upper else 1
    for span, bound in () if each.members else _bounds(limit, draft):
        rows = _present(draft, span)
        target = each.code_until(bound, limit.strict) if limit.upper else each.code_from(bound, limit.strict)
        if (wanted := direction * (target - sum(pick(column, rows)))) <= 0:
            continue
        rooms = [abs(draft.range_at(row)[not limit.upper] - column[row]) for row in rows]
        room, passed, moved = max(sum(rooms), wanted), 0, 0
        for row, own in zip(rows, rooms, strict=True):
            passed += own
            step = passed * wanted // room - moved
            column[row] += direction * step
            moved += step


def _meet_extreme(limit: Limit, draft: Draft) -> None:
    each, column, tighter = draft.field, draft.column, min if limit.upper else max
    binds_all = limit.upper == (limit.subject.operation == "max of")
    for span, bound in _bounds(limit, draft):
        rows = _present(draft, span)
        code = each.code_until(bound, limit.strict) if limit.upper else each.code_from(bound, limit.strict)
        for row in rows if binds_all or not rows else [tighter(rows, key=column.__getitem__)]:
            column[row] = min(max(tighter(column[row], code), draft.low), draft.high)


_SUMMARIES = {"sum of": _meet_sum, "max of": _meet_extreme, "min of": _meet_extreme}


def _groups(condition: Term, draft: Draft) -> Sequence[Sequence[int]]:
    assert condition.over is not None
    cover, axis = condition.over
    whens = frozenset().union(*(part.whens for part in condition.parts))
    return draft.table.groups(axis, cover, whens) if axis is draft.field.axis else ()


def _make_distinct(condition: Term, draft: Draft) -> None:
    """A repeat moves up to the next free value. In a tuple, it may first take another row's other parts."""
    column, table = draft.column, draft.table
    fields = [part.field for part in condition.parts if part.field is not draft.field]
    others = [table.columns[each] for each in fields if each and each.axis is draft.field.axis and not each.length]
    for rows in _groups(condition, draft):
        keys = list(zip(*(pick(values, rows) for values in (*others, column)), strict=True))
        if len(taken := set(keys)) == len(keys):
            continue
        seen, skips = set[tuple[int, ...]](), dict[tuple[int, ...], int]()
        for row, key in zip(rows, keys, strict=True):
            if key in seen and (free := _free(draft, row, key, keys, taken, skips)):
                for values, code in zip((*others, column), free, strict=True):
                    values[row] = code
                taken.add(free)
            seen.add(key)


def _make_strings_distinct(condition: Term, draft: Draft) -> None:
    """A repeat becomes the first string of its length that is not taken."""
    assert condition.over is not None
    (cover, axis), column = condition.over, draft.column
    spans = draft.table.spans(draft.field.axis, axis)
    for rows in draft.table.groups(axis, cover, condition.parts[0].whens):
        strings = [tuple(pick(column, spans[row])) for row in rows]
        taken, seen, supplies = set(strings), set[Key](), dict[int, Iterator[Key]]()
        for row, string in zip(rows, strings, strict=True):
            if string in seen:
                if len(string) not in supplies:
                    supplies[len(string)] = product(range(draft.low, draft.high + 1), repeat=len(string))
                free = next((other for other in supplies[len(string)] if other not in taken), string)
                column[spans[row].start : spans[row].stop] = free
            seen.add(string)


Key = tuple[int, ...]


def _free(draft: Draft, row: int, key: Key, keys: list[Key], taken: set[Key], skips: dict[Key, int]) -> Key | None:
    """`skips` jumps over runs of taken values, as in a disjoint-set forest."""
    low, high = draft.range_at(row)
    *rest, code = key
    for probe in range(_PROBES):
        passed = []
        while (candidate := (*rest, code)) in taken:
            passed.append(candidate)
            code = skips.get(candidate, code + 1)
        skips.update(dict.fromkeys(passed, code))
        if code <= high:
            return candidate
        code = low
        if probe and not draft.lows and not draft.highs:
            rest = list(draft.rng.choice(keys)[:-1])
    return None


def _sort(condition: Term, draft: Draft) -> None:
    fields = [part.value for part in condition.parts if part.axis is draft.field.axis]
    for rows in _groups(condition, draft):
        columns = [draft.table.columns[each] for each in fields]
        ordered = sorted(zip(*(pick(column, rows) for column in columns), strict=True))
        for column, codes in zip(columns, zip(*ordered, strict=True), strict=False):
            for row, code in zip(rows, codes, strict=True):
                column[row] = code
        if len(fields) == 1 and (draft.lows or draft.highs):
            least = draft.low
            for row in rows:
                low, high = draft.range_at(row)
                least = draft.column[row] = min(max(draft.column[row], low, least), high)


def _orders_neighbours(rule: Rule, each: Field) -> bool:
    """As `for i in 1..n-1: a[i] < a[i+1]` does."""
    if rule.condition.operation not in ("<", "<=") or len(rule.loops) != 1:
        return False
    for part in rule.condition.parts:
        if part.operation != "subscript" or len(part.parts) != 2 or part.parts[0].field is not each:
            return False
        if {term.operation for term in part.parts[1].walk()} - {"name", "constant", "+", "-"}:
            return False
        if part.parts[1].fields != {rule.loops[0][0]}:
            return False
    return True


def _make_monotone(rule: Rule, draft: Draft) -> None:
    """Rising or, if the rule is still broken then, falling."""
    column, gap, axis = draft.column, int(rule.condition.operation == "<"), draft.field.axis
    for direction in (1, -1):
        if not offenders(rule, rule_frame(draft.table, rule)):
            return
        for span in draft.table.spans(axis, axis.path[-2]):
            rising, least = [], draft.low
            for place, code in enumerate(sorted(column[span.start : span.stop]), 1):
                rising.append(max(min(code, draft.high - gap * (len(span) - place)), least))
                least = min(rising[-1] + gap, draft.high)
            column[span.start : span.stop] = rising[::direction]


def _permute(condition: Term, draft: Draft) -> None:
    """Each value becomes its rank."""
    column = draft.column
    for rows in _groups(condition, draft) if draft.field.is_integer else ():
        for rank, row in enumerate(sorted(rows, key=column.__getitem__), 1):
            column[row] = rank


def _modulus(condition: Term, each: Field) -> tuple[Term, Term] | None:
    """For `x % k = r`, k and r."""
    if condition.operation == "=" and condition.axis is each.axis and each.is_integer:
        for remainder, wanted in (condition.parts, condition.parts[::-1]):
            if remainder.operation == "%" and remainder.parts[0].field is each:
                known = remainder.parts[1], wanted
                return None if any(reads(term, each) for term in known) else known
    return None


def _round_to_multiple(condition: Term, modulus: Term, remainder: Term, draft: Draft) -> None:
    frame, column = frame_of(draft.table, condition), draft.column
    for row, step, wanted in zip(frame.rows, frame.each(modulus), frame.each(remainder), strict=True):
        if isinstance(step, int) and isinstance(wanted, int) and step > 0:
            code = column[row] - (column[row] - wanted) % step
            column[row] = code if code >= draft.range_at(row)[0] else code + step
