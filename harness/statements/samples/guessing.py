"""The rules that all the samples obey. Each keeps inputs closer to what is known to be allowed."""

import re
from collections.abc import Sequence
from itertools import pairwise

from harness.statements.draft import Draft
from harness.statements.evidence import INTEGER, Seen, seen_in
from harness.statements.layout.shape import Choice, Layout, Repeat, Row, Unreadable, Variable, quoted, walk
from harness.statements.meaning.graphs import Graph
from harness.statements.samples.naming import named
from harness.statements.samples.search import cheapest

_LONGEST_NUMBER = 19
"""More digits than 64 bits hold are a string."""
_MOST_WORDS = 4
"""So few different words, each seen again, are a set to choose from."""


def guessed_layout(samples: Sequence[str]) -> tuple[Layout, Seen]:
    """Raises Unreadable."""
    if not samples or not all(map(str.split, samples)) or (steps := cheapest(samples)) is None:
        raise Unreadable
    layout = named(steps)
    if (seen := seen_in(layout, samples)) is None:
        raise Unreadable
    for each, words in seen.items():
        is_binary = any(len(word) > 3 for word in words) and all(re.fullmatch("[01]+", word) for word in words)
        is_number = all(re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?", word) for word in words)
        is_long = any(len(word) > _LONGEST_NUMBER and "." not in word for word in words)
        each.is_text = not is_number or is_long or (is_binary and len(set(words)) > 1 and not each.count)
    return layout, seen


def guessed(samples: Sequence[str]) -> Draft:
    """Raises Unreadable."""
    draft = Draft(*guessed_layout(samples), samples)
    draft.declare(_sets_of_words(draft))
    written = " ".join(part.count for part in walk(draft.layout.parts) if isinstance(part, Repeat))
    counts = set(re.findall(r"\w+", written + " " + " ".join(each.count for each in draft.layout.variables)))
    singles = [each for each in draft.layout.variables if not each.size and _is_integer(draft, each)]
    for each in draft.layout.variables:
        if each.is_text:
            _add_string(draft, each, singles)
        elif _is_integer(draft, each):
            _add_number(draft, each, singles, is_count=each.name in counts)
    _add_pairs(draft, singles)
    draft.close_bounds()
    draft.check()
    draft.doubts = [
        f"This spec is a guess from {len(samples)} sample{'s' * (len(samples) > 1)}: compare it with the statement."
    ]
    return draft


def _is_integer(draft: Draft, variable: Variable) -> bool:
    return not variable.is_text and bool(draft.seen[variable]) and all(map(INTEGER.fullmatch, draft.seen[variable]))


def _sets_of_words(draft: Draft) -> list[str]:
    rules = []
    for each, words in draft.seen.items():
        different = sorted(set(words))
        if each.is_text and len(different) <= min(_MOST_WORDS, len(words) // 2) and all(map(str.isalpha, different)):
            rules.append(f"{each.name} in {{{', '.join(map(quoted, different))}}}")
    return rules


def _take_first(draft: Draft, rules: Sequence[str]) -> bool:
    return any(draft.take([rule]) for rule in rules)


def _add_string(draft: Draft, string: Variable, singles: Sequence[Variable]) -> None:
    if any(rule.startswith(f"{string.name} in {{") for rule in draft.rules):
        return
    lengths = list(map(len, draft.seen[string])) or [1]
    stated = [f"len({string.name}) = {each.name}" for each in singles]
    # In a grid, the first number counts the rows, so the width is more likely a later one.
    if not _take_first(draft, stated[::-1] if string.size else stated):
        draft.take([f"{min(lengths)} <= len({string.name}) <= {max(lengths)}"])
    for character in sorted(set("".join(draft.seen[string]))) if string.size else ():
        if not character.islower():
            draft.take([f"count({string.name}, {quoted(character)}) = 1"])


def _add_number(draft: Draft, number: Variable, singles: Sequence[Variable], *, is_count: bool) -> None:
    values, name = list(map(int, draft.seen[number])), number.name
    counts_cases = any(
        isinstance(part, Repeat) and part.holds_cases and part.count == name for part in draft.layout.parts
    )
    least = min(*values, 1) if counts_cases or (number.size and not is_count) else min(values)
    draft.take([f"{least} <= {name} <= {max(values)}"])
    if not number.size:
        return
    _take_first(draft, [f"{name} <= {each.name}" for each in singles if each.block is None or each.block.holds_cases])
    if not _take_first(draft, [number.over_row("permutation")]) and _is_alone(draft.layout, number):
        draft.take([number.over_row("distinct")])
        draft.take([number.over_row("sorted")])


def _is_alone(layout: Layout, variable: Variable) -> bool:
    return bool(variable.count) or any(
        isinstance(part, Row) and part.items == [variable] for part in walk(layout.parts)
    )


def _add_pairs(draft: Draft, singles: Sequence[Variable]) -> None:
    rows = [part for part in walk(draft.layout.parts) if isinstance(part, Row)]
    rows += [row for part in walk(draft.layout.parts) if isinstance(part, Choice) for row in part.rows]
    for row in rows:
        numbers = [each for each in row.items if not each.count and _is_integer(draft, each)]
        for one, other in pairwise(numbers):
            signs = ["<", "<=", "!="] if one.size else ["<=", ">="]
            _take_first(draft, [f"{one.name} {sign} {other.name}" for sign in signs])
    for one, other in Graph(draft.layout, is_directed=False).edge_lists():
        shapes = []
        for each in singles:
            ends = f"{each.name}, {one.name}, {other.name}"
            shapes += [f"tree({ends})", f"graph({ends}, simple, connected)", f"graph({ends}, simple)"]
        _take_first(draft, [*shapes, f"distinct({one.name}, {other.name})"])
