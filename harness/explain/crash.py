"""The line of an uncaught exception in Python or Java."""

import re
from dataclasses import dataclass

from harness.execution.build.source_text import java_names, read_source
from harness.explain.inquiry import Inquiry, Located
from harness.judging.judge import Failure
from harness.jury.reference import THREAD_DIED
from harness.model import Verdict

_JAVA_ERROR = re.compile(r'(?m)^(?:Exception in thread "[^"\n]*"|Caused by:) (?:[a-z]+\.)*(.+)')
_PYTHON_ERROR = re.compile(r"(?m)^(?:\w+\.)*(\w*(?:Error|Exception|Iteration)\b.*)")


@dataclass(frozen=True)
class Uncaught(Located):
    error: str
    file: str


def explain(inquiry: Inquiry) -> Uncaught | None:
    return _uncaught(inquiry.failure) if inquiry.failure.verdict is Verdict.RE else None


def explain_thread(inquiry: Inquiry) -> Uncaught | None:
    """A program whose thread dies still ends with 0, and so seems only to print too little."""
    failure = inquiry.failure
    has_died = failure.verdict is Verdict.WA and THREAD_DIED in failure.trial.execution.stderr
    return _uncaught(failure) if has_died else None


def _uncaught(failure: Failure) -> Uncaught | None:
    program, stderr = failure.solution.program, failure.trial.execution.stderr
    if program.language not in ("java", "python"):
        return None
    if program.language == "python":
        frame = rf'File "(?:[^"\n]*/)?{re.escape(program.source.name)}", line (\d+)'
        errors, lines = _PYTHON_ERROR.findall(stderr), re.findall(frame, stderr)[::-1]
    else:
        copy, _ = java_names(read_source(program.source), program.source.stem)
        errors, lines = _JAVA_ERROR.findall(stderr), re.findall(rf"\({re.escape(copy)}:(\d+)\)", stderr)
    if not errors or not lines:
        return None
    # The innermost frame first, and then its caller, which may have passed the bad value.
    return Uncaught(errors[-1].strip()[:160], program.source.name, lines=tuple(dict.fromkeys(map(int, lines)))[:2])
