"""Faults of form: the output is wrong in its shape or spelling rather than in what was computed."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

_WAYS_TO_SAY_NONE = {"-1", "impossible", "none", "inf"}


class Form(NamedTuple):
    name: str
    summary: str


def fault_of_form(expected: str, actual: str) -> Form | None:
    """What is wrong with the form of a rejected output, where the two texts show it beyond doubt."""
    wanted, printed = expected.split(), actual.split()
    if not printed:
        return Form("missing", "It prints nothing.")
    if len(printed) == len(wanted):
        return _misspelling(wanted, printed)
    if "".join(printed) == "".join(wanted):
        return Form("spacing", "It prints the right characters, but a space or line break is missing or misplaced.")
    if len(printed) > len(wanted):
        return _surplus(expected, actual)
    missing = len(_lines(expected)) - len(_lines(actual))
    if missing > 0 and _left_over(_lines(actual), _lines(expected)) is not None:
        return Form("missing", f"A missing line: it prints {len(_lines(actual))} of the {len(_lines(expected))} lines.")
    return None


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def _left_over(part: Sequence[str], whole: Sequence[str]) -> list[str] | None:
    """What remains of `whole` without `part`, or None when `part` is not a subsequence of it."""
    matched, rest = 0, []
    for item in whole:
        if matched < len(part) and item == part[matched]:
            matched += 1
        else:
            rest.append(item)
    return rest if matched == len(part) else None


def _surplus(expected: str, actual: str) -> Form | None:
    if extra := _left_over(_lines(expected), _lines(actual)):
        if len(extra) == 1 and not _is_prose(extra[0]) and " " not in extra[0]:
            return Form("extra", f"An extra line: it prints the right output and also {_quote(extra[0])}.")
        count = "an extra line" if len(extra) == 1 else f"{len(extra)} extra lines"
        return Form("extra", f"Debug prints? Beside the right output it prints {count}, such as {_quote(extra[0])}.")
    extra = _left_over(expected.split(), actual.split())
    if extra and any(map(_is_prose, extra)):
        return Form("extra", f"Extra text: the right output is there, mixed with {_quote(' '.join(extra))}.")
    return None


def _is_prose(token: str) -> bool:
    return token.casefold() not in _WAYS_TO_SAY_NONE and not token.lstrip("-").replace(".", "", 1).isdigit()


def _misspelling(wanted: Sequence[str], printed: Sequence[str]) -> Form | None:
    pairs = [(right, wrong) for right, wrong in zip(wanted, printed, strict=True) if right != wrong]
    if pairs and all(_means_the_same(right, wrong) for right, wrong in pairs):
        right, wrong = pairs[0]
        return Form("spelling", f"It prints {_quote(wrong)} where the statement asks for {_quote(right)}.")
    return None


def _means_the_same(right: str, wrong: str) -> bool:
    right, wrong = right.casefold(), wrong.casefold().rstrip(".!")
    if right == wrong or re.fullmatch(rf"{re.escape(right)}\.0+", wrong) or {right, wrong} <= _WAYS_TO_SAY_NONE:
        return True
    # "possible" is close to "impossible" but is no misspelling of it.
    is_typo = right == "impossible" and wrong != "possible" and len(wrong) < 20
    return is_typo and SequenceMatcher(None, right, wrong).ratio() >= 0.8


def _quote(text: str) -> str:
    return f'"{text[:40]}..."' if len(text) > 40 else f'"{text}"'
