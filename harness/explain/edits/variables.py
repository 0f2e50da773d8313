"""The variables of a program: where each is seen, and which could stand for which.

Types are read from the text and so are rough. That costs only time: an edit that does not compile is dropped.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tree_sitter import Node

from harness.explain.edits.source import (
    DECLARATIONS,
    FUNCTIONS,
    MEMBERS,
    SUBSCRIPTS,
    Source,
    ancestors,
    callee,
    field,
    is_target,
    line_of,
    parts_of,
    walk,
)

NUMBER = "number"
_NUMERIC = re.compile(
    r"(?i)\b(?:longlong|u?int\w*|__int64|long|short|char|double|float|(?:un)?signed|size_t|u?lli?|ld|i64)$"
)
_NUMERIC_VALUES = {"number_literal", "binary_expression"}
_PARAMETERS = {"parameter_declaration", "formal_parameter"}
_RANGE_LOOPS = {"for_range_loop", "enhanced_for_statement"}
_COMPREHENSIONS = {"list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"}


@dataclass(frozen=True)
class Variable:
    name: str
    sort: str
    """NUMBER, or its type with a `[]` for each dimension. Variables of one sort can stand for each other."""
    node: Node
    """Its name, where it is declared."""
    scope: Node
    value: Node | None = None
    """What it starts as."""
    is_constant: bool = False


class Variables:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.uses: dict[str, list[Node]] = {}
        for node in source.nodes:
            if node.type == "identifier":
                self.uses.setdefault(source.of(node), []).append(node)
        self._by_scope: dict[Node, dict[str, Variable]] = {}
        self._declaring: set[Node] = set()
        for variable in self._assigned() if source.is_python else self._declared():
            self._by_scope.setdefault(variable.scope, {}).setdefault(variable.name, variable)
            if not source.is_python or not is_target(variable.node):
                self._declaring.add(variable.node)

    def visible(self, node: Node) -> dict[str, Variable]:
        found: dict[str, Variable] = {}
        is_hoisted = False
        for scope in ancestors(node):
            is_hoisted |= scope.type == "class_body" or scope.type in _COMPREHENSIONS
            for name, variable in self._by_scope.get(scope, {}).items():
                last = field(scope, "right", "value") if scope.type in _RANGE_LOOPS else variable.value
                if is_hoisted or (last or variable.node).end_byte <= node.start_byte:
                    found.setdefault(name, variable)
            is_hoisted |= self._source.is_python and scope.type in FUNCTIONS
        return found

    def named_by(self, node: Node) -> Variable | None:
        """The variable that this node is a use of."""
        parent = node.parent
        if node.type != "identifier" or node in self._declaring or parent is None:
            return None
        if field(parent, "name", "function") == node or (parent.type in MEMBERS and parent.children[-1] == node):
            return None
        return self.visible(node).get(self._source.of(node))

    def near(self, node: Node, sort: str, most: int) -> list[str]:
        """Other variables of a sort, which "[]" is for any array. Those used nearest to the node come first."""
        names = []
        for name, other in self.visible(node).items():
            fits = other.sort == sort or (sort == "[]" and _is_row(other.sort))
            if (
                fits
                and not (other.is_constant and is_target(node))
                and name not in (self._source.of(node), "_", "args", "argc", "argv")
            ):
                names.append(name)
        return sorted(names, key=lambda name: self.distance(name, line_of(node)))[:most]

    def is_no_number(self, node: Node) -> bool:
        """Whether its declaration shows that a variable, or an element of one, is something else."""
        depth = 0
        while node.type in SUBSCRIPTS:
            node, depth = node.children[0], depth + 1
        if (variable := self.named_by(node)) is None or self._source.is_python:
            return "string" in node.type and not depth and not self._source.is_python
        if variable.sort == NUMBER or (depth and "string" in variable.sort):
            return False
        levels = len(re.findall(r"\[\]|(?:vector|map|deque|array)<", variable.sort))
        return depth != levels or "pair" in variable.sort or not is_numeric(variable.sort.rstrip("[]>,0123456789"))

    def distance(self, name: str, line: int) -> int:
        """In lines, to the nearest use of the name."""
        return min(abs(line_of(use) - line) for use in self.uses[name])

    def _declared(self) -> Iterator[Variable]:
        source = self._source
        for node in source.nodes:
            if source.is_loop_macro(node):
                counter = next(each for each in walk(node) if not each.named_children)
                if counter.type == "identifier":
                    yield Variable(source.of(counter), NUMBER, counter, node)
            elif node.type == "preproc_def" and re.match(r"\s*\(?-?\d", source.of(field(node, "value"))):
                name = node.named_children[0]
                yield Variable(source.of(name), NUMBER, name, source.root, is_constant=True)
            elif node.type in DECLARATIONS or node.type in _PARAMETERS or node.type in _RANGE_LOOPS:
                for declarator in node.children_by_field_name("declarator") or node.children_by_field_name("name"):
                    yield from self._declared_by(node, declarator)

    def _declared_by(self, declaration: Node, declarator: Node) -> Iterator[Variable]:
        source, scope = self._source, declaration.parent
        if declaration.type in _PARAMETERS:
            scope = next((each for each in ancestors(declaration) if field(each, "body")), None)
        elif declaration.type in _RANGE_LOOPS:
            scope = declaration
        written, name = source.spelt_out(source.of(field(declaration, "type"))), declarator
        # In a function, `vector<int> a(n);` is parsed as a function's declaration.
        while inner := field(name, "declarator", "name") or next(iter(parts_of(name)), None):
            if name.type == "function_declarator" and scope == source.root:
                return
            if name.type == "structured_binding_declarator" and scope:  # Their types are seldom anything else.
                yield from (Variable(source.of(each), NUMBER, each, scope) for each in parts_of(name))
                return
            written += "[]" * (name.type in ("array_declarator", "pointer_declarator"))
            written += source.of(field(name, "dimensions"))
            name = inner
        if scope and name.type == "identifier":
            value = field(declarator, "value")
            if written == "auto":
                written = self._sort_of(value or field(declaration, "right"), declaration.type in _RANGE_LOOPS)
            is_number = written == NUMBER or is_numeric(written)
            is_constant = re.search(
                r"\b(?:const|constexpr|final)\b", source.between(declaration.start_byte, name.start_byte)
            )
            sort = NUMBER if is_number else written.replace(" ", "")
            yield Variable(source.of(name), sort, name, scope, value, bool(is_constant))

    def _sort_of(self, value: Node | None, is_element: bool) -> str:
        """A guess at what `auto` stands for, from what has been declared before."""
        whole = self.visible(value).get(self._source.of(value)) if value else None
        if whole and not is_element:
            return whole.sort
        if whole:
            inner = re.fullmatch(r"(?:std::)?(?:vector|set|multiset|deque)<(.+)>|(.+)\[\]", whole.sort)
            return inner[1] or inner[2] if inner else NUMBER if whole.sort.endswith("string") else "auto"
        is_number = value is not None and (value.type in _NUMERIC_VALUES or value.type in SUBSCRIPTS)
        return NUMBER if is_number else f"auto {value.type if value else ''}"

    def _assigned(self) -> Iterator[Variable]:
        """Python declares nothing, so a name is a collection if it is ever used as one."""
        for name, uses in self.uses.items():
            sort = "[]" if any(map(self._is_used_as_collection, uses)) else NUMBER
            for node in uses:
                parent = node.parent
                if parent and (is_target(node) or parent.type in ("parameters", "typed_parameter")):
                    scopes = (each for each in ancestors(node) if each.type in FUNCTIONS | _COMPREHENSIONS)
                    value = field(parent, "right") if parent.type == "assignment" else None
                    yield Variable(name, sort, node, next(scopes, self._source.root), value)

    def _is_used_as_collection(self, node: Node) -> bool:
        parent = node.parent
        if parent is None:
            return False
        if parent.type in ("subscript", "attribute"):
            return parent.children[0] == node
        if parent.type == "assignment" and parent.children[0] == node:
            return re.match(r"[\[{]|(?:list|set|deque|sorted)\(", self._source.of(field(parent, "right"))) is not None
        if parent.type in ("for_statement", "for_in_clause"):
            return field(parent, "right") == node
        return callee(self._source, parent.parent) in ("len", "sum", "sorted", "set", "enumerate", "zip")


def _is_row(sort: str) -> bool:
    """Of numbers, or of anything in Python."""
    row = re.fullmatch(r"vector<(\w+)>|(\w*)\[\]", sort)
    return row is not None and (sort == "[]" or is_numeric(row[1] or row[2]))


def is_numeric(written_type: str) -> bool:
    return _NUMERIC.search(written_type) is not None


@lru_cache(maxsize=1)
def variables_of(source: Source) -> Variables:
    return Variables(source)
