"""A package's input validators, built when an input is first put to them."""

from collections.abc import Sequence
from functools import cached_property

from harness.execution import Builder, Runner
from harness.jury.program import build_jury
from harness.jury.validator import Validator
from harness.model import HarnessError
from harness.problems.icpc.data import Flags
from harness.problems.icpc.package import Package
from harness.problems.icpc.programs import PackageProgram

_ACCEPTS = (42,)


class InputValidators:
    """An input is valid when all of them accept it under the flags of some test."""

    name = "the package's input validation"

    def __init__(self, package: Package, flags: Sequence[Flags], builder: Builder, runner: Runner) -> None:
        self._package, self._builder, self._runner = package, builder, runner
        self._flags = list({each.inputs: each for each in flags}.values()) or [Flags()]

    @property
    def knows_every_rule(self) -> bool:
        """With a validator missing, an edited input might break one of its rules."""
        return 0 < len(self._runnable) == len(self._package.validators)

    def objection(self, text: str) -> str | None:
        first = None
        for flags in self._flags:
            rules = ((name, each.objection(text, flags.for_validator(name))) for name, each in self._runnable.items())
            if not (broken := next((f"{name}: {rule}" for name, rule in rules if rule is not None), None)):
                return None
            first = first or broken
        return first

    def screen(self, texts: Sequence[str]) -> list[bool]:
        """Under the flags of the last test, which are likely the most lenient."""
        columns = [each.screen(texts, self._flags[-1].for_validator(name)) for name, each in self._runnable.items()]
        return list(map(all, zip([True] * len(texts), *columns, strict=True)))

    @cached_property
    def _runnable(self) -> dict[str, Validator]:
        return {each.path.name: built for each in self._package.validators if (built := self._build(each))}

    def _build(self, program: PackageProgram) -> Validator | None:
        obstacle = program.obstacle
        if not obstacle:
            try:
                return Validator(build_jury([program.sources("validator")], self._builder, self._runner)[0], _ACCEPTS)
            except HarnessError as error:
                obstacle = str(error).partition("\n")[0].rstrip(":.")
        self._package.notes.append(
            f"The input validator {program.path.name} cannot be run here ({obstacle}), "
            "so generated and saved inputs were not checked by it."
        )
        return None
