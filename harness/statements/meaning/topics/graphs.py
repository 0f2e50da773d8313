"""What a clause promises of a graph."""

import re

from harness.statements.layout.shape import Unreadable
from harness.statements.meaning.topics.clause import Clause

_NEGATION = r"\b(?:no|not|none|never|neither|nor|without|cannot|[a-z]+n't)\b"
_AT_MOST_ONE = r"(?:at most|(?:no|not) more than|only) on(?:e|ce)\b"
_WAY = r"\b(?:paths?|routes?|way|sequence|series)\b(?<!-way)"
_MOVES = rf"{_WAY}|\b(?:reach[a-z]*|get|travel|go|move|drive|walk)\b|or indirectly"
_ALL_PAIRS = r"\b{ANY}\b.*\b(?:{ANY}|other|another|two|pairs?)\b"
_FROM_ONE = r"\b(?:from|to) (?:the )?(?:capital|root|[a-z]+ (?:number )?⟨1⟩)"
_LOOP = r"\bloops?\b|itself|themselves"
_SAME_ENDS = (
    r"\bmulti|parallel|duplicate|double|repeated|twice|more than on|several"
    r"|\b(?:two|pair)\b.*\bsame (?:pair|two|origin and destination|[a-z]+s\b)"
)
_TREE = r"\ban? (?:[a-z]+ ){0,3}tree|(?:are|form) trees|(?:describes?|given|forms?) the (?:[a-z]+ ){0,2}tree"
_ONE_WAY = r"\bordered|(?:each|same|one) (?:of the (?:two )?)?direction|destination"


def graph(clause: Clause) -> list[str]:
    clause.take(r"\bone or (?:more|several)\b")
    is_from_one = clause.has(r"\b{ANY}\b") and clause.take(_FROM_ONE)
    clause.take(r"(?:with|of|on) ⟨[nN]⟩ (?:vertices|vertexes|nodes)|(?:rooted|with (?:the |a )?root) [a-z ]*⟨1⟩")
    if clause.take(r"⟨\(([^,⟩]+),([^,⟩]+)\)⟩(?:[a-z ]*)⟨\(\2,\1\)⟩"):  # Not both ways round.
        clause.text += " twice"
    clause.nouns()
    if clause.has(r"⟨[^⟩]*(?:\d|[-+*])|\b(?:is|are) (?:all |pairwise )*(?:distinct|different|unique)"):
        raise Unreadable
    negation = re.search(_NEGATION, clause.text)
    affirmed, denied = (
        (clause.text[: negation.start()], clause.text[negation.start() :]) if negation else (clause.text, "")
    )
    promises = _affirmed(affirmed)
    if clause.has(_MOVES) and not clause.has(rf"{_LOOP}|{_SAME_ENDS}|{_AT_MOST_ONE}"):
        is_counted = clause.has(r"\b(?:most|than)\b|\btwo (?:[a-z]+ )?(?:paths|routes|ways|{EDGES})")
        if denied or is_counted or not (is_from_one or clause.has(_ALL_PAIRS)):
            raise Unreadable
        promises.append("tree" if clause.has("exactly|unique") else "connected")
    elif clause.has(rf"{_WAY}|exactly|reach"):
        raise Unreadable
    else:
        promises += _excluded(clause, denied)
    if not promises:
        raise Unreadable
    return _promised(clause, promises)


def _affirmed(text: str) -> list[str]:
    promises = ["tree"] * bool(re.search(_TREE, text))
    promises += ["acyclic"] * bool(re.search(r"\bacyclic|\bforest", text))
    promises += ["simple"] * bool(re.search(r"\bsimple\b(?! (?:path|cycle))", text))
    is_connected = re.search(r"\b(?:is|are|and|an?|simple,?) connected(?! ?(?:by|with|to|via|directly)\b)", text)
    return promises + ["connected"] * bool(is_connected and not re.search(r"\b(?:two|pair)\b", text))


def _excluded(clause: Clause, denied: str) -> list[str]:
    joins_two = clause.has(r"{ANY} [a-z ]*(?:connects|joins) (?:two )?(?:different|distinct)")
    promises = ["loopless"] * bool(re.search(_LOOP, denied) or joins_two)
    promises += ["acyclic"] * bool(re.search(r"\b(?:no|any|contain|have) (?:directed )?cycles?\s*$", denied))
    if re.search(_SAME_ENDS, denied) or clause.has(rf"{_AT_MOST_ONE}|connects? (?:different|distinct) pairs"):
        is_of_pairs = clause.has(r"\b(?:pairs?|between|two|multi[a-z-]*|parallel|duplicated?|double|repeated)\b")
        if not is_of_pairs and not clause.has(r"{EDGES} (?:is |are )?(?:[a-z]+ ){1,4}(?:twice|once)"):
            raise Unreadable  # It may limit the edges of one vertex.
        is_directed = clause.properties.graph.is_directed
        if clause.has(_ONE_WAY) or (is_directed and clause.has(r"\bfrom\b.*\bto\b")):
            promises.append("one way")
        else:
            promises.append("simple" if clause.has("multi|parallel|duplicate") else "single")
    return promises


def _promised(clause: Clause, promises: list[str]) -> list[str]:
    graph, rules = clause.properties.graph, []
    if not all(map(graph.could_be, promises)):
        raise Unreadable
    for word in promises:
        if word == "one way":
            rules += clause.rules("one_way", [])
        else:
            graph.promise(word)
    return rules
