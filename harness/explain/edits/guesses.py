"""Edits of which each place has hundreds, so that only the likeliest lines can be given them."""

import re
from collections.abc import Iterator
from itertools import combinations

from tree_sitter import Node

from harness.explain.edits.expressions import is_quantity, tight
from harness.explain.edits.sizes import is_array_size
from harness.explain.edits.source import (
    BLOCKS,
    CALLS,
    COMPARISONS,
    NUMBERS,
    SIMPLE_STATEMENTS,
    SUBSCRIPTS,
    Edit,
    Source,
    callee,
    condition_of,
    line_of,
    operands,
    parts_of,
    walk,
)
from harness.explain.edits.variables import NUMBER, variables_of

_MOST_NEAR, _MOST_ELEMENTS, _MOST_NUMBERS = 5, 2, 12
_SMALL = ("0", "1", "2")
"""A test against any other number would only fence off the input that failed."""


def missing_condition(source: Source, node: Node) -> Iterator[Edit]:
    """A test that should also hold, or should not, when some comparison does; or a statement that needs a test."""
    both, either = ("and", "or") if source.is_python else ("&&", "||")
    if test := condition_of(source, node):
        sides, text = operands(test), source.of(test)
        tighter = f"({text})" if sides and sides[1].type == either else text
        for comparison, rarity in _comparisons(source, test):
            yield source.edit("missing case", test, f"{tighter} {both} {comparison}", rarity)
            if not source.is_loop(node):
                yield source.edit("missing case", test, f"{text} {either} {comparison}", rarity)
    elif _may_be_guarded(source, node):
        for comparison, rarity in _comparisons(source, node):
            guard = f"if {comparison}:" if source.is_python else f"if ({comparison})"
            yield source.edit("missing case", node, f"{guard} {source.of(node)}", rarity + 0.15)


def other_term(source: Source, node: Node) -> Iterator[Edit]:
    """A value lacks a term or a factor, or a whole formula stands for a variable."""
    if node.type == "update_expression" and source.of(node).endswith(("++", "--")):
        counter, sign = source.of(node)[:-2], source.of(node)[-1]
        for name in (*_near(source, node), "2"):
            yield source.edit("missing term", node, f"{counter} {sign}= {name}", 4)
    if not is_quantity(source, node):
        return
    outer = operands(node.parent)
    is_inside = outer is not None and outer[1].type not in (*COMPARISONS, "=", "+=", "-=")
    for name in (*_near(source, node), "2"):
        if node.type != "identifier":
            yield source.edit("missing term", node, name, 4)
        for sign in ("+", "-", "*", "%", "//" if source.is_python else "/"):
            if name == source.of(node) and sign != "*":
                continue
            text = f"{tight(source, node, '+-*/%' if sign in '+-' else '*')} {sign} {name}"
            yield source.edit("missing term", node, f"({text})" if is_inside else text, 4.5 + is_inside / 4)


def other_number(source: Source, node: Node) -> Iterator[Edit]:
    """One that stands elsewhere in the program, or that has a digit more or less."""
    written = source.of(node)
    if node.type in NUMBERS and written.isdecimal() and not is_array_size(node):
        others = dict.fromkeys(
            source.of(each) for each in source.nodes if each.type in NUMBERS and source.of(each).isdecimal()
        )
        for other in (*list(others)[:_MOST_NUMBERS], written + "0", written[:-1] or "0"):
            yield source.edit("other value", node, other, 4)


def _may_be_guarded(source: Source, node: Node) -> bool:
    is_plain = node.type in SIMPLE_STATEMENTS and node.type != "return_statement"
    stands_alone = node.parent is not None and node.parent.type in BLOCKS
    return is_plain and stands_alone and not (source.is_python and source.margin(node) is None)


def _near(source: Source, node: Node) -> list[str]:
    """Variables, and the elements and lengths that are looked up on the lines about it."""
    elements = []
    for each in walk(node.parent.parent or node.parent) if node.parent else ():
        is_lookup = each.type in SUBSCRIPTS or (
            each.type in CALLS and callee(source, each) in ("len", "size", "length")
        )
        is_plain = is_lookup and not re.search(r"\+\+|--|\n", source.of(each))
        if is_plain and abs(line_of(each) - line_of(node)) <= 1 and is_quantity(source, each):
            elements.append(source.of(each))
    names = variables_of(source).near(node, NUMBER, _MOST_NEAR)
    if node.type == "identifier" and source.of(node) not in names:
        names.append(source.of(node))  # as in `i * i`
    return [*names, *list(dict.fromkeys(elements))[:_MOST_ELEMENTS]]


def _comparisons(source: Source, node: Node) -> Iterator[tuple[str, float]]:
    terms = _near(source, next(iter(parts_of(node)), node) if node.type in SIMPLE_STATEMENTS else node)
    for term in terms:
        for sign in ("==", "!=", ">", "<"):
            for value in _SMALL:
                yield f"{term} {sign} {value}", 4.2 + int(value) / 20
        yield f"{term} >= 0", 4.2
    for first, second in combinations(terms, 2):
        for sign in COMPARISONS:
            yield f"{first} {sign} {second}", 4.3
