"""Opening a problem for a cluster. The client builds the problem's own programs, and no solution."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from harness.execution import Builder, CompileError, MissingCompiler, Program, Runner
from harness.execution.build.caching.cache import BuildCache
from harness.execution.build.caching.failures import lies_in_the_text
from harness.execution.build.languages import Configs, load_configs
from harness.execution.build.pypy import find_pypy
from harness.execution.build.reach.permissions import INCLUDE_VARIABLES
from harness.files import noting_reads
from harness.judging.cluster import lane
from harness.judging.cluster.dispatch import Cluster
from harness.judging.cluster.parcels import Packer, files_under
from harness.judging.cluster.wire import Opening
from harness.judging.tasks import Bench, Setup, Task
from harness.model import HarnessError
from harness.problem import Problem

_CONNECTING_SECONDS = 5


@contextmanager
def open_cluster(address: str, setup: Setup, out: Path) -> Iterator[tuple[Bench, Cluster]]:
    with _connected(address) as client, Cluster(client, address) as cluster, Runner() as runner:
        configs = load_configs(setup.config)
        builder = _NotingBuilder(configs)
        with noting_reads() as read:
            problem = setup.target.open(builder, runner)
        packer = Packer(Builder(configs))
        with closing(Bench(setup, problem, _RemoteBuilder(configs, cluster, packer, setup), runner)) as bench:
            cache, files = BuildCache().root, [*read, *builder.sources, *_files_of(problem, setup, out)]
            made = {cache / file.relative_to(cache).parts[0] for file in files if file.is_relative_to(cache)}
            files += [file for folder in made for file in folder.rglob("*")]
            parcels = packer.parcels_of_problem([Path.cwd(), *files])
            include_paths = {name: os.environ[name] for name in INCLUDE_VARIABLES if name in os.environ}
            uses_pypy = builder.prefers_pypy and bool(find_pypy())
            opening = Opening(Path.cwd(), configs, cache, sorted(made), uses_pypy, include_paths)
            cluster.start(bench, packer, opening, parcels)
            yield bench, cluster


def _files_of(problem: Problem, setup: Setup, out: Path) -> Iterator[Path]:
    """Those that opening it may not have read. A plain folder of tests may hold anything else, and has no `folder`."""
    if setup.target.problem and (problem.folder or os.path.isfile(setup.target.problem)):  # noqa: PTH113 - any word
        yield Path(setup.target.problem)
    if problem.folder:
        yield from files_under(problem.folder, but=out)
    for test in problem.tests:
        yield from filter(None, (test.input, test.answer))


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        import dask
        from distributed import Client
    except ImportError as error:
        raise HarnessError("--cluster needs Dask: pip install 'oj-harness[cluster]'") from error
    if not address.strip():  # Dask would start a cluster of its own.
        raise HarnessError("--cluster needs the address of a Dask scheduler, such as tcp://127.0.0.1:8786")
    with ExitStack() as stack:
        # Whatever Dask would log, with tracebacks, ends as a note or an error of ours.
        for logger in map(logging.getLogger, ("distributed", "distributed.client")):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        stack.enter_context(dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"}))
        try:
            client = Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
        except Exception as error:  # What listens there may be anything.
            raise HarnessError(f"cannot reach a Dask scheduler at {address}: {error}") from error
        try:
            yield client
        finally:
            with suppress(OSError):
                client.close()


class _NotingBuilder(Builder):
    """A loader asks about each source that it means to build later."""

    def __init__(self, configs: Configs) -> None:
        super().__init__(configs)
        self.sources: list[Path] = []

    def language_of(self, source: Path) -> str | None:
        if language := super().language_of(source):
            self.sources.append(source)
        return language


class _RemoteBuilder(Builder):
    """It waits for a worker to build, and gives a program that only tasks can run."""

    def __init__(self, configs: Configs, cluster: Cluster, packer: Packer, setup: Setup) -> None:
        super().__init__(configs)
        self._cluster, self._packer, self._setup = cluster, packer, setup

    def build(self, source: Path, variant: str = "judge", *, extra_sources: Sequence[Path] = ()) -> Program:
        if variant == "judge" and any(map(self._packer.has_changed, [source, *extra_sources])):
            raise HarnessError(f"{source} was saved again during the run")

        packages = self.packages_of(source)

        def on_worker(must_compile: bool) -> Program:
            task = Task[Program](
                self._setup, lane.build, (source, variant, tuple(extra_sources), packages, must_compile)
            )
            return self._cluster.send(task, source, *extra_sources).result().value

        try:
            return on_worker(must_compile=False)
        except CompileError as error:
            # A header or a library that only the worker lacks is no fault of the solution's.
            if variant != "judge" or lies_in_the_text(error.output):
                raise
            try:
                super().build(source, extra_sources=extra_sources)
            except MissingCompiler:
                raise error from None
        return on_worker(must_compile=True)
