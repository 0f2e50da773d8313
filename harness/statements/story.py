"""Guarantees that a story gives in passing. Each becomes a rule, or else a doubt."""

import re
from collections.abc import Sequence
from itertools import pairwise

from harness.statements.document.sentences import Sentence
from harness.statements.draft import Draft
from harness.statements.layout.shape import Variable
from harness.statements.meaning import elsewhere
from harness.statements.meaning.facts import SentenceReader
from harness.statements.meaning.glossary import stems
from harness.statements.patterns import GIVENS, compiled, sign

_MAY_PROMISE = "The story may promise more"


def add_story(draft: Draft, reader: SentenceReader, unread: Sequence[Sentence], *, has_constraints: bool) -> None:
    if has_constraints:  # Then the story adds to them only where it speaks of the input's own names.
        unread = [each for each in unread if re.search("[⟨⟦一-鿿]|given", each.text)]
    for word, sentence in elsewhere.hinting(unread, draft.rules, draft.layout, bool(reader.graph.edge_lists())):
        if word in ("distinct", "permutation"):
            is_about_repeats = not re.search(r"\b(?:no|any) two\b(?!.*\b(?:same|equal|coincide))", sentence.text)
            if not _speaks_of_a_list(draft, reader, sentence) or (is_about_repeats and not _could_differ(draft)):
                continue
            if _is_taken(draft, reader, sentence):
                continue
        draft.doubt(_MAY_PROMISE, sentence.quote)
    for claim in [] if has_constraints else elsewhere.plain_claims(unread):
        _add_claim(draft, reader, claim)
    for relation in elsewhere.stated_relations(unread):
        new = [rule for rule in reader.read(relation).rules if _relates_anew(draft, rule)]
        if new and draft.take(new):
            draft.doubt(_MAY_PROMISE, relation.quote)
    _doubt_unordered_ranges(draft)


def add_notes(draft: Draft, notes: Sequence[Sentence]) -> None:
    """A fact there may be about a sample only, so it never becomes a rule."""
    for claim in elsewhere.plain_claims(elsewhere.opening_notes(notes)):
        if elsewhere.narrows_the_whole(claim):
            draft.doubt("The notes may promise more", claim.quote)


def _doubt_unordered_ranges(draft: Draft) -> None:
    """That `l <= r` often goes without saying."""
    for left, right in pairwise(draft.layout.variables):
        is_range = (left.base.lower(), right.base.lower()) == ("l", "r") and left.block is right.block
        if (
            is_range
            and not _are_related(draft.rules, left, right)
            and draft.take([rule := f"{left.name} <= {right.name}"])
        ):
            draft.doubt(f"`{rule}` is taken from the samples.")


def _relates_anew(draft: Draft, rule: str) -> bool:
    lists = [each for each in draft.layout.variables if each.size and re.search(rf"\b{each.name}\b", rule)]
    if len(lists) == 2 and not rule.startswith("for "):
        return _are_related([rule], *lists) and not _are_related(draft.rules, *lists)
    singles = [each for each in draft.layout.variables if not each.size and re.search(rf"\b{each.name}\b", rule)]
    if len(singles) == 2 and not lists:
        return _are_related([rule], *singles) and not _are_related(draft.rules, *singles)
    return rule.startswith("for ") and rule not in draft.rules


def _are_related(rules: Sequence[str], one: Variable, other: Variable) -> bool:
    """Some rule has both, and not just side by side between the same bounds."""
    either = rf"\b(?:{one.name}|{other.name})\b"
    return any(re.search(rf"{either}.*[<>=+].*{either}", rule) for rule in rules)


def _compares_counts(draft: Draft, reader: SentenceReader, claim: Sentence) -> bool:
    """As "Tom has fewer apples than pears" does, where the input counts both."""
    counts = list(dict.fromkeys(reader.things[word] for word in claim.text.split() if word in reader.things))
    is_comparison = re.search(r"\b(?:more|less|fewer)\b.*\bthan\b|\bas many\b", claim.text)
    return bool(is_comparison) and len(counts) == 2 and not _are_related(draft.rules, *counts)


def _add_claim(draft: Draft, reader: SentenceReader, claim: Sentence) -> None:
    facts = reader.read(claim)
    if facts.is_understood and facts.rules:
        if draft.allows(facts.rules):  # Otherwise the samples show that it is about something else.
            draft.take(facts.rules)
    elif elsewhere.narrows_the_whole(claim) or _compares_counts(draft, reader, claim):
        draft.doubt(_MAY_PROMISE, claim.quote)


def _could_differ(draft: Draft) -> bool:
    """If every list has a repeat in some sample, the story speaks of something else."""
    lines: dict[object, list[str]] = {}
    for each in draft.layout.variables:
        has_blanks = max(map(draft.seen[each].count, ("0", "-1"))) > 1  # These may be exempt.
        if each.is_table or each.branch or each.is_text or (each.size and has_blanks):
            return True
        if each.size:
            lines.setdefault(each if each.count else each.block, []).append(each.name)
    return any(draft.allows([f"distinct({', '.join(names)})"]) for names in lines.values())


def _speaks_of_a_list(draft: Draft, reader: SentenceReader, sentence: Sentence) -> bool:
    """It does not if it only calls things different that no list is said to hold."""
    lists, nouns = [each for each in draft.layout.variables if each.size], stems(sentence.text)
    if (unique := re.search(r"\bunique ((?:[a-z]+ ?){1,2})", sentence.text)) and all(
        map(reader.glossary.is_described, lists)
    ):
        return any(reader.glossary.names(each, stems(unique[1])) for each in lists)
    names = "|".join(re.escape(word) for each in lists for word in (each.base, each.size))
    is_named = re.search(rf"[⟨⟦][^⟩⟧]*(?<![A-Za-z])(?:{names})(?![A-Za-z])", sentence.text)
    is_plain = re.search("given|distinct|permutation|cells|squares|[一-鿿]", sentence.text)
    is_unknown = not all(map(reader.glossary.is_described, lists))
    return bool(is_named or is_plain or is_unknown or reader.glossary.best(lists, nouns))


def _is_taken(draft: Draft, reader: SentenceReader, sentence: Sentence) -> bool:
    """Whether it gave rules, and promises nothing more."""
    promised = set(reader.graph.promises)
    facts = reader.read(sentence)
    if facts.is_understood and (facts.rules or facts.promises) and promised == reader.graph.promises:
        return draft.take(facts.rules)
    for pattern, claim in GIVENS:
        if match := compiled(pattern).search(sentence.text):
            facts = reader.read(Sentence(claim.format(**match.groupdict("")), sentence.quote))
            rest = sentence.text.replace(match[0], " ").replace("consisting of", "")
            is_all = not sign("restricting").search(rest) and "⟦" not in rest
            return bool(facts.rules) and facts.is_understood and draft.take(facts.rules) and is_all
    return False
