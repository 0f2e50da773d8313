"""Probes: a fixed set of small cases, with the answers of each known-wrong solution recorded ahead of time.

Naming a fault then costs one run of the user's solution, and none of the library.
"""

from pathlib import Path

import msgspec

from harness.files import read_text
from harness.inputs.case import SHIPPED, Batch, Origin, cases_from
from harness.model import HarnessError


class RecordedFault(msgspec.Struct, frozen=True):
    summary: str
    answers: dict[int, list[str]]
    """By probe: its answer, then its other answers on the probe's twins. Left out where all of them are right."""


class Probes(msgspec.Struct, frozen=True):
    cases: list[str]
    """Smallest first, so that a slow solution answers as many as it can."""
    answers: list[str]
    faults: dict[str, RecordedFault]

    def batch(self) -> Batch:
        return Batch(cases_from(Origin(SHIPPED), self.cases), self.answers)


def load_probes(path: Path) -> Probes:
    try:
        probes = msgspec.json.decode(read_text(path), type=Probes)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise HarnessError(f"{path} is damaged ({error}): record it again with `harness probes`") from error
    if len(probes.cases) != len(probes.answers):
        raise HarnessError(f"{path} does not have one answer for each case: record it again with `harness probes`")
    return probes
