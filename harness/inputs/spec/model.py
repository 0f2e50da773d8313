"""What a spec means.

An input is held as columns: for each name, all of its values in the order read. What repeats is an *axis*: a block, an
array, the characters of a string, or a `for`. Axes form a tree, and each *row* of an axis belongs to one row of its
parent. Two blocks or arrays of one length are the same axis, which is why their names pair by position.

Every value is stored as an integer, its *code*: a number as itself, a real as a count of its last decimal place, and a
character or one of a set as its place in the list. So there is one way to draw, mend and shrink all of them.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple

from harness.inputs.spec.language.syntax import Place

Kind = Literal["number", "text", "condition", "set"]


class When(NamedTuple):
    """The alternatives of a line in which a name is read. On the other lines its column holds a filler."""

    selector: "Field"
    codes: frozenset[int]


@dataclass(eq=False)
class Axis:
    parent: "Axis | None" = None
    length: "Term | None" = None
    """For each row of the parent."""
    when: When | None = None

    @cached_property
    def path(self) -> tuple["Axis", ...]:
        """From the whole input down to this."""
        return (*self.parent.path, self) if self.parent else (self,)

    def below(self, ancestor: "Axis") -> tuple["Axis", ...]:
        return self.path[len(ancestor.path) :]


@dataclass(eq=False)
class Field:
    """A name. The length of a string, the number of cases before `until` and a line's first literal are names too."""

    name: str
    axis: Axis
    place: Place
    when: When | None = None
    members: tuple[Any, ...] = ()
    """The characters, words or numbers that it may be, in order."""
    decimals: tuple[int, int] | None = None
    """For a real, the fewest and the most."""
    length: "Field | None" = None
    """For a string. Its own column then holds its characters."""
    is_selector: bool = False
    is_array: bool = False
    """It is read as `a[n]` is, and not one to a line."""

    @cached_property
    def scale(self) -> int:
        return int(10 ** self.decimals[1]) if self.decimals else 1

    @cached_property
    def is_text(self) -> bool:
        return bool(self.members) and isinstance(self.members[0], str)

    @property
    def is_integer(self) -> bool:
        """Its codes are its values."""
        return not self.members and not self.decimals

    def decode(self, codes: list[int]) -> list[Any]:
        if self.members:
            return list(map(self.members.__getitem__, codes))
        return [Fraction(code, self.scale) for code in codes] if self.decimals else codes

    def code_from(self, low: Any, strict: bool = False) -> int:
        """The first code whose value is at least, or above, `low`."""
        if self.members:
            return (bisect_right if strict else bisect_left)(self.members, low)
        return int(math.floor(low * self.scale) + 1 if strict else math.ceil(low * self.scale))

    def code_until(self, high: Any, strict: bool = False) -> int:
        return self.code_from(high, not strict) - 1


@dataclass(eq=False)
class Term:
    """An expression, which has a value on each row of its axis."""

    operation: str
    parts: tuple["Term", ...]
    axis: Axis
    kind: Kind = "number"
    value: Any = None
    """A constant, the field that it reads, or a graph's promises."""
    whens: frozenset[When] = frozenset()
    """It has a value only on the rows that meet these."""
    over: "tuple[Axis, Axis] | None" = None
    """For what covers many values: the axis for each of whose rows it does, and the axis of the values."""

    def walk(self) -> Iterator["Term"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @cached_property
    def fields(self) -> frozenset[Field]:
        found = set()
        for term in self.walk():
            if isinstance(term.value, Field):
                found.add(term.value)
        return frozenset(found)

    @property
    def field(self) -> Field | None:
        """If it is nothing but a name."""
        return self.value if self.operation == "name" else None


@dataclass(eq=False)
class Rule:
    condition: Term
    text: str
    place: Place
    loops: tuple[tuple[Field, Term], ...] = ()
    """The variable of each `for` around it, and its first value."""

    @cached_property
    def fields(self) -> frozenset[Field]:
        """Those of the input on which it depends."""
        found = set(self.condition.fields)
        for variable, _ in self.loops:
            assert variable.axis.length is not None
            found |= variable.axis.length.fields
        return frozenset(found - {variable for variable, _ in self.loops})


class Promises(NamedTuple):
    """What is promised of a graph."""

    simple: bool = False
    connected: bool = False
    directed: bool = False
    acyclic: bool = False

    @property
    def is_tree(self) -> bool:
        return self.connected and self.acyclic and not self.directed


class Item(NamedTuple):
    """On a line: a literal, a value, or an array of values."""

    literal: str = ""
    field: Field | None = None
    array: Axis | None = None


@dataclass
class Line:
    branches: list[list[Item]]
    """One for each alternative, without the literal that selects it."""
    selector: Field | None
    text: str


@dataclass
class Block:
    axis: Axis
    body: "list[Line | Block]"
    holds_cases: bool = False
    count: Field | None = None
    """With `until`: the number of passes, which the input does not state."""
    closer: tuple[str, ...] = ()
    """With `until`: the closing line, or nothing for the end of the input."""


@dataclass(eq=False)
class Spec:
    text: str
    root: Axis = field(default_factory=Axis)
    layout: list[Line | Block] = field(default_factory=list)
    fields: dict[str, Field] = field(default_factory=dict)
    """In the order read."""
    rules: list[Rule] = field(default_factory=list)
    case_axes: list[Axis] = field(default_factory=list)
    may_be_empty: set[Field] = field(default_factory=set)
    """Strings."""

    def case_of(self, axis: Axis) -> Axis:
        """The axis of the cases that hold it, or else the whole input."""
        return next((outer for outer in reversed(axis.path) if outer in self.case_axes), self.root)

    def is_rectangle(self, each: Field) -> bool:
        """Its values stand in rows of one width."""
        if len(each.axis.below(self.case_of(each.axis))) != 2 or each.when or each.axis.length is None:
            return False
        rows = each.axis.path[-2]
        if each.axis.length.axis is not rows:
            return True
        for rule in self.rules:
            if rule.condition.operation == "=" and not rule.loops:
                for one, other in (rule.condition.parts, rule.condition.parts[::-1]):
                    if one.field is each.axis.length.field and other.axis is not rows:
                        return True
        return False

    @cached_property
    def axes(self) -> list[Axis]:
        """Outer ones first."""
        return list(dict.fromkeys(axis for each in self.fields.values() for axis in each.axis.path))

    @cached_property
    def sizes(self) -> dict[Field, list[Axis]]:
        """The names that say how many there are of something, with the axes that they measure."""
        measured: dict[Field, list[Axis]] = {}
        for axis in self.axes:
            for each in axis.length.fields if axis.length else ():
                measured.setdefault(each, []).append(axis)
        for rule in self.rules:
            condition = rule.condition
            if condition.operation == "graph":
                for each in condition.parts[0].fields:
                    measured.setdefault(each, [])
            elif condition.operation == "=" and all(term.over is None for term in condition.walk()):
                # As in `len(row) = m`.
                for size in condition.fields & measured.keys():
                    for other in condition.fields - {size}:
                        if other.axis in size.axis.path and other.is_integer:
                            measured[other] = list(dict.fromkeys([*measured.get(other, []), *measured[size]]))
        return {each: measured[each] for each in self.fields.values() if each in measured}

    @cached_property
    def labels(self) -> dict[Field, set[Field]]:
        """The names that count up to a size, as positions and vertices do, with those sizes."""
        found: dict[Field, set[Field]] = {}
        for rule in self.rules:
            if rule.condition.operation in ("<", "<="):
                lesser, greater = rule.condition.parts
                if sizes := greater.fields & self.sizes.keys():
                    for each in lesser.fields - self.sizes.keys():
                        found.setdefault(each, set()).update(sizes)
        return found

    @cached_property
    def checks(self) -> list[Rule]:
        """The rules with plain comparisons first, so that a size is known to be sane before work depends on it."""

        def cost(rule: Rule) -> tuple[bool, bool]:
            return bool(rule.loops), any(term.over for term in rule.condition.walk())

        return sorted(self.rules, key=cost)

    @cached_property
    def graphs(self) -> list[Term]:
        return [rule.condition for rule in self.rules if rule.condition.operation == "graph"]
