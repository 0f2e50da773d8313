"""The places in a C, C++ or Java program at which a switch can choose between two texts."""

import re
from typing import Literal, NamedTuple

from tree_sitter import Node

from harness.explain.edits import Edit, Source
from harness.explain.edits.source import (
    BLOCKS,
    DECLARATIONS,
    FUNCTIONS,
    SIMPLE_STATEMENTS,
    ancestors,
    condition_of,
    field,
)

_LONGEST = 1500
"""In bytes. Each edit at a site is a copy of all of it."""


class Site(NamedTuple):
    node: Node
    form: Literal["statement", "test", "value"]


def steps_of(source: Source) -> list[Site]:
    """The simple statements and the tests: to mark these is to see all that a run reaches."""
    sites = []
    for node in source.nodes:
        if (node.type in SIMPLE_STATEMENTS or has_no_test(source, node)) and _is_statement(source, node):
            sites.append(Site(node, "statement"))
        elif (test := condition_of(source, node)) and _is_test(source, test):
            sites.append(Site(test, "test"))
    return sites


def has_no_test(source: Source, node: Node) -> bool:
    """A loop over a range or a macro's, whose header is reached though its body may not be."""
    return (source.is_loop(node) and field(node, "right", "value") is not None) or source.is_loop_macro(node)


def site_of(source: Source, edit: Edit) -> Site | None:
    """The smallest that holds the edit. None where it needs a build of its own, as a global's type does."""
    inmost = source.root.descendant_for_byte_range(edit.start, edit.stop) or source.root
    for node in (inmost, *ancestors(inmost)):
        if node.end_byte - node.start_byte > _LONGEST or node.type in FUNCTIONS or node.has_error:
            break
        if node.parent and condition_of(source, node.parent) == node and _is_test(source, node):
            return Site(node, "test")
        if _is_value(source, node):
            return Site(node, "value")
        if _is_statement(source, node):
            return Site(node, "statement")
    return None


def function_of(node: Node) -> Node | None:
    return next((each for each in (node, *ancestors(node)) if each.type in FUNCTIONS), None)


def _is_statement(source: Source, node: Node) -> bool:
    parent = node.parent
    if parent is None or node.has_error or function_of(node) is None:
        return False
    if source.is_python:
        return True
    if parent.type in ("labeled_statement", "switch_statement", "switch_rule", "constructor_declaration"):
        return False
    is_header = parent.type in ("for_statement", "init_statement") and field(parent, "body") != node
    is_whole = node.type.endswith("_statement") or node.type in BLOCKS or node.type == "for_range_loop"
    return is_whole and not is_header and node.type not in ("case_statement", "init_statement")


def _is_test(source: Source, node: Node) -> bool:
    """Java knows that `while (true)` does not end, and must go on knowing it."""
    return source.of(node) != "true" and not node.has_error and function_of(node) is not None


def _is_value(source: Source, node: Node) -> bool:
    """What a local, or the counter of a `for`, starts as, or what a lambda returns. A constant must stay one."""
    holder = node.parent
    owner = holder.parent if holder else None
    if holder and holder.type == "return_statement" and source.language == "cpp":  # All of a lambda's must agree.
        return node.type != "initializer_list" and any(each.type == "lambda_expression" for each in ancestors(node))
    if owner is None or field(holder, "value", "right") != node or function_of(node) is None:
        return False
    if owner.type == "for_statement":
        return holder is not None and holder.type == "assignment_expression"
    is_plain = node.type not in ("initializer_list", "array_initializer", "argument_list") and "string" not in node.type
    is_constant = re.match(r"(?:const|constexpr|static|final)\b", source.of(owner))
    return owner.type in DECLARATIONS and is_plain and not is_constant and "lambda" not in node.type
