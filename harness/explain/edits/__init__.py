"""The catalogue of small edits to C, C++, Java and Python: those that mend a wrong program, and those that spoil one.

    source = Source(text, "cpp")
    for edit in edits_of(source, SLIPS):
        print(edit.kind, edit.line, source.edited(edit))

An edit is made from the syntax alone, so it may not compile, or may change nothing that the program does.
"""

from collections.abc import Callable, Iterator, Sequence

from tree_sitter import Node

from harness.explain.edits import expressions, guesses, idioms, sizes, statements, tokens
from harness.explain.edits.source import LANGUAGES, Change, Edit, Source, line_of

__all__ = ["FAR_FETCHED", "FIXES", "GUESSES", "LANGUAGES", "SLIPS", "Change", "Edit", "Kind", "Source", "edits_of"]

FAR_FETCHED = 4
"""The rarity from which an edit is a mere guess."""

Kind = Callable[[Source, Node], Iterator[Edit]]
"""Yields each edit of its kind that one node allows."""

_EITHER_WAY: tuple[Kind, ...] = (tokens.number, tokens.comparison, expressions.dropped_condition, statements.deletion)

SLIPS: tuple[Kind, ...] = (*_EITHER_WAY, sizes.smaller_array, sizes.narrower_type, statements.kept_local)
"""For measuring tests: few enough to give each a whole run."""

FIXES: tuple[Kind, ...] = (
    *_EITHER_WAY,
    *(tokens.operator, tokens.other_value, tokens.variable, tokens.counterpart, tokens.string),
    *(expressions.plus_or_minus_one, expressions.dropped_term, expressions.negation, expressions.swap),
    *(expressions.brackets, expressions.missing_call, expressions.missing_term, expressions.missing_case),
    *(statements.keyword, statements.missing_jump, statements.order, statements.reset, statements.initial_value),
    *(expressions.missing_remainder, expressions.rounding, expressions.counted_from_one),
    *(sizes.wider_type, sizes.wider_arithmetic, sizes.larger, sizes.infinite_start),
    *(idioms.library_call, idioms.loop_direction, idioms.missing_sort, idioms.missing_braces),
)

GUESSES: tuple[Kind, ...] = (guesses.missing_condition, guesses.other_term, guesses.other_number)
"""For the likeliest lines, when no edit in FIXES will do."""


def edits_of(source: Source, kinds: Sequence[Kind], is_wanted: Callable[[int], bool] = bool) -> list[Edit]:
    """In the order of the text. Each changes it, and of two that make the same change, the commoner is kept.

    `is_wanted` is asked about each line.
    """
    found: dict[tuple[Change, ...], Edit] = {}
    for node in source.nodes:
        if not is_wanted(line_of(node)) or node.is_error or node.is_missing:
            continue
        for kind in kinds:
            for edit in kind(source, node):
                is_new = edit.changes not in found or edit.rarity < found[edit.changes].rarity
                if is_new and any(source.between(start, stop) != text for start, stop, text in edit.changes):
                    found[edit.changes] = edit
    return sorted(found.values(), key=lambda edit: edit.start)
