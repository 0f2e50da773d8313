"""Edits of one token: a sign, a number, a name or a string."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from tree_sitter import Node

from harness.explain.edits.sizes import is_array_size
from harness.explain.edits.source import NUMBERS, Edit, Source, ancestors, condition_of, is_target, line_of, operands
from harness.explain.edits.variables import NUMBER, variables_of

_NEAREST_COMPARISON = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "=="}
_SIGNS = ("+ - * /", "/ % //", "// /", "* **", "&& ||", "and or", "& | ^", "<< >>", "= += -=", "+= *=", "= |= &= ^=")
_MEANT = {"^": "**", "and": "&", "&&": "&", "&": "%"}
"""Signs that are written for another, and seldom the other way round."""
_MODULI = ("998244353", "1000000007")
_STRINGS = ("string_literal", "string", "char_literal", "character_literal")
_WORD = re.compile(r"([\"'])([\w .#-]+)(?:\\n)?\1")
_FEW_WORDS = 4
_PYTHON_SIGNS = {"//", "**"}
_COUNTERPARTS = (
    *("min max", "MIN MAX", "fmin fmax", "min_element max_element", "lower_bound upper_bound", "floor ceil round"),
    *("bisect_left bisect_right", "bisect bisect_left", "any all", "find rfind", "indexOf lastIndexOf", "first second"),
    *("front back", "pop popleft", "append appendleft", "push_back push_front", "pop_back pop_front", "less greater"),
    *("pollFirst pollLast", "addFirst addLast", "ceiling higher", "floor lower", "print println", "lower upper"),
    *("tolower toupper", "true false", "True False", "INT_MAX INT_MIN", "MAX_VALUE MIN_VALUE", "abs llabs fabs"),
    *("sqrt sqrtl", "keys values", "combinations permutations", "nextInt nextLong"),
    *("all rall", "chmin chmax", "list sorted", "HashSet TreeSet", "HashMap TreeMap"),
)
_NEAR_LINES = 3
_MOST_STAND_INS = 12
"""For one use of a variable. Those used nearest come first."""


def comparison(source: Source, node: Node) -> Iterator[Edit]:
    """`<=` for `<`, or `!=` for `==`."""
    if (sides := operands(node)) and (other := _NEAREST_COMPARISON.get(sides[1].type)):
        yield source.edit("comparison", sides[1], other, 2 if other in ("==", "!=") else 1)


def operator(source: Source, node: Node) -> Iterator[Edit]:
    if node.type == "update_expression":
        for sign in node.children:
            if sign.type in ("++", "--"):
                yield source.edit("operator", sign, "--" if sign.type == "++" else "++", 2.5)
    if (sides := operands(node)) is None or re.match(r"(?:std::)?c(?:in|out)\b", source.of(node)):
        return
    sign = sides[1]
    if any(map(variables_of(source).is_no_number, (sides[0], sides[2]))) or source.of(sides[2]).endswith("end()"):
        return
    others = _others(sign.type, _SIGNS) + _MEANT.get(sign.type, "").split()
    if sign.type == "==" and node.parent and node.parent.type == "expression_statement":
        yield source.edit("operator", sign, "=", 1)
    elif sign.type in _NEAREST_COMPARISON:
        others = [each for each in _NEAREST_COMPARISON if each not in (sign.type, _NEAREST_COMPARISON[sign.type])]
    elif sign.type == "=" and any(condition_of(source, each) == node for each in ancestors(node)):
        yield source.edit("operator", sign, "==", 1)
    elif sign.type in ("in", "not in"):
        others = ["in" if sign.type == "not in" else "not in"]
    for other in others:
        if source.is_python and other == "/":
            yield source.edit("operator", sign, "//", 2)
        if source.is_python or other not in _PYTHON_SIGNS:
            yield source.edit("operator", sign, other, 3.5 if sign.type == "=" else 2)


def number(source: Source, node: Node) -> Iterator[Edit]:
    """One more, or one less."""
    written = source.of(node)
    if node.type in NUMBERS and not is_array_size(node) and (whole := re.fullmatch(r"(-?\d{1,30})([uUlL]*)", written)):
        for step in (-1, 1):
            yield source.edit("number", node, f"{int(whole[1]) + step}{whole[2]}", 1.5)
    elif node.type in ("char_literal", "character_literal") and re.fullmatch(r"'\d'", written):
        for step in (-1, 1):
            if 0 <= (digit := int(written[1]) + step) <= 9:
                yield source.edit("number", node, f"'{digit}'", 2)


def other_value(source: Source, node: Node) -> Iterator[Edit]:
    """A number that is further off, or a variable where a number stands."""
    written = source.of(node)
    if node.type not in NUMBERS or is_array_size(node):
        return
    if re.fullmatch(r"-?\d{1,30}", written):
        for value in (0, 1, -int(written), int(written) - 2, int(written) + 2):
            yield source.edit("other value", node, str(value), 3)
    for modulus in get_close_matches(written, _MODULI, cutoff=0.6):
        yield source.edit("other value", node, modulus, 1.5)
    if len(written) == 1 and (sides := operands(node.parent)) and sides[1].type in ("==", "!="):
        yield source.edit("other value", node, f"'{written}'", 2)
    for name in variables_of(source).near(node, NUMBER, _MOST_STAND_INS // 2):
        yield source.edit("other value", node, name, 3.5)


def variable(source: Source, node: Node) -> Iterator[Edit]:
    if (used := variables_of(source).named_by(node)) is None:
        return
    sides = operands(node.parent)
    for name in variables_of(source).near(node, used.sort, _MOST_STAND_INS):
        if sides and sides[1].type in (*_NEAREST_COMPARISON, "=", "-") and name in map(source.of, sides):
            continue  # `k == k` is an odd way to drop a condition.
        distance = variables_of(source).distance(name, line_of(node))
        yield source.edit("variable", node, name, 2.2 if distance <= _NEAR_LINES else 2.8)
    if used.sort == NUMBER and sides and sides[2] == node and not is_target(node):
        for constant in "012":
            yield source.edit("variable", node, constant, 4)


def counterpart(source: Source, node: Node) -> Iterator[Edit]:
    """`min` for `max`, and the like."""
    if node.type in ("break_statement", "continue_statement"):
        word = node.children[0]
        yield source.edit("counterpart", word, "break" if word.type == "continue" else "continue", 2)
    elif not node.named_children and not variables_of(source).named_by(node) and node.type != "preproc_arg":
        if node.parent and node.parent.type in ("preproc_def", "function_declarator"):
            return
        for other in _others(source.spelt_out(source.of(node)), _COUNTERPARTS):
            is_lacking = other.endswith("_front") and "deque" not in source.text and "list" not in source.text
            if source.has_function(other) and not is_lacking:
                yield source.edit("counterpart", node, source.alias_of(other), 1.5)


def string(source: Source, node: Node) -> Iterator[Edit]:
    """A word as the answer spells it or another of the program's own, a wrong separator, or more decimals."""
    if node.type not in _STRINGS:
        return
    written = source.of(node)
    spellings = {word.lower(): word for word in source.words}
    for word in re.finditer(r"(?<![\\%\w])[A-Za-z]\w*", written):
        closest = [spellings[each] for each in get_close_matches(word[0].lower(), spellings, cutoff=0.5)]
        for other in (*closest, word[0].swapcase()):
            yield source.edit("string", node, written[: word.start()] + other + written[word.end() :], 1.2)
    if plain := _WORD.fullmatch(written):
        alike = [_WORD.fullmatch(source.of(each)) for each in source.nodes if each.type == node.type]
        words = list(dict.fromkeys(each[2] for each in alike if each))
        answered = list(spellings.values()) if len(spellings) <= _FEW_WORDS and "char" not in node.type else []
        for other in (*answered, *words[: 2 * _FEW_WORDS]):
            yield source.edit("string", node, written[0] + other + written[plain.end(2) :], 2.5)
        if plain[2] in variables_of(source).visible(node):
            yield source.edit("string", node, plain[2], 2.5)
    if digits := re.fullmatch(r"([\"'])(-?\d{1,9})((?:\\n)?\1)", written):
        for value in (int(digits[2]) - 1, int(digits[2]) + 1, -int(digits[2])) if "char" not in node.type else ():
            yield source.edit("string", node, f"{digits[1]}{value}{digits[3]}", 2)
    if "," in written:
        yield source.edit("string", node, re.sub(", ?", " ", written), 2.5)
    if written in ('""', "''", '"\\n"'):
        yield source.edit("string", node, '" "', 1.4)
    if "%" in written and written.endswith('"'):
        yield source.edit("string", node, written[:-1] + ' "', 2)
        yield source.edit("string", node, re.sub(r"%\d*(?:\.\d+)?(?=[lL]?f)", "%.12", written), 1.5)
        yield source.edit("string", node, re.sub(r"%(?=[1-9]\d?l*d)", "%0", written), 2)
        yield source.edit("string", node, re.sub(r"%l?d", "%lld", written), 1.5)


def _others(word: str, families: tuple[str, ...]) -> list[str]:
    others: list[str] = []
    for family in map(str.split, families):
        if word in family:
            others += [each for each in family if each != word]
    return others
