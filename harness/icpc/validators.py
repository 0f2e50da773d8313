"""A package's input validators, built when an input is first put to them."""

import threading
from collections.abc import Sequence

from harness.custom import Validator, build_jury
from harness.execution import Builder, Runner
from harness.icpc.data import Flags
from harness.icpc.programs import PackageProgram
from harness.model import HarnessError

_ACCEPTS = (42,)


class InputValidators:
    """An input is valid when all of them accept it under the flags of some test."""

    name = "the package's input validation"

    def __init__(
        self, programs: Sequence[PackageProgram], flags: Sequence[Flags], builder: Builder, runner: Runner
    ) -> None:
        self._programs, self._builder, self._runner = programs, builder, runner
        self._flags = list({each.inputs: each for each in flags}.values()) or [Flags()]
        self._built: dict[str, Validator] | None = None
        self._building = threading.Lock()
        self.notes: list[str] = []

    @property
    def complete(self) -> bool:
        """There are some, and every one runs here."""
        return 0 < len(self._runnable) == len(self._programs)

    def objection(self, text: str) -> str | None:
        first = None
        for flags in self._flags:
            rules = ((name, each.objection(text, flags.for_validator(name))) for name, each in self._runnable.items())
            if not (broken := next((f"{name}: {rule}" for name, rule in rules if rule is not None), None)):
                return None
            first = first or broken
        return first

    @property
    def _runnable(self) -> dict[str, Validator]:
        with self._building:
            if self._built is None:
                self._built = {each.path.name: built for each in self._programs if (built := self._build(each))}
            return self._built

    def _build(self, program: PackageProgram) -> Validator | None:
        obstacle = program.obstacle
        if not obstacle:
            try:
                return Validator(build_jury([program.sources("validator")], self._builder, self._runner)[0], _ACCEPTS)
            except HarnessError as error:
                obstacle = str(error).partition("\n")[0].rstrip(":.")
        self.notes.append(
            f"The input validator {program.path.name} cannot be run here ({obstacle}), "
            "so generated and saved inputs were not checked by it."
        )
        return None
