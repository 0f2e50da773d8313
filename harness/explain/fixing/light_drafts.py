"""Drafts of a C++ program with only the headers that it seems to use, which compile in a third of the time.

A precompiled `bits/stdc++.h` is no faster, and a user's first runs have none.
"""

import re

from harness.execution.build.drafts import QUICK, Draft, Drafts

_EVERYTHING = re.compile(r"(?m)^[ \t]*#[ \t]*include[ \t]*[<\"]bits/stdc\+\+\.h[>\"].*")
_ALWAYS = "algorithm cassert cfloat climits cmath cstdint cstdio cstdlib cstring ctime iostream limits numeric string"
_BY_NAME = (
    "array bitset chrono complex deque list map optional queue set stack tuple unordered_map unordered_set vector"
)
_BY_WORD = {
    **{header: rf"(?:multi|priority_)?{header}" for header in _BY_NAME.split()},
    "tuple": r"tie(?!\((?:0|nullptr|NULL)\))|\w*tuple",
    "functional": "function|hash|bind|c?ref",
    "iomanip": "set(?:precision|w|fill)",
    "random": r"mt19937\w*|random_device|\w+_distribution",
    "sstream": "[io]?stringstream",
    "iterator": r"\w+_iterator|\w*inserter",
    "memory": r"\w+_ptr",
}


class LightDrafts(Drafts):
    """The first draft must be one that compiles with all the headers. If it does not with these, all get them all."""

    _is_enough: bool | None = None

    def draft(self, text: str, variant: str = QUICK) -> Draft:
        light = with_fewer_headers(text)
        if light != text and self._is_enough is not False:
            draft = super().draft(light, variant)
            self._is_enough = bool(self._is_enough or draft.program)
            if self._is_enough:
                return draft
        return super().draft(text, variant)


def with_fewer_headers(text: str) -> str:
    """Every line keeps its number."""
    if (found := _EVERYTHING.search(text)) is None:
        return text
    named = [header for header, words in _BY_WORD.items() if re.search(rf"\b(?:{words})\b", text)]
    includes = "".join(f"#include <{header}>\n" for header in (*_ALWAYS.split(), *named))
    next_line = text.count("\n", 0, found.start()) + 2
    return f"{text[: found.start()]}{includes}#line {next_line}{text[found.end() :]}"
