"""Which bounds of the spec no test reaches. A bound is reached where its two sides are as close as they may be."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from harness.files import read_text
from harness.inputs.spec.format import SpecFormat
from harness.inputs.spec.model import Rule, Term
from harness.inputs.spec.values.evaluation import rule_frame
from harness.inputs.spec.values.reading import read_input
from harness.judging.session import Session
from harness.judging.tasks import Bench
from harness.model import InvalidInput
from harness.problem import StoredTest
from harness.record import Bound

_LONGEST_SPELT = 10**24

Sides = tuple[Any, Any]
"""The lesser and the greater, on the row where they come closest."""


def check_bounds(session: Session) -> list[Bound] | None:
    format, tests = session.problem.format, session.problem.tests
    if not isinstance(format, SpecFormat):
        session.ledger.notes["No bounds were checked, as the problem has no spec."] = None
        return None
    session.progress("holding the tests against the bounds")
    rules, valid = _bounds_of(format), []
    for test, sides in zip(tests, session.results(session.submit(_closest, test) for test in tests), strict=True):
        if isinstance(sides, str):
            session.ledger.notes[f"The test {test.name} breaks the spec, so it reaches no bound: {sides}."] = None
        else:
            valid.append(sides)
    bounds = []
    for place, rule in enumerate(rules):
        sides_seen = [closest for sides in valid if (closest := sides[place])]
        bounds.append(_unreached(format, rule, sides_seen))
    return list({bound.wanted: bound for bound in bounds if bound}.values())


def _bounds_of(format: SpecFormat) -> list[Rule]:
    """Those that the user wrote, and a string's least length. What follows from `tree` and the like is left out."""
    bounds = []
    for rule in format.spec.rules:
        condition = rule.condition
        if condition.operation in ("<", "<=") and condition.parts[0].kind == "number" and condition.fields:
            is_length = any(each.length in condition.fields for each in format.spec.fields.values())
            if is_length or not set(rule.text).isdisjoint("<>≤≥"):
                bounds.append(rule)
    return bounds


def _closest(bench: Bench, test: StoredTest) -> list[Sides | None] | str:
    """For each bound; or else the rule that the test breaks."""
    format = bench.problem.format
    assert isinstance(format, SpecFormat)
    try:
        table = read_input(format.spec, read_text(test.input))
    except InvalidInput as error:
        return str(error)
    closest = []
    for rule in _bounds_of(format):
        frame = rule_frame(table, rule)
        rows = set(zip(*map(frame.each, rule.condition.parts), strict=True)) if frame.rows else set()
        # A float is the infinite max or min of no values.
        closest.append(min((row for row in rows if float not in map(type, row)), key=_gap, default=None))
    return closest


def _gap(sides: Sides) -> Any:
    return sides[1] - sides[0]


def _unreached(format: SpecFormat, rule: Rule, seen: Sequence[Sides]) -> Bound | None:
    lesser, greater = rule.condition.parts
    nearest = min(seen, key=_gap, default=None)
    step = Fraction(1, max(each.scale for each in rule.condition.fields)) * (rule.condition.operation == "<")
    if lesser.fields and greater.fields:
        if nearest and _gap(nearest) <= step:
            return None
        wanted = f"{_spelt(lesser)}{f' + {_number(step)}' if step else ''} = {_spelt(greater)}"
        return Bound(rule.text, wanted, f"{_number(nearest[0])} against {_number(nearest[1])}" if nearest else "")
    is_upper = bool(lesser.fields)
    subject, end = (lesser, greater.value - step) if is_upper else (greater, lesser.value + step)
    if (each := subject.field) and each in format.maker.ranges:  # Other rules may keep it from getting so far.
        low, high = format.maker.ranges[each]
        end = min(end, high) if is_upper else max(end, low)
    reached = nearest and nearest[not is_upper]
    if nearest and (reached >= end if is_upper else reached <= end):
        return None
    return Bound(rule.text, f"{_spelt(subject)} = {_number(end)}", _number(reached) if nearest else "")


def _spelt(term: Term, *, is_inner: bool = False) -> str:
    operation = term.operation
    if operation == "constant":
        return _number(term.value) if term.kind == "number" else repr(term.value) if term.kind == "text" else "..."
    if operation in ("name", "text"):
        return str(term.value.name)
    if operation == "subscript":
        return _spelt(term.parts[0]) + "".join(f"[{_spelt(part)}]" for part in term.parts[1:])
    if operation in ("+", "-", "*", "/", "%", "^"):
        text = f" {operation} ".join(_spelt(part, is_inner=True) for part in term.parts)
        return f"({text})" if is_inner else text
    is_total = operation == "sum of" and term.over and term.over[0].parent is None and not _is_array(term.parts[0])
    return f"{'total' if is_total else operation.removesuffix(' of')}({', '.join(map(_spelt, term.parts))})"


def _is_array(term: Term) -> bool:
    return any(each.is_array for each in term.fields)


def _number(value: Any) -> str:
    if abs(value) >= _LONGEST_SPELT:
        return f"about {'-' * (value < 0)}10^{round(math.log10(abs(int(value)))):,}"
    return f"{int(value):,}" if value == int(value) else f"{float(value):,.15g}"
