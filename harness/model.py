"""The values and errors that every layer shares. No I/O."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"


class Scope(StrEnum):
    """Whether the statement promises that a solution handles an input."""

    VALID = "valid"
    ASSUMED = "assumed"
    """It is allowed only if a guess of ours holds, as when we joined its cases."""
    UNSPECIFIED = "unspecified"


class Limits(Struct, frozen=True):
    seconds: float
    megabytes: float
    output_megabytes: float = 16
    counts_stderr: bool = False
    """The output limit is for stdout and stderr together, and not for each."""


class Execution(Struct, frozen=True, kw_only=True):
    """One run of a program, before anything is compared."""

    verdict: Verdict
    """TLE, MLE, OLE or RE, ranked in that order; AC when the program exited 0 within its limits."""
    stdout: str
    stderr: str
    """The end of it only."""
    cpu_seconds: float
    idle_seconds: float = 0
    """The time that it neither ran nor waited for a core."""
    peak_megabytes: float
    exit_code: int | None
    """None when a signal ended the program."""
    ending: str
    """How it ended, in words: "exited with code 3", "died by SIGSEGV", "slept past the time limit"."""
    collected: dict[str, str] = {}
    """The files that the caller asked to have read back from the scratch folder."""


class Points(Struct, frozen=True):
    """What a checker or an interactor gave for one test."""

    value: float
    is_share: bool = False
    """It is from 0 to 1, of what the test is worth."""


class Tile(Struct, frozen=True):
    role: Literal["wall", "floor", "start", "goal", "item", "hazard"]
    meaning: str
    used_up: bool = False
    """It is gone after the first event on its cell, as a key that is taken."""


class Step(Struct, frozen=True, array_like=True):
    """One cell of a route, counted from 0. A route's first step is its start."""

    row: int
    column: int
    minute: int
    state: str
    """What holds after the step: "timer 4", "keys 2/3, snakes killed 1"."""
    event: str = ""
    """What happened on it, if anything: "takes key 2"."""


class Network(Struct, frozen=True):
    """A tree or a graph."""

    vertices: list[str]
    """Their labels."""
    edges: list[tuple[int, int, str]]
    """The index of each end, and a label such as a weight."""
    directed: bool = False
    is_tree: bool = False


class Picture(Struct, frozen=True):
    """A case as rows of one-character cells with a best route, as named values, or as a network. Any may be missing."""

    rows: list[str]
    legend: dict[str, Tile] = {}
    """A symbol that is missing here is drawn as plain text."""
    route: list[Step] = []
    caption: str = ""
    values: list[tuple[str, str]] = []
    """Each name of the input, with its values as they are written."""
    network: Network | None = None


class HarnessError(Exception):
    """No verdict is possible. The message is for the user, and the command exits with 2."""


class InvalidInput(HarnessError):
    """An input breaks a rule of its problem."""

    def __init__(self, rule: str, line: int | None = None) -> None:
        super().__init__(rule, line)
        self.rule = rule
        self.line = line

    def __str__(self) -> str:
        return self.rule if self.line is None else f"line {self.line}: {self.rule}"


class JuryFault(HarnessError):
    """A generator, reference, validator or checker is at fault, so no solution may be blamed."""

    def __init__(self, culprit: str, reason: str, input: str | None = None) -> None:
        super().__init__(culprit, reason, input)
        self.culprit = culprit
        self.reason = reason
        self.input = input

    def __str__(self) -> str:
        return f"{self.culprit} {self.reason}"


class Cancelled(Exception):
    """The run is being stopped, so this piece of work has no result."""
