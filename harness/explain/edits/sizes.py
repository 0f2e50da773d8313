"""Edits of how much a type, an array or an infinity holds."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from harness.explain.edits.source import (
    DECLARATIONS,
    FUNCTIONS,
    NUMBERS,
    Change,
    Edit,
    Source,
    ancestors,
    callee,
    field,
    line_of,
    operands,
    parts_of,
    walk,
)

_TYPES = {"primitive_type", "sized_type_specifier", "integral_type", "floating_point_type"}
_DECLARATORS = ("init_declarator", "variable_declarator")
_NARROWER = {"int": ("short", "signed char"), "unsigned": ("unsigned short", "unsigned char")}
_CONVERSION = re.compile(r"%[-+ #0-9.]*(?:hh?|ll?|L|I64|z)?[a-zA-Z]")
_GETS_A_SUM = r"(?:\[[^=;]*\])? *(?:[+*]=|=[^=;]*[+*])"
_JAVA_READERS = {"nextInt": "nextLong", "Integer": "Long", "parseInt": "parseLong"}
_LONG = re.compile(r"\b(?:long|int64_t)\b")
_LEAST_BOUND = 50
"""A smaller number is seldom a size or a bound that someone chose."""
_LEAST_INFINITY = 10**6


def is_array_size(node: Node) -> bool:
    return node.parent is not None and node.parent.type == "array_declarator" and field(node.parent, "size") == node


def wider_type(source: Source, node: Node) -> Iterator[Edit]:
    """A declaration gets a wider type, and the formats that read and print its variables follow."""
    if source.is_python or node.type not in {*DECLARATIONS, *FUNCTIONS, "parameter_declaration", "formal_parameter"}:
        return
    written = field(node, "type")
    names = {_declared_name(source, each) for each in node.children_by_field_name("declarator") or [node]}
    if written is None or "main" in names or (node.parent and node.parent.type == "for_statement"):
        return
    long = "long" if source.language == "java" else "long long"
    old = source.spelt_out(source.of(written))
    new = re.sub(r"\bfloat\b", "double", old)
    if long not in old:
        new = re.sub(r"\b(?:short int|long int|int|short|long(?! double))\b", long, new)
    if new == old:
        return
    changes = [Change(written.start_byte, written.end_byte, new)]
    if source.language == "java":
        for part in walk(node) if node.type in DECLARATIONS else ():
            if part.type == "array_creation_expression" and (element := field(part, "type")):
                changes.append(Change(element.start_byte, element.end_byte, new.rstrip("[] ")))
            elif reader := _JAVA_READERS.get(source.of(part)):
                changes.append(Change(part.start_byte, part.end_byte, reader))
    else:
        changes += _wider_formats(source, names, "%lf" if "double" in new else "%lld")
    is_summed = any(re.search(rf"\b{re.escape(name)}{_GETS_A_SUM}", source.text) for name in names)
    yield Edit("wider type", line_of(written), tuple(changes), 1.7 if is_summed else 2)


def wider_arithmetic(source: Source, node: Node) -> Iterator[Edit]:
    """`1LL * a * b`, `1LL << k`, and `1.0 * a / b`."""
    sides = operands(node)
    if source.is_python or sides is None or operands(sides[0]):
        return
    one = "1L" if source.language == "java" else "1LL"
    left, sign = sides[0], sides[1].type
    if sign == "<<" and source.of(left) == "1":
        yield source.edit("wider arithmetic", left, one, 1)
    elif sign in ("*", "+"):
        yield source.edit("wider arithmetic", left, f"{one} * {source.of(left)}", 1.5 if sign == "*" else 2.5)
    elif sign == "/":
        yield source.edit("wider arithmetic", left, f"1.0 * {source.of(left)}", 2.5)


def larger(source: Source, node: Node) -> Iterator[Edit]:
    """An array, a bound or an infinity."""
    value, written = _value(source, node), source.of(node).strip()
    if is_array_size(node) and value is None:
        yield source.edit("larger", node, f"{written} + 1", 1.5)
        yield source.edit("larger", node, f"4 * ({written})" if operands(node) else f"4 * {written}", 2.5)
    if value is None or (value < _LEAST_BOUND and not is_array_size(node)) or _is_modulus(source, node):
        return
    start = node.start_byte + source.of(node).index(written)

    def edit(text: str, rarity: float) -> Edit:
        return Edit("larger", line_of(node), (Change(start, start + len(written), text),), rarity)

    if value < 10 * _LEAST_INFINITY:
        for factor, rarity in ((2, 2), (10, 2.1), (100, 3)):
            yield edit(str(factor * value + 10 * is_array_size(node)), rarity)
    if value >= _LEAST_INFINITY and not is_array_size(node):
        if source.is_python:
            yield edit("10**18" if value < 10**18 else "10**30", 1.5)
            yield edit('float("inf")', 2.5)
            return
        if value < 2 * 10**9:
            yield edit("2000000000", 2)
        if value < 4 * 10**18:
            # Of several edits of one place, the rarest is tried with the others.
            is_long = _LONG.search(source.spelt_out(source.text.split("\n")[line_of(node) - 1]))
            yield edit("4000000000000000000" + ("L" if source.language == "java" else "LL"), 2.2 if is_long else 2)


def infinite_start(source: Source, node: Node) -> Iterator[Edit]:
    """The best so far starts as a small number, which a real value may never beat."""
    holder = node.parent
    while holder and source.is_python and holder.type in ("list", "list_comprehension", "binary_operator"):
        holder = holder.parent if "[" in source.between(holder.start_byte, node.start_byte) else None
    if holder is None or holder.type not in ("assignment", "assignment_expression", *_DECLARATORS):
        return
    name = re.match(r"\w*", source.of(holder))
    if not name or not re.fullmatch(r"-?\d{1,5}|1 ?<< ?\d", source.of(node)) or is_array_size(node):
        return
    if not re.search(rf"(?:m(?:in|ax)\(.*|[<>]=? *)\b{name[0]}\b|\b{name[0]} *[<>]", source.text):
        return
    infinity = "10**18" if source.is_python else "2000000000"
    # In a narrower type this would wrap round, and might pass by luck.
    is_long = re.search(rf"\b(?:long|ll|LL|int64_t)\b[^;(){{}}]*\b{name[0]}\b|define\s+int\s+long", source.text)
    if is_long and not source.is_python:
        infinity = "4000000000000000000" + ("L" if source.language == "java" else "LL")
    for sign in ("", "-"):
        yield source.edit("infinite start", node, sign + infinity, 2.4)


def smaller_array(source: Source, node: Node) -> Iterator[Edit]:
    """A slip: by one, by half, and by a dropped digit."""
    if is_array_size(node) and (length := _value(source, node)):
        for less in (length - 1, length // 2, length // 10):
            if less > 0:
                yield source.edit("smaller array", node, str(less), 2)


def narrower_type(source: Source, node: Node) -> Iterator[Edit]:
    """A slip."""
    parent = node.parent
    if node.type in _TYPES and parent and parent.type not in _TYPES and _declared_name(source, parent) != "main":
        for narrower in _NARROWER.get(source.of(node), ()):
            yield source.edit("narrower type", node, narrower, 2)


def _value(source: Source, node: Node) -> int | None:
    """Of a whole number, however it is written."""
    written = source.of(node).strip() if node.type in NUMBERS or node.type == "preproc_arg" else ""
    if node.type == "binary_operator" and (power := re.fullmatch(r"(\d\d?) ?(\*\*|<<) ?(\d\d?)", source.of(node))):
        return int(int(power[1]) ** int(power[3])) if power[2] == "**" else int(power[1]) << int(power[3])
    if whole := re.fullmatch(r"(0[xX][0-9a-fA-F]{1,16}|[1-9][\d_]{0,99})[uUlL]*", written):
        return int(whole[1].replace("_", ""), 0)
    return int(float(written)) if re.fullmatch(r"\d(?:\.\d+)?[eE]\+?\d\d?", written) else None


def _is_modulus(source: Source, node: Node) -> bool:
    line = source.text.split("\n", line_of(node))[line_of(node) - 1]
    return re.search(r"(?i)mod\w*[ =]|1000000007|998244353", line) is not None


def _declared_name(source: Source, node: Node) -> str:
    while inner := field(node, "declarator", "name"):
        node = inner
    return source.of(node)


def _wider_formats(source: Source, names: set[str], conversion: str) -> Iterator[Change]:
    for call in source.nodes:
        arguments = parts_of(field(call, "arguments")) if callee(source, call) in ("printf", "scanf") else []
        if not arguments or arguments[0].type != "string_literal":
            continue
        written, start = source.of(arguments[0]), arguments[0].start_byte
        for found, argument in zip(_CONVERSION.finditer(written), arguments[1:], strict=False):
            if written.isascii() and found[0] in ("%d", "%ld", "%i", "%f") and _is_typed_by(source, argument, names):
                yield Change(start + found.start(), start + found.end(), conversion)


def _is_typed_by(source: Source, argument: Node, names: set[str]) -> bool:
    """An index or a function's argument does not pass its type on."""
    for name in walk(argument):
        if name.type == "identifier" and source.of(name) in names:
            within = [each for each in ancestors(name) if each.start_byte >= argument.start_byte]
            if not any(re.search(r"[\[(]", source.between(each.start_byte, name.start_byte)[1:]) for each in within):
                return True
    return False
