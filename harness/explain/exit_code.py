"""A program that gets its answer right, and then ends with a code other than 0."""

import re
from dataclasses import dataclass

from harness.execution.build.source_text import read_source, without_comments
from harness.explain.inquiry import Inquiry, Located
from harness.model import Verdict

_MAIN = re.compile(r"\bmain\s*\([^()]*\)\s*\{")
_ENDING = re.compile(r"\b(?:(return)\b\s*\(?|(?:exit|quit)\s*\()\s*(-?\d{1,9})\s*[;)]")


@dataclass(frozen=True)
class BadExit(Located):
    code: int
    is_answered: bool
    """What it printed is right."""


def explain(inquiry: Inquiry) -> BadExit | None:
    trial, program = inquiry.failure.trial, inquiry.failure.solution.program
    code = trial.execution.exit_code
    if trial.verdict is not Verdict.RE or not code or inquiry.failure.solution.build:
        return None
    text = read_source(program.source)
    text = re.sub(r"#.*", "", text) if program.language == "python" else without_comments(text)
    lines = []
    for ending in _ENDING.finditer(text):
        if int(ending[2]) % 256 == code and (not ending[1] or _is_in_main(text, ending.start())):
            lines.append(text.count("\n", 0, ending.start()) + 1)
    is_answered = bool(trial.expected) and trial.output.split() == (trial.expected or "").split()
    if is_answered or (lines and not trial.execution.stderr.strip()):
        return BadExit(code, is_answered, lines=tuple(lines[::-1][:3]))
    return None


def _is_in_main(text: str, offset: int) -> bool:
    main = _MAIN.search(text, 0, offset)
    depth = 1
    for letter in text[main.end() : offset] if main else "}":
        depth += {"{": 1, "}": -1}.get(letter, 0)
        if depth == 0:
            return False
    return True
