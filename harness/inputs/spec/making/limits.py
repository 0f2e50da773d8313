"""Solving a comparison for one of its terms: `l + k < n` limits l to below n - k."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from harness.inputs.spec.language.terms import combine
from harness.inputs.spec.making.draft import Draft
from harness.inputs.spec.model import Field, Rule, Term
from harness.inputs.spec.values.evaluation import Frame, evaluate, rule_frame


class Limit(NamedTuple):
    rule: Rule
    subject: Term
    bound: Term
    upper: bool
    strict: bool


def solve_for(rule: Rule, is_subject: Callable[[Term], bool]) -> list[Limit]:
    """Through sums, differences and abs. Empty if the first such term lies behind anything else."""
    operation, parts = rule.condition.operation, rule.condition.parts
    if operation not in ("<", "<=", "=") or parts[0].kind != "number":
        return []
    side = int(not any(map(is_subject, parts[0].walk())))
    pending = [(parts[side], parts[1 - side], upper) for upper in ((True, False) if operation == "=" else (not side,))]
    limits = []
    for term, bound, upper in pending:
        if is_subject(term):
            limits.append(Limit(rule, term, bound, upper, operation == "<"))
        elif term.operation == "abs" and upper:
            negated = combine("-", combine("-", bound, bound), bound)
            pending += [(term.parts[0], bound, True), (term.parts[0], negated, False)]
        elif term.operation in ("+", "-"):
            first, second = term.parts
            if any(map(is_subject, first.walk())):
                pending.append((first, combine("-" if term.operation == "+" else "+", bound, second), upper))
            elif term.operation == "+":
                pending.append((second, combine("-", bound, first), upper))
            else:
                pending.append((second, combine("-", first, bound), not upper))
        else:
            return []
    return limits


def reads(term: Term, each: Field) -> bool:
    """Whether it needs the name's values, and not only their positions."""
    return term.operation != "index" and (term.value is each or any(reads(part, each) for part in term.parts))


def limits_in(rule: Rule, each: Field) -> list[Limit] | None:
    """The rule as limits on the name, less those that its range already has. None if it is not just that."""
    limits = solve_for(rule, lambda term: term.field is each)
    if not limits or any(reads(limit.bound, each) for limit in limits):
        return None
    return [limit for limit in limits if limit.bound.fields or limit.strict or rule.loops]


def apply_limits(draft: Draft, limits: Sequence[Limit]) -> None:
    each, table = draft.field, draft.table
    for limit in limits:
        condition = limit.rule.condition
        # Fillers may as well keep the rules of their own line, which spares sorting them out.
        is_whole = condition.axis is each.axis and condition.whens <= {each.when} and not limit.rule.loops
        frame = Frame(table, each.axis, range(draft.count)) if is_whole else rule_frame(table, limit.rule)
        bounds, tighter = evaluate(limit.bound, frame), min if limit.upper else max
        if type(bounds) is not list and (is_whole or (draft.count == 1 and frame.rows)):
            (code,) = _codes(draft, limit, [bounds])
            if limit.upper:
                draft.high = max(min(draft.high, code), draft.low)
            else:
                draft.low = min(max(draft.low, code), draft.high)
            continue
        codes = _codes(draft, limit, bounds if type(bounds) is list else [bounds] * len(frame.rows))
        ends = (draft.highs or [draft.high] * draft.count) if limit.upper else (draft.lows or [draft.low] * draft.count)
        if is_whole:
            ends = list(map(tighter, ends, codes))
        else:
            for row, code in zip(frame.owners(each.axis), codes, strict=True):
                ends[row] = tighter(ends[row], code)
        if limit.upper:
            draft.highs = ends
        else:
            draft.lows = ends


def _codes(draft: Draft, limit: Limit, bounds: list[Any]) -> list[int]:
    each = draft.field
    if each.is_integer and set(map(type, bounds)) <= {int}:
        step = -1 if limit.upper else 1
        return [bound + step for bound in bounds] if limit.strict else bounds
    code_of, loosest = (each.code_until, draft.high) if limit.upper else (each.code_from, draft.low)
    return [loosest if isinstance(bound, float) else code_of(bound, limit.strict) for bound in bounds]
