"""Parsing one line of a spec."""

import re
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from harness.inputs.spec.language.syntax import MOST_DIGITS, MOST_EXPRESSION_DEPTH, Node, Place, SpecError

_SPELLINGS = {"==": "=", "≤": "<=", "≥": ">=", "≠": "!=", "\N{MULTIPLICATION SIGN}": "*"}
_LONGEST_NUMBER = 4000
_WIDEST_RANGE = 256
_HINTS = {
    r"\*\*": "a power is written 10^9",
    r"&&|\|\|": "join conditions with `and` and `or`",
    r"\|\w+\|": "write len(s) for a length, and abs(x) for a magnitude",
    r"=<|=>|<>": "the comparisons are <= < = != > >=",
    r"\b\d+(?![eE][-+]?\d)[A-Za-z]": "write a product with `*`, as in 2*n",
    r"\.\.\.|…": "write an array as a[n]",
    r"\bin\s*[^\s\[{][^:]*$": 'after `in` comes a class such as [a-z], or a set such as {"add", "del"}',
    r"""^[^"]*"[^"]*$""": "close the quote",
    r"\[[^\]]*$|\([^)]*$": "close the bracket",
}
_USUAL_HINTS = {
    "header": "a block begins `repeat n {`, `cases t {`, `cases until 0 0 {` or `cases until eof {`",
    "layout": "a line of layout lists names, such as `n m` or `a[n]`; a grid is `repeat n { a[m] }`",
    "rule": "a rule looks like `1 <= n <= 10^5` or `distinct(a)`, and `;` separates two",
}


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", start=list(_USUAL_HINTS))


def parse_line(text: str, start: str, place: Place) -> Node:
    """`place` is that of its first character."""
    try:
        tree = _parser().parse(text, start)
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        offset = len(text) if ended else error.pos_in_stream or 0
        found = re.match(r"\w+|\S", text[offset:])
        hint = next((hint for sign, hint in _HINTS.items() if re.search(sign, text)), _USUAL_HINTS[start])
        mistake = f"`{found[0]}` is not expected here" if found else "the line ends too soon"
        raise SpecError(place._replace(column=place.column + offset), mistake, hint) from None
    return _node(tree, place, 0)


def _node(tree: Tree[Token], start: Place, depth: int) -> Node:
    if depth > MOST_EXPRESSION_DEPTH:
        raise SpecError(start, f"this nests deeper than the limit of {MOST_EXPRESSION_DEPTH}", "split it into rules")
    parts = tuple(_node(child, start, depth + 1) for child in tree.children if isinstance(child, Tree))
    tokens = [child for child in tree.children if isinstance(child, Token)]
    columns = [start.column + (token.start_pos or 0) for token in tokens] + [part.place.column for part in parts]
    place, kind = start._replace(column=min(columns)), str(tree.data)
    words = [_SPELLINGS.get(token, str(token)) for token in tokens]
    value: Any = words[0] if words else None
    if kind in ("number", "negative_number"):
        kind, value = "number", _number(value, place) * (1 if kind == "number" else -1)
    elif kind == "string":
        value = re.sub(r"\\(.)", r"\1", value[1:-1])
    elif kind == "characters":
        value = _characters(value[1:-1], place)
    elif kind == "chain":
        value = tuple(words)
    return Node(kind, value, parts, place)


def _number(word: str, place: Place) -> int | Fraction:
    if re.match(r"0\d", word):
        raise SpecError(place, f"{word} has a leading zero", 'write 200000 with no comma, and a literal as "007"')
    if len(word) > _LONGEST_NUMBER or abs(int(word.lower().partition("e")[2] or 0)) >= MOST_DIGITS:
        raise too_many_digits(place)
    number = Fraction(word)
    return number.numerator if number.denominator == 1 else number


def too_many_digits(place: Place) -> SpecError:
    hint = "describe so long a number as a string: `s in [0-9]; len(s) <= 10^6`"
    return SpecError(place, f"this number is past the limit of {MOST_DIGITS:,} digits", hint)


def _characters(inside: str, place: Place) -> tuple[str, ...]:
    """In the order of their codes."""
    if inside.startswith("^") and len(inside) > 1:
        hint = r"list the characters that are allowed; for the character itself write \^, or put it last"
        raise SpecError(place, "a class cannot be negated", hint)
    found: set[str] = set()
    for first, last in re.findall(r"(\\.|.)(?:-(\\.|.))?", inside):
        if first[0] == "\\" and first[-1].isalnum():
            raise SpecError(place, f"a class has no {first}", "list the characters, as in [a-z0-9]")
        low, high = ord(first[-1]), ord((last or first)[-1])
        if not 0 <= high - low < _WIDEST_RANGE:
            raise SpecError(place, f"{first}-{last} is no range", "for the character `-` itself, put it last")
        found.update(map(chr, range(low, high + 1)))
    if not found or not all(character.isprintable() for character in found):
        raise SpecError(place, "a class needs characters, all of them printable", "list them, as in [a-z0-9]")
    return tuple(sorted(found))
