"""A problem from a folder with a `problem.toml`."""

import re
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from harness.custom.batched import CountedProblem
from harness.custom.config import CONFIG_NAME, read_config
from harness.custom.hooked import HookedProblem
from harness.custom.hooks import Hooks
from harness.custom.jury import JURY_LIMITS
from harness.custom.parts import Parts, assemble, problem_id
from harness.custom.problem import ProgramProblem, Supply
from harness.execution import Builder, Runner
from harness.model import Limits
from harness.problem import Problem, StoredTest
from harness.problems.declared import read_declared


def is_folder_problem(folder: Path) -> bool:
    return (folder / CONFIG_NAME).is_file()


def from_folder(folder: Path, builder: Builder, runner: Runner) -> Problem:
    """Its id follows its name and title, so that saved findings outlive edits to its programs and a move."""
    config = read_config(folder)
    parts = Parts(
        reference=folder / config.reference,
        validator=folder / config.validator if config.validator else None,
        checker=folder / config.checker if config.checker else None,
        checker_style=config.checker_style,
        tolerance=config.tolerance,
    )
    files = [folder / entry.file for entry in config.generators]
    jury = assemble(parts, files, builder, runner, structs.replace(JURY_LIMITS, seconds=config.jury_time_limit))
    supplies = [
        Supply(supply.source, entry.purpose or entry.file, entry.large)
        for supply, entry in zip(jury.supplies, config.generators, strict=True)
    ]
    tests = [*_stored(folder, "samples"), *_stored(folder, "tests")]
    jury = replace(jury, supplies=supplies, tests=tests, solutions=read_declared(folder / "solutions"))
    place = folder.resolve()
    # With no title to tell two folders of one name apart, such as the `a` of two contests, their parents do.
    id = problem_id(place.name, config.title or place.parent.name)
    title, arguments = config.title or place.name, ("--problem", _as_argument(folder))
    limits = Limits(config.time_limit, config.memory_limit)
    if config.hooks:
        hooks = Hooks(folder / config.hooks)
        problem = HookedProblem(id, title, arguments, limits, jury, hooks, config.max_cases)
        problem.size_unit = config.size_unit if hooks.has("size") else "bytes"
        return problem
    return (CountedProblem if config.multi_case else ProgramProblem)(id, title, arguments, limits, jury)


def _as_argument(folder: Path) -> str:
    """A folder named like a built-in problem is written as a path."""
    return f"./{folder}" if re.fullmatch(r"(?i)(hdu)?\d+", str(folder)) else str(folder)


def _stored(folder: Path, kind: str) -> list[StoredTest]:
    inputs = [path for path in (folder / kind).rglob("*") if path.suffix.lower() == ".in" and path.is_file()]
    tests = []
    for path in sorted(inputs, key=lambda path: (path.stat().st_size, path)):
        answers = (path.with_suffix(suffix) for suffix in (".ans", ".out", ".ANS", ".OUT"))
        name = path.relative_to(folder).with_suffix("").as_posix()
        if not path.name.startswith("."):
            tests.append(StoredTest(name, path, next(filter(Path.is_file, answers), None)))
    return tests
