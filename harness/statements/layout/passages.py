"""Kinds of line that are told in words, as in "if the query is of the first type, two integers l and r follow"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from harness.statements.document.sentences import Sentence
from harness.statements.layout.contents import ITEM, contents_of, new_names
from harness.statements.layout.runs import enter
from harness.statements.layout.shape import RUNNING, Choice, Layout, Repeat, Row, Unreadable, Variable
from harness.statements.patterns import compiled

_ORDINALS = {"first": "1", "second": "2", "third": "3", "fourth": "4"}
_EQUALS = r"⟦(?P<name>[A-Za-z]+)(?:_\{[ij]\})?= ?(?P<a>\d|`[^` ]+`)⟧"
_TYPE = (
    r"(?:(?:type|kind)(?: is| equals)?(?: equal)?(?: to)? ⟨(?P<b>\d)⟩|(?P<c>first|second|third|fourth) (?:type|kind))"
)
_OPENING = re.compile(
    rf"(?:(?:if|when|for) [a-z ]{{0,40}}(?:⟨\d⟩ )?\(?{_EQUALS}\)?"
    rf"|(?:[a-z ]|⟨[ij]⟩-th){{0,40}}?{_TYPE}(?: quer[a-z]+| operations?| events?)?"
    r"|if ⟨(?P<named>[A-Za-z]+)(?:_\{[ij]\})?⟩ (?:is|equals)(?: equal)?(?: to)? (?:⟨(?P<d>\d)⟩|(?P<e>`[^` ]+`))"
    r"|(?P<otherwise>otherwise)),?"
)
_OWN_LITERAL = re.compile(r"[^⟨`]*(?:character|letter|word|symbol|starts with|begins with) (?:`([^` ]+)`|⟨(\d)⟩)")
_VALUES = re.compile(r"\b(?:integers?|numbers?|string|letter|character|pair|triple)\b[a-z ,:]{0,30}?(?= ⟨[A-Za-z])")


@dataclass
class _Passage:
    literal: str
    selector: str
    texts: dict[Sentence, str] = field(default_factory=dict)
    """Without the words that open it."""


def choice_in_words(layout: Layout, sentences: Sequence[Sentence], block: Repeat) -> Choice:
    passages = _passages(sentences)
    if len(passages) < 2:
        raise Unreadable
    choice, earlier = Choice([], "kind" + "2" * len(layout.choices)), list(layout.variables)
    if (base := passages[0].selector) and all(each.base != base for each in earlier):
        choice.name, choice.selector = base, Variable(base, (RUNNING,), name=base, block=block)
        for sentence in sentences:
            if re.search(rf"(?:integer|number|is) ⟨{base}[_⟩]", sentence.text) and "guarante" not in sentence.text:
                layout.told.setdefault(sentence, sentence.text)
    for passage in passages:
        variables = _values(passage, layout, [*earlier, *filter(None, [choice.selector])])
        for each in variables:
            each.branch = passage.literal
            each.subscripts = tuple(own for own in each.subscripts if own not in ("i", "j"))
        choice.rows.append(Row(enter(layout, variables, block), passage.literal))
    return choice


def _passages(sentences: Sequence[Sentence]) -> list[_Passage]:
    """Each goes on to the next, or to the end of its paragraph."""
    passages: list[_Passage] = []
    for sentence in sentences:
        opening = None if re.search("guarante|at least", sentence.text) else _OPENING.match(sentence.text)
        if opening and opening["otherwise"] and [each.literal for each in passages] != ["1"]:
            opening = None
        if opening:
            rest, word = sentence.text[opening.end() :], next(filter(None, opening.group(*"abcde")), "2")
            literal = _ORDINALS.get(word, word.strip("`"))
            if own := _OWN_LITERAL.match(rest):
                literal, rest = own[1] or own[2], rest[own.end() :]
            if all(each.literal != literal for each in passages):
                passages.append(_Passage(literal, opening["name"] or opening["named"] or "", {sentence: rest}))
        elif passages and sentence.paragraph == next(iter(passages[-1].texts)).paragraph:
            passages[-1].texts[sentence] = sentence.text
    return passages


def _values(passage: _Passage, layout: Layout, known: list[Variable]) -> list[Variable]:
    for sentence, text in passage.texts.items():
        layout.told[sentence] = text
        if not (values := _VALUES.search(text)):
            continue
        item = compiled(ITEM).match(text, values.start())
        words = f" {text[values.start() :]}" if item and item["v"] else text[values.end() :]
        if contents := contents_of(words, Layout(), greedy=False):
            for each in contents[0]:
                each.source = sentence
            layout.told[sentence] = text[: values.start()] + contents[1]
            return contents[0]
    if new_names(" ".join(passage.texts.values()), known):
        raise Unreadable
    return []
