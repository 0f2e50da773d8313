"""A process on a worker that runs one task at a time, in the mirror of the client's working folder.

It ends, with all that it started, once its stdin brings a byte, as the run is over, or closes, as the worker is gone.
"""

import mmap
import os
import re
import shlex
import shutil
import signal
import sys
import tempfile
import threading
import traceback
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cache
from multiprocessing.connection import Connection, wait
from pathlib import Path, PosixPath
from typing import Any

from msgspec import structs

from harness.execution import CompileError, MissingCompiler, Program, Runner, with_named_files
from harness.execution.build.caching.cache import BuildCache
from harness.execution.build.languages import Catalogue, Configs
from harness.execution.run.gate import Gate
from harness.judging.cluster.obstacles import JuryBuilder, SolutionBuilder, first_error
from harness.judging.cluster.parcels import mirrored
from harness.judging.cluster.wire import Opening, Reply, fields_of, pack, unpack
from harness.judging.tasks import Bench, Setup, Task, benches, perform
from harness.model import Cancelled, HarnessError

GRACE_SECONDS = 0.7
_INCLUDE_OPTION = re.compile(r"(-I|-isystem|-iquote|-idirafter)(/.*)?")


@dataclass(frozen=True)
class Folder:
    """One run's, on one worker."""

    path: Path

    @property
    def mirror(self) -> Path:
        return self.path / "files"

    @property
    def opening(self) -> Path:
        return self.path / "opening"

    @property
    def signals(self) -> Path:
        return self.path / "signals"


class Lane:
    def __init__(self, folder: Folder, worker: str) -> None:
        self.root, self.runner = folder.mirror, Runner(Gate.of_machine())
        opening: Opening = unpack(folder.opening.read_bytes())
        os.chdir(mirrored(self.root, opening.folder))
        for name, variable in (("cache", "HARNESS_CACHE"), ("tmp", "TMPDIR")):
            (folder.path / name).mkdir(exist_ok=True)
            os.environ[variable] = str(folder.path / name)
        tempfile.tempdir = None
        cache = BuildCache().root
        for made in opening.made:
            with suppress(FileExistsError):  # by another lane
                (cache / made.name).symlink_to(mirrored(self.root, made))
        self._renamed = {str(self.root): "", str(cache): str(opening.cache)}
        for name, paths in opening.include_paths.items():
            folders = [str(mirrored(self.root, path)) for path in paths.split(os.pathsep) if path]
            os.environ[name] = os.pathsep.join(filter(None, [*folders, os.environ.get(name)]))
        configs = Configs([], self._localized(opening.configs.catalogue), self._localized(opening.configs.trusted))
        self.builder, self._jury_builder = SolutionBuilder(configs, worker), JuryBuilder(configs, worker)
        self.builder.prefers_pypy = opening.uses_pypy
        with folder.signals.open("r+b") as file:
            self._signals = mmap.mmap(file.fileno(), 0)
        self._setups: dict[bytes, Setup] = {}

    def answer(self, setup: bytes, call: bytes) -> Reply:
        outcome: object
        try:
            outcome = perform(Task(self._opened(setup), *unpack(call)))
        except Exception as error:
            if not isinstance(error, HarnessError | CompileError | Cancelled):
                error.add_note(f"On a worker:\n{traceback.format_exc()}")
            outcome = error
        obstacles, self.builder.obstacles = self.builder.obstacles, {}
        for reason in self._jury_builder.obstacles.values():
            obstacles[None] = reason
        is_cut_short = self.runner.cancelled or isinstance(outcome, Cancelled)
        return Reply(self._packed(outcome), unpack(self._packed(obstacles)), is_cut_short)

    def _opened(self, data: bytes) -> Setup:
        if data not in self._setups:
            setup: Setup = unpack(data)
            parts = setup.target.parts
            parts = replace(parts, **{part.name: self._word(getattr(parts, part.name)) for part in fields(parts)})
            setup = replace(setup, target=replace(setup.target, problem=self._word(setup.target.problem), parts=parts))
            if (plain := replace(setup, rivals=())) not in benches:
                try:
                    with self.runner.busy():
                        problem = plain.target.open(self._jury_builder, self.runner)
                except MissingCompiler:
                    raise
                except HarnessError as error:  # The client has opened it, so the fault is this machine's.
                    raise self._jury_builder.obstructed(None, str(error)) from error
                benches[plain] = Bench(plain, problem, self.builder, self.runner, self._signals)
            self._setups[data] = setup
        return self._setups[data]

    def _word(self, given: Any) -> Any:
        """An option's text may be an absolute path, or a command that starts with one."""
        if isinstance(given, tuple):
            return tuple(map(self._word, given))
        if not isinstance(given, str):
            return given
        if given.startswith("/") and os.path.exists(mirrored(self.root, given)):  # noqa: PTH110 - any word
            return str(mirrored(self.root, given))
        with suppress(ValueError):
            file, *arguments = shlex.split(given)
            if file.startswith("/"):
                return shlex.join([str(mirrored(self.root, file)), *arguments])
        return given

    def _localized(self, catalogue: Catalogue) -> Catalogue:
        languages = {}
        for name, language in catalogue.languages.items():
            words = {key: self._including(getattr(language, key)) for key in ("compile", "flags", "extra_flags")}
            languages[name] = structs.replace(language, **words)
        return structs.replace(catalogue, languages=languages)

    def _including(self, words: list[str]) -> list[str]:
        """Each include folder is searched in the mirror first, and then on this machine."""
        result: list[str] = []
        for word, following in zip(words, [*words[1:], ""], strict=False):
            if (option := _INCLUDE_OPTION.fullmatch(word)) and (folder := option[2] or following).startswith("/"):
                result.append(f"{option[1]}{self.root}{folder}")
            result.append(word)
        return result

    def _packed(self, value: object) -> bytes:
        reducers = {PosixPath: lambda path: (Path, (str(path),)), Program: lambda built: (Program, fields_of(built))}
        return pack(value, reducers, self._renamed)


_lane: Lane


def path_here(path: str) -> Path:
    return mirrored(_lane.root, path)


@cache
def solution_here(data: bytes) -> Any:
    return unpack(data)


def program_here(*values: Any) -> Program:
    program = Program(*values)
    _require(program.source, program.packages)
    return program.built_as(_built(program.source, program.variant, program.extra_sources))


@cache
def _require(source: Path, packages: tuple[str, ...]) -> None:
    """Or a solution that is right on the client would crash here."""
    if packages and (missing := set(packages).difference(_lane.builder.packages_of(source))):
        raise _lane.builder.obstructed(source, f"Python lacks the package {min(missing)}: install it")


@cache
def _built(source: Path, variant: str, extra_sources: tuple[Path, ...]) -> Program:
    """It has compiled somewhere else."""
    try:
        with _lane.runner.busy():
            return _lane.builder.build(source, variant, extra_sources=extra_sources)
    except CompileError as error:
        said = first_error(error)
        raise _lane.builder.obstructed(
            source, f"{source.name} does not compile as it does elsewhere: {said}"
        ) from error


def build(
    bench: Bench,
    source: Path,
    variant: str,
    extra_sources: tuple[Path, ...],
    packages: tuple[str, ...],
    must_compile: bool,
) -> Program:
    """The step for a client's builder."""
    _require(source, packages)
    with bench.runner.busy():
        if must_compile:
            program = _built(source, variant, extra_sources)
        else:
            program = bench.builder.build(source, variant, extra_sources=extra_sources)
        if bench.problem.file_io and variant == "judge":
            program = with_named_files(program, bench.runner, if_unsure=True)
    return replace(program, packages=packages)


def main() -> None:
    global _lane
    connection, folder, worker = Connection(int(sys.argv[1])), Folder(Path(sys.argv[2])), sys.argv[3]
    _lane = Lane(folder, worker)
    is_done = threading.Event()
    threading.Thread(target=_end_when_told, args=(folder, is_done)).start()
    try:
        with suppress(EOFError, OSError):
            while connection in wait([connection, 0]):
                connection.send(_lane.answer(*connection.recv()))
        for bench in benches.values():
            bench.close()
    finally:
        connection.close()
        is_done.set()


def _end_when_told(folder: Folder, is_done: threading.Event) -> None:
    wait([0])
    _lane.runner.cancel()
    is_done.wait(GRACE_SECONDS)
    if not os.read(0, 1):  # The worker is gone, and nobody else will tidy up.
        shutil.rmtree(folder.path, ignore_errors=True)
    os.killpg(0, signal.SIGKILL)  # a compiler too
