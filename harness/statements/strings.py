"""What no single sentence says of a string, but the statement as a whole does."""

import re
from collections.abc import Sequence

from harness.statements.document.sentences import Sentence
from harness.statements.draft import Draft
from harness.statements.layout.shape import Variable, quoted
from harness.statements.meaning.facts import SentenceReader
from harness.statements.meaning.relations import character_class

_MOST_TRIED = 8
_BOTH_BITS = r"(?:(?:is|equals) ⟨|=)([01])[⟩⟧],? if .*[⟨=]([01])[⟩⟧],? (?:otherwise|if)"


def unstated_alphabets(
    draft: Draft, reader: SentenceReader, sentences: Sequence[Sentence], story: Sequence[Sentence]
) -> list[str]:
    """The likeliest first. A grid's alphabet is often given only by saying what each character stands for."""
    strings = [each for each in draft.layout.variables if each.is_text]
    if not strings:
        return []
    rules = [f"{each.name} in [0-9]" for each in strings if each.source and re.search("⟩ digits ", each.source.text)]
    spelling = [each for each in story if re.search("letters|characters|digits|lowercase|consist", each.text)]
    spelling = [each for each in spelling[:_MOST_TRIED] if not re.search("print|output|replace|insert", each.text)]
    from_story = [rule for each in spelling for rule in reader.read(each).rules if " in [" in rule]
    rules += [f"{each.name} in {rule.partition(' in ')[2]}" for rule in from_story for each in strings]
    if any("binary" in each.text for each in [*sentences, *story]):
        rules += [f"{each.name} in [01]" for each in strings]
    if len({each.source for each in strings}) > 1:
        return rules
    seen, characters = set("".join(word for each in strings for word in draft.seen[each])), _characters_in(sentences)
    if len(characters) < 2:
        characters = _like_those_seen(seen, story)
    legend = [f"{each.name} in {character_class(characters)}" for each in strings if len(characters) > 1]
    return [*legend, *rules]


def _like_those_seen(seen: set[str], story: Sequence[Sentence]) -> set[str]:
    """A story may also name characters that only arise later, so they must be much like those of the samples."""
    told = _characters_in(story)
    if seen and all(map(str.isupper, seen)):
        terms = set(re.findall("⟨([A-Z])⟩", " ".join(each.text for each in story)))
        capitals = set(filter(str.isupper, told)) | (terms & seen)
        return capitals if seen <= capitals and len(capitals) <= len(seen) + 1 else set()
    return seen if seen == told else set()


def _characters_in(sentences: Sequence[Sentence]) -> set[str]:
    told = [each.text for each in sentences if not re.search(r"print|output|letters|digits|\.\.\.", each.text)]
    digits = [pair for text in told for pair in re.findall(_BOTH_BITS, text)]
    return set(re.findall("`([^` ])`", " ".join(told))).union(*digits)


def add_lengths(draft: Draft, sentences: Sequence[Sentence]) -> None:
    """A string's length may be told only where that number is brought in: "n, the length of the word"."""
    numbers = [each for each in draft.layout.variables if not each.size and not each.is_text]
    bounds = [rule for rule in draft.rules if not rule.startswith("for ")]
    for string in draft.layout.variables:
        stated = rf"(?<!total\()len\({string.name}\)(?! >= 1$)|^{string.name} in \{{"
        if not string.is_text or any(re.search(stated, rule) for rule in bounds):
            continue
        # Several lengths that all equal one number are no accident.
        is_varied = len(set(map(len, draft.seen[string]))) > 1
        lengths = [each.name for each in numbers if is_varied or _is_length(each, sentences)]
        lengths.sort(key=lambda name: name == string.size)  # A grid is square only if no other number fits.
        lengths += [string.size] * bool(string.size and is_varied)
        is_one = string.source and re.search(
            r"\b(?:an?|one|single) (?:[a-z]+ ){0,2}(?:letter|character|symbol)\b", string.source.text
        )
        for length in ["1"] * bool(is_one) + lengths:
            if draft.take([f"len({string.name}) = {length}"]):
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
            or not (each.size and each.is_long)
            or any(re.match(rf"{each.name} in \[(a-z|A-Z)", rule) for rule in draft.rules)
        ):
            continue
        for character in sorted(set("".join(words))):
            rule = f"count({each.name}, {quoted(character)}) = 1"
            if character.isalpha() and rule not in draft.rules and draft.take([rule]):
                draft.doubt(f"`{rule}` is taken from the samples.")
