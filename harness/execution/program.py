"""A built program, and the ways in which building one fails."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from harness.execution.access import Access
from harness.model import Execution, HarnessError, Limits, Verdict

PLACEHOLDER = re.compile(r"\{(\w+)\}")
LARGEST_STACK_MEGABYTES = 1024  # the JVM refuses more
_MAY_BE_PYPYS_FAULT = re.compile(r"(?m)^(?:Attribute|Type|Import|ModuleNotFound|Name|Recursion|Syntax)Error\b")


class CompileError(Exception):
    def __init__(self, output: str) -> None:
        super().__init__(output)
        self.output = output


class MissingCompiler(HarnessError):
    """The message says what to install."""


@dataclass(frozen=True)
class NamedFiles:
    """A program's input is put in these files too, and a file that it writes may stand for its stdout."""

    inputs: tuple[str, ...]


@dataclass(frozen=True)
class Program:
    source: Path
    language: str
    notes: tuple[str, ...] = ()
    hazard: str = ""
    """A likely cause of failure that was seen in the source."""
    variant: str = "judge"
    template: tuple[str, ...] = ()
    values: tuple[tuple[str, str], ...] = ()
    environment: tuple[tuple[str, str], ...] = ()
    overhead_megabytes: float = 0
    """What a runtime that enforces the memory limit itself may use beyond it."""
    out_of_memory: str = ""
    """What such a runtime prints as it dies for want of memory."""
    time_factor: float = 1
    """How many times the time limit its language is allowed."""
    access: Access = Access()  # noqa: RUF009
    refusal: str = ""
    """Advice on a path that the source names and containment refuses."""
    unset_read: str = ""
    """The compiler's guess at a variable that is read before it is set, with the line. Not proof of a fault."""
    own_limits: str = ""
    """A pattern for what a special build prints when it, and not the program, has run out of something."""
    announces_crashes: bool = False
    """A SIGSEGV that this special build did not announce means that its stack ran out."""
    own_files: tuple[Path, ...] = ()
    """The headers or modules of the user's that it may use."""
    objects: tuple[str, ...] = ()
    """The object files that it was linked from, where they were kept. The user's come first, as `own-N.o`."""
    link: tuple[str, ...] = ()
    """The command that linked them, with {objects} in their place."""
    named_files: NamedFiles | None = None
    understudy: "Program | None" = None
    """For one that runs under PyPy, the same under CPython."""

    def stand_in(self, execution: Execution) -> "Program | None":
        """What must be tried before this run counts. PyPy lags behind the language, and has a smaller stack."""
        if self.understudy is None or execution.verdict is not Verdict.RE:
            return None
        is_suspect = execution.exit_code is None or _MAY_BE_PYPYS_FAULT.search(execution.stderr)
        return replace(self.understudy, named_files=self.named_files) if is_suspect else None

    extra_sources: tuple[Path, ...] = ()
    packages: tuple[str, ...] = ()
    """On a cluster, the client's Python packages that it imports, which a worker must have too."""

    @property
    def is_here(self) -> bool:
        """False for one that a cluster's worker built, and that only a task can run."""
        return bool(self.template)

    def built_as(self, other: "Program") -> "Program":
        """With all that holds on one machine only taken from the other."""
        local = ("template", "values", "environment", "access", "objects", "link", "understudy")
        return replace(self, **{name: getattr(other, name) for name in local})

    def command(self, limits: Limits) -> list[str]:
        assert self.is_here
        return list(_command(self.template, self.values, math.ceil(limits.megabytes)))


@lru_cache(maxsize=1024)
def _command(template: tuple[str, ...], values: tuple[tuple[str, str], ...], megabytes: int) -> list[str]:
    sizes = {"megabytes": str(megabytes), "stack": str(min(megabytes, LARGEST_STACK_MEGABYTES))}
    return fill(template, dict(values) | sizes)


def fill(template: Iterable[str], values: Mapping[str, str]) -> list[str]:
    """Each word is filled in once and stays one word, whatever the values hold."""
    return [PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), word) for word in template]
