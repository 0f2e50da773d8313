"""A problem from a Polygon package."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from msgspec import structs

from harness.execution import Builder, Runner
from harness.execution.program import NamedFiles
from harness.graders.interactive import InteractiveGrader
from harness.graders.rules import ByChecker
from harness.inputs.framing import Framing
from harness.inputs.validation import Validation
from harness.jury.checker import Checker
from harness.jury.interactor import Interactor
from harness.jury.program import JURY_LIMITS, JuryProgram, Sources, build_jury
from harness.jury.reference import Reference
from harness.jury.validator import Validator
from harness.model import HarnessError
from harness.problem import Problem, StoredTest, problem_id
from harness.problems import Parts
from harness.problems.assembly import Assembly, as_argument
from harness.problems.polygon.making import Answer, complete_tests
from harness.problems.polygon.manifest import Manifest, Source, read_manifest
from harness.problems.polygon.scoring import PercentChecker, scoring_of
from harness.problems.polygon.tags import obstacle_of, solution_files


def from_polygon(folder: Path, parts: Parts, builder: Builder, runner: Runner) -> Problem:
    """With the user's own parts added. Raises HarnessError."""
    manifest, assembly = read_manifest(folder), Assembly(parts, builder, runner)
    jury, notes = _Jury(manifest, builder, runner, assembly.notes), assembly.notes
    if manifest.other_testsets:
        notes.append(f"Only the testset `tests` is judged, and not {', '.join(manifest.other_testsets)}.")
    # Where the setter has chosen PyPy for some solution, the limits may well assume it.
    builder.prefers_pypy = any("pypy3" in solution.source.type for solution in manifest.solutions)
    builder.kept_from_pypy = {each.source.path for each in manifest.solutions if "pypy3" not in each.source.type}
    tests = complete_tests(manifest, jury.build, jury.answerer, runner)
    jury.lend_to(assembly)
    problem = assembly.problem()
    name = folder.resolve().name
    identity = f"polygon {manifest.identity or name} {manifest.title}"
    return replace(
        problem,
        id=problem_id(name, identity),
        title=manifest.title or name,
        # A short name alone, such as "a", may be any problem's.
        marks=[identity] if "://" in manifest.identity else [],
        local_marks=[identity],
        folder=folder,
        limits=manifest.limits,
        tests=[StoredTest(test.name, test.input, test.answer) for test in tests],
        scoring=scoring_of(manifest),
        solutions=solution_files(manifest, builder, notes),
        file_io=problem.file_io or (bool(manifest.input_file or manifest.output_file) and not manifest.interactor),
        arguments=("--problem", as_argument(folder), *parts.arguments),
    )


@dataclass
class _Jury:
    """The package's programs. Each is built only when it is needed."""

    manifest: Manifest
    builder: Builder
    runner: Runner
    notes: list[str]

    def build(self, role: str, sources: Sequence[Source]) -> list[JuryProgram]:
        for source in sources:
            if obstacle := obstacle_of(source, self.builder):
                raise HarnessError(f"cannot run the {role} {source.path}: {obstacle}")
        limits = structs.replace(JURY_LIMITS, seconds=JURY_LIMITS.seconds + 2 * self.manifest.limits.seconds)
        return build_jury([Sources(role, source.path) for source in sources], self.builder, self.runner, limits)

    def lend_to(self, assembly: Assembly) -> None:
        """What the user names comes first."""
        parts = assembly.parts
        if parts.checker or parts.tolerance is not None or parts.ignore_case:
            self.notes.append("Outputs are judged as the options say, and not by the package's own checker.")
        elif self.checker:
            assembly.rule, assembly.checker = ByChecker(self.checker), self.checker
        if not parts.interactor:
            assembly.interactor = self.interactor
        if assembly.interactor and not parts.reference:
            with suppress(HarnessError):  # It is needed only for saved findings, and to tell what full points are.
                assembly.reference = Reference(self.main)
        if parts.makes_inputs:
            assembly.input_rules = list(map(Validator, self.build("validator", self.manifest.validators)))
            if not parts.reference:
                assembly.reference = Reference(self.main)
                self.notes.append(f"Generated inputs are answered by {self.main.name}.")

    def answerer(self) -> Answer:
        main = self.main
        if self.interactor is None:
            return Reference(main).answer_again
        interactor, framing = self.interactor, Framing(Validation((), self.notes))
        # A grader for each answer, as they are made side by side.
        return lambda text: InteractiveGrader(framing, interactor, [], reference=main).answer(text) or ""

    @cached_property
    def checker(self) -> Checker | None:
        if self.manifest.checker is None:
            return None
        (built,) = self.build("checker", [self.manifest.checker])
        return (PercentChecker if self.manifest.points_are_percent else Checker)(built, "testlib")

    @cached_property
    def interactor(self) -> Interactor | None:
        if self.manifest.interactor is None:
            return None
        (built,) = self.build("interactor", [self.manifest.interactor])
        return Interactor(built, "testlib", has_checker=self.manifest.checker is not None)

    @cached_property
    def main(self) -> JuryProgram:
        """An accepted solution stands in for one that cannot be run here."""
        manifest, obstacles = self.manifest, []
        for tag in ("main", "accepted"):
            for solution in (each for each in manifest.solutions if each.tag == tag):
                try:
                    (built,) = self.build(f"{tag} solution", [solution.source])
                except HarnessError as error:
                    obstacles.append(str(error))
                    continue
                if (manifest.input_file or manifest.output_file) and not manifest.interactor:
                    files = NamedFiles((manifest.input_file,) if manifest.input_file else ())
                    built = replace(built, program=replace(built.program, named_files=files))
                return built
        raise HarnessError(
            "\n".join(["answers are needed, but the package has no main solution that runs", *obstacles])
        )
