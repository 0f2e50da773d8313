"""From a statement's sections to a draft of its spec."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from harness.statements.document.plain import DAMAGED
from harness.statements.document.sentences import Sentence
from harness.statements.document.statement import MOST_ABOUT_INPUT, Statement, TooLarge
from harness.statements.draft import Draft
from harness.statements.empty_lines import add_empty_lines
from harness.statements.fitting import all_fitted
from harness.statements.layout.shape import Layout, Unreadable
from harness.statements.meaning import elsewhere
from harness.statements.meaning.facts import Facts, SentenceReader
from harness.statements.meaning.graphs import Graph
from harness.statements.patterns import sign
from harness.statements.story import add_notes, add_story
from harness.statements.strings import add_lengths, doubt_single_characters, unstated_alphabets
from harness.statements.twins import share_rules
from harness.statements.unstated import add_unstated_bounds, doubt_coincidences, doubt_other_bases

NOT_UNDERSTOOD = "Not understood"


def drafted(statement: Statement, samples: Sequence[str]) -> Draft:
    """Of the readings of its layout, the first that leaves no doubt, or else the fewest. Raises Unreadable."""
    drafts = []
    for layout, seen in all_fitted(statement, samples):
        draft = Draft(layout, seen, samples)
        with suppress(Unreadable):
            _fill(draft, statement)
            if not draft.doubts:
                return draft
            drafts.append(draft)
    if not drafts:
        raise Unreadable
    return min(drafts, key=lambda each: len(each.doubts))


def _fill(draft: Draft, statement: Statement) -> None:
    """Raises Unreadable if no spec comes of it."""
    story, constraints = statement.sections["story"], statement.sections["constraints"]
    sentences = _about_the_input(statement, draft.layout)
    reader = SentenceReader(draft.layout, draft.seen, sentences, statement)
    graph, things = reader.graph, reader.things
    # A later sentence may tell that a name is a string, and so change what `|s|` meant in an earlier one.
    for sentence in sentences:
        reader.read(sentence)
    facts = [reader.read(sentence) for sentence in sentences]
    share_rules(draft.layout, facts)

    for before, each in pairwise(facts):
        if sign("restating").match(each.sentence.text):
            before.is_understood |= bool(each.rules and each.is_understood and " and " not in before.sentence.text)
            each.is_understood |= bool(before.rules or before.promises)
    _add_facts(draft, facts, unstated_alphabets(draft, reader, sentences, story))
    for aside in [] if constraints else elsewhere.asides(story):
        draft.take(reader.read(aside).rules)
    add_lengths(draft, [*sentences, *story])
    doubt_single_characters(draft)
    doubt_other_bases(draft)
    add_unstated_bounds(draft, things, sentences, story)
    _add_explained_values(draft, reader)
    _add_graph(draft, graph, facts, story)
    add_story(draft, reader, [each for each in story if each not in sentences], has_constraints=bool(constraints))
    add_notes(draft, statement.sections["notes"])
    doubt_coincidences(draft, sentences)
    draft.add_implied_bounds()
    for rule in draft.close_bounds():
        draft.doubt(f"No such bound was found, so `{rule}` is taken from the samples.")
    if not draft.samples:
        draft.doubt("No sample was found, so the layout is unchecked.")
    if not statement.diagrams and not add_empty_lines(draft.layout, draft.rules, draft.samples):
        draft.doubt("The samples have empty lines, which the inputs that are made will lack.")
    draft.check()


def _about_the_input(statement: Statement, layout: Layout) -> list[Sentence]:
    """Each of these must be understood, or become a doubt."""
    sections = statement.sections
    sentences = [*sections["input"], *sections["constraints"]]
    sentences += elsewhere.promising(sections["story"], [*sections["output"], *sections["notes"]])
    sentences += [each for each in sections["story"] if each in layout.told and "⟦" in each.text]
    # Luogu's bounds may stand among its hints, with no heading of their own.
    sentences += [each for each in sections["hints"] if re.search("⟦[^⟧]*[A-Za-z]|guarante", each.text)]
    if len(sentences) > MOST_ABOUT_INPUT:
        raise TooLarge(f"{MOST_ABOUT_INPUT} sentences about the input")
    return sentences


def _add_facts(draft: Draft, facts: Sequence[Facts], alphabets: Sequence[str]) -> None:
    draft.declare([*(rule for each in facts for rule in each.rules), *alphabets])
    if not draft.take([f"len({each.name}) = {each.length}" for each in draft.layout.variables if each.length]):
        raise Unreadable
    for each in facts:
        # "A positive integer n (0 <= n)" means what its formula says.
        from_zero = re.findall(r"\w+", " ".join(rule.split(" <")[1] for rule in each.rules if rule.startswith("0 <= ")))
        rules = [rule for rule in each.rules if rule.removesuffix(" >= 1") not in from_zero]
        if not draft.take(rules) or not each.is_understood:
            draft.doubt(_reason(each.sentence), each.sentence.quote.replace(f" {DAMAGED}", ""))
    for each in facts:
        is_stated = any(rule in draft.rules for rule in [*each.suspected, *each.needed])
        if not is_stated and (each.needed or any(draft.take([rule]) for rule in each.suspected)):
            draft.doubt(NOT_UNDERSTOOD, each.sentence.quote)


def _add_explained_values(draft: Draft, reader: SentenceReader) -> None:
    for each, words in draft.seen.items():
        values = reader.glossary.values_explained(each)
        is_free = not each.is_text and not any(
            re.search(rf"\b{each.name}\b", rule) and re.search("<| in ", rule) for rule in draft.rules
        )
        if is_free and len(values) > 1 and values == set(words):
            draft.take([f"{each.name} in {{{', '.join(sorted(values))}}}"])


def _reason(sentence: Sentence) -> str:
    return "Copying may have damaged this" if DAMAGED in sentence.text else NOT_UNDERSTOOD


def _add_graph(draft: Draft, graph: Graph, facts: Sequence[Facts], story: Sequence[Sentence]) -> None:
    sources = [each.sentence for each in facts if each.promises]
    for word, sentence in elsewhere.graph_promises(story).items():
        if word not in graph.promises and graph.could_be(word):
            graph.promises.add(word)
            sources.append(sentence)
    try:
        is_taken = draft.take(graph.rules(draft.rules))
    except Unreadable:
        is_taken = False
    if not is_taken:
        for sentence in sources:
            draft.doubt(NOT_UNDERSTOOD, sentence.quote)
    for one, other in graph.edge_lists():
        wiring = rf"(?:tree\(|graph\((?=.*(?:acyclic|directed))).*\b{one.name}\b|.*\b{one.name} <=? \(?index"
        is_wired = any(re.match(wiring, rule) for rule in draft.rules)
        if one.size.endswith("-1") and not is_wired:
            rule = f"tree({one.size.removesuffix('-1')}, {one.name}, {other.name})"
            if draft.take([rule]) and not elsewhere.speaks_of_tree([*(each.sentence for each in facts), *story], one):
                draft.doubt(f"`{rule}` is taken from the samples.")
        if one.source and re.search(r"parent|ancestor|\bchild of|direct(?:ed|s)? from", one.source.text):
            draft.doubt("The direction of the edges may matter", one.source.quote)
