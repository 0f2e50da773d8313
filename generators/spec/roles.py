"""What each name of a spec is for, which decides the shapes that suit it."""

from enum import Enum, auto

from harness.inputs.spec.language.implied import limits_of
from harness.inputs.spec.making.maker import Maker
from harness.inputs.spec.model import Field, Spec

_MOST_GRID_SYMBOLS = 10
_LONGEST_UNLISTED = 2_000_000


class Role(Enum):
    CASES = auto()
    SIZE = auto()
    NUMBER = auto()
    ARRAY = auto()
    POSITION = auto()
    """An end of a query's range, or a vertex that a query names."""
    TYPE = auto()
    STRING = auto()
    GRID = auto()
    END = auto()
    """Of an edge."""


def roles_of(maker: Maker) -> dict[Field, Role]:
    spec, roles = maker.spec, {}
    for each in spec.fields.values():
        low, high = maker.ranges[each]
        roles[each] = _role(spec, each, len(each.members) or (high - low) * each.scale + 1)
    # The n of `1 <= l <= r <= n` is a size even if the input lists no n things, since a solution does.
    for each, role in roles.items():
        if role is Role.NUMBER and each.is_integer and maker.ranges[each][1] <= _LONGEST_UNLISTED:
            below = [other for other in roles if roles[other] is Role.ARRAY and _is_below(spec, other, each)]
            if len(below) > 1:
                roles |= {each: Role.SIZE} | dict.fromkeys(below, Role.POSITION)
    return roles


def _is_below(spec: Spec, each: Field, bound: Field) -> bool:
    return not each.is_array and any(bound in limit.fields for limit in limits_of(spec, each, upper=True))


def _role(spec: Spec, each: Field, codes: int) -> Role:
    """`codes` is how many values it can take."""
    depth = len(each.axis.below(spec.case_of(each.axis)))
    if each in spec.sizes:
        return Role.CASES if set(spec.sizes[each]) & set(spec.case_axes) else Role.SIZE
    if any(each in end.fields for graph in spec.graphs for end in graph.parts[1:]):
        return Role.END
    if (each.length or codes <= _MOST_GRID_SYMBOLS) and spec.is_rectangle(each):
        return Role.GRID
    if each.length:
        return Role.STRING
    if each.is_selector or (each.members and each.is_text) or (depth and codes <= 4 and _leads_a_line(spec, each)):
        return Role.TYPE
    if depth and each in spec.labels and not each.is_array:
        return Role.POSITION
    return Role.ARRAY if depth else Role.NUMBER


def _leads_a_line(spec: Spec, each: Field) -> bool:
    """As the t of `t l r` does."""
    beside = [other for other in spec.fields.values() if other.axis is each.axis and not other.is_array]
    return len(beside) > 1 and beside[0] is each
