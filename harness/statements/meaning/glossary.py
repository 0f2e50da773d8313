"""What a statement calls its values, so that "all heights differ" can be tied to a name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from harness.statements.document.sentences import Sentence
from harness.statements.layout.shape import Layout, Variable
from harness.statements.meaning.things import Things, singular
from harness.statements.notation import NAME
from harness.statements.patterns import SYNONYMS, compiled, vocabulary

_HEAD_ENDS = r"\b(?:of|in|on|at|for|from|that|which|when|where|with|by|to)\b"
_VALUE = r"`[^` ]`|⟨-?\d⟩(?!-)|(?<==)-?\d(?=⟧)"
_NEGATED = r"(?:\bno\b|\bnot\b|n't\b|\bwithout\b|\botherwise\b)[^,;]*"
_STANDS_FOR = r"\b(?:if|otherwise|mean|denot|stands? for|represent|indicat|correspond|mark|shows?)|` (?:—|\(|for\b)"


def stems(text: str) -> list[str]:
    """Of the words that are more than grammar."""
    words = re.findall(
        r"[^\W\d_]+(?:-[a-z]+)*(?:'t)?", re.sub(r"⟨[^⟩]*⟩(?: ?-? ?th\b)?|⟦[^⟧]*⟧|`[^`]*`|'s\b", " ", text)
    )
    return [SYNONYMS.get(singular(word), singular(word)) for word in words if word not in vocabulary("grammar")]


class Glossary:
    def __init__(self, layout: Layout, things: Things, told: Sequence[Sentence], story: Sequence[Sentence]) -> None:
        self._heads: dict[Variable, set[str]] = defaultdict(set)
        self._words: dict[Variable, set[str]] = defaultdict(set)
        self._things = {stem: count for noun, count in things.items() for stem in stems(noun)}
        self._told = told
        self._meanings = _meanings_of_values([*told, *story])
        for sentence, text in layout.told.items():
            self._add_line([each for each in layout.variables if each.source is sentence], text)
        self.text = whole = ". ".join(each.text for each in [*told, *story])
        for each in layout.variables:
            name = rf"⟨{re.escape(each.base)}(?:_\{{[ij,]+\}})?⟩"
            for after in re.findall(rf"{name}(?: is| denotes| represents| being) the ([^,.;()]*)", whole):
                self._add([each], after)
            name = name.replace(")?⟩", ")⟩") if each.size else name  # A story has other uses for a bare letter.
            for before in re.findall(rf"\b([a-z]+)(?: of| is| equal to)? {name}(?!-)", whole):
                self._add([each], before if each.size or each.is_text else "")
        self.known = set(self._things).union(*self._words.values(), *map(stems, layout.told.values()))
        """Every word that the input is described with."""

    def _add_line(self, own: list[Variable], text: str) -> None:
        """In "h and w, the height and the width", the descriptions come in the order of the names."""
        text = re.sub(r"\([^()]*\)|,? (?:respectively|correspondingly|accordingly)", "", re.sub("⟦[^⟧]*⟧", "", text))
        for item in re.finditer(r"([^¦]*)¦⟨([^⟩]*)⟩(?=([^¦]*))", text):
            bases = [name[1] for name in NAME.finditer(item[2])]
            listed = [each for each in own if each.base in bases]
            description = re.split(r"\bwhere ⟨", item[3])[0].partition("—")[2].strip(" —,:")
            parts = re.split(r",? and |, ", description)
            if len(parts) == len(listed) > 1 and "_" not in description:
                for each, part in zip(listed, parts, strict=True):
                    self._add([each], part)
            elif len(parts) == 2 < len(listed) and re.match(r"(?:its|their) [a-z]+$", parts[1]):
                self._add(listed[:-1], parts[0])
                self._add(listed[-1:], parts[1])
            elif stems(description):
                self._add(listed, description)
            else:
                self._add(listed, re.split(r"—|\bcontains?\b|\bof(?= *$)", item[1])[-1])

    def _add(self, variables: list[Variable], description: str) -> None:
        for each in variables:
            self._heads[each].update(stems(re.sub(r"[a-z]+'s\b", "", re.split(_HEAD_ENDS, description)[0])))
            self._words[each].update(stems(description))

    def names(self, variable: Variable, nouns: Iterable[str]) -> bool:
        """One of these nouns is what it is, and not only what it belongs to."""
        return not self._heads[variable].isdisjoint(nouns)

    def is_described(self, variable: Variable) -> bool:
        return bool(self._heads[variable] - vocabulary("common") - {"number"})

    def describes(self, variable: Variable, nouns: Iterable[str], *, strictly: bool = False) -> bool:
        """Unless strictly, the name of anything that the input counts may stand among them."""
        return all(noun in self._words[variable] or (noun in self._things and not strictly) for noun in nouns)

    def counts(self, variable: Variable, nouns: Iterable[str]) -> bool:
        return any(self._things.get(noun) is variable for noun in nouns)

    def belongs_to(self, variable: Variable, nouns: Iterable[str]) -> bool:
        """There is one of it for each of these things."""
        return any(noun in self._things and self._things[noun].name == variable.size for noun in nouns)

    def best(self, candidates: Sequence[Variable], nouns: Sequence[str]) -> list[Variable]:
        """Those that the most of these nouns are used of; none if no noun is."""

        def score(each: Variable) -> int:
            owned = self.belongs_to(each, nouns) + 2 * self.counts(each, nouns)
            return len(self._words[each].intersection(nouns)) + 2 * self.names(each, nouns) + owned

        top = max(map(score, candidates), default=0)
        return [each for each in candidates if top and score(each) == top]

    def value_meant(self, nouns: Sequence[str]) -> str | None:
        """As `.` is by "empty", after "`.` is an empty cell and `#` a wall"."""
        telling = [noun for noun in nouns if sum(noun in words for words in self._meanings.values()) == 1]
        found = [value for value, words in self._meanings.items() if words.intersection(telling)]
        return found[0] if len(found) == 1 else None

    def values_explained(self, variable: Variable) -> set[str]:
        """As in "0 if the lamp is off, and 1 if it is on", in the paragraph that brings it in."""
        near = [each for each in self._told if variable.source and each.paragraph == variable.source.paragraph]
        return set(_meanings_of_values(near))

    @property
    def legend(self) -> set[str]:
        return set().union(*self._meanings.values())


def _meanings_of_values(sentences: Sequence[Sentence]) -> dict[str, set[str]]:
    meanings: dict[str, set[str]] = defaultdict(set)
    for sentence in sentences:
        text = sentence.text
        if not re.search(_STANDS_FOR, text) or re.search("print|output|guarante", text):
            continue
        values, between = re.findall(_VALUE, text), re.split(_VALUE, text)
        comes_last = compiled(r"(?:marked|denoted|represented|shown) (?:by|as|with)").search(between[0])
        for value, words in zip(values, between if comes_last else between[1:], strict=False):
            meanings[value.strip("`⟨⟩")].update(stems(re.sub(_NEGATED, "", words)))
    return meanings
