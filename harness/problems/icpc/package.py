"""What a package or a plain folder holds, as read from its files. Nothing is built or run yet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from harness.execution import Builder
from harness.model import HarnessError
from harness.problem import SolutionFile
from harness.problems.icpc.data import PACKAGE_GROUPS, Test, listing, package_tests, plain_tests
from harness.problems.icpc.manifest import MANIFEST_NAME, Manifest, read_manifest, refusal
from harness.problems.icpc.programs import PackageProgram, Programs
from harness.problems.icpc.submissions import read_submissions
from harness.problems.icpc.yaml_files import mistake


@dataclass(frozen=True)
class Package:
    folder: Path
    tests: Sequence[Test]
    manifest: Manifest | None = None
    """None for a plain folder of tests."""
    submissions: Sequence[SolutionFile] = ()
    timed: Sequence[SolutionFile] = ()
    """The submissions from which a time limit is inferred."""
    checkers: Sequence[PackageProgram] = ()
    validators: Sequence[PackageProgram] = ()
    notes: list[str] = field(default_factory=list)
    programs: Programs | None = None
    """It owns the copies that have the constants filled in."""


def read_package(folder: Path, builder: Builder) -> Package:
    """Raises HarnessError."""
    if not (folder / MANIFEST_NAME).is_file() and not any((folder / "data" / name).is_dir() for name in PACKAGE_GROUPS):
        if not (tests := plain_tests(folder)):
            raise HarnessError(
                f"{folder} is not a problem: it has no problem.toml, no {MANIFEST_NAME}, "
                "and no .in files or other tests in it or in its test/ folder"
            )
        return Package(folder, tests)
    manifest = read_manifest(folder)
    if any(map(listing, listing(folder / "include"))):
        raise refusal(folder, "builds its solutions with the files of include/")
    programs = Programs(folder, manifest, builder)
    submissions, timed, notes = read_submissions(folder, manifest, programs)
    validators = [
        each for name in ("input_validators", "input_format_validators") for each in programs.within(folder / name)
    ]
    checkers = _checkers(folder, manifest, programs)
    return Package(
        folder, package_tests(folder, manifest), manifest, submissions, timed, checkers, validators, notes, programs
    )


def _checkers(folder: Path, manifest: Manifest, programs: Programs) -> list[PackageProgram]:
    """Either version's folder is taken, since comparing tokens in a checker's place would accuse right solutions."""
    single = folder / "output_validator"
    checkers = [programs.at(single)] if listing(single) else programs.within(folder / "output_validators")
    custom = "custom" in manifest.validation.split()
    if custom and not checkers:
        raise mistake(folder / MANIFEST_NAME, "validation", "it is custom, but output_validators/ holds no program")
    if manifest.legacy and checkers and not custom:
        reason = f"it must be custom, as there is a checker, {checkers[0].path.relative_to(folder)}"
        raise mistake(folder / MANIFEST_NAME, "validation", reason)
    return checkers
