"""Whether an output is right, by a package's checker or the default comparison, under the flags of its test."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from msgspec import structs

from harness.compare import Comparison
from harness.execution import Builder, Runner
from harness.jury.checker import Checker
from harness.jury.interactor import Interactor
from harness.jury.points import Ruling
from harness.jury.program import JURY_LIMITS, JuryProgram, build_jury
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
        self._programs = _build_checkers(package, builder, runner)
        self.checkers = [Checker(program, "icpc") for program in self._programs]
        compared = [] if self.checkers else [*self._usual, *(test.flags for test in package.tests)]
        self._comparisons = {flags.output: _comparison(flags, package.manifest.legacy) for flags in compared}
        self._flags_by_test = {test.name: test.flags for test in package.tests}
        self._by_name = {"": self.checkers}
        for program, checker in zip(package.checkers, self.checkers, strict=True):
            self._by_name[program.path.name] = self._by_name[program.path.stem] = [checker]
        for flags in self._flags_by_test.values():
            if flags.checker not in self._by_name:
                raise HarnessError(f"mistake in {flags.origin}: there is no output validator named {flags.checker}")

    def interactor(self, package: Package) -> Interactor:
        assert package.manifest
        if len(self._programs) != 1:
            raise HarnessError(f"{package.folder} is interactive or multi-pass, so it needs one output validator")
        passes, talks = package.manifest.most_passes, package.manifest.is_interactive
        return Interactor(self._programs[0], "icpc", most_passes=passes, talks=talks, flags_for=self._flags_for)

    def _flags_for(self, text: str, test: str) -> Sequence[str]:
        known = self._flags_by_input.get(hash(text), self._usual)
        return (self._flags_by_test[test] if self._flags_by_test.get(test) in known else known[0]).output

    def objection(self, text: str, expected: str, actual: str) -> str | None:
        """An input that is no test gets the flags of most secret tests. One that is several must pass as each."""
        for flags in self._flags_by_input.get(hash(text), self._usual):
            if (reason := self._ruling(text, expected, actual, flags).objection) is not None:
                return reason
        return None

    def ruling(self, text: str, expected: str, actual: str, test: str) -> Ruling:
        if self._flags_by_test.get(test) in self._flags_by_input.get(hash(text), ()):
            return self._ruling(text, expected, actual, self._flags_by_test[test])
        return Ruling(self.objection(text, expected, actual))

    def _ruling(self, text: str, expected: str, actual: str, flags: Flags) -> Ruling:
        if not self.checkers:
            return Ruling(self._comparisons[flags.output].objection(expected, actual))
        # Even the answer file itself goes to the checker, as it may hold only hints, or nothing.
        points, remark = None, ""
        for checker in self._by_name[flags.checker]:
            ruling = checker.ruling(text, expected, actual, flags.output)
            if ruling.objection is not None:
                return ruling
            points, remark = ruling.points or points, remark + ruling.remark
        return Ruling(None, points, remark)

    def screen(self, texts: Sequence[str], expected: Sequence[str], actual: Sequence[str]) -> list[bool]:
        if not self.checkers:
            return [reason is None for reason in map(self.objection, texts, expected, actual)]
        (flags,) = self._usual
        columns = [checker.screen(texts, expected, actual, flags.output) for checker in self._by_name[flags.checker]]
        return list(map(all, zip(*columns, strict=True)))

    def confirm(self, text: str, expected: str) -> None:
        # A test's own answer file may be in a form that the checker needs and no solution prints.
        if not self.checkers or hash(text) in self._flags_by_input:
            return
        if (reason := self.objection(text, expected, expected)) is not None:
            raise JuryFault(self.checkers[0].name, f"rejects the reference's own output: {reason}", text)


def _build_checkers(package: Package, builder: Builder, runner: Runner) -> list[JuryProgram]:
    assert package.manifest
    for program in package.checkers:
        if program.obstacle:
            raise HarnessError(
                f"cannot run the checker {program.path}: {program.obstacle}. Name another with --checker"
            )
    stated = package.manifest.limits  # These are the least that a checker must be given.
    megabytes = max(stated.validation_memory, JURY_LIMITS.megabytes)
    limits = structs.replace(JURY_LIMITS, seconds=stated.validation_time, megabytes=megabytes)
    role = "interactor" if package.manifest.is_interactive else "checker"
    return build_jury([program.sources(role) for program in package.checkers], builder, runner, limits)


def _comparison(flags: Flags, is_legacy: bool) -> Comparison:
    try:
        return replace(Comparison.from_flags(flags.output), takes_hexadecimal=is_legacy)
    except HarnessError as error:
        raise HarnessError(f"mistake in {flags.origin}: {error}") from error
