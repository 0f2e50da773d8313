"""From expressions as written to terms: each name found, each kind checked, and each value paired."""

import difflib
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from typing import Any

from harness.inputs.spec.language.parser import too_many_digits
from harness.inputs.spec.language.syntax import MOST_COMPARISONS, Node, Place, SpecError
from harness.inputs.spec.model import Axis, Field, Kind, Promises, Spec, Term
from harness.inputs.spec.values.arithmetic import FUNCTIONS, is_too_long

_ARGUMENTS = {"abs": 1, "prime": 1, "len": 1, "index": 1, "sum": 1, "total": 1, "permutation": 1, "count": 2, "tree": 3}
_CALLS = sorted([*_ARGUMENTS, "gcd", "min", "max", "distinct", "sorted", "graph", "decimals"])
_MIRRORED = {">": "<", ">=": "<="}
_TWO_RULES = "a comma lists names, as in `1 <= u, v <= n`; two rules need `;` between them"


def constant(spec: Spec, value: Any) -> Term:
    return Term("constant", (), spec.root, "text" if isinstance(value, str) else "number", value)


def read(each: Field) -> Term:
    """Its values; of a string, its characters."""
    whens = frozenset([each.when] if each.when else [])
    return Term("name", (), each.axis, "text" if each.is_text else "number", each, whens)


def combine(operation: str, *parts: Term, kind: Kind = "number") -> Term:
    """The parts must be ones that pair."""
    axis = max((part.axis for part in parts), key=lambda axis: len(axis.path))
    return Term(operation, parts, axis, kind, whens=frozenset().union(*(part.whens for part in parts)))


def can_pair(*terms: Term) -> bool:
    for first, second in combinations(terms, 2):
        if first.axis not in second.axis.path and second.axis not in first.axis.path:
            return False
        for one, other in product(first.whens, second.whens):
            if one.selector is other.selector and not one.codes & other.codes:
                return False
    return True


def _closest(word: str, known: list[str], otherwise: str) -> str:
    close = [each for each in known if each.lower() in (word.lower(), word.lower().partition("_")[0])]
    close += difflib.get_close_matches(word, known, 1)
    return f"did you mean `{close[0]}`?" if close else otherwise


@dataclass
class Scope:
    """Where an expression stands."""

    spec: Spec
    block: Axis
    variables: dict[str, Field] = field(default_factory=dict)

    def term(self, node: Node, *kinds: Kind) -> Term:
        term: Term = getattr(self, f"_{node.kind}")(node)
        if kinds and term.kind not in kinds:
            hints = {"text": "compare text with quoted text, or use len(s)", "number": "compare it with something"}
            hint = hints.get(term.kind, "put it in a rule of its own")
            raise SpecError(node.place, f"this is a {term.kind}, where a {kinds[0]} is needed", hint)
        return term

    def conditions(self, node: Node) -> list[Term]:
        """A condition as the simple ones that must all hold."""
        if node.kind == "both":
            return self.conditions(node.parts[0]) + self.conditions(node.parts[1])
        if node.kind == "chain":
            return self._comparisons(node)
        if node.kind == "member":
            return [self._membership(each, node.parts[1]) for each in listed(node.parts[0])]
        return [self.term(node, "condition")]

    def paired(self, place: Place, operation: str, *parts: Term, kind: Kind = "number") -> Term:
        if not can_pair(*parts):
            names = " and ".join(sorted({each.name for part in parts for each in part.fields}))
            hint = "names pair when they are read in one pass or in arrays of one length; else use max(a) or min(a)"
            raise SpecError(place, f"the values of {names} cannot be paired", hint)
        if operation in FUNCTIONS and all(part.operation == "constant" for part in parts):
            value = FUNCTIONS[operation](*(part.value for part in parts))
            if is_too_long(value):
                raise too_many_digits(place)
            if isinstance(value, float):
                raise SpecError(place, "this has no value", "do not divide by 0, and raise only to whole powers")
            return replace(constant(self.spec, int(value) if value == int(value) else value), kind=kind)
        return combine(operation, *parts, kind=kind)

    def find(self, node: Node) -> Field:
        if node.kind != "name":
            raise SpecError(node.place, "a name is needed here", "write just the name, as in len(s), index(p) or a[i]")
        if found := self.variables.get(node.value) or self.spec.fields.get(node.value):
            return found
        known = [name for name in self.spec.fields if name.isidentifier()]
        hint = _closest(node.value, known, "a name must stand in a line of layout, before any length that uses it")
        raise SpecError(node.place, f"`{node.value}` is not read anywhere before this", hint)

    def _comparisons(self, node: Node) -> list[Term]:
        """Also those that follow through the chain, so that each name has its bounds where another is missing."""
        signs, groups = node.value, [listed(part) for part in node.parts]
        lists = [part for part in node.parts if part.kind == "group"]
        named = [each for group in groups for each in group if each.kind == "name"]
        if len(signs) > 1 and lists and (len(lists) > 1 or len(set(named)) < len(named) or "!=" in signs):
            raise SpecError(lists[-1].parts[-1].place, "this looks like two rules", _TWO_RULES)
        if signs.count("!=") > 1:
            raise SpecError(node.place, "a chain of != leaves its ends free to be equal", "write a rule for each pair")
        if sum(map(len, groups)) ** 2 > 10 * MOST_COMPARISONS:
            raise SpecError(node.place, "this chain is too long", "split it into rules")
        terms = [[self.term(each, "number", "text") for each in group] for group in groups]
        found = []
        for first, last in combinations(range(len(groups)), 2):
            between = set(signs[first:last]) - {"="} or {"="}
            adjacent = last == first + 1
            if adjacent or between <= {"<", "<="} or between <= {">", ">="} or between == {"="}:
                sign = min(between, key=len)
                for left, right in product(terms[first], terms[last]):
                    if adjacent or can_pair(left, right):
                        found.append(self._compare(node.parts[last].place, sign, left, right))
        return found

    def _compare(self, place: Place, sign: str, left: Term, right: Term) -> Term:
        if left.kind != right.kind:
            hint = 'bound a string by len(s), and quote a character, as in "0"; `s in [a-z]` makes a name a string'
            raise SpecError(place, "text is compared with a number", hint)
        if sign in _MIRRORED:
            sign, left, right = _MIRRORED[sign], right, left
        return self.paired(place, sign, left, right, kind="condition")

    def _membership(self, node: Node, allowed: Node) -> Term:
        term, members = self.term(node, "number", "text"), self.term(allowed)
        if members.value is None:
            options = [self._compare(allowed.place, "=", term, part) for part in members.parts]
            return self.paired(node.place, "or", *options, kind="condition")
        if isinstance(next(iter(members.value)), str) != (term.kind == "text"):
            raise SpecError(allowed.place, "text is compared with a number", "quote all of them, or none")
        return combine("spelt" if allowed.kind == "characters" else "in", term, members, kind="condition")

    def _number(self, node: Node) -> Term:
        return constant(self.spec, node.value)

    _string = _number

    def _characters(self, node: Node) -> Term:
        return Term("constant", (), self.spec.root, "set", frozenset(node.value))

    def _set(self, node: Node) -> Term:
        parts = [self.term(part, "number", "text") for part in node.parts]
        if len({part.kind for part in parts}) > 1:
            raise SpecError(node.place, "this set mixes text and numbers", "quote all of them, or none")
        if all(part.operation == "constant" for part in parts):
            return Term("constant", (), self.spec.root, "set", frozenset(part.value for part in parts))
        return self.paired(node.place, "set", *parts, kind="set")

    def _name(self, node: Node) -> Term:
        found = self.find(node)
        return replace(read(found.length), operation="text", kind="text", value=found) if found.length else read(found)

    def _group(self, node: Node) -> Term:
        raise SpecError(node.parts[1].place, "this looks like two rules", _TWO_RULES)

    def _binary(self, node: Node) -> Term:
        return self.paired(node.place, node.value, *(self.term(part, "number") for part in node.parts))

    def _minus(self, node: Node) -> Term:
        return self.paired(node.place, "-", constant(self.spec, 0), self.term(node.parts[0], "number"))

    def _chain(self, node: Node) -> Term:
        return self.paired(node.place, "and", *self.conditions(node), kind="condition")

    _both = _member = _chain

    def _either(self, node: Node) -> Term:
        return self.paired(node.place, "or", *(self.term(part, "condition") for part in node.parts), kind="condition")

    def _negation(self, node: Node) -> Term:
        return self.paired(node.place, "not", self.term(node.parts[0], "condition"), kind="condition")

    def _subscript(self, node: Node) -> Term:
        indices: list[Term] = []
        while node.kind == "subscript":
            indices.insert(0, self.term(node.parts[1], "number"))
            node = node.parts[0]
        found, whole = self.find(node), self._name(node)
        depth = len(found.axis.below(self._cover(found.axis)))
        values = whole if found.length and len(indices) == depth - 1 else read(found)
        if not depth - bool(found.length) <= len(indices) <= len(values.axis.below(self.spec.case_of(values.axis))):
            hint = f"write it as {found.name}{'[i]' * min(depth, 1)}{'[j]' * (depth - 1)}"
            raise SpecError(node.place, f"`{found.name}` does not take {len(indices)} in brackets here", hint)
        if found.when and values.axis is found.when.selector.axis:
            raise SpecError(node.place, f"`{found.name}` is missing from some lines", "write the rule without brackets")
        base = values.axis.path[-1 - len(indices)]
        outer = self.paired(node.place, "subscript", Term("rows", (), base), *indices)
        return replace(outer, parts=(values, *indices), kind=values.kind, over=(base, values.axis))

    def _cover(self, axis: Axis) -> Axis:
        """What a rule over all values on this axis covers: one pass of the block that it stands in, or one case."""
        shared = [outer for outer in axis.path if outer in self.block.path]
        return max(shared[-1], self.spec.case_of(axis), key=lambda outer: len(outer.path))

    def _call(self, node: Node) -> Term:
        name, arguments = node.value, node.parts
        if name not in _CALLS:
            hint = _closest(name, _CALLS, f"there are {', '.join(_CALLS)}; write a product with `*`")
            raise SpecError(node.place, f"there is no function `{name}`", hint)
        if name == "index" and not arguments:
            return self._pass_number(node)
        wanted = _ARGUMENTS.get(name, max(len(arguments), 3 if name == "graph" else 1))
        if len(arguments) != wanted:
            hint = "as in count(a, 0), tree(n, u, v) and graph(n, u, v, simple); each other name needs its own rule"
            raise SpecError(node.place, f"`{name}` takes {wanted} in its brackets, not {len(arguments)}", hint)
        if name == "decimals":
            raise SpecError(node.place, "`decimals` stands in a rule of its own", "write `decimals(x) <= 3`")
        if name in ("abs", "prime") or (name in ("min", "max", "gcd") and len(arguments) > 1):
            parts = [self.term(each, "number") for each in arguments]
            return self.paired(node.place, name, *parts, kind="condition" if name == "prime" else "number")
        if name == "len":
            return self._length(node)
        if name == "index":
            values = self._name(replace(arguments[0], value=self.find(arguments[0]).name))
            return replace(self._over(node, "index", values), axis=values.axis, whens=values.whens)
        if name == "count":
            return self._count(node)
        if name in ("tree", "graph"):
            return self._graph(node)
        if name in ("distinct", "sorted"):
            parts = [self.term(each, "number", "text") for each in arguments]
            if len(parts) == 1 and parts[0].operation == "text" and parts[0].axis is self._cover(parts[0].axis):
                parts = [read(parts[0].value)]
            return self._over(node, name, *parts, kind="condition")
        values = self.term(arguments[0], "number")
        if name == "total":
            return Term("sum of", (values,), self.spec.root, over=(self.spec.root, values.axis))
        if name == "permutation":
            return self._over(node, name, values, kind="condition")
        return self._over(node, f"{name} of", values)

    def _pass_number(self, node: Node) -> Term:
        if self.block.parent is None or self.block in self.spec.case_axes:
            hint = "write it as in `repeat n { a[index()] }`; cases are independent, so they have no numbers"
            raise SpecError(node.place, "`index()` numbers the passes of a `repeat`", hint)
        return Term("index", (), self.block, over=(self.block.parent, self.block))

    def _over(self, node: Node, operation: str, *parts: Term, kind: Kind = "number") -> Term:
        axis = self.paired(node.place, operation, *parts).axis
        if (cover := self._cover(axis)) is axis:
            hints = {"sum": "for the sum over all cases, write total(n)", "distinct": "for two values, write a != b"}
            hint = hints.get(node.value, "it needs an array, or a name that is repeated")
            if axis is self.block and axis is not self.spec.case_of(axis):
                hint = "in a block it covers one pass: move the rule out of the block"
            raise SpecError(node.place, f"`{node.value}` is taken over single values", hint)
        return Term(operation, parts, cover, kind, over=(cover, axis))

    def _length(self, node: Node) -> Term:
        (argument,) = node.parts
        if argument.kind == "name" and (length := self.find(argument).length):
            return read(length)
        if (term := self.term(argument)).kind != "text":
            raise SpecError(argument.place, "`len` needs a string", "give its characters in a rule: `s in [a-z]`")
        return self.paired(node.place, "len", term)

    def _count(self, node: Node) -> Term:
        values, wanted = self.term(node.parts[0], "number", "text"), self.term(node.parts[1], "number", "text", "set")
        if values.operation == "text":
            values = read(values.value)
            if isinstance(wanted.value, str) and len(wanted.value) != 1:
                hint = "quote one character, or write a class such as [aeiou]"
                raise SpecError(node.parts[1].place, "on strings, `count` counts characters", hint)
        sample = next(iter(wanted.value)) if isinstance(wanted.value, frozenset) else wanted.value
        if values.kind == "number" and (wanted.kind == "text" or isinstance(sample, str)):
            raise SpecError(node.parts[1].place, "text is counted among numbers", "leave out the quotes")
        counted = self._over(node, "count", values)
        outer = self.paired(node.place, "count", counted, wanted)
        return replace(outer, parts=(values, wanted), over=counted.over)

    def _graph(self, node: Node) -> Term:
        vertices, *ends = (self.term(each, "number") for each in node.parts[:3])
        for word in node.parts[3:]:
            if word.kind != "name" or word.value not in Promises._fields:
                raise SpecError(word.place, "a graph cannot be this", f"it can be {', '.join(Promises._fields)}")
        promises = Promises(**{word.value: True for word in node.parts[3:]})
        if node.value == "tree":
            promises = Promises(simple=True, connected=True, acyclic=True)
        edges = self._over(node, "graph", *ends, kind="condition")
        if vertices.axis not in edges.axis.path:
            raise SpecError(node.parts[0].place, "a graph has one number of vertices", "it comes first: tree(n, u, v)")
        return replace(edges, parts=(vertices, *ends), value=promises)


def listed(node: Node) -> tuple[Node, ...]:
    if node.kind != "group":
        return (node,)
    for part in node.parts:
        if not any(each.kind == "name" for each in part.walk()):
            raise SpecError(part.place, "this looks like two rules", _TWO_RULES)
    return node.parts
