"""Lines of several kinds, each begun by its own literal, as queries are."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from harness.statements.document.sentences import Sentence
from harness.statements.layout.passages import choice_in_words
from harness.statements.layout.runs import DOTS, enter, folded
from harness.statements.layout.shape import Choice, Layout, Repeat, Row, Unreadable, Variable, walk
from harness.statements.notation import NAME, name_of

_SPAN = r"(?:`[^`]*`|⟨[^⟩]*⟩)"
_FORM = re.compile(
    rf"""(?:^|: |format:? |form:? |line |(?<=`) or |are |as |either |like """
    r"""|(?=["«“]⟨\d )|(?=`[-+?!*=\w]+ [a-z][^`]*` \(⟦)"""
    rf"""|(?<=type) and )["«“']?({_SPAN}(?: ?(?:{_SPAN}|\.\.\.|(?<= )[b-z](?= |$))){{0,9}})["»”']?"""
    r"""(?= ?(?:[—:(,;]|$|mean|if|or |where|denot|indic|stand|describ|for |and [a-z]))"""
)
_LITERAL = re.compile(r"(\d|[-+?!*=]|[A-Za-z]{1,12})(?: |$)")
_PIECE = re.compile(rf"\.\.\.|{NAME.pattern}")


def choice_in(layout: Layout, sentences: Sequence[Sentence], block: Repeat) -> Choice:
    """As in "`1 x y` — add an edge"."""
    forms: dict[str, tuple[str, Sentence, str]] = {}
    for sentence in sentences:
        for match in _FORM.finditer(sentence.text):
            line = " ".join(re.sub("[`⟨⟩]", " ", match[1]).split())
            if not (literal := _LITERAL.match(line)):
                continue
            is_item = not match.start() and sentence.text[match.end() :].lstrip().startswith(("—", ":"))
            if match[1].startswith("`") or ((" " in line or is_item) and not literal[1].isalpha()):
                forms.setdefault(literal[1], (line, sentence, match[1]))
    if sum(literal.isdigit() for literal in forms) > 1:  # Then a lone letter is a value on such a line.
        forms = {literal: form for literal, form in forms.items() if literal.isdigit() or " " in form[0]}
    if len(forms) < 2 or not any(" " in line for line, _, _ in forms.values()):
        with suppress(Unreadable):
            return choice_in_words(layout, sentences, block)
    sources = [sentence for _, sentence, _ in forms.values()]
    for _, sentence, words in forms.values():
        listed = rf"(?:\b(?:either|or)(?: as)? )?{re.escape(words)}"
        layout.told[sentence] = re.sub(listed, " — ", layout.told.get(sentence, sentence.text), count=1)
    # The bounds in a sentence that lists several kinds are those of all.
    lines = [(line, sentence if sources.count(sentence) == 1 else None) for line, sentence, _ in forms.values()]
    return choice_of(layout, lines, block)


def choice_of(layout: Layout, lines: Sequence[tuple[str, Sentence | None]], block: Repeat) -> Choice:
    if len(lines) < 2:
        raise Unreadable
    choice = Choice([], "kind" + "2" * len(layout.choices))
    for line, source in lines:
        literal, _, rest = line.replace("`", "").partition(" ")
        if _PIECE.sub("", rest).strip(" ,"):
            raise Unreadable
        variables = folded([name_of(piece[0]) or DOTS for piece in _PIECE.finditer(rest)])
        for each in variables:
            each.branch, each.source = literal, source
            each.subscripts = tuple(subscript for subscript in each.subscripts if subscript not in ("i", "j"))
        choice.rows.append(Row(enter(layout, variables, block), literal))
    return choice


def split_by_kind(layout: Layout, sentences: Sequence[Sentence]) -> bool:
    """Makes alternatives of lines whose first value decides the bounds of the others. Whether it did."""
    for repeat in [part for part in walk(layout.parts) if isinstance(part, Repeat)]:
        row = repeat.body[0] if len(repeat.body) == 1 else None
        if not isinstance(row, Row) or any(each.count for each in row.items):
            continue
        selector, *rest = row.items
        kinds = _kinds_of(selector, sentences)
        if len(kinds) < 2 or not rest or not any(re.search("⟦[^⟧]*<", after) for after in kinds.values()):
            continue
        layout.variables = [each for each in layout.variables if each not in row.items]
        choice = Choice([], selector.name, selector)
        for literal in sorted(kinds):
            variables = [replace(each) for each in rest]
            for each in variables:
                each.branch = literal
                each.subscripts = tuple(own for own in each.subscripts if own not in ("i", "j"))
            choice.rows.append(Row(enter(layout, variables, repeat), literal))
        repeat.body = [choice]
        return True
    return False


def _kinds_of(selector: Variable, sentences: Sequence[Sentence]) -> dict[str, str]:
    """For each of its values, the words after the first "if t = 1"."""
    kinds: dict[str, str] = {}
    for sentence in sentences:
        if match := re.match(rf"(?:if|when) ⟦{re.escape(selector.base)}(?:_\{{[ij]\}})?=(\d)⟧", sentence.text):
            kinds.setdefault(match[1], sentence.text[match.end() :])
    return kinds
