"""Faults of form: the output is wrong in its shape or spelling rather than in what was computed."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from harness.graders.grader import Trial
from harness.model import Verdict

_WAYS_TO_SAY_NONE = {"-1", "impossible", "none", "inf"}


class Form(NamedTuple):
    name: Literal["missing", "spacing", "extra", "spelling"]
    printed: str = ""
    """The first thing that is extra or misspelt."""
    wanted: str = ""
    lines: int = 0
    """How many whole lines are extra or, of a short output, how many it has."""
    out_of: int = 0
    is_prose: bool = False


def form_of(trial: Trial) -> Form | None:
    has_answer = trial.verdict is Verdict.WA and not trial.dialogue
    return fault_of_form(trial.expected or "", trial.output) if has_answer else None


def fault_of_form(expected: str, actual: str) -> Form | None:
    """What is wrong with the form of a rejected output, where the two texts show it beyond doubt."""
    wanted, printed = expected.split(), actual.split()
    if not printed:
        return Form("missing")
    if len(printed) == len(wanted):
        return _misspelling(wanted, printed)
    if "".join(printed) == "".join(wanted):
        return Form("spacing")
    if len(printed) > len(wanted):
        return _surplus(expected, actual)
    missing = len(_lines(expected)) - len(_lines(actual))
    if missing > 0 and _left_over(_lines(actual), _lines(expected)) is not None:
        return Form("missing", lines=len(_lines(actual)), out_of=len(_lines(expected)))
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
        return Form("extra", extra[0], lines=len(extra), is_prose=_is_prose(extra[0]) or " " in extra[0])
    extra = _left_over(expected.split(), actual.split())
    if extra and any(map(_is_prose, extra)):
        return Form("extra", " ".join(extra), is_prose=True)
    return None


def _is_prose(token: str) -> bool:
    return token.casefold() not in _WAYS_TO_SAY_NONE and not token.lstrip("-").replace(".", "", 1).isdigit()


def _misspelling(wanted: Sequence[str], printed: Sequence[str]) -> Form | None:
    pairs = [(right, wrong) for right, wrong in zip(wanted, printed, strict=True) if right != wrong]
    if pairs and all(_means_the_same(right, wrong) for right, wrong in pairs):
        right, wrong = pairs[0]
        return Form("spelling", wrong, right)
    return None


def _means_the_same(right: str, wrong: str) -> bool:
    right, wrong = right.casefold(), wrong.casefold().rstrip(".!")
    if right == wrong or re.fullmatch(rf"{re.escape(right)}\.0+", wrong) or {right, wrong} <= _WAYS_TO_SAY_NONE:
        return True
    # "possible" is close to "impossible" but is no misspelling of it.
    is_typo = right == "impossible" and wrong != "possible" and len(wrong) < 20
    return is_typo and SequenceMatcher(None, right, wrong).ratio() >= 0.8
