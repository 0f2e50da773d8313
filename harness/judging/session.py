"""A run's hold on the machine or the cluster: it sends tasks to worker processes, and keeps the ledger."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, closing, contextmanager
from multiprocessing.process import BaseProcess
from multiprocessing.util import Finalize
from pathlib import Path
from typing import Any, Concatenate, ParamSpec

from harness.judging.judge import Solution
from harness.judging.ledger import Ledger
from harness.judging.options import Options
from harness.judging.tasks import Bench, Outcome, Setup, Task, Value, benches, perform
from harness.model import HarnessError
from harness.problems import Target

Arguments = ParamSpec("Arguments")
Progress = Callable[[str, float | None, int], None]
"""(what is happening, the fraction of it that is done, the cases checked so far)"""
_GRACE_SECONDS = 1.0


class Session:
    """Only the thread that made it may use it."""

    def __init__(self, bench: Bench, options: Options, executor: Executor, progress: Progress | None = None) -> None:
        self.bench, self.problem, self.options = bench, bench.problem, options
        self.setup = bench.setup
        self.ledger = Ledger()
        self.lanes = options.jobs
        """How many tasks can run at once. On a cluster, `options.jobs` is only for work in this process."""
        self.workers: list[BaseProcess] = []
        self.team_of: Callable[[Solution], int] = lambda solution: 0
        """Solutions of one team are built in the same places, so a task is best kept to one team."""
        self.on_news: Callable[[], None] = lambda: None
        """Called while it waits, for work that goes on beside the current step."""
        self._executor = executor
        self._progress = progress or (lambda what, fraction, cases: None)
        self._pending: set[Future[Any]] = set()

    def progress(self, what: str, fraction: float | None = None) -> None:
        self._progress(what, fraction, self.ledger.cases)

    def submit(
        self, step: Callable[Concatenate[Bench, Arguments], Value], *arguments: Arguments.args, **_: Arguments.kwargs
    ) -> Future[Outcome[Value]]:
        with _workers_alive():
            future = self._executor.submit(perform, Task(self.setup, step, arguments))
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        return future

    def result(self, future: Future[Outcome[Value]]) -> Value:
        while not wait([future], timeout=0.1).done:
            self.on_news()
        with _workers_alive():
            outcome = future.result()
        self.ledger.notes.update(dict.fromkeys(outcome.notes))
        return outcome.value

    def results(self, futures: Iterable[Future[Outcome[Value]]]) -> list[Value]:
        return [self.result(future) for future in list(futures)]

    @contextmanager
    def threads(self) -> Iterator[Executor]:
        """For building side by side. Ctrl-C does not wait for the builds, which may be on other machines."""
        with ThreadPoolExecutor(self.lanes) as pool:
            try:
                yield pool
            except KeyboardInterrupt:
                self.stop()
                raise

    def stop(self) -> None:
        """Kill the programs, so that tasks end with what they have. A worker that is stuck in a hook is killed too."""
        self.on_news = lambda: None
        self.bench.runner.cancel()
        if wait(self._pending.copy(), timeout=_GRACE_SECONDS).not_done:
            for worker in self.workers:
                worker.kill()


def ended_well(future: Future[Any]) -> bool:
    return future.done() and future.exception() is None


@contextmanager
def open_bench(target: Target, config: Path | None = None) -> Iterator[Bench]:
    bench = Bench.open(Setup(target, config))
    with bench.runner, closing(bench):
        yield bench


def open_session(target: Target, options: Options, progress: Progress | None = None) -> AbstractContextManager[Session]:
    """Leaving it ends every program and process that it started."""
    return (_on_this_machine if options.cluster is None else _on_cluster)(target, options, progress)


@contextmanager
def _on_cluster(target: Target, options: Options, progress: Progress | None) -> Iterator[Session]:
    from harness.judging.cluster.opening import open_cluster

    with open_cluster(options.cluster or "", Setup(target, options.config), options.out) as (bench, cluster):
        session = Session(bench, options, cluster, progress)
        session.lanes = cluster.roster.threads
        session.team_of = lambda solution: cluster.roster.team_of(solution.program.source)
        try:
            yield session
        finally:
            session.stop()


@contextmanager
def _on_this_machine(target: Target, options: Options, progress: Progress | None) -> Iterator[Session]:
    with open_bench(target, options.config) as bench:
        others = multiprocessing.active_children()
        context = multiprocessing.get_context("fork")
        with ProcessPoolExecutor(options.jobs, context, _start_worker, (bench,)) as pool:
            # The first task is what forks, which is safe only now: before there are threads, or programs running.
            pool.submit(int)
            session = Session(bench, options, pool, progress)
            session.workers = [child for child in multiprocessing.active_children() if child not in others]
            try:
                yield session
            finally:
                session.stop()


@contextmanager
def _workers_alive() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor as error:
        raise HarnessError("a worker process was killed; is the machine out of memory?") from error


def _start_worker(bench: Bench) -> None:
    benches[bench.setup] = bench
    Finalize(None, bench.close, exitpriority=0)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.setpgrp()  # A signal for the command's whole group must reach only the process that writes the report.
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
