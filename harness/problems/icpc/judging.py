"""Whether an output is right, by a package's checker or the default comparison, under the flags of its test."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import structs

from harness.compare import Comparison
from harness.execution import Builder, Runner
from harness.jury.checker import Checker
from harness.jury.program import JURY_LIMITS, build_jury
from harness.model import HarnessError, JuryFault
from harness.problems.icpc.data import Flags
from harness.problems.icpc.manifest import MANIFEST_NAME
from harness.problems.icpc.package import Package


class OutputRules:
    def __init__(
        self, package: Package, flags_by_input: Mapping[int, Sequence[Flags]], builder: Builder, runner: Runner
    ) -> None:
        """`flags_by_input` is keyed by the hash of a test's input. Raises HarnessError."""
        self._flags_by_input = flags_by_input
        secret = [test for test in package.tests if not test.name.startswith("sample")] or package.tests
        counts = Counter(test.flags for test in secret)
        assert package.manifest
        own = Flags(tuple(package.manifest.validator_flags.split()), origin=f"`validator_flags` in {MANIFEST_NAME}")
        self._usual = [max(counts, key=counts.__getitem__, default=own)]
        self.checkers = _build_checkers(package, builder, runner)
        compared = [] if self.checkers else [*self._usual, *(test.flags for test in package.tests)]
        self._comparisons = {flags.output: _comparison(flags) for flags in compared}

    def objection(self, text: str, expected: str, actual: str) -> str | None:
        """An input that is no test gets the flags of most secret tests. One that is several must pass as each."""
        for flags in self._flags_by_input.get(hash(text), self._usual):
            # Even the answer file itself goes to the checker, as it may hold only hints, or nothing.
            for checker in self.checkers:
                if (reason := checker.objection(text, expected, actual, flags.output)) is not None:
                    return reason
            if (
                not self.checkers
                and (reason := self._comparisons[flags.output].objection(expected, actual)) is not None
            ):
                return reason
        return None

    def screen(self, texts: Sequence[str], expected: Sequence[str], actual: Sequence[str]) -> list[bool]:
        if not self.checkers:
            return [reason is None for reason in map(self.objection, texts, expected, actual)]
        columns = [checker.screen(texts, expected, actual, self._usual[0].output) for checker in self.checkers]
        return list(map(all, zip(*columns, strict=True)))

    def confirm(self, text: str, expected: str) -> None:
        # A test's own answer file may be in a form that the checker needs and no solution prints.
        if not self.checkers or hash(text) in self._flags_by_input:
            return
        if (reason := self.objection(text, expected, expected)) is not None:
            raise JuryFault(self.checkers[0].name, f"rejects the reference's own output: {reason}", text)


def _build_checkers(package: Package, builder: Builder, runner: Runner) -> list[Checker]:
    assert package.manifest
    for program in package.checkers:
        if program.obstacle:
            raise HarnessError(
                f"cannot run the checker {program.path}: {program.obstacle}. Name another with --checker"
            )
    limits = structs.replace(JURY_LIMITS, seconds=package.manifest.limits.validation_time)
    built = build_jury([program.sources("checker") for program in package.checkers], builder, runner, limits)
    return [Checker(jury, "icpc") for jury in built]


def _comparison(flags: Flags) -> Comparison:
    try:
        return Comparison.from_flags(flags.output)
    except HarnessError as error:
        raise HarnessError(f"mistake in {flags.origin}: {error}") from error
