"""Edits that delete, add or move a statement."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from harness.explain.edits.source import (
    BLOCKS,
    FUNCTIONS,
    JUMPS,
    LOOPS,
    SIMPLE_STATEMENTS,
    SUBSCRIPTS,
    Change,
    Edit,
    Source,
    ancestors,
    field,
    is_target,
    line_of,
    lines_of,
    parts_of,
    walk,
)
from harness.explain.edits.variables import NUMBER, Variable, is_numeric, variables_of

PRINTS = re.compile(r"print|cout|puts")
_LOOP_JUMP = re.compile(r"\b(?:break|continue)\b")
_CONTAINER = re.compile(r"(?i)vector|set|map|deque|list|string")
_ADAPTOR = re.compile(r"^(?:std::)?(?:queue|stack|priority_queue)\b")


def deletion(source: Source, node: Node) -> Iterator[Edit]:
    if node.type not in SIMPLE_STATEMENTS or node.parent is None or source.of(node) == ";":
        return
    # A forgotten debug print is the commonest statement too many.
    rarity = 1.4 if PRINTS.search(source.of(node)) else 2
    is_needed = node.parent.type not in BLOCKS or (source.is_python and len(parts_of(node.parent)) == 1)
    if not source.is_python:
        yield source.edit("deletion", node, ";" if is_needed else "", rarity)
    else:
        shares_line = source.margin(node) is None or source.between(node.end_byte, node.end_byte + 1) == ";"
        yield source.edit("deletion", node, "pass" if is_needed or shares_line else "", rarity)


def keyword(source: Source, node: Node) -> Iterator[Edit]:
    """`while` for `if` and the reverse, and an `else` too many or too few."""
    if node.type == "while_statement":
        if not _LOOP_JUMP.search(source.of(node)) or any(map(source.is_loop, ancestors(node))):
            yield source.edit("keyword", node.children[0], "if", 3)
    elif node.type == "elif_clause":
        yield source.edit("keyword", node.children[0], "if", 2.5)
    elif node.type == "if_statement" and not source.is_loop_macro(node):
        if not field(node, "alternative"):
            yield source.edit("keyword", node.children[0], "while", 2)
        before, sibling = node.prev_sibling, node.prev_named_sibling
        if before and before.type == "else":
            yield Edit("keyword", line_of(before), (Change(before.start_byte, node.start_byte, ""),), 2.5)
        elif sibling and sibling.type == "if_statement" and node.parent and node.parent.type in BLOCKS:
            joined = Change(node.start_byte, node.start_byte, "el" if source.is_python else "else ")
            # It changes the meaning of the first `if` too, so the edit starts there.
            yield Edit("keyword", line_of(node), (Change(sibling.start_byte, sibling.start_byte, ""), joined), 2.5)


def missing_jump(source: Source, node: Node) -> Iterator[Edit]:
    """A branch that should end its loop, its turn or the program."""
    branch = node.parent
    if node.type not in BLOCKS or branch is None or branch.type not in ("if_statement", "else_clause", "elif_clause"):
        return
    statements = parts_of(node)
    if not statements:
        return
    last, end, jumps = statements[-1], "" if source.is_python else ";", []
    if PRINTS.search(source.of(node)):
        jumps.append({"python": "exit()", "java": "return"}.get(source.language, "return 0"))
        if last.type == "break_statement":
            yield source.edit("missing jump", last, jumps[0] + end, 2.8)
    if any(map(source.is_loop, ancestors(node))):
        jumps = ["break", "continue", *jumps]
    for jump in () if last.type in JUMPS else jumps:
        text = separator(source, last) + jump + end
        yield Edit("missing jump", lines_of(last)[-1], (Change(last.end_byte, last.end_byte, text),), 2.8)


def order(source: Source, node: Node) -> Iterator[Edit]:
    """A statement changes places with the next, or leaves the end of its block."""
    parent, after = node.parent, node.next_named_sibling
    if parent is None or parent.type not in BLOCKS or not node.type.endswith("_statement"):
        return
    if after and after.type.endswith("_statement") and "expression_statement" in (node.type, after.type):
        forth = Change(node.start_byte, node.end_byte, source.of(after))
        yield Edit("order", line_of(node), (forth, Change(after.start_byte, after.end_byte, source.of(node))), 3.5)
    owner, margin = parent.parent, source.margin(node)
    if not source.is_python or margin is None or "\n" in source.of(node):
        is_last = after is None and owner is not None and source.is_loop(owner)
        if is_last and owner and (before := node.prev_named_sibling) and _may_leave(source, node, owner):
            moved = Change(owner.end_byte, owner.end_byte, separator(source, owner) + source.of(node))
            yield Edit("order", line_of(node), (Change(before.end_byte, node.end_byte, ""), moved), 3.2)
        return
    margins = [source.margin(owner)] if after is None and owner else []
    if (before := node.prev_named_sibling) and (body := parts_of(field(before, "body", "consequence"))):
        margins.append(source.margin(body[0]))
    for other in margins:
        if other is not None:
            yield Edit("order", line_of(node), (Change(node.start_byte - len(margin), node.start_byte, other),), 2.8)


def reset(source: Source, node: Node) -> Iterator[Edit]:
    """A loop or a function first clears a variable that outlives it."""
    if not source.is_loop(node) and node.type not in FUNCTIONS:
        return
    body = field(node, "body", "consequence")
    if body is None or body.type not in BLOCKS or not (statements := parts_of(body)):
        return
    first, variables = statements[0], variables_of(source)
    # The loop over the cases may change a global only through a call.
    is_outermost = source.is_loop(node) and not any(map(source.is_loop, ancestors(node)))
    changed = {source.of(each) for each in walk(body) if each.type == "identifier" and _is_changed(each)}
    for name, variable in variables.visible(node).items():
        is_global = variable.scope.type not in (BLOCKS | FUNCTIONS | LOOPS) - {"module"}
        if name in changed or (is_outermost and is_global and any(map(_is_changed, variables.uses[name]))):
            for statement in _clearings(source, variable):
                change = Change(first.start_byte, first.start_byte, statement + separator(source, first))
                yield Edit("reset", line_of(first), (change,), 2.4 if is_outermost else 2.9, name)


def initial_value(source: Source, node: Node) -> Iterator[Edit]:
    """A local of C or C++ that starts as garbage starts as zero."""
    if node.type != "declaration" or node.parent is None or node.parent.type != "compound_statement":
        return
    for declarator in node.children_by_field_name("declarator"):
        name = source.of(declarator).partition("[")[0]
        is_read_in = re.search(rf"(?:&|>>)\s*{re.escape(name)}\b", source.text)
        zero = {"identifier": " = 0", "array_declarator": " = {0}"}.get(declarator.type)
        # The size of an array that is given a value must be a constant.
        if zero and not is_read_in and not re.search(r"\[[^]]*\b[a-z]", source.of(declarator)):
            written = field(node, "type")
            if written and is_numeric(source.of(written)):
                end = declarator.end_byte
                yield Edit("initial value", line_of(declarator), (Change(end, end, zero),), 1.5)


def kept_local(source: Source, node: Node) -> Iterator[Edit]:
    """A slip: a local that starts at zero keeps its value from the last time."""
    is_local = node.type == "declaration" and node.parent is not None and node.parent.type == "compound_statement"
    if is_local and re.match(r"int \w+ = 0[,;]", source.of(node)):
        yield Edit("kept local", line_of(node), (Change(node.start_byte, node.start_byte, "static "),), 3)


def _may_leave(source: Source, statement: Node, loop: Node) -> bool:
    variables = variables_of(source)
    used = {each.name for each in map(variables.named_by, walk(statement)) if each}
    return source.is_python or (used <= variables.visible(loop).keys() and not _LOOP_JUMP.search(source.of(statement)))


def _is_changed(name: Node) -> bool:
    """It or an element is stored to, or has a method called."""
    while name.parent and name.parent.type in SUBSCRIPTS and name.parent.children[0] == name:
        name = name.parent
    return is_target(name) or (name.next_sibling is not None and name.next_sibling.type == ".")


def _clearings(source: Source, variable: Variable) -> list[str]:
    name, sort, value = variable.name, variable.sort, source.of(variable.value)
    if source.is_python:
        return [f"{name} = {value}"] if value and not re.search(r"input|read|\n", value) else []
    if sort in (NUMBER, "bool", "boolean"):
        return [f"{name} = {value or (0 if sort == NUMBER else 'false')};"]
    if source.language == "java":
        if value.startswith(("new ", '"')):
            return [f"{name} = {value};"]
        blank = "false" if sort.startswith("boolean") else "0"
        if sort.endswith("[][]"):
            return [f"for (var row : {name}) java.util.Arrays.fill(row, {blank});"]
        return [f"java.util.Arrays.fill({name}, {blank});" if sort.endswith("[]") else f"{name}.clear();"]
    if _ADAPTOR.search(sort):
        return [f"while (!{name}.empty()) {name}.pop();"]
    if _CONTAINER.search(sort):
        each = f"for (auto &each : {name}) each"
        if sort.endswith("[]"):
            return [f"{each}.clear();"]
        return [f"{name}.clear();", f"{each} = {{}};"] if "vector" in sort else [f"{name}.clear();"]
    return [f"memset({name}, 0, sizeof {name});"] if sort.endswith("[]") else []


def separator(source: Source, statement: Node) -> str:
    """What goes between this statement and a new one beside it."""
    margin = source.margin(statement)
    if margin is None:
        return "; " if source.is_python else " "
    return "\n" + margin
