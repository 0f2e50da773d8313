"""Slips with the library and the stock loops of contest code."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from harness.explain.edits.source import (
    BLOCKS,
    CALLS,
    Change,
    Edit,
    Source,
    callee,
    field,
    line_of,
    lines_of,
    parts_of,
)
from harness.explain.edits.statements import separator
from harness.explain.edits.variables import variables_of

_UPWARDS = re.compile(r"for\s*\(((?:[\w ]+ )?)(\w+) *= *([^;,]+); *\2 *(<=?) *([^;&|]+); *(?:\2\+\+|\+\+\2) *\)")
_DOWNWARDS = re.compile(r"for\s*\(((?:[\w ]+ )?)(\w+) *= *([^;,]+); *\2 *(>=?) *([^;&|]+); *(?:\2--|--\2) *\)")
_REWRITES = {
    "cpp": (
        (r"(\w+)\.erase\(\*(\w+)\)", r"\1.erase(\2)"),
        (r"(\w+)\.erase\(([^,*]+)\)", r"\1.erase(\1.find(\2))"),
        (r"((?:std::)?accumulate\(.*, *\d+)\)", r"\1LL)"),
        (r"(\w+\.(?:size|length)\(\))", r"(int)\1"),
        (r"((?:std::)?sort)\((\w+)\.begin\(\), *\2\.end\(\)\)", r"\1(\2.rbegin(), \2.rend())"),
        (r"((?:std::)?sort)\((\w+)\.rbegin\(\), *\2\.rend\(\)\)", r"\1(\2.begin(), \2.end())"),
        (r"((?:std::)?)sort(\(.*\))", r"\1stable_sort\2"),
        (r"(__builtin_(?:popcount|clz|ctz))(\(.*\))", r"\1ll\2"),
        (r"((?:std::)?(?:pow|sqrt|log2))(\(.*\))", r"\1l\2"),
    ),
    "c": (
        (r'(printf *\(.*")[^"%]*[:=] *(%.*)', r"\1\2"),
        (r'(printf *\(".*%\w+) %\w+((?:\\n)?".*),[^,]*\)', r"\1\2)"),
        (r"(.*sizeof *\( *)int( *\).*)", r"\1long long\2"),
    ),
    "python": (
        (r"(.*\.sort)\(\)", r"\1(reverse=True)"),
        (r"(sorted\([^,]*)\)", r"\1, reverse=True)"),
        (r"(.*sort.*?)(?:, *)?reverse *= *True\)", r"\1)"),
        (r"(range\(.*\))", r"reversed(\1)"),
        (r"(.*read(?:line)?\(\))", r"\1.strip()"),
    ),
    "java": (),
}
"""A call as it is often miswritten, and as it was meant."""


def library_call(source: Source, node: Node) -> Iterator[Edit]:
    if node.type not in CALLS:
        return
    for written, meant in (*_REWRITES[source.language], *(_REWRITES["c"] if source.language == "cpp" else ())):
        if found := re.fullmatch(written, source.of(node)):
            is_sum = callee(source, node) == "accumulate"
            yield source.edit("wider arithmetic" if is_sum else "library call", node, found.expand(meant), 2.3 - is_sum)


def loop_direction(source: Source, node: Node) -> Iterator[Edit]:
    """As in a knapsack that takes each item once, or any number of times."""
    if node.type != "for_statement" or source.is_python:
        return
    for pattern, other, step, back in ((_UPWARDS, ">=", "--", "- 1"), (_DOWNWARDS, "<=", "++", "+ 1")):
        if found := pattern.match(source.of(node)):
            written, name, first, sign, last = found.groups()
            last = last.strip() if sign.endswith("=") else f"{last.strip()} {back}"
            header = f"for ({written}{name} = {last}; {name} {other} {first.strip()}; {name}{step})"
            change = Change(node.start_byte, node.start_byte + len(found[0].encode(errors="replace")), header)
            yield Edit("loop direction", line_of(node), (change,), 2.6)


def missing_sort(source: Source, node: Node) -> Iterator[Edit]:
    """Of a list, before the first statement that uses it after the one that fills it."""
    if node.parent is None or node.parent.type not in BLOCKS or source.language == "c":
        return
    before, is_start = node.prev_named_sibling, node.type.endswith(("statement", "declaration", "loop"))
    if before is None or not is_start or (source.is_python and source.margin(node) is None):
        return
    for name, variable in variables_of(source).visible(node).items():
        word = rf"\b{re.escape(name)}\b"
        fills = (
            rf">> *{word}|{word}(?:\[\w+\])? *=[^=]|{word}\.(?:append|add|push_back|emplace_back|pb)\b|: *{word}.*>>"
        )
        if not re.search(fills, source.of(before)):
            continue
        if source.is_python and variable.sort == "[]":
            statement = f"{name}.sort()"
        elif variable.sort.startswith(("vector<", "std::vector<")) and not variable.sort.endswith("[]"):
            statement = f"std::sort({name}.begin(), {name}.end());"
        elif source.language == "java" and variable.sort in ("int[]", "long[]"):
            statement = f"java.util.Arrays.sort({name});"
        else:
            continue
        change = Change(before.end_byte, before.end_byte, separator(source, before) + statement)
        yield Edit("missing sort", lines_of(before)[-1], (change,), 2.8)


def missing_braces(source: Source, node: Node) -> Iterator[Edit]:
    """The statement after an `if` or a loop belongs to it, or the `;` after its header does not."""
    after = node.next_named_sibling
    if source.is_python or after is None or field(node, "alternative") or node.type == "do_statement":
        return
    body = field(node, "consequence", "body") if node.type == "if_statement" or source.is_loop(node) else None
    if body is None or node.parent is None or node.parent.type not in BLOCKS:
        return
    if source.of(body) == ";":
        ends = Change(*body.byte_range, ""), Change(after.end_byte, after.end_byte, "")
        yield Edit("missing braces", line_of(body), ends, 1.5)
    elif after.type == "expression_statement" and body.type not in BLOCKS:
        ends = Change(body.start_byte, body.start_byte, "{ "), Change(after.end_byte, after.end_byte, " }")
        yield Edit("missing braces", line_of(after), ends, 2.6)
    elif after.type == "expression_statement" and (inside := parts_of(body)):
        end = inside[-1].end_byte
        moved = Change(end, end, separator(source, inside[-1]) + source.of(after))
        yield Edit("missing braces", line_of(after), (moved, Change(*after.byte_range, "")), 3.2)
