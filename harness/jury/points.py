"""The points that a checker or an interactor gives, in testlib's way and in the ICPC's."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

from harness.model import Execution, JuryFault, Points

SCORE_FILES = ("feedback/score.txt", "feedback/score_multiplier.txt")
TESTLIB_POINTS = 7
"""An exit code."""

_PARTIAL = re.compile(r"(?m)^partially correct \((\d+)\)")
_POINTS = re.compile(r"(?m)^points (\S+)")


class Ruling(NamedTuple):
    objection: str | None
    """None for an output that is accepted."""
    points: Points | None = None
    remark: str = ""


def testlib_points(execution: Execution, culprit: str, text: str) -> Points | None:
    """From `quitp`, or from `_pc(n)`, whose exit code may be any. Raises JuryFault."""
    if (partial := _PARTIAL.search(execution.stderr)) and execution.exit_code is not None:
        return Points(float(partial[1]))
    if execution.exit_code != TESTLIB_POINTS:
        return None
    said = _POINTS.search(execution.stderr)
    if (value := _number(said[1] if said else "")) is None:
        raise JuryFault(culprit, "exits with 7, which is testlib's points, but does not say `points NUMBER`", text)
    return Points(value)


def icpc_points(feedback: Mapping[str, str], culprit: str, text: str) -> Points | None:
    """`feedback` is what was collected of SCORE_FILES after it accepted. Raises JuryFault."""
    written = [name for name in SCORE_FILES if name in feedback]
    if not written:
        return None
    if len(written) > 1:
        raise JuryFault(culprit, "writes both score.txt and score_multiplier.txt", text)
    (name,) = written
    value, is_share = _number(feedback[name]), name == SCORE_FILES[1]
    if value is None or (is_share and not 0 <= value <= 1):
        wanted = "a number from 0 to 1" if is_share else "a number"
        raise JuryFault(culprit, f"writes {feedback[name].strip()[:40]!r} to {name}, where {wanted} belongs", text)
    return Points(value, is_share)


def _number(word: str) -> float | None:
    try:
        return value if math.isfinite(value := float(word)) else None
    except ValueError:
        return None
