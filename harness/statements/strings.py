"""What no single sentence says of a string, but the statement as a whole does."""

import re
from collections.abc import Sequence

from harness.statements.document.sentences import Sentence
from harness.statements.draft import Draft
from harness.statements.layout.shape import Variable, quoted
from harness.statements.meaning.relations import character_class

_BOTH_BITS = r"(?:(?:is|equals) ⟨|=)([01])[⟩⟧],? if .*[⟨=]([01])[⟩⟧],? (?:otherwise|if)"


def legend_rules(draft: Draft, sentences: Sequence[Sentence], story: Sequence[Sentence]) -> list[str]:
    """A grid's alphabet is often given only by saying what each character stands for."""
    strings = [each for each in draft.layout.variables if each.is_text]
    digits = [f"{each.name} in [0-9]" for each in strings if each.source and re.search("⟩ digits ⟨", each.source.text)]
    if len(strings) != 1 or digits:
        return digits
    seen, characters = set("".join(draft.seen[strings[0]])), _characters_in(sentences)
    # A story may also name characters that only arise later, so there it must be just those of the samples.
    if len(characters) < 2 and seen == _characters_in(story):
        characters = seen
    return [f"{strings[0].name} in {character_class(characters)}"] if len(characters) > 1 else []


def _characters_in(sentences: Sequence[Sentence]) -> set[str]:
    told = [each.text for each in sentences if not re.search(r"print|output|letters|digits|\.\.\.", each.text)]
    digits = [pair for text in told for pair in re.findall(_BOTH_BITS, text)]
    return set(re.findall("`([^` ])`", " ".join(told))).union(*digits)


def add_lengths(draft: Draft, sentences: Sequence[Sentence]) -> None:
    """A string's length may be told only where that number is brought in: "n, the length of the word"."""
    lengths = [each for each in draft.layout.variables if not each.size and _is_length(each, sentences)]
    for string in draft.layout.variables:
        stated = rf"(?<!total\()len\({string.name}\)(?! >= 1$)|^{string.name} in \{{"
        if string.is_text and not any(re.search(stated, rule) for rule in draft.rules):
            for number in lengths:
                if draft.take([f"len({string.name}) = {number.name}"]):
                    break


def _is_length(number: Variable, sentences: Sequence[Sentence]) -> bool:
    if number.source and re.search("length|size|number of (?:characters|letters|digits)", number.source.text):
        return True
    return any(f"length ⟨{number.base}⟩" in each.text for each in sentences)


def doubt_single_characters(draft: Draft) -> None:
    """A start or an exit is often unique without anyone saying so."""
    for each, words in draft.seen.items():
        if (
            not each.is_text
            or not each.size
            or any(re.match(rf"{each.name} in \[(a-z|A-Z)", rule) for rule in draft.rules)
        ):
            continue
        for character in sorted(set("".join(words))):
            rule = f"count({each.name}, {quoted(character)}) = 1"
            if character.isalpha() and rule not in draft.rules and draft.take([rule]):
                draft.doubt(f"`{rule}` is taken from the samples.")
