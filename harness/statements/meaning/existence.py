"""Sentences such as "for each k from 1 to m, there is an i such that a_i = k"."""

import re

from harness.statements.layout.shape import Unreadable
from harness.statements.meaning.relations import one_variable
from harness.statements.notation import Names, name_of
from harness.statements.patterns import bare, compiled

_SENTENCE = (
    r"(?:it is guaranteed that )?(?:for {ANY} (?P<loop>.*?),? )?there (?:is|are|exists?) "
    r"(?:an? |some |one or more |(?P<how>at least|at most|exactly) {n:VALUE} )?"
    r"(?:(?:pairs?(?: of)?|integers?|index|indices|query|queries|values? of) ?)*(?:⟨[ij(][,j)i]*⟩"
    r"|⟦[^⟧]*<=?[ij]<[^⟧]*⟧)?"
    r"(?: ?\(⟦[^⟧]*<=?[ij]<[^⟧]*⟧\))? ?(?:such that|with|satisfying"
    r"|for which) ⟦(?P<left>[^<>=!⟧]+)=(?P<right>[^<>=⟧]+)⟧"
)
_LOOPS = [
    r"⟦(?P<first>\w+)<=(?P<letter>[a-z])<=(?P<last>[^<⟧]+)⟧",
    r"⟦(?P<letter>[a-z])=(?P<first>\d),[^⟧]*\.\.\.,?(?P<last>[^,⟧]+)⟧",
    r"⟨(?P<letter>[a-z])⟩ (?:from|between) ⟨(?P<first>\d)⟩ (?:to|and) ⟨(?P<last>[^⟩]+)⟩",
]
_SIGNS = {"at least": ">=", "at most": "<=", "exactly": "="}


def counting_rule(text: str, names: Names) -> str:
    """Raises Unreadable unless the whole sentence is of this kind."""
    if not (said := compiled(_SENTENCE).fullmatch(text)):
        raise Unreadable
    left, right = said["left"], said["right"]
    if not re.search(r"_\{[ij,]+\}$", left):
        left, right = right, left
    if not (name := name_of(left)) or not name.subscripts or "_" in right:
        raise Unreadable
    variable, loop = one_variable(name, names), ""
    if said["loop"]:
        span = next(filter(None, (re.search(pattern, said["loop"]) for pattern in _LOOPS)), None)
        if not span or span["letter"] != right.strip():
            raise Unreadable
        loop, value = f"for i_ in {names.expression(span['first'])}..{names.expression(span['last'])}: ", "i_"
    else:
        value = names.expression(f"`{right}`" if variable.is_text and right.isdigit() else right)
    times = names.expression(bare(said["n"])) if said["n"] else "1"
    return f"{loop}count({variable.name}, {value}) {_SIGNS[said['how'] or 'at least']} {times}"
