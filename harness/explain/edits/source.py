"""A parsed program, and a change to it. The sets of node types cover the four grammars at once."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import NamedTuple

from tree_sitter import Language, Node, Parser

from harness.files import decode, encode

LANGUAGES = ("c", "cpp", "java", "python")

BINARY = {"binary_expression", "binary_operator", "boolean_operator", "comparison_operator"}
ASSIGNMENTS = {"assignment_expression", "assignment", "augmented_assignment"}
CALLS = {"call_expression", "call", "method_invocation"}
SUBSCRIPTS = {"subscript_expression", "subscript", "array_access"}
MEMBERS = {"field_expression", "attribute", "field_access"}
NUMBERS = {"number_literal", "integer", "float", "decimal_integer_literal", "decimal_floating_point_literal"}
NUMBERS |= {"hex_integer_literal"}
BLOCKS = {"compound_statement", "block", "module", "constructor_body"}
LOOPS = {"for_statement", "while_statement", "do_statement", "for_range_loop", "enhanced_for_statement"}
FUNCTIONS = {"function_definition", "method_declaration", "constructor_declaration"}
JUMPS = {"return_statement", "break_statement", "continue_statement"}
SIMPLE_STATEMENTS = {"expression_statement", *JUMPS}
DECLARATIONS = {"declaration", "local_variable_declaration", "field_declaration"}
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")

_ALIAS = re.compile(
    r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+([^/\n]*[^/\s])"
    r"|\busing\s+(\w+)\s*=\s*([^;]+);|\btypedef\s+([^;{]+?)\s*\b(\w+)\s*;"
)
_LONGEST_SPELT = 200
_LOOP_MACRO = re.compile(rb"(?m)^[ \t]*#[ \t]*define[ \t]+(\w\w+)\([^)]*\)[\s\\]*for\b")
_NOT_CODE = {"comment", "line_comment", "block_comment", "preproc_include", "preproc_function_def", "preproc_call"}
_NOT_CODE |= {"import_statement", "import_from_statement", "import_declaration", "package_declaration", "type"}
_NOT_CODE |= {"using_declaration", "template_argument_list", "annotation", "decorator"}


class Change(NamedTuple):
    """Offsets count bytes."""

    start: int
    stop: int
    text: str


@dataclass(frozen=True)
class Edit:
    kind: str
    line: int
    """Counted from 1."""
    changes: tuple[Change, ...]
    rarity: float
    """From 1 for the commonest slips to 5 for the most far-fetched."""
    subject: str = ""
    """The variable that a reset clears."""

    @property
    def start(self) -> int:
        return min(change.start for change in self.changes)

    @property
    def stop(self) -> int:
        return max(change.stop for change in self.changes)


class Source:
    def __init__(self, text: str, language: str) -> None:
        self.text, self.language = text, language
        self.words: list[str] = []
        """Of right outputs, from which a misspelt word may be corrected."""
        self.data = encode(text)
        self._loop_macros: set[int] = set()
        grammar = Language(import_module(f"tree_sitter_{language}").language())
        self.root = Parser(grammar).parse(self._with_macros_as_ifs()).root_node

    def _with_macros_as_ifs(self) -> bytes:
        """`rep(i, n) x++;` is not C until it is expanded, but `if (i, n) x++;` is, and has the same offsets."""

        def disguise(use: re.Match[bytes]) -> bytes:
            self._loop_macros.add(use.start())
            return b"if".ljust(len(use[0]))

        names = _LOOP_MACRO.findall(self.data)
        return re.sub(rb"\b(?:%b)(?=\s*\()" % b"|".join(names), disguise, self.data) if names else self.data

    @property
    def is_python(self) -> bool:
        return self.language == "python"

    @cached_property
    def nodes(self) -> list[Node]:
        return list(walk(self.root))

    @cached_property
    def _aliases(self) -> dict[str, str]:
        found = _ALIAS.findall(self.text) if self.language in ("c", "cpp") else []
        return {each[0] or each[2] or each[5]: each[1] or each[3] or each[4] for each in found}

    def spelt_out(self, text: str) -> str:
        """With what each `#define`, `typedef` and `using` stands for: `vector<long long>` for `vll`."""
        for _ in range(3):  # deep enough for `vvll`, and an end to aliases that name each other
            if len(text) < _LONGEST_SPELT:
                text = re.sub(r"\w+", lambda word: self._aliases.get(word[0], word[0]), text)
        return text

    def alias_of(self, word: str) -> str:
        """The program's own name for it, such as `se` for `second`."""
        return next((name for name, meaning in self._aliases.items() if meaning == word), word)

    def is_macro(self, name: str) -> bool:
        """One that takes arguments, and so need not behave as a function does."""
        return not self.is_python and re.search(rf"#\s*define\s+{re.escape(name)}\(", self.text) is not None

    def of(self, node: Node | None) -> str:
        return self.between(node.start_byte, node.end_byte) if node else ""

    def between(self, start: int, stop: int) -> str:
        return decode(self.data[start:stop])

    def is_loop_macro(self, node: Node | None) -> bool:
        return node is not None and node.type == "if_statement" and node.start_byte in self._loop_macros

    def is_loop(self, node: Node) -> bool:
        return node.type in LOOPS or self.is_loop_macro(node)

    def has_function(self, name: str) -> bool:
        """False only for those that the language lacks, unless the program has its own."""
        is_lacking = self.language == "c" and name.lower() in ("min", "max")
        is_lacking |= not self.is_python and name in ("any", "all", "rall", "chmin", "chmax")
        return not is_lacking or re.search(rf"\b{name}\s*\(", self.text) is not None

    def margin(self, node: Node) -> str | None:
        """Its indentation, or None if it does not begin its line."""
        before = self.between(self.data.rfind(b"\n", 0, node.start_byte) + 1, node.start_byte)
        return None if before.strip() else before

    def edit(self, kind: str, node: Node, text: str, rarity: float) -> Edit:
        if text.startswith("-") and self.between(node.start_byte - 1, node.start_byte) == "-":
            text = f"({text})"  # `n--1` is another token
        return Edit(kind, line_of(node), (Change(node.start_byte, node.end_byte, text),), rarity)

    def edited(self, edit: Edit, start: int = 0, stop: int | None = None) -> str:
        """The text with the edit made, or a part of it that holds the edit."""
        parts = []
        for change in sorted(edit.changes):
            parts += [self.between(start, change.start), change.text]
            start = change.stop
        return "".join(parts) + self.between(start, len(self.data) if stop is None else stop)


def walk(root: Node) -> Iterator[Node]:
    """The named nodes in the order of the text, less comments, imports and the like."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if node.type not in _NOT_CODE:
            yield node
            waiting += reversed(node.named_children)


def ancestors(node: Node) -> Iterator[Node]:
    """The nearest first."""
    parent = node.parent
    while parent:
        yield parent
        parent = parent.parent


def parts_of(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra] if node else []


def field(node: Node | None, *names: str) -> Node | None:
    """The first of these that it has, since grammars name one thing in several ways."""
    for name in names:
        if node and (child := node.child_by_field_name(name)):
            return child
    return None


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def lines_of(node: Node) -> range:
    return range(line_of(node), node.end_point[0] + 2)


def operands(node: Node | None) -> tuple[Node, Node, Node] | None:
    """The left side, the sign and the right side of a binary expression or an assignment."""
    if node is None or (node.type not in BINARY and node.type not in ASSIGNMENTS):
        return None
    children = [child for child in node.children if not child.is_extra]
    return (children[0], children[1], children[2]) if len(children) == 3 else None


def condition_of(source: Source, node: Node) -> Node | None:
    """What an `if` or a loop tests, without the statement's own brackets."""
    if node.type not in LOOPS and node.type not in ("if_statement", "elif_clause"):
        return None
    test = field(node, "condition")
    if test is None or source.is_loop_macro(node):
        return None
    if source.is_python or node.type == "for_statement":
        return test
    inner = parts_of(test)
    return inner[0] if len(inner) == 1 and inner[0].type != "declaration" else None


def callee(source: Source, call: Node | None) -> str:
    """The last name of what is called: `max` for `Math.max(a, b)`. Empty for any other node."""
    if call is None or call.type not in CALLS:
        return ""
    return re.split(r"\.|::|->", source.of(field(call, "function", "name")))[-1]


def is_printed(source: Source, node: Node) -> bool:
    if node.parent and node.parent.type == "argument_list":
        return "print" in callee(source, node.parent.parent)
    sides = operands(node.parent)
    return sides is not None and sides[2] == node and re.match(r"(?:std::)?cout\b", source.of(sides[0])) is not None


def is_target(node: Node) -> bool:
    """Whether it is stored to."""
    parent = node.parent
    if parent is None:
        return False
    if parent.type in ASSIGNMENTS or parent.type in ("for_statement", "for_in_clause"):
        return field(parent, "left") == node
    if parent.type == "binary_expression":
        return parent.children[-1] == node and re.match(rb"(?:std::)?cin\b", parent.text or b"") is not None
    if parent.type == "pointer_expression":
        return parent.children[0].type == "&"
    return parent.type in ("update_expression", "pattern_list", "tuple_pattern")
