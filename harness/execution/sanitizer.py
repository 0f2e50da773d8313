"""One line from the report of ASan, UBSan or a failed assertion."""

import re
from contextlib import suppress
from pathlib import Path

from harness.execution.build.compilation import printable
from harness.execution.build.source_text import read_source
from harness.model import HarnessError

SHOWN_COLUMNS = 160

# In order: a failed assertion is followed by ASan's report of the abort, which says less.
REPORTS = (
    (r"runtime error: (.+)", "{}"),
    (r"Assertion '__n < this->size\(\)' failed", "index out of bounds of a container"),
    (r"Assertion '!(?:this->)?empty\(\)' failed", "use of an element of an empty container"),
    (r"Assertion [`'](.+)' failed", "assertion {} failed"),
    (r"terminate called after throwing an instance of '(.+)'", "uncaught {}"),
    (r"(?s)ERROR: AddressSanitizer: .*?SUMMARY: AddressSanitizer: ([\w-]+)", "{}"),
)


def sanitizer_report(stderr: str, source: Path) -> str:
    """What went wrong and, where the report reaches the user's file, on which line. "" when there is no report."""
    for pattern, wording in REPORTS:
        if report := re.search(pattern, stderr):
            fault = wording.format(*report.groups())[:SHOWN_COLUMNS]
            if variable := re.search(r"of global variable '([^']+)'", stderr):
                fault += f" beside '{variable[1]}'"
            return fault + _place(stderr[stderr.rfind("\n", 0, report.start()) + 1 :], source)
    return ""


def _place(report: str, source: Path) -> str:
    copy = re.escape(printable(source.stem) + source.suffix.lower())
    frame = re.search(rf"(?m)(?:^|[/ ]){copy}:([1-9]\d*)", report)
    if not frame:
        return ""
    place = f" at {source.name}:{frame[1]}"
    with suppress(HarnessError, IndexError):  # the file has changed since it was built
        place += ": " + read_source(source).split("\n")[int(frame[1]) - 1].strip()[:SHOWN_COLUMNS]
    return place
