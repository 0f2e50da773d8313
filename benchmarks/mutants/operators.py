"""The slips that are made in a right C++ program. Each operator yields every edit of its kind that a line allows.

They read tokens, not a syntax tree, so they rely on the style of benchmarks/programs: one statement a line, spaces
round binary operators, and no brackets inside a string.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    stop: int
    text: str


_TYPE = r"\b(?:unsigned char|unsigned|int|char|bool|State)\b"
_NARROWER = {"int": ("short", "signed char"), "unsigned": ("unsigned short", "unsigned char")}
_COMPARISONS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "=="}
_RESET = re.compile(r"memset\(.*|.* = (?:0|false);")


def off_by_one(line: str) -> Iterator[Edit]:
    sizes = {size.start() for size in _array_sizes(line)}
    for number in re.finditer(r"(?<![\w.])(?:(?<=[ {(])-)?\d+", line):
        if number.start() not in sizes:
            values = (int(number[0]) - 1, int(number[0]) + 1)
            in_quotes = line[number.start() - 1] == "'"
            yield from (Edit(*number.span(), str(value)) for value in values if not in_quotes or 0 <= value <= 9)


def changed_comparison(line: str) -> Iterator[Edit]:
    for sign in re.finditer(r"(?<= )(?:[<>]=?|[=!]=)(?= )", line):
        yield Edit(*sign.span(), _COMPARISONS[sign[0]])


def dropped_condition(line: str) -> Iterator[Edit]:
    """One operand of `&&` or `||` goes; an `if` with a single condition always holds."""
    if (span := _condition(line)) is None:
        return
    start, stop = span
    joints = list(re.compile(r" (?:&&|\|\|) ").finditer(line, start, stop))
    if joints:
        yield Edit(start, joints[0].end(), "")
        ends = [joint.start() for joint in joints[1:]] + [stop]
        yield from (Edit(joint.start(), end, "") for joint, end in zip(joints, ends, strict=True))
    elif line.lstrip().startswith("if"):
        yield Edit(start, stop, "true")


def smaller_array(line: str) -> Iterator[Edit]:
    """By one, by half, and by a dropped digit."""
    for size in _array_sizes(line):
        length = int(size[0])
        yield from (Edit(*size.span(), str(less)) for less in (length - 1, length // 2, length // 10) if less > 0)


def narrower_type(line: str) -> Iterator[Edit]:
    for word in re.finditer(r"\b(?:int|unsigned)\b(?! char| main)", line):
        yield from (Edit(*word.span(), narrower) for narrower in _NARROWER[word[0]])


def missing_reset(line: str) -> Iterator[Edit]:
    """A statement that clears something goes, or a local that starts at zero keeps its value from the last time."""
    if (edit := _without_statement(line)) and _RESET.fullmatch(line[edit.start :]):
        yield edit
    elif local := re.match(r" +(?=int \w+ = 0[,;])", line):
        yield Edit(local.end(), local.end(), "static ")


def dropped_statement(line: str) -> Iterator[Edit]:
    if (edit := _without_statement(line)) and not _RESET.fullmatch(line[edit.start :]):
        yield edit


OPERATORS: tuple[Callable[[str], Iterator[Edit]], ...] = (
    off_by_one,
    changed_comparison,
    dropped_condition,
    smaller_array,
    narrower_type,
    missing_reset,
    dropped_statement,
)


def _array_sizes(line: str) -> list[re.Match[str]]:
    """Arrays are declared at the left margin."""
    return [] if line.startswith(" ") else list(re.finditer(r"(?<=\[)\d+(?=\])", line))


def _condition(line: str) -> tuple[int, int] | None:
    """The span inside the brackets of the `if` or `while` that opens the line."""
    if (opening := re.match(r" +(?:if|while) \(", line)) is None:
        return None
    depth = 1
    for index in range(opening.end(), len(line)):
        depth += {"(": 1, ")": -1}.get(line[index], 0)
        if depth == 0:
            return opening.end(), index
    return None


def _without_statement(line: str) -> Edit | None:
    """Leaves the semicolon, so that an `if` or `else` keeps a body. A declaration stays, since its uses need it."""
    lead = re.match(r" +(?:else )?", line)
    if lead is None or not line.endswith(";") or re.match(_TYPE, line[lead.end() :]):
        return None
    condition = _condition(line)
    return Edit(condition[1] + len(") ") if condition else lead.end(), len(line) - 1, "")
