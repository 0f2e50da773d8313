"""The range of each name, as far as the rules imply it.

This is interval propagation. Each comparison is worked upward to the range of either side, and downward again to the
part of each name's range that can still meet it, until nothing moves. A range may be too wide, but it never leaves out
a valid value. For that, a rule narrows a name only if it surely applies wherever the name is read: `1 <= u < v <= n`
says nothing about n while there may be no edges.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from harness.inputs.spec.language.implied import row_count
from harness.inputs.spec.language.syntax import MOST_VALUES, SpecError
from harness.inputs.spec.model import Axis, Field, Rule, Spec, Term
from harness.inputs.spec.values.arithmetic import power

Range = tuple[Any, Any]
Ranges = dict[Field, Range]
ANYTHING: Range = (-math.inf, math.inf)
_ROUNDS = 12


class Impossible(Exception):
    def __init__(self, rule: Rule) -> None:
        self.rule = rule


def comparisons(spec: Spec) -> list[Rule]:
    found = []
    for rule in spec.rules:
        if rule.condition.operation in ("<", "<=", "=") and rule.condition.parts[0].kind == "number" and not rule.loops:
            found.append(rule)
    return found


def ranges_of(spec: Spec) -> Ranges:
    """Raises SpecError for a name without bounds, for rules that no input meets, and for absurd sizes."""
    ranges = {}
    for each in spec.fields.values():
        ranges[each] = (each.members[0], each.members[-1]) if each.members and not each.is_text else ANYTHING
    try:
        for rule in spec.rules:
            if rule.condition.operation == "constant" and not rule.condition.value and not rule.loops:
                raise Impossible(rule)
        ranges = narrowed(ranges, comparisons(spec))
    except Impossible as error:
        raise unmet(error.rule) from None
    for each, (low, high) in ranges.items():
        if not each.is_text and (low == -math.inf or high == math.inf):
            side = "upper" if high == math.inf else "lower"
            hint = f"add a rule such as `1 <= {each.name} <= 100`"
            if (low, high) == ANYTHING:
                hint += f", or for a string `{each.name} in [a-z]`"
            raise SpecError(each.place, f"`{each.name}` has no {side} bound", hint)
    loops = [variable for rule in spec.rules for variable, _ in rule.loops]
    for each in [*spec.fields.values(), *loops]:
        ranges.setdefault(each, ANYTHING)
        least = 1
        for axis in each.axis.path[1:]:
            low, high = _length(axis, ranges)
            least *= max(low, 0)
            if (high > MOST_VALUES and not (each in loops and high == math.inf)) or least > MOST_VALUES:
                hint = "lower the bound on its length; the search needs no more than a judge's tests hold"
                raise SpecError(
                    each.place, f"`{each.name}` may have more than the limit of {MOST_VALUES:,} values", hint
                )
    return ranges


def unmet(rule: Rule) -> SpecError:
    return SpecError(rule.place, f"no input meets `{rule.text}` and the other rules", "check the bounds of its names")


def narrowed(ranges: Mapping[Field, Range], rules: Sequence[Rule]) -> Ranges:
    """An empty range means that the name cannot be read at all. Raises Impossible if it has to be."""
    ranges = dict(ranges)
    for _ in range(_ROUNDS):
        before = dict(ranges)
        for rule in rules:
            if all(ranges[each][0] <= ranges[each][1] for each in rule.fields):
                _apply(rule, ranges)
        if ranges == before:
            break
    return ranges


def _apply(rule: Rule, ranges: Ranges) -> None:
    condition, found = rule.condition, Ranges()
    lesser, greater = condition.parts
    gap = int(condition.operation == "<" and _is_whole(lesser) and _is_whole(greater))
    (low, high), (other_low, other_high) = span(lesser, ranges), span(greater, ranges)
    if condition.operation == "=":
        wanted = [(other_low, other_high), (low, high)]
    else:
        wanted = [(-math.inf, _add(other_high, -gap)), (_add(low, gap), math.inf)]
    possible = max(low, wanted[0][0]) <= min(high, wanted[0][1])
    for part, allowed in zip(condition.parts, wanted, strict=True) if possible else ():
        _narrow(part, allowed, ranges, found)
    if not possible or any(low > high for low, high in found.values()):
        if not condition.whens and _has_rows(condition.axis.path[1:], ranges):
            raise Impossible(rule)
        found = dict.fromkeys(rule.fields, (1, 0))
    for each, narrow in found.items():
        always = all(each.when and each.when.codes <= when.codes for when in condition.whens)
        if always and _has_rows([axis for axis in condition.axis.path if axis not in each.axis.path], ranges):
            ranges[each] = narrow


def _has_rows(axes: Sequence[Axis], ranges: Ranges) -> bool:
    return all(axis.when is None and _length(axis, ranges)[0] >= 1 for axis in axes)


def _length(axis: Axis, ranges: Ranges) -> Range:
    assert axis.length is not None
    return span(axis.length, ranges)


def _is_whole(term: Term) -> bool:
    has_fraction = any(isinstance(each.value, Fraction) for each in term.walk())
    return not has_fraction and not any(each.decimals for each in term.fields)


def _add(first: Any, second: Any) -> Any:
    """Unlike +, it takes an infinity with an integer too long for a float."""
    return first if isinstance(first, float) else second if isinstance(second, float) else first + second


def _multiply(first: Any, second: Any) -> Any:
    if first and second and (isinstance(first, float) or isinstance(second, float)):
        return math.inf if (first > 0) == (second > 0) else -math.inf
    return first * second if first and second else 0


def _plus(first: Range, second: Range) -> Range:
    return _add(first[0], second[0]), _add(first[1], second[1])


def _minus(first: Range, second: Range) -> Range:
    return _plus(first, (-second[1], -second[0]))


def _times(first: Range, second: Range) -> Range:
    corners = [_multiply(one, other) for one in first for other in second]
    return min(corners), max(corners)


def _over(top: Range, bottom: Range) -> Range:
    if bottom[0] <= 0 <= bottom[1]:
        return ANYTHING
    low, high = (0 if isinstance(end, float) else 1 / Fraction(end) for end in bottom)
    return _times(top, (high, low))


def _floor(number: Any) -> Any:
    return number if isinstance(number, float) else math.floor(number)


def _rows(term: Term, ranges: Ranges) -> Range:
    assert term.over is not None
    rows: Range = (1, 1)
    for axis in term.over[1].below(term.over[0]):
        low, high = _length(axis, ranges)
        rows = _times(rows, (max(low, 0), high))
    return (0, rows[1]) if term.parts and term.parts[0].whens else rows


def span(term: Term, ranges: Ranges) -> Range:
    """The range of an expression."""
    operation = term.operation
    if term.kind != "number":
        return ANYTHING
    if operation == "constant":
        return term.value, term.value
    if operation == "name":
        return ranges.get(term.value, ANYTHING)
    if operation in ("index", "count"):
        return int(operation == "index"), max(_rows(term, ranges)[1], int(operation == "index"))
    parts = [span(part, ranges) for part in term.parts]
    (low, high), (last_low, last_high) = parts[0], parts[-1]
    if any(part[0] > part[1] for part in parts):
        return ANYTHING
    match operation:
        case "+":
            return _plus(*parts)
        case "-":
            return _minus(*parts)
        case "*":
            return _times(*parts)
        case "/":
            low, high = _over(*parts)
            return _floor(low), _floor(high)
        case "%" if last_low > 0:
            return 0, _add(last_high, -_is_whole(term))
        case "^" if low >= 1 and last_low >= 0:
            least, most = power(low, last_low), power(high, last_high)
            return 1 if isinstance(least, float) else least, math.inf if isinstance(most, float) else most
        case "^" if last_low == last_high and last_low >= 0 and not isinstance(power(max(-low, high), last_low), float):
            most = power(max(-low, high), last_low)
            return 0 if low >= 0 or last_low % 2 == 0 else -most, most
        case "abs":
            return max(low, -high, 0), max(-low, high)
        case "min" | "max":
            extreme = min if operation == "min" else max
            return extreme(part[0] for part in parts), extreme(part[1] for part in parts)
        case "subscript":
            return low, high
        case "min of" | "max of" if _rows(term, ranges)[0] >= 1:
            return low, high
        case "sum of":
            return _times((low, high), _rows(term, ranges))
    return ANYTHING


def _narrow(term: Term, allowed: Range, ranges: Ranges, found: Ranges) -> None:
    """Enter in `found` what the names must be for the term to lie in `allowed`."""
    operation, parts, (low, high) = term.operation, term.parts, allowed
    if each := term.field:
        old = found.get(each, ranges[each])
        low, high = max(low, old[0]), min(high, old[1])
        low, high = -_floor(_multiply(-low, each.scale)), _floor(_multiply(high, each.scale))
        found[each] = (
            _times((low, high), (Fraction(1, each.scale),) * 2) if each.decimals and low <= high else (low, high)
        )
        return
    spans = [span(part, ranges) for part in parts]
    wanted: list[Range] = []
    match operation:
        case "+":
            wanted = [_minus(allowed, spans[1]), _minus(allowed, spans[0])]
        case "-":
            wanted = [_plus(allowed, spans[1]), _minus(spans[0], allowed)]
        case "*" if low > 0 and min(spans[0][0], spans[1][0]) == 0 and _is_whole(term):
            wanted = [(1, high), (1, high)]
        case "*":
            wanted = [_over(allowed, spans[1]), _over(allowed, spans[0])]
        case "/" if spans[1][0] > 0:
            wanted = [_times((low, _add(high, 1)), spans[1])]
        case "^" if high != math.inf and high >= 1 and spans[1][0] >= 1 and _is_whole(term):
            bits = int(high).bit_length()
            root = 1 << -(-bits // spans[1][0])
            if spans[0][0] >= 0 or (spans[1][0] == spans[1][1] and spans[1][0] % 2 == 0):
                wanted = [(-root, root), (-math.inf, bits if spans[0][0] >= 2 else math.inf)]
        case "abs":
            wanted = [(-high, high)]
        case "max" | "max of":
            wanted = [(-math.inf, high)] * len(parts)
        case "min" | "min of":
            wanted = [(low, math.inf)] * len(parts)
        case "sum of" if spans[0][0] >= 0 and not parts[0].whens:
            others = _multiply(max(_rows(term, ranges)[0] - 1, 0), spans[0][0])
            if all(each.axis is parts[0].axis for each in parts[0].fields):
                wanted = [(-math.inf, _add(high, -others))]
            if count := row_count(term):
                _narrow(count, _over(allowed, spans[0]), ranges, found)
        case "count" if count := row_count(term):
            _narrow(count, (low, math.inf), ranges, found)
    for part, narrow in zip(parts, wanted, strict=False):
        if narrow != ANYTHING:
            _narrow(part, narrow, ranges, found)
