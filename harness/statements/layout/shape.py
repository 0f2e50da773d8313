"""A layout before it is spec text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from harness.inputs.spec.language.syntax import MOST_NAMES
from harness.statements.document.sentences import Sentence

RUNNING = "*"
"""In place of a subscript that runs over an array or a block."""
IN_EACH_ROW = "  # in each row"
"""It ends a rule that belongs in the block of its array."""
_RESERVED = {"in", "or", "and", "not", "for", "repeat", "cases", "until", "eof", "len", "sum", "min", "max", "count"}


class Unreadable(Exception):
    """This formula, diagram or sentence says something that we cannot put into a spec."""


@dataclass(eq=False)
class Variable:
    base: str
    subscripts: tuple[str, ...] = ()
    count: str = ""
    """For an array, as an expression of the spec."""
    first: int = 1
    """Where its innermost running subscript starts."""
    is_text: bool = False
    is_character: bool = False
    """Its values are single characters."""
    is_long: bool = False
    """Some sample has more than one character for it."""
    length: str = ""
    """For a string that the layout gives character by character."""
    length_name: str = ""
    """What the statement calls a string's length, if the input does not hold that."""
    source: Sentence | None = None
    """The sentence that brings it in, where the layout is told in prose."""
    branch: str = ""
    """The literal that begins its line, among alternatives."""
    is_unnamed: bool = False
    """Its letter is ours, and not the statement's."""
    like: "Variable | None" = None
    """The earlier one whose format it is said to have."""
    name: str = ""
    """In the spec."""
    block: "Repeat | None" = None

    @property
    def size(self) -> str:
        """How many values it has in one array or, if it is none, in its block. Nothing for a single value."""
        return self.count or (self.block.count if self.block and not self.block.holds_cases else "")

    @property
    def is_table(self) -> bool:
        """An array on each of several lines."""
        return bool(self.count and self.block and not self.block.holds_cases)

    def over_row(self, function: str) -> str:
        return f"{function}({self.name}){IN_EACH_ROW * self.is_table}"


@dataclass
class Row:
    items: list[Variable]
    literal: str = ""


@dataclass
class Choice:
    rows: list[Row]
    name: str = "kind"
    selector: Variable | None = None
    """The literal, where the statement has a name for it."""


@dataclass(eq=False)
class Repeat:
    count: str
    body: "list[Part]" = field(default_factory=list)
    holds_cases: bool = False


Part = Row | Choice | Repeat


@dataclass
class Layout:
    parts: list[Part] = field(default_factory=list)
    variables: list[Variable] = field(default_factory=list)
    """In the order read."""
    told: dict[Sentence, str] = field(default_factory=dict)
    """What is left of each sentence that told a part of it."""

    def add(self, variable: Variable, block: Repeat | None) -> Variable:
        if len(self.variables) == MOST_NAMES:
            raise Unreadable
        fixed = [each for each in variable.subscripts if each != RUNNING]
        stem = re.sub(r"\W", "", "_".join([variable.base.replace("'", "p"), *fixed]))
        taken, name, number = _RESERVED | {each.name for each in self.variables}, stem, 1
        while name in taken:
            number += 1
            name = f"{stem}{number}"
        variable.name, variable.block = name, block
        self.variables.append(variable)
        return variable

    @property
    def choices(self) -> list[Choice]:
        return [part for part in walk(self.parts) if isinstance(part, Choice)]

    @property
    def selectors(self) -> list[Variable]:
        return [each.selector for each in self.choices if each.selector]

    @property
    def has_cases(self) -> bool:
        return any(isinstance(part, Repeat) and part.holds_cases for part in self.parts)


def walk(parts: list[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        if isinstance(part, Repeat):
            yield from walk(part.body)


def spec_lines(layout: Layout, rules: Sequence[str]) -> list[str]:
    inner = [rule for rule in rules if rule.endswith(IN_EACH_ROW)]
    return [*lines_of(layout.parts, inner), *(rule for rule in rules if rule not in inner)]


def lines_of(parts: list[Part], inner: Sequence[str] = ()) -> list[str]:
    lines = []
    for part in parts:
        if isinstance(part, Row):
            lines.append(_row(part))
            lines += [rule for rule in inner if _array_in(rule) in (each.name for each in part.items)]
        elif isinstance(part, Choice):
            lines.append(" | ".join(f"{part.name}={_row(row)}" for row in part.rows))
        else:
            header, body = f"{'cases' if part.holds_cases else 'repeat'} {part.count} {{", lines_of(part.body, inner)
            if len(body) == 1:
                lines.append(f"{header} {body[0]} }}")
            else:
                lines += [header, *(f"  {line}" for line in body), "}"]
    return lines


def _array_in(rule: str) -> str:
    """The first argument of the first call."""
    return re.split("[,)]", rule.partition("(")[2])[0]


def _row(row: Row) -> str:
    words = [row.literal if re.fullmatch(r"0|[1-9][0-9]*", row.literal) else quoted(row.literal)] if row.literal else []
    for each in row.items:
        words.append(f"{each.name}[{each.count}]" if each.count else each.name)
    return " ".join(words) or '""'


def quoted(word: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'
