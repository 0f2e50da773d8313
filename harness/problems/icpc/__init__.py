"""A problem from an ICPC package, or from a plain folder of tests.

It has a reference only with `--spec`, `--gen` or `--reference`: judging on the package's data needs none.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from harness.execution import Builder, Runner
from harness.files import encode, read_text
from harness.graders.reference import ReferenceGrader
from harness.model import HarnessError, Limits, Verdict
from harness.problem import Problem, StoredTest, problem_id
from harness.problems import Parts
from harness.problems.assembly import DEFAULT_LIMITS, Assembly, as_argument
from harness.problems.icpc.accepted import Accepted
from harness.problems.icpc.data import MOST_MEGABYTES, Flags, Test
from harness.problems.icpc.groups import scoring_of
from harness.problems.icpc.judging import OutputRules
from harness.problems.icpc.own_grader import OwnGrader
from harness.problems.icpc.package import Package, read_package
from harness.problems.icpc.time_limit import time_rule
from harness.problems.icpc.validators import InputValidators
from harness.problems.icpc.vouching import Vouching
from harness.scoring import TestGroup

_MOST_NAMED = 10


def from_package(folder: Path, parts: Parts, builder: Builder, runner: Runner, limits: Limits | None = None) -> Problem:
    """With the user's own parts added, and `limits` in place of those that it states. Raises HarnessError."""
    package = read_package(folder, builder)
    manifest, assembly = package.manifest, Assembly(parts, builder, runner, notes=package.notes)
    accepted, talks = None, bool(parts.interactor or (manifest and manifest.has_interactor))
    if parts.makes_inputs and not parts.reference and not parts.interactor:
        accepted = Accepted(package.submissions, builder, runner)
        # An interactor needs no reference, unless it may be reading the answer files.
        needs_none = talks and not any(test.answer and read_text(test.answer).strip() for test in package.tests)
        if (reference := accepted.get(0)) is None and not needs_none:
            option = "--gen" if parts.gen else "--spec"
            missing = f"{option} needs --reference here: {folder} has no accepted submission that can be run"
            raise HarnessError("\n".join([missing, *accepted.obstacles]))
        assembly.reference = reference
        if reference:
            package.notes.append(
                f"Generated inputs are {'first tried on' if talks else 'answered by'} {reference.name}."
            )
    tests = [test for test in package.tests if test.answer or parts.makes_inputs or parts.reference or talks]
    data_digest, flags_by_input, twins = _index(package.tests)
    builder.prefers_pypy = manifest is not None
    if manifest and parts.interactor:
        package.notes.append("Solutions are judged by --interactor, in place of the package's own output validator.")
    elif manifest and talks:
        if parts.checker:
            raise HarnessError(f"{folder} has an interactor, which takes no --checker: replace it with --interactor")
        assembly.interactor = OutputRules(package, flags_by_input, builder, runner).interactor(package)
    elif manifest and not parts.checker and parts.tolerance is None:
        if parts.ignore_case:
            raise HarnessError(f"{folder} says itself whether letter case matters: leave out --ignore-case")
        assembly.rule = OutputRules(package, flags_by_input, builder, runner)
    elif manifest:
        package.notes.append(
            "Outputs are judged by --checker or --tolerance, in place of the package's own checker and flags."
        )
    assembly.input_rules = [InputValidators(package, [test.flags for test in tests], builder, runner)]
    assembly.audits = [Vouching(tests, accepted)]
    problem = assembly.problem()
    if not talks:
        _note_missing_answers(package, problem, bool(tests))
    stated = limits or _stated_limits(package)
    rule = None
    if manifest and not manifest.limits.time_limit:
        distinct = [test for test in tests if test.name not in twins]
        rule = time_rule(package, distinct if manifest.legacy else tests, stated, problem.grader, builder, runner)
    name = folder.resolve().name
    problem = replace(
        problem,
        id=problem_id(name, (manifest and manifest.uuid) or data_digest),
        title=(manifest and manifest.title) or name,
        marks=[f"data {(manifest and manifest.uuid) or data_digest}", *_reference_marks(problem)],
        local_marks=[f"title {manifest.title}"] if manifest else [],
        # A plain folder of tests is refilled for each problem, so its place says nothing.
        folder=folder if manifest else None,
        limits=stated,
        time_rule=rule,
        tests=[StoredTest(test.name, test.input, test.answer, twin=twins.get(test.name, "")) for test in tests],
        solutions=package.submissions,
        arguments=("--problem", as_argument(folder), *parts.arguments),
    )
    if manifest and package.programs:
        problem = _without_secret_tests(replace(problem, as_submitted=package.programs.with_included), folder)
    if manifest and manifest.is_scored and not problem.caveats:
        grader = OwnGrader(package, builder, runner)
        problem = _scored(problem, *scoring_of(package, [test.name for test in tests], grader.with_flags))
    return problem


def _scored(problem: Problem, scoring: TestGroup, best: float | None) -> Problem:
    solutions = []
    for file in problem.solutions:
        solutions.append(replace(file, demands=tuple(replace(demand, best=best) for demand in file.demands)))
    return replace(problem, scoring=scoring, solutions=solutions)


def _without_secret_tests(problem: Problem, folder: Path) -> Problem:
    """Repositories often hold only the generators. A submission that should fail may well pass the samples."""
    if not all(test.is_sample for test in problem.tests):
        return problem
    caveat = "The package has no secret tests, only samples."
    if (folder / "generators" / "generators.yaml").is_file():
        caveat += " BAPCtools makes them, with `bt generate`."
    solutions = [replace(file, demands=(), tolerated=()) for file in problem.solutions]
    if not problem.generators:
        solutions = [replace(file, library=file.verdicts != (Verdict.AC,) or file.library) for file in solutions]
        if any(file.verdicts != (Verdict.AC,) for file in solutions):
            problem.notes.append("With no secret tests, the submissions that should fail are not run.")
    return replace(problem, solutions=solutions, caveats=[caveat])


def _reference_marks(problem: Problem) -> list[str]:
    """One generator may serve many problems, and the saved answers of one would be held against another."""
    return [mark for mark in problem.marks if mark.startswith("reference")]


def _stated_limits(package: Package) -> Limits:
    if manifest := package.manifest:
        seconds = manifest.limits.time_limit or DEFAULT_LIMITS.seconds
        return Limits(seconds, manifest.megabytes, manifest.limits.output, counts_stderr=not manifest.legacy)
    assumed = f"{DEFAULT_LIMITS.seconds:g} s and {DEFAULT_LIMITS.megabytes:g} MB"
    package.notes.append(f"The folder states no limits: {assumed}, unless --time-limit or --memory-limit is given.")
    return DEFAULT_LIMITS


def _note_missing_answers(package: Package, problem: Problem, has_tests: bool) -> None:
    if not (unanswered := [str(test.input) for test in package.tests if not test.answer]):
        return
    missing = f"There is no answer file for {', '.join(unanswered[:_MOST_NAMED])}"
    if len(unanswered) > _MOST_NAMED:
        missing += f" and {len(unanswered) - _MOST_NAMED} more"
    if not has_tests:
        raise HarnessError(f"{missing}, so there is nothing to check: add the answers, or give --reference")
    if isinstance(problem.grader, ReferenceGrader):
        package.notes.append(f"{missing}; {problem.grader.reference.name} answers instead.")
    else:
        package.notes.append(f"{missing}; that is left unchecked.")


def _index(tests: Sequence[Test]) -> tuple[str, dict[int, list[Flags]], dict[str, str]]:
    """A digest of all the data, the flags of each input by its hash, and the first test like each repeated one."""
    digest, flags = hashlib.sha256(), dict[int, list[Flags]]()
    contents = {}
    for test in sorted(tests, key=lambda test: test.name):
        text, answer = (read_text(path, MOST_MEGABYTES) if path else "" for path in (test.input, test.answer))
        digest.update(encode(f"{text}\0{answer}\0"))
        contents[test.name] = hash(text), hash(answer), test.answer is None, test.flags.output, test.flags.checker
        if test.flags not in (known := flags.setdefault(hash(text), [])):
            known.append(test.flags)
    first, twins = dict[object, str](), {}
    for test in tests:
        if (name := first.setdefault(contents[test.name], test.name)) != test.name:
            twins[test.name] = name
    return digest.hexdigest(), flags, twins
