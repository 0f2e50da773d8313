"""What the compiler warns of on a line that the failing run reached."""

import re
from collections.abc import Container
from dataclasses import dataclass

from harness.execution.build.compilation import printable
from harness.execution.build.drafts import Drafts
from harness.explain.inquiry import Located
from harness.judging.judge import Failure

_HARMLESS = re.compile(r"suggest parentheses around .[-+&]+. (?:within|inside|in)|braces|ambiguous .else")
"""Contestants write these on purpose."""


@dataclass(frozen=True)
class Warned(Located):
    warning: str
    file: str


def explain(drafts: Drafts, unreached: Container[int], failure: Failure) -> Warned | None:
    if failure.solution.program.language not in ("c", "cpp"):
        return None
    name = failure.solution.file.path.name
    _, messages = drafts.draft(drafts.text, "warned")
    for line, warning in re.findall(rf"(?m)^{re.escape(printable(name))}:(\d+):\d+: warning: (.+)", messages):
        is_about_main = "main" in warning or "implicit" in warning
        if int(line) not in unreached and not _HARMLESS.search(warning) and not is_about_main:
            return Warned(re.sub(r" \[-W.*", "", warning)[:160], name, lines=(int(line),))
    return None
