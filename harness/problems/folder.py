"""A problem from a folder with a `problem.toml`."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from harness.execution import Builder, Runner
from harness.inputs.hooks import Hooks
from harness.inputs.spec.naming import is_spec_text
from harness.jury.invocation import Invocation
from harness.jury.program import JURY_LIMITS
from harness.model import Limits
from harness.problem import Problem, problem_id, tests_under
from harness.problems import Parts
from harness.problems.assembly import Assembly, as_argument
from harness.problems.config import read_config
from harness.problems.declared import read_declared


def from_folder(folder: Path, builder: Builder, runner: Runner, programs: Sequence[Path] = ()) -> Problem:
    config = read_config(folder)
    generators = {Invocation.parse(entry.file, folder): entry for entry in config.generators}
    solutions, spec = read_declared(folder / "solutions"), config.spec
    if spec is not None and (os.path.exists(folder / spec) or not is_spec_text(spec)):  # noqa: PTH110 - any word
        spec = str(folder / spec)
    parts = Parts(
        spec=spec,
        gen=tuple(map(str, generators)),
        reference=folder / config.reference if config.reference else None,
        validator=folder / config.validator if config.validator else None,
        checker=folder / config.checker if config.checker else None,
        interactor=folder / config.interactor if config.interactor else None,
        checker_style=config.checker_style,
        tolerance=config.tolerance,
        multi_case=config.multi_case,
        ignore_case=config.ignore_case,
        file_io=config.file_io,
    )
    assembly = Assembly(
        parts,
        builder,
        runner,
        jury_limits=structs.replace(JURY_LIMITS, seconds=config.jury_time_limit),
        purposes={each: entry.purpose or entry.file for each, entry in generators.items()},
        large={each for each, entry in generators.items() if entry.large},
        hooks=Hooks(folder / config.hooks) if config.hooks else None,
        most_cases=config.max_cases,
        size_unit=config.size_unit,
        programs=[*programs, *(solution.path for solution in solutions)],
    )
    place, problem = folder.resolve(), assembly.problem()
    return replace(
        problem,
        # Folders are often copies of each other, with a generator in common, so elsewhere all of it must match.
        marks=[" ".join([config.title or "", *problem.marks])],
        local_marks=problem.marks,
        folder=folder,
        # With no title to tell two folders of one name apart, such as the `a` of two contests, their parents do.
        id=problem_id(place.name, config.title or place.parent.name),
        title=config.title or place.name,
        limits=Limits(config.time_limit, config.memory_limit),
        tests=[*tests_under(folder / "samples", "samples/"), *tests_under(folder / "tests", "tests/")],
        solutions=solutions,
        package_files=folder / "package",
        arguments=("--problem", as_argument(folder)),
    )
