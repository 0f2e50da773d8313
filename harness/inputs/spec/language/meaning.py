"""From the statements of a spec to its layout and its rules."""

from dataclasses import dataclass, field, replace
from typing import Any

from harness.inputs.spec.language.implied import add_implied_rules
from harness.inputs.spec.language.lines import statements
from harness.inputs.spec.language.syntax import MOST_COMPARISONS, MOST_NAMES, Node, Place, SpecError, Statement
from harness.inputs.spec.language.terms import Scope, constant, listed, read
from harness.inputs.spec.model import Axis, Block, Field, Item, Line, Rule, Spec, Term, When

_MOST_DECIMALS = 30


def understand(text: str) -> Spec:
    """Raises SpecError. Its bounds are yet to be checked."""
    spec, top = Spec(text), statements(text)
    meaning = _Meaning(spec)
    for statement in top:
        for rule in statement.rules():
            meaning.declare(rule, rule.node)
    spec.layout = meaning.layout(top, spec.root)
    if not spec.fields:
        start = Place(1, 1, text.partition("\n")[0])
        raise SpecError(
            start, "it reads no value", "begin with the layout, as in `n; a[n]; 1 <= n <= 100; 0 <= a <= 9`"
        )
    for statement, axis in meaning.rules:
        meaning.add_rule(statement, axis)
    add_implied_rules(spec)
    return spec


@dataclass
class _Meaning:
    spec: Spec
    rules: list[tuple[Statement, Axis]] = field(default_factory=list)
    _members: dict[str, Node] = field(default_factory=dict)
    _decimals: dict[str, tuple[int, int]] = field(default_factory=dict)
    _declarations: list[tuple[Node, Node]] = field(default_factory=list)
    """Each condition that says what kind of value a name is, with that name. Reading enforces it."""
    _axes: dict[tuple[Axis, Node, When | None], Axis] = field(default_factory=dict)

    def declare(self, statement: Statement, node: Node) -> None:
        """Kinds come first, since a string is laid out as an array of characters."""
        if node.kind == "both":
            for part in node.parts:
                self.declare(statement, part)
        elif node.kind == "member" and not any(each.kind == "name" for each in node.parts[1].walk()):
            for name in listed(node.parts[0]):
                if name.kind == "name" and name.value not in self._members:
                    self._members[name.value] = node.parts[1]
                    self._declarations.append((node, name))
        elif node.kind == "chain":
            for index, group in enumerate(node.parts):
                for call in listed(group):
                    if call.kind == "call" and call.value == "decimals":
                        self._declare_real(node, index, call)

    def _declare_real(self, chain: Node, index: int, call: Node) -> None:
        before, after = chain.parts[:index], chain.parts[index + 1 :]
        bounds = [(sign, node, False) for sign, node in zip(chain.value, before, strict=False)]
        bounds += [(sign, node, True) for sign, node in zip(chain.value[index:], after, strict=True)]
        least, most = 0, -1
        for sign, node, follows in bounds:
            if not isinstance(node.value, int) or sign == "!=":
                most = -1
                break
            if sign == "=" or ("<" in sign) == follows:
                most = node.value - (sign in "<>")
            if sign == "=" or ("<" in sign) != follows:
                least = node.value + (sign in "<>")
        if not least <= most <= _MOST_DECIMALS or any(name.kind != "name" for name in call.parts):
            raise SpecError(
                call.place, f"`decimals` needs a bound of up to {_MOST_DECIMALS}", "write `decimals(x) <= 3`"
            )
        for name in call.parts:
            self._decimals[name.value] = least, most
            self._declarations.append((chain, name))

    def layout(self, body: list[Statement], axis: Axis) -> list[Line | Block]:
        nodes: list[Line | Block] = []
        for statement in body:
            if statement.is_rule:
                self.rules.append((statement, axis))
                continue
            if nodes and _reads_to_the_end(nodes[-1]):
                raise SpecError(statement.node.place, "nothing can be read after `until eof`", "move this above it")
            nodes.append(
                self._line(statement, axis) if statement.node.kind == "layout" else self._block(statement, axis)
            )
        return nodes

    def _block(self, statement: Statement, parent: Axis) -> Block:
        node, count, closer = statement.node, None, list[str]()
        if node.kind == "counted":
            axis = self._axis(parent, node.parts[0], None)
        else:
            words, name = list(node.parts), f"the number of {'cases' if node.value == 'cases' else 'passes'}"
            if statement.text.split()[1] != "until":
                if (named := words.pop(0)).kind != "name":
                    raise SpecError(named.place, "only a name can stand before `until`", "write `cases t until 0 0`")
                name = named.value
            elif name in self.spec.fields:
                name += f" at {node.place.line}:{node.place.column}"
            count = self._add(Field(name, parent, node.place))
            axis = self._axes[parent, Node("name", name, (), node.place), None] = Axis(parent, read(count))
            if [(word.kind, str(word.value).lower()) for word in words] != [("name", "eof")]:
                closer = " ".join(str(word.value) for word in words).split()
            elif parent is not self.spec.root:
                raise SpecError(node.place, "`until eof` cannot stand inside a block", "give its count or closing line")
        if node.value == "cases":
            self.spec.case_axes.append(axis)
        if not (body := self.layout(statement.body, axis)):
            raise SpecError(node.place, "this block reads nothing", "put a line of layout between its braces")
        return Block(axis, body, node.value == "cases", count, tuple(closer))

    def _axis(self, parent: Axis, length: Node, when: When | None) -> Axis:
        if (key := (parent, length, when)) not in self._axes:
            term = Scope(self.spec, parent).term(length, "number")
            sometimes = any(not when or not when.codes <= other.codes for other in term.whens)
            if term.axis not in parent.path or sometimes or any(each.decimals for each in term.fields):
                raise SpecError(length.place, "a length must be one whole number here", "use a name that is read once")
            if term.operation == "constant" and (not isinstance(term.value, int) or term.value < 0):
                raise SpecError(length.place, "a length must be a whole number, and not negative", "correct it")
            self._axes[key] = Axis(parent, term, when)
        return self._axes[key]

    def _line(self, statement: Statement, axis: Axis) -> Line:
        branches = [list(branch.parts) for branch in statement.node.parts]
        if [[(node.kind, node.value) for node in branch] for branch in branches] == [[("string", "")]]:
            return Line([[]], None, statement.text)
        selector = self._selector(branches, axis) if len(branches) > 1 else None
        line, made = Line([], selector, statement.text), dict[Node, Item]()
        for branch in branches:
            items: list[Item] = []
            for node in branch:
                if node.kind == "selector":
                    raise SpecError(node.place, "only an alternative's first literal takes a name", "remove the name")
                if node.kind in ("number", "string"):
                    items += map(Item, _spelling(node).split())
                    continue
                if node not in made or made[node] in items:
                    codes = frozenset(code for code, other in enumerate(branches) if node in other)
                    when = When(selector, codes) if selector and len(codes) < len(branches) else None
                    made[node] = self._item(node, axis, when)
                items.append(made[node])
                if (each := made[node].field) and " " in each.members and (node is not branch[-1] or node.parts):
                    hint = "a string with spaces is the rest of its line: put it last, and use `repeat` for several"
                    raise SpecError(node.place, f"nothing tells where `{each.name}` ends", hint)
            line.branches.append(items)
        return line

    def _selector(self, branches: list[list[Node]], axis: Axis) -> Field:
        """Takes the first literal off each branch, and puts the branches in the order of those."""
        firsts = [branch[0] for branch in branches]
        names = {first.value for first in firsts if first.kind == "selector"}
        literals = [first.parts[0] if first.kind == "selector" else first for first in firsts]
        values: list[Any] = []
        for literal in literals:
            if literal.kind not in ("number", "string"):
                hint = 'begin each with a number or a quoted word, as in `1 i x | "ask" l r`'
                raise SpecError(literal.place, "this alternative does not begin with a literal", hint)
            if _spelling(literal) in map(str, values) or len(_spelling(literal).split()) > 1:
                raise SpecError(literal.place, "this does not tell the alternatives apart", "give each its own word")
            values.append(literal.value if all(each.kind == "number" for each in literals) else str(literal.value))
        place = firsts[0].place
        if len(names) > 1:
            raise SpecError(place, "the first literal has two names", "use one, as in `op=1 i x | op=2 l r`")
        branches[:] = [branch[1:] for _, branch in sorted(zip(values, branches, strict=True), key=lambda pair: pair[0])]
        name = names.pop() if names else f"the kind of line at {place.line}:{place.column}"
        self._declarations = [pair for pair in self._declarations if pair[1].value != name]
        return self._add(Field(name, axis, place, members=tuple(sorted(values)), is_selector=True))

    def _item(self, node: Node, axis: Axis, when: When | None) -> Item:
        array = self._axis(axis, node.parts[0], when) if node.kind == "array" else None
        each = Field(node.value, array or axis, node.place, when, decimals=self._decimals.get(node.value))
        each.is_array = array is not None
        if members := self._members.get(each.name):
            each.members = tuple(sorted(Scope(self.spec, axis).term(members).value))
            if each.decimals or (members.kind == "set" and not all(map(_is_one_token, each.members))):
                hint = "list whole numbers or single words, and leave out `decimals`; a real may be quoted"
                raise SpecError(members.place, f"`{each.name}` cannot be read as one of these", hint)
            if members.kind == "characters":
                if each.name in self.spec.fields:
                    self._add(each)
                each.length = self._add(Field(f"len({each.name})", each.axis, node.place, when))
                each.axis = Axis(each.axis, read(each.length), when)
        return Item(field=self._add(each), array=array)

    def _add(self, each: Field) -> Field:
        if each.name in self.spec.fields:
            raise SpecError(each.place, f"`{each.name}` is read in two places", "give this one another name")
        if len(self.spec.fields) == MOST_NAMES:
            raise SpecError(each.place, f"there are more names than the limit of {MOST_NAMES}", "use arrays")
        self.spec.fields[each.name] = each
        return each

    def add_rule(self, statement: Statement, block: Axis) -> None:
        scope, node, loops = Scope(self.spec, block), statement.node, list[tuple[Field, Term]]()
        while node.kind == "loop":
            name, first, last, node = node.parts
            if name.value in self.spec.fields or name.value in scope.variables:
                raise SpecError(name.place, f"`{name.value}` is already a name", "count with another letter")
            start = scope.term(first, "number")
            span = scope.paired(name.place, "-", scope.term(last, "number"), start)
            length = scope.paired(name.place, "+", span, constant(self.spec, 1))
            outer = [length.axis, block, *(variable.axis for variable, _ in loops), *self._cases_in(node)]
            deepest = max(outer, key=lambda axis: len(axis.path))
            parent = deepest if length.axis in deepest.path else length.axis
            scope.variables[name.value] = Field(name.value, Axis(parent, length), name.place)
            loops.append((scope.variables[name.value], start))
        for part in self._undeclared(node, scope):
            for condition in scope.conditions(part):
                self.spec.rules.append(Rule(condition, statement.text, statement.node.place, tuple(loops)))
        if len(self.spec.rules) > MOST_COMPARISONS:
            raise SpecError(
                node.place, f"there are more comparisons than the limit of {MOST_COMPARISONS}", "use arrays"
            )

    def _cases_in(self, node: Node) -> list[Axis]:
        named = [self.spec.fields.get(each.value) for each in node.walk() if each.kind == "name"]
        return [self.spec.case_of(each.axis) for each in named if each]

    def _undeclared(self, node: Node, scope: Scope) -> list[Node]:
        """What is left of a condition without its declarations."""
        if node.kind == "both":
            return self._undeclared(node.parts[0], scope) + self._undeclared(node.parts[1], scope)
        declared = [name for declaration, name in self._declarations if declaration is node]
        for name in declared:
            scope.find(name)
        if not declared:
            return [node]
        others = [each for each in listed(node.parts[0]) if each not in declared] if node.kind == "member" else []
        return [replace(node, parts=(other, node.parts[1])) for other in others]


def _is_one_token(member: object) -> bool:
    return isinstance(member, int) or (isinstance(member, str) and member.split() == [member])


def _spelling(literal: Node) -> str:
    if not isinstance(literal.value, int | str) or not str(literal.value).strip():
        raise SpecError(literal.place, "a literal is a whole number or a quoted word", 'quote it, as in "0.5"')
    return str(literal.value)


def _reads_to_the_end(node: Line | Block) -> bool:
    return isinstance(node, Block) and node.count is not None and not node.closer
