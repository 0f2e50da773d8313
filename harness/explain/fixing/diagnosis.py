"""What the search for a line and a fix has found."""

from dataclasses import dataclass

from harness.explain.fixing.patches import Patch
from harness.explain.fixing.ranking import Suspect
from harness.graders.grader import Trial
from harness.judging.judge import Evidence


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
    """Why an edit that mends every example is not offered: "time", or "inputs" that are too few."""

    @property
    def mistake(self) -> str:
        return self.causes[0].mistake if self.causes else ""
