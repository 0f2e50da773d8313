"""Guarantees that stand in the story or under Output, and not with the input."""

import re
from collections.abc import Sequence

from harness.statements.document.sentences import Sentence
from harness.statements.meaning import phrases
from harness.statements.patterns import compiled

_GIVEN_GRAPH = r"(?:given|there is|we have|has|have|consider) an? ((?:[a-z-]+,? (?:and )?){0,4})(graph|tree)\b"
_ASKS = r"\b(?:find|print|output|determine|count|how many|number of|if|whether|called|is a sequence|choose|select|want)\b"


def promising(sentences: Sequence[Sentence]) -> list[Sentence]:
    found = []
    for sentence in sentences:
        if compiled(phrases.PROMISING).search(sentence.text) and not compiled(phrases.PROVEN).search(sentence.text):
            found.append(sentence)
    return found


def graph_promises(story: Sequence[Sentence]) -> dict[str, Sentence]:
    """From words such as "you are given a simple connected graph"."""
    promises = {}
    for sentence in story:
        if match := re.search(_GIVEN_GRAPH, sentence.text):
            for word in ("tree", "simple", "connected", "acyclic"):
                if re.search(rf"\b{word}\b", match[0]):
                    promises[word] = sentence
            break
    return promises


def is_directed(sentences: Sequence[Sentence]) -> bool:
    return any(re.search(r"(?<![a-z-])(?:directed|one-way|oriented)|有向", each.text) for each in sentences)


def hinting(story: Sequence[Sentence], rules: Sequence[str], has_edges: bool) -> list[Sentence]:
    """The first sentence for each hint of a guarantee that no rule bears out."""
    spec, found = " ".join(rules), []
    if "tree(" in spec or "index(" in spec:
        spec += " tree connected simple acyclic"
    if "permutation(" in spec or "distinct(" in spec:
        spec += " distinct permutation"
    if "!=" in spec:
        spec += " distinct"
    for word, pattern in phrases.STORY_HINTS.items():
        if word in spec or (word in ("connected", "simple") and not has_edges):
            continue
        for sentence in story:
            hint = compiled(pattern).search(sentence.text)
            if hint and not compiled(_ASKS).search(sentence.text[: hint.start()]):
                found.append(sentence)
                break
    return found
