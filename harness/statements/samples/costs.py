"""What a piece of layout costs: about as much as it takes to write down, and more if it could fit by chance.

The unit is one line. So an array beats five single values, and a count that the input states beats a constant.
"""

from collections.abc import Sequence

from harness.statements.samples.steps import Block, Count, Cursor, Kinds, Line, Step

CASES = 1.1
TO_THE_END = 10.0
"""It fits almost anything, so it is the last resort."""
_SINGLE = 0.9
_BY_CHANCE = 3.0
_SHORT = 3
"""If several samples have rows of the same few values, a number that equals their width does so by chance."""
_CONSTANT = 7.0
_KINDS = 6.0
_FORMS = {"{0}": 0, "{0}-1": 0.9, "2*{0}": 2, "{0}+{1}": 4.5}
_OTHER_FORM = 3.0


def cost_of(step: Step, earlier: Sequence[Step], cursors: Sequence[Cursor], *, is_inner: bool = False) -> float:
    if isinstance(step, Kinds):
        return _KINDS
    if isinstance(step, Block):
        before = (*earlier, Block(step.count, ()))
        body = sum(cost_of(each, before, cursors, is_inner=True) for each in step.body)
        return 1 + _count_cost(step.count, earlier) + body
    assert isinstance(step, Line)
    cost = 1 + _SINGLE * step.singles
    if step.array:
        cost += 1 + _count_cost(step.array, earlier) + _SINGLE * step.singles
        is_stated_here = max(step.array.first, step.array.second) >= len(cursors[0].values)
        never_varies = not is_stated_here and len({cursor.count(step.array) for cursor in cursors}) == 1
        is_short = len(cursors) > 1 and (cursors[0].count(step.array) or 0) <= _SHORT if not is_stated_here else False
        if is_inner and never_varies and (step.array.form != "{0}" or step.array.first in _used(earlier) or is_short):
            cost += _BY_CHANCE
    return cost


def _used(earlier: Sequence[Step]) -> set[int]:
    counts = [
        each.array if isinstance(each, Line) else each.count for each in earlier if isinstance(each, Line | Block)
    ]
    return {count.first for count in counts if count}


def _count_cost(count: Count, earlier: Sequence[Step]) -> float:
    """Of two values that both fit, the one that counts nothing yet is the likelier, and else the earlier."""
    if count.first < 0:
        return _CONSTANT
    tie_break = (count.first in _used(earlier)) / 10 + count.first / 100 / (1 + len(earlier))
    return _FORMS.get(count.form, _OTHER_FORM) + tie_break
