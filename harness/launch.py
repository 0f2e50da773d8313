"""From the words that name a problem to a session on it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal

from harness.engine.job import Job
from harness.engine.options import Options
from harness.engine.session import Progress, Session
from harness.execution import Builder, Runner
from harness.model import HarnessError
from harness.problem import Problem
from harness.problems import BUILTIN_IDS, builtin
from harness.record import RunRecord

Command = Literal["run", "regress", "slowest"]


@dataclass(frozen=True)
class Target:
    """A problem's id or folder, the files that stand in for one, or a package with some files added."""

    problem: str | None = None
    gen: Path | None = None
    reference: Path | None = None
    validator: Path | None = None
    checker: Path | None = None
    checker_style: Literal["auto", "testlib", "icpc"] = "auto"
    tolerance: float | None = None
    multi_case: bool = False

    def open(self, builder: Builder, runner: Runner) -> Problem:
        has_parts = self != Target(self.problem)
        if self.problem is not None and (problem := builtin(self.problem)):
            if has_parts:
                raise HarnessError(f"problem {problem.id} brings its own parts; to use yours, leave out --problem")
            return problem
        from harness import custom

        parts = custom.Parts(
            generator=self.gen,
            reference=self.reference,
            validator=self.validator,
            checker=self.checker,
            checker_style=self.checker_style,
            tolerance=self.tolerance,
            multi_case=self.multi_case,
        )
        if self.problem is None:
            if self.gen is None:
                raise HarnessError("name a problem with --problem, or give its files with --gen and --reference")
            return custom.from_parts(parts, builder, runner)
        folder = Path(self.problem)
        if not folder.is_dir():
            raise HarnessError(f"{folder} is neither a folder nor a built-in problem ({', '.join(BUILTIN_IDS)})")
        if custom.is_folder_problem(folder):
            if has_parts:
                raise HarnessError(
                    f"{folder} names its generator, reference and checker in problem.toml: set them there"
                )
            return custom.from_folder(folder, builder, runner)
        from harness.icpc import load_package

        return load_package(folder, parts, builder, runner)


def split_settings(settings: Mapping[str, Any]) -> tuple[Target, Options]:
    """The settings that name the problem, and the rest. None stands for the default."""
    given = {name: value for name, value in settings.items() if value is not None}
    naming = {field.name: given.pop(field.name) for field in fields(Target) if field.name in given}
    return Target(**naming), Options(**given)


@contextmanager
def open_problem(target: Target, config: Path | None = None) -> Iterator[tuple[Problem, Builder, Runner]]:
    builder = Builder(config)
    with Runner() as runner, closing(target.open(builder, runner)) as problem:
        yield problem, builder, runner


@contextmanager
def open_session(target: Target, options: Options, progress: Progress | None = None) -> Iterator[Session]:
    with open_problem(target, options.config) as tools, Session(*tools, options, progress) as session:
        yield session


def judge(command: Command, target: Target, options: Options, progress: Progress | None = None) -> RunRecord:
    with open_session(target, options, progress) as session:
        return Job(session, command).carry_out(_steps(command, session.problem))


def _steps(command: Command, problem: Problem) -> Callable[[Job], None]:
    if command == "slowest":
        from harness.engine.slowest import slowest

        return slowest
    if command == "run" and problem.generators and not problem.has_reference:
        from harness.engine.vote import vote

        return vote
    from harness.engine.run import regress, run

    return run if command == "run" else regress
