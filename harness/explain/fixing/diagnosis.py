"""What the search for a line and a fix has found."""

from dataclasses import dataclass

from harness.explain.fixing.patches import Patch
from harness.graders.grader import Trial
from harness.judging.judge import Evidence

_LEAST_MENDED, _LEAST_KEPT = 4, 12
"""Of failing examples mended, and of passing ones kept, for a line to be shown on the word of an edit."""


@dataclass(frozen=True)
class Suspect:
    line: int
    mends: int = 0
    """Of the failing examples that its best edit was run on."""
    failing: int = 0
    passing: int = 0
    """The passing examples that this edit was run on."""
    breaks: int = 0

    @property
    def is_supported(self) -> bool:
        mends_most = self.mends >= _LEAST_MENDED and 4 * self.mends >= 3 * self.failing
        return mends_most and self.passing >= _LEAST_KEPT and not self.breaks


@dataclass(frozen=True)
class Mending:
    patch: Patch
    cases: int
    """Those that the mended program passed in fresh processes or in the search."""
    next_failure: Trial | None = None
    """What the mended program still fails, as the program itself does. With this it is no fix."""


@dataclass(frozen=True)
class Diagnosis(Evidence):
    causes: tuple[Evidence, ...]
    """The evidence that was there before, and then what was added."""
    source: str
    suspects: tuple[Suspect, ...]
    mending: Mending | None
    unchecked: str = ""
    """Why an edit that mends every example is not offered: no "time", weak "inputs", or no "sanitizers"."""

    @property
    def mistake(self) -> str:
        return self.causes[0].mistake if self.causes else ""
