"""Edits that reshape an expression."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from harness.explain.edits.sizes import is_array_size
from harness.explain.edits.source import (
    ASSIGNMENTS,
    BINARY,
    CALLS,
    COMPARISONS,
    MEMBERS,
    NUMBERS,
    SUBSCRIPTS,
    Change,
    Edit,
    Source,
    callee,
    condition_of,
    field,
    is_printed,
    is_target,
    line_of,
    operands,
    parts_of,
)
from harness.explain.edits.variables import NUMBER, variables_of

_LOGICAL = {"&&", "||", "and", "or"}
_MULTIPLYING = {"*", "/", "//", "%", "**"}
_ARITHMETIC = {"+", "-", "<<", ">>", "&", "|", "^", *_MULTIPLYING}
_HOLDERS = {"argument_list", "subscript_argument_list", "slice", "return_statement", "init_declarator", "tuple"}
_HOLDERS |= {"variable_declarator", "conditional_expression", "ternary_expression", "expression_list", "interpolation"}
_HOLDERS |= {"parenthesized_expression", "comma_expression", "dimensions_expr", "list"}
_READERS = {"scanf", "input", "map", "len", "memset", "split", "strlen", "list"}
"""No sum makes sense as an argument of these."""
_NO_NUMBERS = {"input", "range", "map", "split", "list", "scanf", "all", "rall", "push_back", "emplace_back", "push"}
_NO_NUMBERS |= {"emplace", "insert", "make_pair", "begin", "end", "rbegin", "rend"}
_VARIADIC = {"print", "range", "max", "min"}
_MOST_NEAR = 5
"""Variables that are tried in a new term."""
_MODULUS = re.compile(r"%=?\s*(\w*(?:mod|MOD|Mod)\w*|[MP]\b|\d{7,})")


def plus_or_minus_one(source: Source, node: Node) -> Iterator[Edit]:
    if not is_quantity(source, node):
        return
    sides = operands(node)
    if sides and sides[1].type in "+-" and sides[2].type in NUMBERS:
        return  # Changing that number reads better.
    outer = operands(node.parent)
    if outer and outer[1].type in "+-" and (outer[1].type == "+" or outer[0] == node):
        return  # The whole sum takes it.
    needs_brackets = outer is not None and outer[1].type in _MULTIPLYING
    is_bound = node.parent is not None and callee(source, node.parent.parent) == "range"
    rarity = 1.5 if is_bound else 2 + needs_brackets / 2
    for sign in "+-":
        text = f"{tight(source, node, '+-*/%')} {sign} 1"
        yield source.edit("plus or minus one", node, f"({text})" if needs_brackets else text, rarity)


def dropped_condition(source: Source, node: Node) -> Iterator[Edit]:
    """One side of `&&` or `||` goes; an `if` with a single condition always holds."""
    if (sides := operands(node)) and sides[1].type in _LOGICAL:
        yield from _either_side("dropped condition", sides, 2.5)
    elif node.type in ("if_statement", "elif_clause") and (test := condition_of(source, node)):
        inner = operands(test)
        if not inner or inner[1].type not in _LOGICAL:
            yield source.edit("dropped condition", test, {"c": "1", "python": "True"}.get(source.language, "true"), 4)


def dropped_term(source: Source, node: Node) -> Iterator[Edit]:
    """`a` for `a + b`, `-a`, `!a` or `abs(a)`."""
    if (sides := operands(node)) and sides[1].type in _ARITHMETIC and not _is_stream(source, sides[0]):
        yield from _either_side("dropped term", sides, 1.4 if source.of(sides[2]) == "1" else 3)
    elif node.type in ("unary_expression", "unary_operator", "not_operator"):
        yield source.edit("dropped term", node, source.of(node.children[-1]), 2)
    elif node.type in CALLS and node.parent and node.parent.type != "expression_statement":
        arguments = parts_of(field(node, "arguments"))
        if len(arguments) <= 2 and callee(source, node) not in _READERS and not _takes_a_range(source, node):
            for argument in arguments:
                yield source.edit("dropped term", node, tight(source, argument), 3.5)
    elif source.is_python and node.type == "argument_list" and callee(source, node.parent) in _VARIADIC:
        for first, second in pairwise(parts_of(node)):
            yield from _either_side("dropped term", (first, node, second), 3)


def negation(source: Source, node: Node) -> Iterator[Edit]:
    test = condition_of(source, node)
    if test and test.type not in BINARY:
        yield source.edit("negation", test, ("not " if source.is_python else "!") + tight(source, test), 2.5)


def swap(source: Source, node: Node) -> Iterator[Edit]:
    """Two operands, arguments or indices change places."""
    pairs: list[tuple[Node, Node]] = []
    if sides := operands(node):
        stores_a_variable = node.type in ASSIGNMENTS and variables_of(source).named_by(_array_of(sides[2]))
        if stores_a_variable or sides[1].type in ("-", "/", "//", "%", "**"):
            pairs = [(sides[0], sides[2])]
    elif node.type in ("argument_list", "tuple", "pattern_list", "expression_list", "initializer_list"):
        if _takes_a_range(source, node.parent) or (node.type == "initializer_list" and len(parts_of(node)) > 3):
            return
        pairs = list(pairwise(each for each in parts_of(node) if "string" not in each.type))
    elif node.type in SUBSCRIPTS and node.children[0].type in SUBSCRIPTS:
        pairs = [(parts_of(node.children[0])[-1], parts_of(node)[-1])]
    for first, second in pairs:
        forth = Change(first.start_byte, first.end_byte, source.of(second))
        back = Change(second.start_byte, second.end_byte, source.of(first))
        yield Edit("swap", line_of(first), (forth, back), 2.5)


def brackets(source: Source, node: Node) -> Iterator[Edit]:
    """`(a + b) / c` for `a + b / c`, and the reverse."""
    if node.type not in BINARY or (sides := operands(node)) is None or _is_stream(source, node):
        return
    spans = []
    if (left := operands(sides[0])) and _may_regroup(sides[1].type, left[1].type):
        spans.append((left[2].start_byte, node.end_byte))
    if (right := operands(sides[2])) and _may_regroup(sides[1].type, right[1].type):
        spans.append((node.start_byte, right[0].end_byte))
    for start, stop in spans:
        yield Edit("brackets", line_of(node), (Change(start, start, "("), Change(stop, stop, ")")), 2)
    for side in (sides[0], sides[2]):
        if side.type == "parenthesized_expression" and sides[1].type in _MULTIPLYING:
            yield source.edit("brackets", side, source.of(side)[1:-1], 3)


def missing_call(source: Source, node: Node) -> Iterator[Edit]:
    """A result that needs `abs`, a floor of 0, a remainder, or a comparison with the best so far."""
    parent = node.parent
    if parent is None:
        return
    text, forms = source.of(node), []
    math = "Math." if source.language == "java" else ""
    is_shown = is_printed(source, node)
    is_stored = field(parent, "right", "value") == node and parent.type not in BINARY
    is_result = is_shown or is_stored or parent.type == "return_statement"
    sides = operands(node)
    if source.is_python:
        forms = _for_collections(source, node, is_shown=is_shown, is_stored=is_stored)
    elif callee(source, parent.parent) == "scanf" and node.type in ("identifier", *SUBSCRIPTS):
        forms = [] if variables_of(source).is_no_number(node) else [f"&{text}"]
    if is_quantity(source, node) and (is_result or (sides and sides[1].type == "-")):
        # In C++ both sides must have one type.
        is_mixed = source.language == "cpp" and "long" in source.text and not source.is_macro("max")
        forms += [f"{math}abs({text})", f"{math}max{'<long long>' * is_mixed}({text}, 0)", f"-{tight(source, node)}"]
        if is_shown or (is_result and source.is_python):
            forms.append(f"int({text})" if source.is_python else f"(long) {tight(source, node)}")
        if is_result and (modulus := _MODULUS.search(source.text)):
            forms.append(f"{tight(source, node, '*')} % {modulus[1]}")
            forms.append(f"({text} + {modulus[1]}) % {modulus[1]}")
        if (stored := operands(parent)) and stored[1].type == "=":
            forms += [f"{math}{best}({source.of(stored[0])}, {text})" for best in ("min", "max")]
    for form in forms:
        if source.has_function(form.partition("(")[0]):
            yield source.edit("missing call", node, form, 3)


def _for_collections(source: Source, node: Node, *, is_shown: bool, is_stored: bool) -> list[str]:
    text, place = source.of(node), node.parent.type if node.parent else ""
    if place == "for_statement" and is_stored and callee(source, node) != "range":
        return [f"sorted({text})", f"set({text})", f"reversed({text})", f"{text}[1:]", f"{text}[:-1]"]
    if callee(source, node) == "pop" and text.endswith("()"):
        return [text[:-1] + "0)"]
    if node.type not in ("identifier", "subscript"):
        return []
    if is_shown:
        return [f"*{text}", f"len({text})"]
    if place == "comparison_operator":
        return [f"len({text})"]
    return [f"{text}[:]"] if is_stored and place == "assignment" else []


def missing_remainder(source: Source, node: Node) -> Iterator[Edit]:
    """Of a product within a longer formula, or of a running total."""
    if (sides := operands(node)) is None or (modulus := _MODULUS.search(source.text)) is None:
        return
    left, sign, right = map(source.of, sides)
    if sign == "*" and (outer := operands(node.parent)) and outer[1].type in ("+", "-", "*"):
        yield source.edit("missing remainder", node, f"{source.of(node)} % {modulus[1]}", 2.5)
    elif sign in ("+=", "*="):
        total = f"({left} + {right})" if sign == "+=" else f"{left} * {tight(source, sides[2])}"
        yield source.edit("missing remainder", node, f"{left} = {total} % {modulus[1]}", 2.5)


def rounding(source: Source, node: Node) -> Iterator[Edit]:
    """A quotient is rounded up, or a result that counts each pair twice is halved."""
    divided = "//" if source.is_python else "/"
    if (sides := operands(node)) and sides[1].type == divided:
        above, below = source.of(sides[0]), source.of(sides[2])
        spare = str(int(below) - 1) if below.isdecimal() else f"{below} - 1"
        yield source.edit("rounding", sides[0], f"({above} + {spare})", 2.6)
    if is_printed(source, node) and is_quantity(source, node):
        yield source.edit("rounding", node, f"{tight(source, node, '*')} {divided} 2", 3.5)


def counted_from_one(source: Source, node: Node) -> Iterator[Edit]:
    """Both ends of a loop move by one, or all the numbers that are printed do."""
    arguments = parts_of(field(node, "arguments"))
    if callee(source, node) == "range" and len(arguments) == 1:
        for end in ("", " + 1"):
            yield source.edit("counted from one", arguments[0], f"1, {source.of(arguments[0])}{end}", 2.4)
    elif callee(source, node) == "range" or "print" in callee(source, node):
        numbers = [each for each in arguments if each.type in NUMBERS or is_quantity(source, each)]
        for step in (1, -1) if len(numbers) > 1 else ():
            changes = [Change(*each.byte_range, _plus(source, each, step)) for each in numbers]
            yield Edit("counted from one", line_of(node), tuple(changes), 2.6)
    elif node.type == "for_statement" and (test := operands(condition_of(source, node))):
        start = field(node, "initializer", "init")
        digit = re.search(rb"= *([01]);?$", start.text or b"") if start else None
        if start and digit and test[1].type == ("<" if digit[1] == b"0" else "<="):
            first, sign = ("1", "<=") if digit[1] == b"0" else ("0", "<")
            at = start.start_byte + digit.start(1)
            ends = Change(at, at + 1, first), Change(*test[1].byte_range, sign)
            yield Edit("counted from one", line_of(node), ends, 2.4)


def _plus(source: Source, node: Node, step: int) -> str:
    text = tight(source, node, "+-*/%")
    return str(int(text) + step) if text.isdecimal() else f"{text} {'+' if step > 0 else '-'} 1"


def missing_term(source: Source, node: Node) -> Iterator[Edit]:
    """`a[i]` for `i`, and a result that lacks one more variable."""
    if not is_quantity(source, node):
        return
    variables, sides = variables_of(source), operands(node.parent)
    for array in variables.near(node, "[]", 2) if node.type == "identifier" else ():
        yield source.edit("missing term", node, f"{array}[{source.of(node)}]", 3.5)
    if node.parent and node.parent.type in ASSIGNMENTS and sides and sides[2] == node:
        for name in variables.near(node, NUMBER, _MOST_NEAR):
            for sign in "+-":
                yield source.edit("missing term", node, f"{tight(source, node, '+-*/%')} {sign} {name}", 4)


def missing_case(source: Source, node: Node) -> Iterator[Edit]:
    """An `if` that should also hold, or should not, when some variable is 0 or 1."""
    if node.type not in ("if_statement", "elif_clause") or (test := condition_of(source, node)) is None:
        return
    both, either = ("and", "or") if source.is_python else ("&&", "||")
    sides = operands(test)
    text = f"({source.of(test)})" if sides and sides[1].type == either else source.of(test)
    for name in variables_of(source).near(test, NUMBER, _MOST_NEAR):
        for value in (0, 1):
            yield source.edit("missing case", test, f"{text} {both} {name} != {value}", 4.5)
            yield source.edit("missing case", test, f"{source.of(test)} {either} {name} == {value}", 4.5)


def _takes_a_range(source: Source, call: Node | None) -> bool:
    """Its arguments are iterators, or it is `all(a)`, which stands for two."""
    if call is None or call.type not in CALLS or source.language != "cpp":
        return False
    return re.search(r"\b(?:r?all|R?ALL)\(|\br?begin\(", source.of(call)) is not None


def _array_of(node: Node) -> Node:
    return _array_of(node.children[0]) if node.type in SUBSCRIPTS else node


def _may_regroup(outer: str, inner: str) -> bool:
    """Brackets are missed between signs of one family, and round a bitwise sign, which binds less than it seems to."""
    if outer == inner:
        return outer in ("-", "/", "//")
    return {outer, inner} <= _ARITHMETIC or {outer, inner} <= _LOGICAL or outer in ("&", "|", "^")


def _either_side(kind: str, sides: tuple[Node, Node, Node], rarity: float) -> Iterator[Edit]:
    left, _, right = sides
    yield Edit(kind, line_of(right), (Change(left.end_byte, right.end_byte, ""),), rarity)
    inner = operands(left)
    if not inner or inner[1].type != sides[1].type:  # or a whole chain would go at once
        yield Edit(kind, line_of(left), (Change(left.start_byte, right.start_byte, ""),), max(rarity, 2.5))


def tight(source: Source, node: Node, harmless: str = "") -> str:
    """Its text, in brackets if it has a sign of its own that is not among the harmless."""
    sides = operands(node)
    is_loose = sides[1].type not in [*harmless, "//" * bool(harmless)] if sides else "conditional" in node.type
    return f"({source.of(node)})" if is_loose or node.type == "ternary_expression" else source.of(node)


def is_quantity(source: Source, node: Node) -> bool:
    """Whether it may be a number, in a place where any other number could stand."""
    parent = node.parent
    if parent is None or is_target(node) or is_array_size(node) or callee(source, parent.parent) in _READERS:
        return False
    is_unpacked = parent.type == "init_declarator" and source.of(parent).lstrip("& ").startswith("[")
    if is_unpacked or variables_of(source).is_no_number(node):
        return False
    if node.type == "identifier":
        used = variables_of(source).named_by(node)
        if used is None or used.sort != NUMBER:
            return False
    elif sides := operands(node):
        if sides[1].type not in _ARITHMETIC or _is_stream(source, node) or '"' in source.of(node):
            return False
    else:
        is_lookup = node.type in CALLS | SUBSCRIPTS | MEMBERS and field(parent, "function") != node
        called = source.spelt_out(callee(source, node))
        if not is_lookup or _is_stream(source, node) or called in _NO_NUMBERS:
            return False
    if outer := operands(parent):
        if _is_stream(source, parent):
            return outer[1].type == "<<"
        return parent.type in ASSIGNMENTS or outer[1].type in _ARITHMETIC | set(COMPARISONS)
    if parent.type in SUBSCRIPTS:
        return parent.children[0] != node
    return parent.type in _HOLDERS or parent.type == "comparison_operator"


def _is_stream(source: Source, node: Node) -> bool:
    return re.match(r"(?:std::)?c(?:in|out|err)\b|System\.in", source.of(node)) is not None
