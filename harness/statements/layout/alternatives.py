"""Lines of several kinds, each begun by its own literal, as queries are."""

import re
from collections.abc import Sequence
from dataclasses import replace

from harness.statements.document.sentences import Sentence
from harness.statements.layout.contents import contents_of, new_names
from harness.statements.layout.runs import DOTS, enter, folded
from harness.statements.layout.shape import Choice, Layout, Repeat, Row, Unreadable, Variable, walk
from harness.statements.notation import NAME, name_of

_SPAN = r"(?:`[^`]*`|⟨[^⟩]*⟩)"
_FORM = re.compile(
    rf"""(?:^|: |format:? |form:? |line |(?<=`) or |are |as """
    rf"""|(?<=type) and )["«“']?({_SPAN}(?: ?{_SPAN}){{0,9}})["»”']?"""
    r"""(?= ?(?:[—:(,;]|$|mean|if|or |where|denot|indic|stand|describ|for ))"""
)
_LITERAL = re.compile(r"(\d|[-+?!*=]|[A-Za-z]{1,12})(?: |$)")
_PIECE = re.compile(rf"\.\.\.|{NAME.pattern}")


def choice_in(layout: Layout, sentences: Sequence[Sentence], block: Repeat) -> Choice:
    """As in "`1 x y` — add an edge"."""
    forms: dict[str, tuple[str, Sentence | None]] = {}
    for sentence in sentences:
        for match in _FORM.finditer(sentence.text):
            line = " ".join(re.sub("[`⟨⟩]", " ", match[1]).split())
            literal = _LITERAL.match(line)
            is_word = literal and literal[1].isalpha()
            if literal and (match[1].startswith("`") or (" " in line and not is_word)) and literal[1] not in forms:
                forms[literal[1]] = line, sentence
                layout.told[sentence] = layout.told.get(sentence, sentence.text).replace(match[1], " — ", 1)
    return choice_of(layout, list(forms.values()), block)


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
    """Makes alternatives of lines whose first value decides what follows it, or the bounds of that. Whether it did."""
    for repeat in [part for part in walk(layout.parts) if isinstance(part, Repeat)]:
        row = repeat.body[0] if len(repeat.body) == 1 else None
        if not isinstance(row, Row) or any(each.count for each in row.items):
            continue
        selector, *rest = row.items
        kinds = _kinds_of(selector, sentences)
        if len(kinds) < 2 or (rest and not any(re.search("⟦[^⟧]*<", after) for _, after in kinds.values())):
            continue
        layout.variables = [each for each in layout.variables if each not in row.items]
        choice = Choice([], selector.name, selector)
        for literal, (sentence, after) in sorted(kinds.items()):
            variables = [replace(each) for each in rest] or _following(layout, selector, sentence, after)
            for each in variables:
                each.branch = literal
                each.subscripts = tuple(own for own in each.subscripts if own not in ("i", "j"))
            choice.rows.append(Row(enter(layout, variables, repeat), literal))
        repeat.body = [choice]
        return True
    return False


def _kinds_of(selector: Variable, sentences: Sequence[Sentence]) -> dict[str, tuple[Sentence, str]]:
    """For each of its values, the first sentence that begins "if t = 1", and the words after those."""
    kinds: dict[str, tuple[Sentence, str]] = {}
    for sentence in sentences:
        if match := re.match(rf"(?:if|when) ⟦{re.escape(selector.base)}(?:_\{{[ij]\}})?=(\d)⟧", sentence.text):
            kinds.setdefault(match[1], (sentence, sentence.text[match.end() :]))
    return kinds


def _following(layout: Layout, selector: Variable, sentence: Sentence, after: str) -> list[Variable]:
    """As in "if t = 1, two more integers l and r follow"."""
    values = re.search(r"(?:integers?|numbers?)\b[a-z ,:]{0,30}?(?= ⟨)", after)
    contents = contents_of(after[values.end() :], Layout(), greedy=False) if values else None
    if not values or not contents:
        if new_names(after, [*layout.variables, selector]):
            raise Unreadable
        return []
    for each in contents[0]:
        each.source = sentence
    layout.told[sentence] = f"{sentence.text.removesuffix(after)} ¦ {contents[1]}"
    return contents[0]
