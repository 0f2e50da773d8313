"""Finding a layout that the statement tells and the samples fit."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from harness.statements.document.sentences import Sentence
from harness.statements.document.statement import Statement
from harness.statements.empty_lines import TELLS_EMPTY_LINES, has_empty_lines
from harness.statements.evidence import INTEGER, REAL, Seen, seen_in
from harness.statements.layout.aligned.search import aligned
from harness.statements.layout.alternatives import split_by_kind
from harness.statements.layout.contents import new_names
from harness.statements.layout.diagram import from_diagrams
from harness.statements.layout.prose import from_prose
from harness.statements.layout.shape import Layout, Unreadable, lines_of
from harness.statements.meaning.elsewhere import givens

_MOST_JOINED = 3
"""Arrays that may turn out to be strings. Each subset of them is tried."""


def fitted(statement: Statement, samples: Sequence[str]) -> tuple[Layout, Seen] | None:
    return next(all_fitted(statement, samples), None)


def all_fitted(statement: Statement, samples: Sequence[str]) -> Iterator[tuple[Layout, Seen]]:
    """The likeliest first."""
    tried = []
    for layout in _readings(statement, samples):
        if (reading := (lines_of(layout.parts), dict(layout.told))) in tried:
            continue
        tried.append(reading)
        _name_by_bounds(layout, [*statement.sections["input"], *statement.sections["constraints"]])
        if (seen := _with_strings(layout, samples)) is not None:
            for each, words in seen.items():
                each.is_long = bool(each.length) or any(len(word) > 1 for word in words)
                if not all(map(REAL.fullmatch, words)):
                    each.is_text = True
                elif each.count and each.is_character and words and all(map(INTEGER.fullmatch, words)):
                    each.is_text = False
            if any(map(has_empty_lines, samples)):
                layout.told |= {
                    each: "" for each in statement.sections["input"] if TELLS_EMPTY_LINES.fullmatch(each.text)
                }
            yield layout, seen


def _readings(statement: Statement, samples: Sequence[str]) -> Iterator[Layout]:
    told, story = statement.sections["input"], statement.sections["story"]
    readers: list[Callable[[], Layout]] = []
    if statement.diagrams:
        readers.append(lambda: from_diagrams(statement.diagrams, [*told, *story]))
    readers.append(lambda: from_prose(told, story, greedy=False))
    readers.append(lambda: from_prose(told, story, greedy=True))
    for read in readers:
        try:
            if split_by_kind(layout := read(), [*told, *statement.sections["constraints"]]):
                yield layout
                layout = read()
            yield layout
        except Unreadable:
            continue
    with suppress(Unreadable):
        if not statement.diagrams:
            yield aligned(told or givens(story), story, samples)


def _name_by_bounds(layout: Layout, sentences: Sequence[Sentence]) -> None:
    """If one list has no name, and one name with a subscript has bounds but is read nowhere, they are the same."""
    bounds = " ".join(re.findall("⟦[^⟧]*<[^⟧]*⟧", " ".join(each.text for each in sentences)))
    unread = [name for name in new_names(bounds, layout.variables) if name.subscripts]
    unnamed = [each for each in layout.variables if each.is_unnamed and each.size]
    if len(unread) == len(unnamed) == 1 and not re.search(rf"\b{unnamed[0].base}_", bounds):
        (variable,), base = unnamed, unread[0].base
        if variable.source in layout.told:
            layout.told[variable.source] = re.sub(
                rf"(?<=¦⟨){variable.base}(?=[_⟩])", base, layout.told[variable.source]
            )
        variable.base = base
        if all(each.name != base for each in layout.variables) and len(base) == 1:
            variable.name = base


def _with_strings(layout: Layout, samples: Sequence[str]) -> Seen | None:
    """`c_1 c_2 ... c_n` may stand for one word of n characters. Only the samples tell for sure."""
    arrays = [each for each in layout.variables if each.count][-_MOST_JOINED:]
    subsets = [subset for size in range(len(arrays) + 1) for subset in combinations(arrays, size)]
    characters = tuple(each for each in arrays if each.is_character)
    for subset in [characters, *subsets]:
        before = [(each, each.count, each.is_text) for each in subset]
        for each in subset:
            each.length, each.count, each.is_text = each.count, "", True
        if (seen := seen_in(layout, samples)) is not None:
            return seen
        for each, count, is_text in before:
            each.length, each.count, each.is_text = "", count, is_text
    return None
