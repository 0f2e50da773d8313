"""Names and arithmetic as statements write them, and as a spec does."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.statements.document.blocks import NUMBER_WORDS
from harness.statements.layout.shape import RUNNING, Unreadable, Variable, quoted

SUBSCRIPT = r"_\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
NAME = re.compile(rf"([A-Za-z]+\d?'?)(?:{SUBSCRIPT})?(?:{SUBSCRIPT})?")
_TOKEN = re.compile(rf"\s*(?:(\d+(?:\.\d+|e\d+)?)|`([^`]+)`|{NAME.pattern}|([-+*/^%(){{}},|⌊⌋⦃⦄]))")
_FUNCTIONS = {"min", "max", "gcd", "abs", "len", "sum", "total", "count", "prime"}
_BRACKETS = str.maketrans("{⌊⦃}⌋⦄", "((()))")
_INDEX = re.compile(r"([a-z])(?:([-+]\d))?")


class Name(NamedTuple):
    base: str
    subscripts: tuple[str, ...]


def split(text: str, separator: str = ",") -> list[str]:
    """Only outside brackets and literals."""
    pieces, depth, is_literal = [""], 0, False
    for character in text:
        is_literal ^= character == "`"
        depth += 0 if is_literal else (character in "({[⦃") - (character in ")}]⦄")
        if character in separator and not depth and not is_literal:
            pieces.append("")
        else:
            pieces[-1] += character
    return [piece.strip() for piece in pieces]


def name_of(text: str) -> Name | None:
    match = NAME.fullmatch(text.strip())
    return _name(*match.groups()) if match else None


def _name(base: str, *written: str | None) -> Name:
    subscripts: list[str] = []
    for each in filter(None, written):
        each = re.sub(r"^[01],?\.\.\.?,?[^,]+$", "i", each.replace(" ", ""))
        is_pair = re.fullmatch(r"[ijk1-9][ijk]|i[\dnmNM]|[1NHMnmh][NWMnmw]|[NHnh]1", each)
        subscripts += list(each) if is_pair else split(each)
    return Name(base, tuple(subscripts))


@dataclass
class Names:
    """The input's variables, as one sentence sees them."""

    variables: Sequence[Variable]
    """Of two with one name, the earlier here is meant."""
    branch: str = ""
    indices: dict[str, Variable] = field(default_factory=dict)
    """The letters met as running subscripts, and on what."""
    letters: set[str] = field(default_factory=set)
    """Also those of tables."""

    def matches(self, name: Name) -> list[Variable]:
        """Several where `x_i` stands for `x_1` and `x_2`."""
        found: dict[tuple[str, ...], Variable] = {}
        for each in self.variables:
            if each.base == name.base and each.branch in ("", self.branch or each.branch):
                if each.subscripts == name.subscripts:
                    return [each]
                if self._fits(name, each):
                    found.setdefault(each.subscripts, each)
        alike = [each for each in found.values() if bool(each.subscripts) == bool(name.subscripts)]
        return alike or list(found.values())

    def _fits(self, name: Name, variable: Variable) -> bool:
        for written, own in zip(name.subscripts, variable.subscripts, strict=False):
            if own not in (RUNNING, written) and not self.is_index(written):
                return False
        extra = name.subscripts[len(variable.subscripts) :]
        return variable.is_text or all(map(self.is_index, extra))

    def is_index(self, subscript: str) -> bool:
        """A letter that runs, and is no value of the input."""
        if not re.fullmatch("[a-zX]", subscript):
            return False
        return subscript in "ij" or not any(each.base == subscript and not each.size for each in self.variables)

    def expression(self, text: str) -> str:
        """Raises Unreadable."""
        text = re.sub(r"(?<=[\w)}])\s*\bmod\b\s*(?=[\w({])", "%", text.strip())
        text = str(NUMBER_WORDS.index(text)) if text in NUMBER_WORDS else text
        text = re.sub(r"⌈ ?\(\(([^⌈⌉]*)\)/\((\w+)\)\) ?⌉", r"(((\1)+\2-1)/(\2))", text)
        text = re.sub(r"\|([^|]+)\|", self._bars, text)
        text = re.sub(r"(min|max) ?(?:\{\((.*)\)\}|[⦃{](.*)[⦄}])", r"\1(\2\3)", text)
        written, position = "", 0
        while position < len(text):
            if not (token := _TOKEN.match(text, position)):
                raise Unreadable
            position = token.end()
            word = self._word(token, text[position:].lstrip().startswith("("))
            is_product = re.search(r"[\w)\]]$", written) and re.match(r"[\w(]", word)
            if is_product and (token[1] or token[2]):
                raise Unreadable
            is_call = word == "(" and re.split(r"\W", written)[-1] in _FUNCTIONS and not self._is_read(written)
            written += f"*{word}" if is_product and not is_call else word
        if not written or written.count("(") != written.count(")"):
            raise Unreadable
        written = re.sub(r"(?<![\w)])\((\w+)\)", r"\1", written)
        return re.sub(r"^\(([^()]*)\)$", r"\1", written).replace(",", ", ")

    def _is_read(self, written: str) -> bool:
        return any(each.name == re.split(r"\W", written)[-1] for each in self.variables)

    def _bars(self, match: re.Match[str]) -> str:
        name = name_of(match[1])
        is_string = name and any(each.is_text for each in self.matches(name))
        return f" {'len' if is_string else 'abs'}({match[1]})"

    def _word(self, token: re.Match[str], opens: bool) -> str:
        number, literal, base, *subscripts, sign = token.groups()
        if literal:
            return quoted(literal)
        if not base:
            return str(number or sign.translate(_BRACKETS))
        name = _name(base, *subscripts)
        if opens and base in _FUNCTIONS:
            return str(base)
        if len(base) > 1 and not self.matches(name) and not any(each.base == base for each in self.variables):
            letters = [Name(letter, ()) for letter in base[:-1]] + [Name(base[-1], name.subscripts)]
            return "*".join(map(self.value, letters))
        return self.value(name)

    def value(self, name: Name) -> str:
        found = self.matches(name)
        if not found and name.base in self.indices and not name.subscripts:
            owner = self.indices[name.base]
            return f"(index({owner.name}){owner.first - 1:+})" if owner.first != 1 else f"index({owner.name})"
        for each in self.variables if not found else ():
            if each.length_name == name.base:
                return f"len({each.name})"
        if len(found) != 1:
            raise Unreadable
        variable, places = found[0], []
        if variable.subscripts.count(RUNNING) == 2 and re.fullmatch(r"\d\d", "".join(name.subscripts)):
            name = Name(name.base, tuple("".join(name.subscripts)))
        own = [*variable.subscripts, *[RUNNING] * len(name.subscripts)]
        running = [written for written, each in zip(name.subscripts, own, strict=False) if each == RUNNING]
        if all(map(self.is_index, running)):
            if len(set(running)) < len(running):
                raise Unreadable  # Only the diagonal.
            return variable.name
        for written in running:
            place = self.expression(written)
            places.append(plus(place, 1 - variable.first))
        if not (variable.size or variable.is_text) or "index(" in "".join(places):
            raise Unreadable
        return variable.name + "".join(f"[{place}]" for place in places)

    def note_indices(self, formula: str) -> None:
        for match in NAME.finditer(formula):
            name = _name(*match.groups())
            for variable in self.matches(name):
                self.letters.update(filter(self.is_index, name.subscripts))
                if not name.subscripts or not self.is_index(name.subscripts[0]):
                    continue
                if len(name.subscripts) == 1 and variable.size:
                    self.indices.setdefault(name.subscripts[0], variable)
                elif variable.is_table:  # Its rows are numbered as the single values in its block are.
                    for other in self.variables:
                        if other.block is variable.block and not other.count:
                            self.indices.setdefault(name.subscripts[0], other)


def offset_of(subscript: str) -> tuple[str, int] | None:
    """`i+1` as its letter and its step."""
    match = _INDEX.fullmatch(subscript)
    return (match[1], int(match[2] or 0)) if match else None


def plus(expression: str, step: int) -> str:
    match = re.fullmatch(r"(.*?)((?:^|(?<![*^/])[-+])\d{1,9})?", expression)
    assert match is not None
    total = int(match[2] or 0) + step
    if not match[1]:
        return str(total)
    return f"{match[1]}{total:+}" if total else match[1]
