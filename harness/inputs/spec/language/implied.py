"""The rules that go without saying."""

from collections.abc import Iterator

from harness.inputs.spec.language.terms import can_pair, combine, constant, read
from harness.inputs.spec.model import Block, Field, Line, Rule, Spec, Term

_USUAL_MOST_PASSES = 50


def add_implied_rules(spec: Spec) -> None:
    for rule in list(spec.rules):
        if not rule.loops:
            for lesser, greater in _consequences(spec, rule.condition):
                spec.rules.append(Rule(combine("<=", lesser, greater, kind="condition"), rule.text, rule.place))
    one = constant(spec, 1)
    for node in _nodes(spec.layout):
        if isinstance(node, Block) and (count := node.count):
            _add(spec, one, read(count), count, f"{count.name} is at least 1")
            if not limits_of(spec, count, upper=True):
                most = constant(spec, _USUAL_MOST_PASSES)
                _add(spec, read(count), most, count, f"{count.name} is at most {_USUAL_MOST_PASSES}")
        for branch in node.branches if isinstance(node, Line) else ():
            # Only at the end of a line can it be told that a string is empty.
            last = branch[-1].field if branch and not branch[-1].array else None
            if last and last.length and limits_of(spec, last.length, upper=False):
                spec.may_be_empty.add(last)
    for each in spec.fields.values():
        if each.length:
            least = constant(spec, 0) if each in spec.may_be_empty else one
            _add(spec, least, read(each.length), each, f"{each.name} is not empty")


def _add(spec: Spec, lesser: Term, greater: Term, each: Field, text: str) -> None:
    spec.rules.append(Rule(combine("<=", lesser, greater, kind="condition"), text, each.place))


def _nodes(layout: list[Line | Block]) -> Iterator[Line | Block]:
    for node in layout:
        yield node
        if isinstance(node, Block):
            yield from _nodes(node.body)


def limits_of(spec: Spec, each: Field, *, upper: bool) -> list[Term]:
    """What the rules compare this very name with, on one side."""
    found = []
    for rule in spec.rules:
        operation, parts = rule.condition.operation, rule.condition.parts
        if operation in ("<", "<=", "=") and not rule.loops:
            for side in (0, 1) if operation == "=" else (0 if upper else 1,):
                if parts[side].field is each:
                    found.append(parts[1 - side])
    return found


def row_count(term: Term) -> Term | None:
    """How many values it covers, if that is one product of lengths."""
    assert term.over is not None
    cover, axis = term.over
    lengths = [inner.length for inner in axis.below(cover) if inner.length]
    if not lengths or any(part.whens for part in term.parts) or any(each.axis not in cover.path for each in lengths):
        return None
    count = lengths[0]
    for length in lengths[1:]:
        count = combine("*", count, length)
    return count


def _consequences(spec: Spec, condition: Term) -> Iterator[tuple[Term, Term]]:
    """Pairs of a lesser and a greater. They reject nothing more, but let sizes be drawn that can be filled."""
    if condition.operation not in ("permutation", "distinct", "graph"):
        return
    one, count = constant(spec, 1), row_count(condition)
    if condition.operation == "permutation":
        yield one, condition.parts[0]
        if count:
            yield condition.parts[0], count
    elif condition.operation == "distinct":
        if count and (room := _room(spec, condition)) and can_pair(count, room):
            yield count, room
    else:
        (vertices, *ends), promises = condition.parts, condition.value
        for end in ends:
            yield one, end
            yield end, vertices
        fewer = combine("-", vertices, one)
        if count and promises.connected:
            yield fewer, count
        if count and promises.acyclic and not promises.directed:
            yield count, combine("max", fewer, constant(spec, 0))
        elif count and promises.simple:
            pairs = combine("*", vertices, fewer)
            yield count, pairs if promises.directed and not promises.acyclic else combine("/", pairs, constant(spec, 2))


def _room(spec: Spec, distinct: Term) -> Term | None:
    """At least as many as there are different values, or tuples."""
    room = one = constant(spec, 1)
    for part in distinct.parts:
        if (each := part.field) is None or each.decimals:
            return None
        if each.members:
            room = combine("*", room, constant(spec, len(each.members)))
            continue
        lows = [term for term in limits_of(spec, each, upper=False) if term.axis in distinct.axis.path]
        highs = [term for term in limits_of(spec, each, upper=True) if term.axis in distinct.axis.path]
        if not lows or not highs:
            return None
        span = combine("+", combine("-", combine("min", *highs, highs[0]), combine("max", *lows, lows[0])), one)
        room = combine("*", room, combine("max", span, constant(spec, 0)))
    return room
