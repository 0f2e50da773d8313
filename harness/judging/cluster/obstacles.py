"""A worker's builders, which tell what its machine lacks from what is wrong with a source."""

from collections.abc import Sequence
from pathlib import Path

from harness.execution import Builder, CompileError, MissingCompiler, Program
from harness.execution.build import toolchain
from harness.execution.build.caching.failures import lies_in_the_text
from harness.execution.build.languages import Configs
from harness.execution.build.pypy import find_pypy
from harness.judging.cluster.wire import Obstacles


class _Builder(Builder):
    """It remembers what this machine keeps it from building, even where the caller makes do without."""

    def __init__(self, configs: Configs, worker: str) -> None:
        super().__init__(configs)
        self.obstacles: Obstacles = {}
        self._worker = worker

    def build(self, source: Path, variant: str = "judge", *, extra_sources: Sequence[Path] = ()) -> Program:
        try:
            return self._build_here(source, variant, extra_sources)
        except MissingCompiler as error:
            raise self.obstructed(source, str(error)) from error

    def obstructed(self, source: Path | None, reason: str) -> MissingCompiler:
        self.obstacles[source] = f"on the worker {self._worker}, {reason}"
        return MissingCompiler(self.obstacles[source])

    def _build_here(self, source: Path, variant: str, extra_sources: Sequence[Path]) -> Program:
        return super().build(source, variant, extra_sources=extra_sources)


class SolutionBuilder(_Builder):
    def _build_here(self, source: Path, variant: str, extra_sources: Sequence[Path]) -> Program:
        languages, recipes, name = self._catalogue.languages, self._catalogue.recipes, self.language_of(source)
        if self.prefers_pypy and name == "python" and not find_pypy():
            raise MissingCompiler("this package's Python solutions need pypy3, which the client has: install it")
        try:
            return super()._build_here(source, variant, extra_sources)
        except CompileError:
            for recipe in languages[name].recipes if name and variant == "judge" else []:
                if other := recipes[recipe].language:  # A C file may build only as C++.
                    toolchain.fingerprint(other, languages[other])
            raise


class JuryBuilder(_Builder):
    def _build_here(self, source: Path, variant: str, extra_sources: Sequence[Path]) -> Program:
        """A package makes do without a validator that does not build, so a worker that can build it is better."""
        try:
            return super()._build_here(source, variant, extra_sources)
        except CompileError as error:
            is_compiled = variant in ("judge", "script") and self.language_of(source) != "python"
            if is_compiled and not lies_in_the_text(error.output):
                self.obstructed(source, f"{source.name} does not compile: {first_error(error)}")
            raise


def first_error(error: CompileError) -> str:
    return next((line for line in error.output.splitlines() if "error" in line), error.output)
