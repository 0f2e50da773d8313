"""Lines of several kinds, each begun by its own literal, as queries are."""

import re
from collections.abc import Sequence

from harness.statements.document.sentences import Sentence
from harness.statements.layout.runs import DOTS, enter, folded
from harness.statements.layout.shape import Choice, Layout, Repeat, Row, Unreadable
from harness.statements.notation import NAME, name_of

_SPAN = r"(?:`[^`]*`|⟨[^⟩]*⟩)"
_FORM = re.compile(
    rf"""(?:^|: |format:? |form:? )["«“']?({_SPAN}(?: ?{_SPAN}){{0,9}})["»”']?"""
    r"""(?= ?(?:[—:(,;]|$|mean|if|or |where|denot|indic))"""
)
_LITERAL = re.compile(r"(\d|[-+?!*=]|[A-Za-z]{1,12})(?: |$)")
_PIECE = re.compile(rf"\.\.\.|{NAME.pattern}")


def form_in(sentence: Sentence) -> re.Match[str] | None:
    """As in "`1 x y` — add an edge"."""
    return _FORM.search(sentence.text)


def choice_in(layout: Layout, sentences: Sequence[Sentence], block: Repeat) -> Choice:
    forms: dict[str, tuple[str, Sentence | None]] = {}
    for sentence in sentences:
        if match := form_in(sentence):
            line = " ".join(re.sub("[`⟨⟩]", " ", match[1]).split())
            literal = _LITERAL.match(line)
            is_word = literal and literal[1].isalpha()
            if literal and (match[1].startswith("`") or (" " in line and not is_word)) and literal[1] not in forms:
                forms[literal[1]] = line, sentence
                layout.told[sentence] = f"{sentence.text[: match.start()]} — {sentence.text[match.end() :]}"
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
