"""From a statement's sections to a draft of its spec."""

import re
from collections.abc import Sequence

from harness.statements.document.sentences import Sentence
from harness.statements.document.statement import Statement
from harness.statements.draft import Draft
from harness.statements.fitting import fitted
from harness.statements.layout.shape import Unreadable
from harness.statements.meaning import elsewhere
from harness.statements.meaning.facts import Facts, SentenceReader
from harness.statements.meaning.graphs import Graph

NOT_UNDERSTOOD = "Not understood"


def drafted(statement: Statement, samples: Sequence[str]) -> Draft:
    """Raises Unreadable if no layout is found, or no spec comes of it."""
    if (found := fitted(statement, samples)) is None:
        raise Unreadable
    layout, seen = found
    draft, sections = Draft(layout, seen, samples), statement.sections
    story = sections["story"]
    sentences = [*sections["input"], *sections["constraints"]]
    sentences += elsewhere.promising([*story, *sections["output"], *sections["notes"], *sections["hints"]])
    sentences += [each for each in story if each in layout.told and "⟦" in each.text]
    graph = Graph(layout, elsewhere.is_directed([*story, *sentences]))
    reader = SentenceReader(layout, graph, sentences)
    # A later sentence may tell that a name is a string, and so change what `|s|` meant in an earlier one.
    for sentence in sentences:
        reader.read(sentence)
    facts = [reader.read(sentence) for sentence in sentences]

    draft.declare([rule for each in facts for rule in each.rules])
    if not draft.take([f"len({each.name}) = {each.length}" for each in layout.variables if each.length]):
        raise Unreadable
    for each in facts:
        if not draft.take(each.rules) or not each.is_understood:
            draft.doubt(NOT_UNDERSTOOD, each.sentence.quote)
    _add_graph(draft, graph, facts, story)
    for sentence in elsewhere.hinting(story, draft.rules, bool(graph.edge_lists())):
        draft.doubt("The story may promise more", sentence.quote)
    for rule in draft.close_bounds():
        draft.doubt(f"No such bound was found, so `{rule}` is taken from the samples.")
    if not samples:
        draft.doubt("No sample was found, so the layout is unchecked.")
    draft.check()
    return draft


def _add_graph(draft: Draft, graph: Graph, facts: Sequence[Facts], story: Sequence[Sentence]) -> None:
    sources = [each.sentence for each in facts if each.promises]
    for word, sentence in elsewhere.graph_promises(story).items():
        if word not in graph.promises:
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
        is_wired = any(re.match(rf"(tree|graph)\(.*\b{one.name}\b", rule) for rule in draft.rules)
        if one.size.endswith("-1") and not is_wired:
            if draft.take([rule := f"tree({one.size.removesuffix('-1')}, {one.name}, {other.name})"]):
                draft.doubt(f"`{rule}` is taken from the samples.")
