"""Which values a phrase is about."""

import re

from harness.statements.document.sentences import Sentence
from harness.statements.layout.shape import Layout, Unreadable, Variable
from harness.statements.meaning.things import Things
from harness.statements.notation import NAME, Names, name_of
from harness.statements.patterns import FILLER, bare, compiled, sign

TAKEN = "§"
_NO_SUBJECT = (
    r"⟨[a-z]⟩ ?-? ?th|(?:length|size|exactly|than|most|least) {VALUE}"
    r"|{VALUE} (?:characters|letters|digits|integers|numbers|values|points|strings)"
)
_NOT_VALUES = (
    r"answer|result|sum|total|number of|first|last|adjacent|neighbo|consecutive|row|column|other|size|length"
    r"|product|difference|distance|area|average|maximum|minimum|degree|xor|divisor|[a-z]{3}est\b"
)
_NOT_EACH = rf"{_NOT_VALUES}|[⟨`]|\b(?:one|some|any)\b"
_LAST_CLAUSE = r"^(?:.*(?:[,;§]| that| and))?([a-z ']+) $"


def subject_of(phrase: re.Match[str], layout: Layout, names: Names, things: Things) -> tuple[list[Variable], str]:
    """The last names before it or, with none, what its nouns refer to, and those nouns. Raises Unreadable."""
    before = compiled(_NO_SUBJECT).sub("", phrase.string[: phrase.start()].rpartition("¦")[2])
    if listed := _names_for(phrase, before):
        is_of_something = re.search(
            rf"(?:{_NOT_VALUES})s? (?:of )?(?:all |the |values? )*{re.escape(listed)} ?$", before
        )
        if is_of_something or not (named := variables_in(bare(listed), names)):
            raise Unreadable
        return named, ""
    if re.search(_NOT_VALUES, before.rpartition(TAKEN)[2]):
        raise Unreadable
    if re.search(r"(?:cases|tests) $", before):
        raise Unreadable
    clause = re.search(_LAST_CLAUSE, before)
    if clause and (nouns := [word for word in clause[1].split() if word not in FILLER]):
        return _counted_as(nouns, layout, things) or _described_as(nouns, phrase[0], layout), clause[1] + " "
    if re.search(r"\b(?:strings|both|words|lines)\b", before + phrase[0]) and "¦" not in phrase.string:
        return [each for each in layout.variables if each.is_text], ""
    latest = names.variables[0].source if names.variables else None
    return [each for each in layout.variables if latest and each.source is latest], ""


def lacking_bounds(
    phrase: re.Match[str], names: Names, sentences: list[Sentence], *, of_strings: bool
) -> tuple[list[Variable], str]:
    """A range, whatever its subject is called, is that of the last line's values if no formula bounds those."""
    clause = re.split(r"[,;§(]| that | and |—", phrase.string[: phrase.start()])[-1]
    words = re.sub(r"⟨[ij]⟩-th|^the (?:value|number)s? of (?=(?:each|every|all) )", "", clause)
    source = names.variables[0].source if names.variables else None
    if not source or re.search(_NOT_EACH, words) or sign("restricting").search(words):
        raise Unreadable
    found = [each for each in names.variables if each.source is source and each.is_text == of_strings]
    if of_strings and re.search("each|both|all|strings", words):
        found = [each for each in names.variables if each.is_text]
    formulas = " ".join(re.findall("⟦[^⟧]*<[^⟧]*⟧", " ".join(each.text for each in sentences)))
    if not found or (not of_strings and any(re.search(rf"\b{each.base}(?![a-z])", formulas) for each in found)):
        raise Unreadable
    return found, clause


def _names_for(phrase: re.Match[str], before: str) -> str:
    if own := phrase.groupdict().get("v"):
        return own
    if leading := re.match(r"⟨\([^⟩]*⟩|\w+ ⟨[^⟩]*⟩(?= are)", phrase[0]):
        return leading[0]
    listed: list[str] = compiled("{NAMES}").findall(before) or [""]
    # In the description of a line, other names are only mentioned in passing.
    describes = "¦" in phrase.string and " — " in before and not re.match("is|are", phrase[0])
    if "," in listed[0] and re.search(r"¦.*—.*(?:,|\band\b|及)[^()]*\( ?$", phrase.string[: phrase.start()]):
        raise Unreadable  # In "the start, the end and the time (at most 9)", the bracket may be about the last alone.
    return listed[0] if describes else listed[-1]


def _counted_as(nouns: list[str], layout: Layout, things: Things) -> list[Variable]:
    """The values of the one line that there is for each of these things."""
    count = things.get(nouns[0]) if len(nouns) == 1 else None
    found = [each for each in layout.variables if count and each.size == count.name]
    return found if len({(each.block, each.source) for each in found}) == 1 else []


def _described_as(nouns: list[str], phrase: str, layout: Layout) -> list[Variable]:
    """The values of the one line that was told with these words, as "heights" in "all heights are distinct"."""
    if len(nouns) > 2 or sign("restricting").search(" ".join(nouns)):
        raise Unreadable
    lists, found = [each for each in layout.variables if each.size or each.is_text], []
    for each in lists:
        told = layout.told.get(each.source, "") if each.source else ""
        if all(noun.removesuffix("s") in told for noun in nouns):
            found.append(each)
    if len({each.source for each in found}) == 1:
        return found
    if len(lists) == 1 and re.search("distinct|different|unique|consist|letters", phrase):
        return lists
    raise Unreadable


def variables_in(formula: str, names: Names) -> list[Variable]:
    """Raises Unreadable unless it lists whole variables: not `a+b`, and not the one value `a_1`."""
    found: list[Variable] = []
    if re.search(r"[-+*/^|]", NAME.sub("", formula)):
        raise Unreadable
    for piece in NAME.finditer(formula):
        name = name_of(piece[0])
        assert name is not None
        matches = names.matches(name)
        is_one_value = any(each.size or each.is_text for each in matches) and not all(
            map(names.is_index, name.subscripts)
        )
        is_own_name = all(each.subscripts[-1:] == name.subscripts[-1:] for each in matches)
        is_diagonal = len(set(name.subscripts)) < len(name.subscripts) and not any(
            "i" in each.subscripts for each in matches
        )
        if (is_one_value and "..." not in formula and not is_own_name) or is_diagonal:
            raise Unreadable
        found += matches
    return list(dict.fromkeys(found))
