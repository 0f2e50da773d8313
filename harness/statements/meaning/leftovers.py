"""Whether the words that no phrase, topic or formula took could rule out any input."""

import re

from harness.statements.meaning.subjects import TAKEN
from harness.statements.notation import NAME
from harness.statements.patterns import FILLER, compiled, sign

_RESTATED = (
    r"(?<=§)[ ,.—]*\(?(?:i\. ?e\.|that is|in other words|this (?:also )?means|so |because |thus |hence |therefore ).*"
)
_MERE_FRAME = (
    r"^[a-z ]*consists? of(?= +[¦—])|consisting of ⟨\|\w\|⟩|exactly one query"
    r"|\bwhere ⟨\|\w\|⟩ [a-z ]+length(?: of (?:the |string )*⟨\w⟩)?"
)
_NUMBERING = (
    r"(?:numbered|indexed|labell?ed|enumerated|for (?:each|all"
    r"|every) ⟨[ij]⟩)(?: [a-z]+){0,3} from ⟨\d⟩(?: to ⟨[^⟩]*⟩)?|⟨1⟩-(?:based|indexed)"
)


def words_of(text: str) -> str:
    return re.sub("⟨[^⟩]*⟩|⟦[^⟧]*⟧", " ", text)


def is_harmless(text: str, describes: bool, *, is_conditional: bool = False) -> bool:
    """Filler always is. A description is, unless it has a word that narrows."""
    if re.search("[⟦⟧]", text):  # A phrase took only a part of a formula.
        return False
    text = compiled(rf"{_NUMBERING}|{_RESTATED}|{_MERE_FRAME}").sub("", text)
    words = re.findall(r"[^\W\d]+(?:'[a-z]+)?|`", words_of(text))
    if all(word in FILLER for word in words) and not _has_loose_terms(text):
        return "sorted" not in words or bool(re.search(rf"sorted[^(]*{TAKEN}", text))
    if not describes or re.search(r"§\W{0,4}`", text):  # These literals may narrow the alphabet that a phrase gave.
        return False
    text = re.sub(r"\bpositive\b", "", text) if f"({TAKEN}" in text else text  # The bounds have said so.
    text = sign("merely_counting").sub("", re.sub(r"⟨[^⟩\d][^⟩]*⟩", "⟨⟩", text))
    # In "the time when he must leave", only what comes before "when" is said of the value.
    said = "" if is_conditional else sign("subordinate").sub("", text)
    return not sign("narrowing").search(text) and not sign("restricting").search(said)


def _has_loose_terms(text: str) -> bool:
    """A number or an expression that no phrase took, as in "n is 5" or "n/k is an integer"."""
    for term in re.findall("⟨([^⟩]*)⟩", text):
        if NAME.sub("", term).strip(" ,.()"):
            return True
    return bool(re.search(r"⟩ (?:is|are|has) (?:an? |the |in )?⟨", text))
