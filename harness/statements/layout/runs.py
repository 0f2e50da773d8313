"""One line of names, with each run such as `a_1 a_2 ... a_n` folded into an array."""

import re

from harness.statements.layout.shape import RUNNING, Layout, Repeat, Unreadable, Variable
from harness.statements.notation import Name, Names, plus

PASS_NUMBER = "index()"
DOTS = Name("...", ())


def differing(first: Name, last: Name) -> list[int]:
    """The places of the subscripts in which two names differ. None of them if they are no kin."""
    if first.base != last.base or len(first.subscripts) != len(last.subscripts):
        return []
    pairs = zip(first.subscripts, last.subscripts, strict=True)
    return [place for place, (one, other) in enumerate(pairs) if one != other]


def folded(names: list[Name]) -> list[Variable]:
    """An array's `count` is its last subscript, until `enter` works it out."""
    variables: list[Variable] = []
    rest = list(names)
    while rest:
        name = rest.pop(0)
        if name != DOTS:
            variables.append(Variable(name.base, name.subscripts))
            continue
        if not variables or not rest:
            raise Unreadable
        start, last = variables.pop(), rest.pop(0)
        places = differing(Name(start.base, start.subscripts), last)
        if len(places) != 1 or start.count:
            raise Unreadable
        while variables and differing(Name(variables[-1].base, variables[-1].subscripts), last) == places:
            start = variables.pop()
        while rest and differing(rest[0], last) == places and DOTS not in rest[1:3]:
            if rest[0].subscripts[-1] in ("i", "j"):
                break
            last = rest.pop(0)
        (place,) = places
        if not re.fullmatch(r"\d{1,3}", start.subscripts[place]):
            raise Unreadable
        subscripts = (*last.subscripts[:place], RUNNING, *last.subscripts[place + 1 :])
        variables.append(Variable(last.base, subscripts, last.subscripts[place], int(start.subscripts[place])))
    return variables


def count_of(layout: Layout, last: str, first: int = 1, *, is_repeated: bool = False) -> str:
    """In a count, `k_1` or `k_i` can only mean the k that was read last, and `i` the number of a repeated line."""
    names = Names([*layout.variables[::-1], *[Variable("i", name=PASS_NUMBER)] * is_repeated])
    for each in layout.variables:
        if RUNNING in each.subscripts and not each.count:
            last = re.sub(rf"\b{re.escape(each.base)}_\{{[^{{}}]*\}}", each.base, last)
    return plus(names.expression(last), 1 - first)


def enter(layout: Layout, variables: list[Variable], block: Repeat | None) -> list[Variable]:
    for each in variables:
        if each.count:
            each.count = count_of(layout, each.count, each.first, is_repeated=bool(block and not block.holds_cases))
        layout.add(each, block)
    return variables
