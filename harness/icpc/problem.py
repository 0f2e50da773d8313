"""A package or a plain folder of tests under the problem contract."""

import hashlib
import re
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from msgspec import structs

from harness.custom import Parts, ProgramProblem
from harness.custom.parts import assemble, problem_id
from harness.custom.problem import DEFAULT_LIMITS
from harness.execution import Builder, Runner
from harness.files import encode, read_text
from harness.icpc.accepted import Accepted
from harness.icpc.data import Flags, Test
from harness.icpc.judging import OutputRules
from harness.icpc.package import Package
from harness.icpc.time_limit import infer_time_limit
from harness.icpc.validators import InputValidators
from harness.model import HarnessError, JuryFault, Limits
from harness.problem import StoredTest

_VOUCHING_SECONDS = 3
_MOST_NAMED = 10


class PackageProblem(ProgramProblem):
    """It has a reference only with `--gen` or `--reference`: judging on the package's data needs none."""

    def __init__(self, package: Package, parts: Parts, builder: Builder, runner: Runner) -> None:
        self._package, self._builder, self._runner = package, builder, runner
        folder, manifest = package.folder, package.manifest
        jury = assemble(parts, [parts.generator] if parts.generator else [], builder, runner)
        self._accepted = Accepted(package.submissions, builder, runner)
        self._borrows_reference = bool(parts.generator) and not parts.reference
        reference = self._accepted.get(0) if self._borrows_reference else jury.reference
        if parts.generator and not reference:
            missing = f"--gen needs --reference here: {folder} has no accepted submission that can be run"
            raise HarnessError("\n".join([missing, *self._accepted.obstacles]))
        self._tests = [test for test in package.tests if test.answer or reference]
        digest, self._flags_by_input = _index(package.tests)
        own_rules = manifest and not parts.checker and parts.tolerance is None
        self._rules = OutputRules(package, self._flags_by_input, builder, runner) if own_rules else None
        self._validators = InputValidators(package.validators, [test.flags for test in self._tests], builder, runner)
        self._users_validator = bool(parts.validator)
        jury = replace(
            jury,
            reference=reference,
            validators=[*jury.validators, self._validators],
            tests=[StoredTest(test.name, test.input, test.answer) for test in self._tests],
            solutions=[submission.declared for submission in package.submissions],
        )
        name, limits = folder.resolve().name, DEFAULT_LIMITS
        if manifest:
            limits = Limits(manifest.limits.time_limit or limits.seconds, manifest.megabytes, manifest.limits.output)
        # A folder named like a built-in problem is written as a path.
        word = f"./{folder}" if re.fullmatch(r"(?i)(hdu)?\d+", str(folder)) else str(folder)
        id = problem_id(name, manifest.uuid if manifest and manifest.uuid else digest)
        super().__init__(id, (manifest and manifest.title) or name, ("--problem", word, *parts.arguments), limits, jury)
        self._timing, self._vouching = threading.Lock(), threading.Lock()
        self._time_limit_known = manifest is None or manifest.limits.time_limit is not None
        self._vouched = False
        self._note_assumptions()

    def _note_assumptions(self) -> None:
        package, reference = self._package, self.jury.reference
        if unanswered := [str(test.input) for test in package.tests if not test.answer]:
            more = f" and {len(unanswered) - _MOST_NAMED} more" if len(unanswered) > _MOST_NAMED else ""
            missing = f"There is no answer file for {', '.join(unanswered[:_MOST_NAMED])}{more}"
            if not self._tests:
                raise HarnessError(f"{missing}, so there is nothing to check: add the answers, or give --reference")
            self.note(f"{missing}; {f'{reference.name} answers instead' if reference else 'that is left unchecked'}.")
        if package.manifest is None:
            assumed = f"{self.limits.seconds:g} s and {self.limits.megabytes:g} MB"
            self.note(f"The folder states no limits: {assumed}, unless --time-limit or --memory-limit is given.")
        elif self._rules is None:
            self.note(
                "Outputs are judged by --checker or --tolerance, in place of the package's own checker and flags."
            )
        if reference and self._borrows_reference:
            self.note(f"Generated inputs are answered by {reference.name}.")

    def limits_for(self, language: str) -> Limits:
        with self._timing:
            if not self._time_limit_known and (manifest := self._package.manifest):
                submissions = self._package.submissions
                seconds, basis = infer_time_limit(
                    manifest, submissions, self._tests, self.limits, self._builder, self._runner
                )
                self.limits, self._time_limit_known = structs.replace(self.limits, seconds=seconds), True
                self.note(f"The package states no time limit: {seconds:g} s ({basis}), unless --time-limit is given.")
        return self.limits

    def objection(self, text: str, expected: str, actual: str) -> str | None:
        if self._rules:
            return self._rules.objection(text, expected, actual)
        if self.jury.checker:
            return self.jury.checker.objection(text, expected, actual)
        return super().objection(text, expected, actual)

    def answer(self, text: str, seconds: float | None = None) -> str:
        answer = super().answer(text, seconds)
        # A test's own answer file may be in a form that the checker needs and no solution prints.
        rules = None if hash(text) in self._flags_by_input else self._rules
        if rules and rules.checkers and (reason := rules.objection(text, answer, answer)) is not None:
            raise JuryFault(rules.checkers[0].name, f"rejects the reference's own output: {reason}", text)
        return answer

    def audit(self, cases: Sequence[str]) -> None:
        """A reference accuses nobody against the tests, nor an accepted submission against another of its kind."""
        new = [case for case in cases if hash(case) not in self._flags_by_input]
        super().audit(new)
        if not new or not self.jury.reference:
            return
        self._vouch()
        first, second = self.jury.reference, self._accepted.get(1) if self._borrows_reference else None
        for case in new if second else ():
            assert second
            other = None
            with suppress(JuryFault):
                other = second.answer(case)
            if other is not None and self.objection(case, first.answer(case), other) is not None:
                raise JuryFault(
                    first.name, f"and {second.name} disagree: name the right one with --reference", str(case)
                )

    def _vouch(self) -> None:
        with self._vouching:
            if not self._vouched:
                deadline = time.monotonic() + _VOUCHING_SECONDS
                for test in sorted(self._tests, key=lambda test: test.input.stat().st_size):
                    if test.answer and time.monotonic() < deadline:
                        self._hold_reference_to(read_text(test.input), test.answer)
            self._vouched = True

    def _hold_reference_to(self, text: str, answer: Path) -> None:
        """The user's reference may be a brute force: it need not finish, nor take more than the generator writes."""
        reference = self.jury.reference
        assert reference
        given = None
        if self._borrows_reference:
            given = reference.answer(text)
        elif len(text) <= self._longest_generated:
            with suppress(JuryFault):
                given = reference.answer(text, _VOUCHING_SECONDS)
        if given is not None and self.objection(text, read_text(answer), given) is not None:
            raise JuryFault(reference.name, f"does not give the answer in {answer}", text)

    @cached_property
    def _longest_generated(self) -> int:
        return max((len(case) for each in self.generators for case in each.make(0, self.chunk)), default=0)

    @cached_property
    def trusts_validators(self) -> bool:
        """With a validator missing, an edited input might break one of its rules."""
        return (self._users_validator or self._validators.complete) and super().trusts_validators

    def notes(self) -> Sequence[str]:
        return [*super().notes(), *self._validators.notes, *self._package.notes]


def _index(tests: Sequence[Test]) -> tuple[str, dict[int, list[Flags]]]:
    """A digest of all the data, and the flags of each input by its hash."""
    digest, flags = hashlib.sha256(), dict[int, list[Flags]]()
    for test in sorted(tests, key=lambda test: test.name):
        text = read_text(test.input)
        digest.update(encode(f"{text}\0{read_text(test.answer) if test.answer else ''}\0"))
        if test.flags not in (known := flags.setdefault(hash(text), [])):
            known.append(test.flags)
    return digest.hexdigest(), flags
