"""What a package or a plain folder holds, as read from its files. Nothing is built or run yet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from harness.demands import Demand
from harness.execution import Builder
from harness.model import HarnessError
from harness.problem import SolutionFile
from harness.problems.icpc.data import PACKAGE_GROUPS, Test, listing, misnamed, package_tests, plain_tests
from harness.problems.icpc.manifest import MANIFEST_NAME, Manifest, read_manifest
from harness.problems.icpc.programs import PackageProgram, Programs
from harness.problems.icpc.submissions import read_submissions
from harness.problems.icpc.yaml_files import mistake

_DEEPEST_GROUP = 8
_MOST_NAMED = 3


@dataclass(frozen=True)
class Package:
    folder: Path
    tests: Sequence[Test]
    manifest: Manifest | None = None
    """None for a plain folder of tests."""
    submissions: Sequence[SolutionFile] = ()
    timed: Sequence[tuple[SolutionFile, Sequence[Demand]]] = ()
    """The submissions from which a time limit is inferred, each on the tests of those demands."""
    checkers: Sequence[PackageProgram] = ()
    validators: Sequence[PackageProgram] = ()
    notes: list[str] = field(default_factory=list)
    programs: Programs | None = None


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
    programs = Programs(folder, manifest, builder)
    found = read_submissions(folder, manifest, programs)
    validators = [
        each for name in ("input_validators", "input_format_validators") for each in programs.within(folder / name)
    ]
    checkers = _checkers(folder, manifest, programs, found.notes)
    tests, notes = package_tests(folder, manifest), found.notes + _on_misnamed(folder)
    return Package(folder, tests, manifest, found.files, found.timed, checkers, validators, notes, programs)


def _on_misnamed(folder: Path) -> list[str]:
    paths = [*misnamed(folder / "submissions", 2)]
    paths += [path for name in PACKAGE_GROUPS for path in misnamed(folder / "data" / name, _DEEPEST_GROUP)]
    names = [path.relative_to(folder).as_posix() for path in paths if path.suffix != ".ans"]
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    rule = "which begin with a dash or have characters outside A-Z a-z 0-9 _ . -"
    return [f"Ignored for their names, {rule}: {', '.join(names[:_MOST_NAMED])}{more}."] if names else []


def _checkers(folder: Path, manifest: Manifest, programs: Programs, notes: list[str]) -> list[PackageProgram]:
    """Either version's folder is taken, since comparing tokens in a checker's place would accuse right solutions."""
    single = folder / "output_validator"
    checkers = (
        [programs.at(single)]
        if single.is_dir() and programs.is_program(single)
        else programs.within(folder / "output_validators")
    )
    if not checkers and (files := listing(single)) and any(path.suffix not in (".md", ".txt", "") for path in files):
        checkers = [programs.at(single)]  # It cannot be run, and the error will say so.
    custom = "custom" in manifest.validation.split()
    if custom and not checkers:
        raise mistake(folder / MANIFEST_NAME, "validation", "it is custom, but output_validators/ holds no program")
    if manifest.legacy and checkers and not custom:
        name = checkers[0].path.relative_to(folder)
        if not manifest.validation:
            raise mistake(folder / MANIFEST_NAME, "validation", f"it must be custom, or default to leave out {name}")
        notes.append(f"As by a judge, {name} is not run: {MANIFEST_NAME} says `validation: default`.")
        return []
    return checkers
