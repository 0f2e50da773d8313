"""The places in a statement's words that may bring in values, whatever the grammar around them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from harness.statements.document.sentences import Sentence
from harness.statements.layout.contents import ITEM, NOUN, is_item, new_names, variables_of
from harness.statements.layout.shape import Row, Unreadable, Variable
from harness.statements.notation import Name, Names, plus
from harness.statements.patterns import compiled

_START = re.compile(r"⟦[^⟧]*⟧|`[^`]*`|⟨[^⟩]*⟩|[a-z][a-z'-]*")
_VERB = re.compile(r"\b(?:lines?|rows?|them)\b[a-z ]{0,25}? (?:contain|describe|hold|consist|give)[a-z]*|either(?= `)")
"""After it may stand a value that is neither named nor called a number or a string."""
_SAME_FORMAT = re.compile(
    r"\b(?:in|with|has|have|follows?) (?:the |an? |exactly the )?(?:(?:same|similar|analogous|identical) "
    r"(?:format|form|way|manner)|format,? (?:similar|identical))|\banalogously"
)
_LEADS_IN = re.compile(r"(?:\b(?:contains?|containing|consists? of|and|with|by|follows?|then|is|are|given)|[:,—]) ?$")
_NO_VALUE = r" ?(?:of (?!length|size|(?:lower|upper|small|capital|digits|zero|`|⟨\w+⟩ ))|lines?\b|rows\b|-? ?th\b)"

# What it costs to believe that words bring in a value, or that they do not.
_BORROWED_NAME = 0.5
_IN_PASSING = 0.7
_UNNAMED = 1.0
_UNBOUNDED = 1.0
_NAMED_AGAIN = 2.0
_UNSAID = 2.5
_LEFT_OUT = 3.0


Place = tuple[int, int]
"""The number of a sentence, and an offset in its text."""


class Reading(NamedTuple):
    cost: float
    variables: list[Variable]
    """None at all, if the words are passed over."""


@dataclass(eq=False)
class Mention:
    sentence: Sentence
    item: re.Match[str]
    end: Place
    later: str
    """The words after it, to the end of the next sentence. They may give its name."""
    bounded: set[str]
    """The names that some formula bounds."""
    is_likeness: bool = False
    """It says "in the same format"."""

    def readings(self, known: list[Variable], rows: Sequence[Row]) -> Iterator[Reading]:
        if self.is_likeness:
            has_own_names = any(name.base in self.bounded for name in new_names(self.sentence.text, known))
            yield Reading(0 if has_own_names else _NAMED_AGAIN, [])
            for distance, row in enumerate(reversed(rows)):
                yield Reading(
                    _BORROWED_NAME + has_own_names + distance / 10, [self.twin_of(each) for each in row.items]
                )
        elif not self.item[0]:
            yield Reading(0, [])
            yield Reading(_UNSAID, self._variables("", known))
        elif self.item["v"] or self.item["whole"]:
            yield from self._named(known)
        else:
            yield Reading(_UNNAMED * ("⟨" in (self.item["n"] or "")), [])
            yield Reading(_UNNAMED + self._by_its_place, self._variables("", known))
            borrowed = self._variables(self.later, known)
            if all(each.base in self.bounded for each in borrowed):
                yield Reading(_BORROWED_NAME + self._by_its_place, borrowed)

    @property
    def _by_its_place(self) -> float:
        return 0 if _LEADS_IN.search(self.sentence.text[: self.item.start()]) else _IN_PASSING

    def twin_of(self, other: Variable) -> Variable:
        last = other.count and plus(other.count, other.first - 1)
        return replace(other, count=last, source=self.sentence, like=other)

    def _named(self, known: list[Variable]) -> Iterator[Reading]:
        variables = self._variables(self.later, known)
        is_owner = re.search(r"\b(?<!consists )(?<!consisting )(?:of|in) $", self.sentence.text[: self.item.start()])
        is_announced = bool(self.item["n"] or (compiled(NOUN).search(self.item["kind"]) and not is_owner))
        are_new = [not _is_known(each, known) for each in variables]
        are_bounded = all(each.base in self.bounded for each in variables)
        if variables and all(are_new):
            is_listed = self.item["n"] or len(variables) > 1
            if is_announced:
                yield Reading(0, variables)
                yield Reading(_LEFT_OUT if is_listed else _LEFT_OUT / 2 * are_bounded, [])
            else:
                yield Reading(self._by_its_place + _UNBOUNDED * (not are_bounded), variables)
                yield Reading(0, [])
            return
        yield Reading(0, [])
        if is_announced or any(are_new):
            yield Reading(_NAMED_AGAIN, variables)

    def _variables(self, later: str, known: list[Variable]) -> list[Variable]:
        with suppress(Unreadable):
            variables = variables_of(self.item, later, known)
            for each in variables:
                each.source = self.sentence
            return variables
        return []


def _is_known(variable: Variable, known: list[Variable]) -> bool:
    return bool(Names(known).matches(Name(variable.base, variable.subscripts))) or any(
        each.base == variable.base and variable.count for each in known
    )


def mentions_in(sentences: Sequence[Sentence]) -> list[Mention]:
    mentions, bounded = [], bounded_in(sentences)
    for number, sentence in enumerate(sentences):
        text, following = (
            sentence.text.partition("guarante")[0],
            "".join(each.text for each in sentences[number + 1 : number + 2]),
        )
        likenesses = [_nothing(text, same.end()) for same in _SAME_FORMAT.finditer(text)]
        for item in sorted([*_items(text), *likenesses], key=re.Match.span):
            later = f"{sentence.text[item.end() :]} {following}"
            mentions.append(Mention(sentence, item, (number, item.end()), later, bounded, item in likenesses))
    return mentions


def bounded_in(sentences: Sequence[Sentence]) -> set[str]:
    formulas = re.findall("⟦[^⟧]*[<>∈][^⟧]*⟧", " ".join(each.text for each in sentences))
    return {name.base for name in new_names(" ".join(formulas), [])}


def _nothing(text: str, place: int) -> re.Match[str]:
    item = compiled(ITEM).match(text, place, place)
    assert item is not None
    return item


def _items(text: str) -> list[re.Match[str]]:
    items, position = [], 0
    while start := _START.search(text, position):
        item, position = compiled(ITEM).match(text, start.start()), start.end()
        if item and is_item(item) and not _is_passing(item):
            items.append(item)
            position = max(position, item.end())
    for verb in _VERB.finditer(text):
        items.append(_nothing(text, verb.start() if verb[0] == "either" else verb.end()))
    return items


def _is_passing(item: re.Match[str]) -> bool:
    """As "the number of towns", "n lines" and "at most 9 letters" are."""
    if item["n"] and re.search(r"(?:than|at most|at least|exceed(?:s|ing)?|up to) $", item.string[: item.start()]):
        return True
    is_plural = item["n"] or item["list"] or item["kind"].rstrip().endswith("s")
    follows = compiled(_NO_VALUE).match(item.string, item.end())
    return follows is not None and (not (item["v"] or is_plural) or "of" not in follows[0])
