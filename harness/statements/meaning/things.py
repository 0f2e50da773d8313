"""What the input's numbers count, as in "n, the number of towns" or "there are M roads"."""

import re
from collections.abc import Sequence

from harness.statements.document.sentences import Sentence
from harness.statements.layout.shape import Layout, Variable

Things = dict[str, Variable]
"""By the noun, in the plural and in the singular."""
_NOUN = r"(?:[a-z]+ )??((?!its|this|is|has|was)[a-z]+[^s ]s|vertices|people|children)\b"
_COUNTED = re.compile(
    rf"(?:(?:number|amount|quantity)s? of (?:the )?|(?<=s, )|(?<=s and )|(?<=s, and ))(?!the ){_NOUN}"
)
_SINGULARS = {"vertices": "vertex", "people": "person", "children": "child"}


def counted_things(layout: Layout, told: Sequence[Sentence], story: Sequence[Sentence]) -> Things:
    plurals: Things = {}
    singles = [each for each in layout.variables if not each.size and not each.is_text]
    for sentence in told:
        own = [each for each in singles if each.source is sentence]
        nouns = _COUNTED.findall(sentence.text) if "number" in sentence.text else []
        for noun, each in zip(nouns, own, strict=False):
            plurals.setdefault(noun, each)
    for each in singles:
        having = re.compile(rf"\b(?:are|has|have|with|of|and|given) ⟨{re.escape(each.base)}⟩ {_NOUN}")
        for sentence in story:
            if match := having.search(sentence.text):
                plurals[match[1]] = each
                break
    plurals.pop("numbers", None)
    return plurals | {singular(noun): each for noun, each in plurals.items()}


def singular(noun: str) -> str:
    return _SINGULARS.get(noun) or re.sub("(?<=[xh])es$|(?<=ss)es$|(?<![su])s$", "", re.sub("ies$", "y", noun))
