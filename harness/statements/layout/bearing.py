"""Whether a statement bears out the layout that its samples suggest, where its own words gave none."""

import re
from collections.abc import Sequence

from harness.statements.document.sentences import Sentence
from harness.statements.layout.contents import new_names, written
from harness.statements.layout.prose import COUNTS_CASES
from harness.statements.layout.shape import RUNNING, Layout, Repeat, Row, Variable, walk
from harness.statements.notation import Names
from harness.statements.patterns import compiled

_TELLS_LINES = re.compile(r"\b(?:lines?|follows?)\b")
_MERE_FRAME = re.compile(
    r"\b(?:consists?|consisting) of(?= (?:[a-z-]+ ){0,3}(?:¦|integer|line))|\b(?:only|exactly)\b(?=[^—]*¦)"
)


def mentioned(sentences: Sequence[Sentence]) -> list[Variable]:
    """The names that have bounds, in the order of their first mention."""
    bounded = new_names(" ".join(re.findall("⟦[^⟧]*⟧", " ".join(each.text for each in sentences))), [])
    variables: list[Variable] = []
    for sentence in sentences:
        for name in new_names(sentence.text, variables):
            if any(name.base == each.base for each in bounded) and not Names(variables).matches(name):
                is_single = all(map(str.isdigit, name.subscripts)) and name in bounded
                subscripts = name.subscripts if is_single else (RUNNING,) * len(name.subscripts)
                variables.append(Variable(name.base, subscripts, source=sentence))
    return variables


def bear_out(layout: Layout, sentences: Sequence[Sentence]) -> bool:
    """Each line's names come from one sentence, and each count stands before a noun since the line above.

    If so, the sentences about lines count as told.
    """
    told = {each: each.text for each in sentences if _TELLS_LINES.search(each.text)}
    counts, since = [], 0
    for part in walk(layout.parts):
        if isinstance(part, Repeat):
            if part.holds_cases and not any(compiled(COUNTS_CASES).search(each.text) for each in sentences):
                return False
            counts += [] if part.holds_cases else [part.count]
            continue
        if not isinstance(part, Row):
            return False
        source = part.items[0].source
        if source is None or source not in sentences or any(each.source is not source for each in part.items):
            return False
        if any(each.is_text for each in part.items) and not re.search("string|character|letter|word", source.text):
            return False
        told.setdefault(source, source.text)
        names, until = f"¦⟨{','.join(map(written, part.items))}⟩", sentences.index(source) + 1
        for count in [*counts, *(each.count for each in part.items if each.count)]:
            spaced = " ?".join(map(re.escape, count)).replace(r"\*", r"\*?")
            pattern = re.compile(rf"⟨{spaced}⟩(?= [a-z])(?! (?:and|is|are)\b)")
            near = [each for each in sentences[since:until] if each in told and pattern.search(told[each])]
            if not near:
                return False
            told[near[-1]] = pattern.sub(names if near[-1] is source else "¦", told[near[-1]], 1)
        counts, since = [], until - 1
    layout.told = {sentence: _MERE_FRAME.sub("", text) for sentence, text in told.items()}
    return True
