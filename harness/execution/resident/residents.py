"""Running many cases on a program that stays loaded.

Such a run only screens. It gives what the program printed, or no result, and never a verdict: a case with no result
is run afresh, and so is one that seems to fail. Each program is held in the fastest way that suits it, and moves to a
slower one for good when that way fails it.
"""

import sys
import threading
from typing import TYPE_CHECKING, NamedTuple, Self

from harness.execution.build.caching.cache import BuildCache
from harness.execution.program import Program
from harness.execution.resident import java, native, python
from harness.execution.resident.exchange import Cases, Results
from harness.execution.resident.process import LeavesFiles, Resident
from harness.execution.resident.ways import FRESH, NotResident, Shimmed
from harness.execution.run.sandbox import WorkerLost
from harness.model import Cancelled, HarnessError, Limits

if TYPE_CHECKING:
    from harness.execution.run.runner import Runner

MOST_IDLE = 8
"""A problem's generator, validator, reference and checker, and a few solutions."""
MOST_IDLE_BYTES = 512 << 20
MOST_LOSSES = 3
"""A program that hangs on every case must not cost the time limit for each."""

Key = tuple[Program, float]
"""A program in its shim, and the megabytes that it was started with."""


class Way(NamedTuple):
    name: str
    """ "in place", "forked", or "fresh" for a program that cannot be kept resident."""
    reason: str
    """Why it is not held in a faster way; empty for the fastest."""


class Residents:
    """Thread-safe. Each process needs its own, or one that was forked before its first run."""

    def __init__(self, runner: "Runner") -> None:
        self._runner = runner
        self._shimmed: dict[Program, Shimmed] = {}
        self._latest: dict[Program, Shimmed] = {}
        self._idle: list[tuple[Key, Resident]] = []
        """The one that was used longest ago comes first."""
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()

    def release(self) -> None:
        """End the programs that wait. A later run starts them again."""
        with self._lock:
            idle, self._idle = self._idle, []
        for _, resident in idle:
            resident.close()

    def way(self, program: Program) -> Way:
        """The first call for a program builds what it needs, so it may be made ahead of time, on another thread."""
        shimmed = self._find(program)
        return Way(next(iter(shimmed.ways), FRESH), shimmed.reason)

    def holds(self, program: Program) -> bool:
        return self.way(program).name != FRESH

    def slower_ways(self) -> dict[Program, Way]:
        """Of the programs that it has met."""
        return {program: self.way(program) for program, shimmed in self._shimmed.items() if shimmed.reason}

    def distrust(self, program: Program) -> None:
        """A fresh run has differed from a result of its latest run. Further ones from that run change nothing."""
        if self._latest.pop(program, None) is self._find(program):
            self.demote(program, "a fresh run gave another result")

    def demote(self, program: Program, reason: str) -> None:
        """Use the next slower way from now on."""
        slower = list(self._find(program).ways.items())[1:]
        self._shimmed[program] = Shimmed(dict(slower), reason)

    def outputs(self, program: Program, limits: Limits, cases: Cases) -> list[str | None]:
        """None for each case that did not end with the exit code 0."""
        results = self.run(program, limits, cases)
        if not any(results.exit_codes):
            return results.stdout
        return [None if code else output for output, code in zip(results.stdout, results.exit_codes, strict=True)]

    def run(self, program: Program, limits: Limits, cases: Cases, most_losses: int = MOST_LOSSES) -> Results:
        """The limits are those of each case. Raises Cancelled.

        No case has a result if the program's way is "fresh", nor any after `most_losses` have cost it its process.
        """
        while len(cases) and (ways := self._find(program).ways):
            self._latest[program] = self._find(program)
            try:
                with self._runner.busy():
                    return self._run(next(iter(ways.values())), limits, cases, most_losses)
            except WorkerLost:
                break
            except LeavesFiles as error:
                self._shimmed[program] = Shimmed({}, str(error))
            except NotResident as error:
                if self._shimmed[program].ways is ways:  # or another thread has found the same
                    self.demote(program, str(error))
        if self._runner.cancelled:
            raise Cancelled
        nothing = Results()
        nothing.skip(len(cases))
        return nothing

    def _run(self, program: Program, limits: Limits, cases: Cases, most_losses: int) -> Results:
        if self._runner.cancelled:
            raise Cancelled
        key, resident = (program, limits.megabytes), None
        try:
            resident = self._take(key) or Resident(self._runner.new_sandbox(), program, limits)
            results = resident.run(cases, limits, most_losses)
        except BaseException as error:
            if resident:
                resident.close()
            if self._runner.cancelled:  # the worker has removed its folder
                raise Cancelled from error
            if isinstance(error, OSError | HarnessError):  # if the machine is at fault, a fresh run will say so
                raise NotResident(str(error)) from error
            raise
        self._keep(key, resident)
        return results

    def _take(self, key: Key) -> Resident | None:
        with self._lock:
            for index, (held, _) in enumerate(self._idle):
                if held == key:
                    return self._idle.pop(index)[1]
        return None

    def _keep(self, key: Key, resident: Resident) -> None:
        surplus = []
        with self._lock:
            self._idle.append((key, resident))
            while len(self._idle) > MOST_IDLE or sum(each.idle_bytes for _, each in self._idle) > MOST_IDLE_BYTES:
                surplus.append(self._idle.pop(0)[1])
        for each in surplus:
            each.close()

    def _find(self, program: Program) -> Shimmed:
        if program not in self._shimmed:
            try:
                with self._runner.busy():
                    shimmed = _shim(program)
            except NotResident as error:
                shimmed = Shimmed({}, str(error))
            self._shimmed.setdefault(program, shimmed)
        return self._shimmed[program]


def _shim(program: Program) -> Shimmed:
    if sys.platform != "linux":
        raise NotResident("programs are kept resident only on Linux")
    if program.named_files:
        raise NotResident("it reads or writes named files")
    if program.link and program.template == ("{build}/program",):
        return native.shimmed(program, BuildCache())
    if python.is_python(program):
        return python.shimmed(program)
    if program.template[-3:] == java.CLASS_TO_START:
        return java.shimmed(program, BuildCache())
    raise NotResident(f"there is no shim for {program.language} as it is built and run here")
