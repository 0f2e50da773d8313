"""Finding the clauses of a sentence that are on some topic."""

import re
from collections.abc import Callable
from contextlib import suppress

from harness.statements.layout.contents import written
from harness.statements.layout.shape import Unreadable
from harness.statements.meaning.leftovers import words_of
from harness.statements.meaning.subjects import TAKEN
from harness.statements.meaning.topics import amounts, characters, graphs, lists
from harness.statements.meaning.topics.clause import Clause
from harness.statements.patterns import cue, sign

_TOPICS: dict[str, Callable[[Clause], list[str]]] = {
    "sum": amounts.total,
    "graph": graphs.graph,
    "permutation": lists.permutation,
    "repeats": lists.repeats,
    "order": lists.order,
    "ends": characters.ends,
    "cells": characters.cells,
    "occurrences": characters.occurrences,
    "spelling": characters.spelling,
    "range": amounts.span,
}
_JOINT = r", (?:and |but )?| (?=that represents?|which (?:denote|represent)|so |because )| and | but |[;:()§]| — "
_PIECES = re.compile(rf"⟨[^⟩]*⟩|⟦[^⟧]*⟧|`[^`]*`|(?P<joint>{_JOINT})")
_VERB = (
    r"\b(?:is|are|has|have|do|does|don't|doesn't|contains?|consists?|forms?|can|exists?|connects?"
    r"|occurs?)\b(?! (?:also )?(?:guarante|known))"
)
_LONGEST = 12
"""In pieces between commas and the like."""
_MOST_PIECES = 40


def take_topics(text: str, clause_of: Callable[[str, str, str], Clause]) -> tuple[str, list[str]]:
    """The text with the names that each clause was about in its place, and the rules. Longer clauses come first."""
    topics = [name for name in _TOPICS if cue(name).search(text)]
    joints = [match for match in _PIECES.finditer(text) if match["joint"]][:_MOST_PIECES]
    starts, ends = [0, *(each.end() for each in joints)], [*(each.start() for each in joints), len(text)]
    left, rules, first = "", [], 0
    while first < len(starts):
        taken, last = text[starts[first] : ends[first]], first
        for end in reversed(range(first, min(first + _LONGEST, len(ends)))) if _may_begin(left, taken) else ():
            words = text[starts[first] : ends[end]]
            if not re.search("[¦§]| but ", words) and (found := _read(words, left, topics, clause_of)):
                unclosed = words.count("(") - words.count(")")
                taken, last = f"{found[0]} {'(' * unclosed}{')' * -unclosed}", end
                rules += found[1]
                break
        left += taken + (joints[last][0] if last < len(joints) else "")
        first = last + 1
    return left, rules


def _may_begin(before: str, words: str) -> bool:
    """Not under a condition, and not in the middle of a list such as "a and b are distinct"."""
    if sign("conditional").search(words_of(before.rpartition(TAKEN)[2])):
        return False
    return not (re.search(r"(?:[⟩`]|\.\.\.)(?:,| and|, and) $", before) and words.startswith(("⟨", "`")))


def _read(
    words: str, before: str, topics: list[str], clause_of: Callable[[str, str, str], Clause]
) -> tuple[str, list[str]] | None:
    is_one_claim = sum(bool(re.search(_VERB, piece)) for piece in re.split(_JOINT, words)) <= 1 and not re.search(
        "[;—].*[a-z]", words.lstrip(" —")
    )
    for name in topics:
        if cue(name).search(words) and (is_one_claim or name == "spelling"):
            with suppress(Unreadable):
                clause = clause_of(words, name, before)
                rules = _TOPICS[name](clause)
                subject = ",".join(map(written, clause.subject))
                return f"⟨{subject}⟩ {TAKEN}" if subject else TAKEN, rules
    return None
