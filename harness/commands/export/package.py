"""Writing a problem as a legacy ICPC package."""

import re
import shutil
import uuid
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import yaml

from harness.commands.export.placement import MEGABYTES, Placement, place
from harness.commands.export.selection import TestFile, select_tests
from harness.execution import Builder, Runner
from harness.files import read_text, write_atomically
from harness.graders.rules import ByTokens
from harness.judging.options import usable_cores
from harness.jury.program import build_jury
from harness.jury.validator import Validator
from harness.model import HarnessError
from harness.problem import Problem
from harness.problems.icpc.data import listing
from harness.problems.icpc.manifest import MANIFEST_NAME, Manifest
from harness.problems.icpc.programs import Programs

_STATEMENT = "statement.tex"
_VALIDATOR_ACCEPTS = (42,)


def export_package(problem: Problem, folder: Path, builder: Builder, runner: Runner) -> list[str]:
    """Write the whole package or nothing, and say what it holds. Raises HarnessError."""
    package_files, flags = _exportable(problem)
    _check_vacant(folder)
    validator = _validator(package_files, builder, runner)
    tests = select_tests(problem)
    for test in tests:
        if (rule := validator.objection(test.input)) is not None:
            raise HarnessError(f"{validator.name} must exit with 42 on the test {test.name}, but: {rule}")
    pool = ThreadPoolExecutor(usable_cores())
    try:
        placements = list(pool.map(lambda each: place(each, problem, tests, builder, runner), problem.solutions))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    if not any(placement.folder == "accepted" for placement in placements):
        missing = "a package needs an accepted submission: put a right solution in the problem's solutions/"
        raise HarnessError("\n".join([missing, *_left_out(placements)]))
    _write(folder, _contents(problem, package_files, flags, tests, placements))
    return _summary(folder, tests, placements)


def _exportable(problem: Problem) -> tuple[Path, str]:
    """The folder of its statement and validator, and the flags for comparing outputs."""
    package_files, rule = problem.package_files, problem.grader.rule
    if package_files is None:
        raise HarnessError("only a built-in problem or a folder with a problem.toml can be exported")
    if not isinstance(rule, ByTokens):
        raise HarnessError("a problem with a checker or an interactor cannot be exported")
    if not (package_files / _STATEMENT).is_file() or len(listing(package_files)) < 2:
        raise HarnessError(
            f"to be exported, the problem needs {package_files / _STATEMENT} and, beside it, "
            "an input validator that exits with 42 on a valid input"
        )
    tolerance = rule.comparison.absolute
    flags = ["case_sensitive"] if rule.comparison.case_sensitive else []
    if tolerance is not None:
        flags.append(f"float_tolerance {tolerance!r}")
    return package_files, " ".join(flags)


def _check_vacant(folder: Path) -> None:
    if folder.is_dir() and any(folder.iterdir()):
        raise HarnessError(f"{folder} already has files, which export never overwrites: name a new or empty folder")
    if not folder.is_dir() and (folder.exists() or folder.is_symlink()):
        raise HarnessError(f"{folder} is not a folder: name a new or empty one")


def _validator(package_files: Path, builder: Builder, runner: Runner) -> Validator:
    program = Programs(package_files, Manifest(), builder).at(package_files)
    if program.obstacle:
        raise HarnessError(f"cannot run the input validator in {package_files}: {program.obstacle}")
    return Validator(build_jury([program.sources("validator")], builder, runner)[0], _VALIDATOR_ACCEPTS)


def _contents(
    problem: Problem, package_files: Path, flags: str, tests: Sequence[TestFile], placements: Sequence[Placement]
) -> dict[str, str]:
    """By path. The manifest comes last, so that even a killed export leaves nothing that passes for a package."""
    files = {}
    for path in filter(Path.is_file, listing(package_files)):
        is_statement = path.name == _STATEMENT
        name = "problem_statement/problem.en.tex" if is_statement else f"input_validators/validator/{path.name}"
        files[name] = read_text(path)
    for test in tests:
        files |= {f"data/{_portable(test.name)}.in": test.input, f"data/{_portable(test.name)}.ans": test.answer}
    for placement in placements:
        if placement.folder:
            source = placement.solution.path
            if (name := f"submissions/{placement.folder}/{_portable(source.stem)}{source.suffix.lower()}") in files:
                raise HarnessError(f"{source} and another solution would both become {name}: rename one")
            files[name] = read_text(placement.solution.path)
    manifest = {
        "name": problem.title,
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"oj-harness:{problem.id}")),
        "license": "unknown",
        "validator_flags": flags,
        "limits": {"memory": MEGABYTES},
    }
    return files | {MANIFEST_NAME: yaml.safe_dump(manifest, sort_keys=False)}


def _portable(name: str) -> str:
    """The format allows few characters in a file's name."""
    return re.sub(r"^[.-]|[^A-Za-z0-9_./-]", "_", name)


def _write(folder: Path, files: Mapping[str, str]) -> None:
    _check_vacant(folder)
    created = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        for name, text in files.items():
            write_atomically(folder / name, text)
    except BaseException:
        for top in {name.partition("/")[0] for name in files}:
            shutil.rmtree(folder / top, ignore_errors=True)
        with suppress(OSError):
            (folder / MANIFEST_NAME).unlink(missing_ok=True)
        for path in created:
            with suppress(OSError):
                path.rmdir()
        raise


def _summary(folder: Path, tests: Sequence[TestFile], placements: Sequence[Placement]) -> list[str]:
    folders = Counter(placement.folder for placement in placements if placement.folder)
    lines = [
        f"Wrote {folder}: {len(tests)} test files with {sum(len(test.cases) for test in tests):,} cases.",
        f"Submissions: {', '.join(f'{count} in {name}' for name, count in sorted(folders.items()))}.",
        *_left_out(placements),
    ]
    if not re.fullmatch("[a-z0-9]+", folder.resolve().name):
        lines.append("Rename the folder before you use it: verifyproblem takes only a name of a-z and 0-9.")
    return lines


def _left_out(placements: Sequence[Placement]) -> list[str]:
    return [f"Left out {each.solution.name}: {each.reason}." for each in placements if not each.folder]
