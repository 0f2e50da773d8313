"""Loaders: from the words that name a problem to its parts. Each is imported only when it is needed."""

from dataclasses import dataclass, field, fields, replace
from importlib import import_module
from pathlib import Path
from typing import Literal

from harness.execution import Builder, Runner
from harness.jury.invocation import Invocation
from harness.model import HarnessError
from harness.problem import Problem

BUILTIN_IDS = ("1072", "5025")
CONFIG_NAME = "problem.toml"
POLYGON_NAME = "problem.xml"
_ARCHIVES = (".zip", ".kpp")


@dataclass(frozen=True)
class Parts:
    """The files that a user names, and how they are to be used. Each field is an option of the command."""

    gen: tuple[Path | str, ...] = ()
    """Text may hold arguments after the file."""
    reference: Path | None = None
    validator: Path | None = None
    checker: Path | None = None
    interactor: Path | None = None
    checker_style: Literal["auto", "testlib", "icpc"] = "auto"
    """That of the interactor, if there is one."""
    tolerance: float | None = None
    """Absolute or relative."""
    multi_case: bool = False
    """Inputs begin with a count of cases."""
    spec: str | None = None
    """The spec itself, or the name of its file."""
    statement: Path | None = None
    samples: Path | None = None
    ignore_case: bool = False
    file_io: bool = False
    """Solutions may read and write named files, though the reference does not."""

    @property
    def generators(self) -> list[Invocation]:
        return list(dict.fromkeys(map(Invocation.parse, self.gen)))

    @property
    def makes_inputs(self) -> bool:
        return bool(self.gen) or self.spec is not None

    @property
    def arguments(self) -> tuple[str, ...]:
        words = []
        for part in fields(self):
            option, value = "--" + part.name.replace("_", "-"), getattr(self, part.name)
            if value is True:
                words.append(option)
            elif value != part.default:
                for each in value if isinstance(value, tuple) else [value]:
                    words += [option, str(each)]
        return tuple(words)


@dataclass(frozen=True)
class Target:
    """A problem's id or folder, the files that stand in for one, or a package with some files added."""

    problem: str | None = None
    parts: Parts = field(default_factory=Parts)
    programs: tuple[Path, ...] = ()
    """The solutions that are named. The numbers in their sources are worth trying as values."""

    def open(self, builder: Builder, runner: Runner) -> Problem:
        """It builds programs, but leaves none running: workers are forked afterwards."""
        has_parts = self.parts != Parts()
        if self.parts.statement or self.parts.samples:
            if self.parts.interactor:
                raise HarnessError("a statement or samples do not give an interactor's input: use --spec or --gen")
            if self.problem is not None:
                raise HarnessError("a statement or samples stand in for a problem: leave out --problem")
            from harness.problems.by_statement import from_statement

            return from_statement(self.parts, builder, runner, self.programs)
        if self.problem is None:
            if self.parts.interactor and not self.parts.makes_inputs:
                raise HarnessError("the interactor needs inputs: add --spec, --gen, or --problem with a folder of them")
            if not self.parts.makes_inputs:
                raise HarnessError(
                    "name a problem with --problem, or give its inputs with --spec or --gen, and a --reference; "
                    "--statement or --samples can stand in for a spec"
                )
            from harness.problems.loose_files import from_files

            return from_files(self.parts, builder, runner, self.programs)
        if problem := builtin(self.problem):
            if has_parts:
                raise HarnessError(f"problem {problem.id} brings its own parts; to use yours, leave out --problem")
            return problem
        folder = Path(self.problem)
        if folder.suffix.lower() in _ARCHIVES and not folder.is_dir():
            from harness.problems.archives import unpack

            unpacked = str(unpack(folder))
            try:
                problem = replace(self, problem=unpacked).open(builder, runner)
            except HarnessError as error:  # The user knows the zip, and not its place in the cache.
                if type(error) is HarnessError:
                    raise HarnessError(str(error).replace(unpacked, str(folder))) from error
                raise
            arguments = ("--problem", str(folder), *problem.arguments[2:])
            return replace(problem, arguments=arguments, folder=problem.folder and folder)
        if folder.suffix == ".prob" and not folder.is_dir():
            from harness.problems.cph import from_prob

            return from_prob(folder, self.parts, builder, runner)
        if not folder.is_dir():
            raise HarnessError(f"{folder} is neither a folder nor a built-in problem ({', '.join(BUILTIN_IDS)})")
        if not (folder / CONFIG_NAME).is_file():
            if (folder / POLYGON_NAME).is_file() and not (folder / "problem.yaml").is_file():
                from harness.problems.polygon import from_polygon

                return from_polygon(folder, self.parts, builder, runner)
            from harness.problems.icpc import from_package

            return from_package(folder, self.parts, builder, runner)
        if has_parts:
            raise HarnessError(
                f"{folder} names its spec or generator, reference and checker in problem.toml: set them there"
            )
        from harness.problems.folder import from_folder

        return from_folder(folder, builder, runner, self.programs)


def builtin(id: str) -> Problem | None:
    """The problem named "1072" or "5025", with or without "hdu" in any letter case; None for any other name."""
    number = id.lower().removeprefix("hdu")
    if number not in BUILTIN_IDS:
        return None
    problem: Problem = import_module(f"harness.problems.hdu{number}.problem").MAZE.problem
    return problem
