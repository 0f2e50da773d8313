"""Meeting any other condition, such as prime(p) or u != v: the values that break it move until it holds."""

from collections.abc import Sequence

from harness.inputs.spec.making.draft import Draft
from harness.inputs.spec.model import Rule, Term
from harness.inputs.spec.values.evaluation import Frame, offenders, rule_frame, subscripted_rows

_ROUNDS = 400
_SPARE_WORK = 20_000
"""Values that may be tried, beyond a few for each row."""


def nudge(rules: Sequence[Rule], draft: Draft) -> None:
    column, wished = draft.column, list(draft.column)
    frames = {rule: rule_frame(draft.table, rule) for rule in rules}
    is_row_by_row = all(_is_row_by_row(rule, draft) for rule in rules)
    work, culprits = 2 * draft.count + _SPARE_WORK, set[int]()
    for attempt in range(_ROUNDS):
        suspects, culprits = sorted(culprits), set()
        for rule, frame in frames.items():
            if attempt and is_row_by_row:
                frame = frame._replace(rows=draft.table.present(frame.axis, suspects, rule.condition.whens))
            work -= len(frame.rows) if is_row_by_row else draft.count
            culprits.update(_culprits(rule, frame._replace(rows=offenders(rule, frame)), draft))
        if not culprits:
            return
        if work < 0 and attempt > 2:
            break
        for row in sorted(culprits):
            column[row] = _moved(draft, row, wished[row], attempt)
    # Where few values pass, the rest repeat those that did.
    if is_row_by_row and (passed := [code for row, code in enumerate(column) if row not in culprits]):
        for row in sorted(culprits):
            column[row] = draft.rng.choice(passed)


def _moved(draft: Draft, row: int, wished: int, attempt: int) -> int:
    """By turns: just below the wish, just above it, anywhere up to twice as far out, and ever nearer the simplest."""
    low, high = draft.range_at(row)
    distance, turn = attempt // 4 + 1, attempt % 4
    simplest = min(max(0, low), high)
    if turn < 2:
        code = wished + distance if turn else wished - distance
    elif turn == 2 or attempt < 8:
        reach = 2 * abs(wished - simplest) + distance**2
        code = draft.rng.randint(max(low, simplest - reach), min(high, simplest + reach))
    else:
        code = simplest + ((wished - simplest) >> distance)
    return min(max(code, low), high)


def _is_row_by_row(rule: Rule, draft: Draft) -> bool:
    summaries = [term for term in rule.condition.walk() if term.over and term.operation != "index"]
    is_summarized = any(draft.field in term.fields for term in summaries)
    return rule.condition.axis is draft.field.axis and not rule.loops and not is_summarized


def _mention(term: Term, draft: Draft) -> Term | None:
    """The outermost term that stands for the name's values, or for something about them."""
    if draft.field not in term.fields or term.operation == "index":
        return None
    if term.value is draft.field or (term.over and draft.field in term.parts[0].fields):
        return term
    mentions = [found for part in term.parts if (found := _mention(part, draft))]
    return draft.rng.choice(mentions) if mentions else None


def _culprits(rule: Rule, frame: Frame, draft: Draft) -> Sequence[int]:
    """A row of the name for each row on which the rule is broken."""
    each = draft.field
    if not frame.rows:
        return ()
    term = _mention(rule.condition, draft)
    if term and term.operation == "subscript" and term.parts[0].field is each:
        return [row for row in subscripted_rows(term, frame) if row is not None]
    outer = term.over[0] if term and term.over else [axis for axis in each.axis.path if axis in frame.axis.path][-1]
    if outer is each.axis:
        return frame.owners(outer)
    spans = frame.table.spans(each.axis, outer)
    return [draft.rng.choice(spans[owner]) for owner in frame.owners(outer) if spans[owner]]
