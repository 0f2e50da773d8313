"""From a statement's sections to a draft of its spec."""

import re
from collections.abc import Sequence

from harness.statements.document.plain import DAMAGED
from harness.statements.document.sentences import Sentence
from harness.statements.document.statement import Statement
from harness.statements.draft import Draft
from harness.statements.fitting import fitted
from harness.statements.layout.shape import RUNNING, Unreadable, Variable, quoted
from harness.statements.layout.contents import new_names
from harness.statements.samples.guessing import guessed_layout
from harness.statements.meaning import elsewhere
from harness.statements.meaning.facts import Facts, SentenceReader
from harness.statements.meaning.graphs import Graph
from harness.statements.meaning.relations import character_class

_BOTH_BITS = r"(?:(?:is|equals) ⟨|=)([01])[⟩⟧],? if .*[⟨=]([01])[⟩⟧],? (?:otherwise|if)"
NOT_UNDERSTOOD = "Not understood"


def drafted(statement: Statement, samples: Sequence[str]) -> Draft:
    """Raises Unreadable if no layout is found, or no spec comes of it."""
    sections = statement.sections
    if found := fitted(statement, samples):
        draft = Draft(*found, samples)
    else:
        mentioned = _mentioned(sections["input"])
        draft = Draft(*guessed_layout(samples, mentioned), samples)
        if draft.layout.variables != mentioned:
            raise Unreadable
        draft.doubt("The layout is a guess from the samples.")
    layout = draft.layout
    story = sections["story"]
    sentences = [*sections["input"], *sections["constraints"]]
    sentences += elsewhere.promising([*story, *sections["output"], *sections["notes"], *sections["hints"]])
    sentences += [each for each in story if each in layout.told and "⟦" in each.text]
    graph = Graph(layout, elsewhere.is_directed([*story, *sentences]))
    reader = SentenceReader(layout, graph, sentences, sections["constraints"])
    # A later sentence may tell that a name is a string, and so change what `|s|` meant in an earlier one.
    for sentence in sentences:
        reader.read(sentence)
    facts = [reader.read(sentence) for sentence in sentences]

    offered = [rule for each in facts for rule in each.rules]
    draft.declare([*offered, *_legend_rules(draft, sentences, story)])
    if not draft.take([f"len({each.name}) = {each.length}" for each in layout.variables if each.length]):
        raise Unreadable
    for each in facts:
        if not draft.take(each.rules) or not each.is_understood:
            draft.doubt(_reason(each.sentence), each.sentence.quote.replace(f" {DAMAGED}", ""))
    for aside in elsewhere.asides(story) if not sections["constraints"] else ():
        draft.take(reader.read(aside).rules)
    _add_lengths(draft, [*sentences, *story])
    _doubt_single_characters(draft)
    _add_graph(draft, graph, facts, story)
    for sentence in elsewhere.hinting([each for each in story if each not in sentences], draft.rules, layout, bool(graph.edge_lists())):
        draft.doubt("The story may promise more", sentence.quote)
    for rule in draft.close_bounds():
        draft.doubt(f"No such bound was found, so `{rule}` is taken from the samples.")
    if not samples:
        draft.doubt("No sample was found, so the layout is unchecked.")
    draft.check()
    return draft


def _reason(sentence: Sentence) -> str:
    return "Copying may have damaged this" if DAMAGED in sentence.text else NOT_UNDERSTOOD


def _mentioned(sentences: Sequence[Sentence]) -> list[Variable]:
    """The names that have bounds, in the order of their first mention."""
    bounded = new_names(" ".join(re.findall("⟦[^⟧]*⟧", " ".join(each.text for each in sentences))), [])
    variables: list[Variable] = []
    for sentence in sentences:
        for name in new_names(sentence.text, variables):
            if any(name.base == each.base for each in bounded):
                is_single = all(map(str.isdigit, name.subscripts)) and name in bounded
                subscripts = name.subscripts if is_single else (RUNNING,) * len(name.subscripts)
                variables.append(Variable(name.base, subscripts, source=sentence))
    return variables


def _legend_rules(draft: Draft, sentences: Sequence[Sentence], story: Sequence[Sentence]) -> list[str]:
    """A grid's alphabet is often given only by saying what each character stands for."""
    strings = [each for each in draft.layout.variables if each.is_text]
    if len(strings) != 1:
        return []
    seen, characters = set("".join(draft.seen[strings[0]])), _characters_in(sentences)
    # A story may also name characters that only arise later, so there it must be just those of the samples.
    if len(characters) < 2 and seen == _characters_in(story):
        characters = seen
    return [f"{strings[0].name} in {character_class(characters)}"] if len(characters) > 1 else []


def _characters_in(sentences: Sequence[Sentence]) -> set[str]:
    told = [each.text for each in sentences if not re.search(r"print|output|letters|digits|\.\.\.", each.text)]
    digits = [pair for text in told for pair in re.findall(_BOTH_BITS, text)]
    return set(re.findall("`([^` ])`", " ".join(told))).union(*digits)


def _add_lengths(draft: Draft, sentences: Sequence[Sentence]) -> None:
    """A string's length may be told only where that number is brought in: "n, the length of the word"."""
    for string in draft.layout.variables:
        if not string.is_text or any(re.search(rf"(?<!total\()len\({string.name}\)|^{string.name} in \{{", rule) for rule in draft.rules):
            continue
        for number in draft.layout.variables:
            is_length = number.source and re.search("length|size|number of (?:characters|letters|digits)", number.source.text)
            is_length = is_length or any(f"length ⟨{number.base}⟩" in each.text for each in sentences)
            if is_length and not number.size and not number.is_text:
                if draft.take([f"len({string.name}) = {number.name}"]):
                    break


def _doubt_single_characters(draft: Draft) -> None:
    """A start or an exit is often unique without anyone saying so."""
    for each, words in draft.seen.items():
        if not each.is_text or not each.size or any(f"{each.name} in [a-z" in rule for rule in draft.rules):
            continue
        for character in sorted(set("".join(words))):
            rule = f"count({each.name}, {quoted(character)}) = 1"
            if character.isalpha() and rule not in draft.rules and draft.take([rule]):
                draft.doubt(f"`{rule}` is taken from the samples.")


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
        is_wired = any(re.match(rf"(tree|graph)\(.*\b{one.name}\b", rule) for rule in draft.rules)
        if one.size.endswith("-1") and not is_wired:
            rule = f"tree({one.size.removesuffix('-1')}, {one.name}, {other.name})"
            if draft.take([rule]) and not elsewhere.speaks_of_tree([*(each.sentence for each in facts), *story]):
                draft.doubt(f"`{rule}` is taken from the samples.")
        if one.source and re.search("parent|ancestor|child|direct(?:ed|s)? from", one.source.text):
            draft.doubt("The direction of the edges may matter", one.source.quote)
