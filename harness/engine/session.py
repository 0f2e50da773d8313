"""The cores that a run works on: threads that drive programs, and forked processes for work in Python."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from types import TracebackType
from typing import Self, TypeVar

from harness.engine.options import Options, usable_cores
from harness.execution import Builder, Runner
from harness.model import HarnessError
from harness.problem import Problem

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[str, float | None, int], None]
"""(what is happening, the fraction of it that is done, the cases checked so far)"""

_forked_problem: Problem


class Session:
    """Leaving the session ends every program, thread and process that it started."""

    def __init__(
        self, problem: Problem, builder: Builder, runner: Runner, options: Options, progress: Progress | None = None
    ) -> None:
        self.problem = problem
        self.builder = builder
        self.runner = runner
        self.options = options
        self.progress: Progress = progress or (lambda what, fraction, cases: None)
        # With a process for each case, a core idles at every hand-over unless other work is waiting for it.
        crowded = not problem.batchable and options.jobs >= usable_cores()
        self.lanes = options.jobs * (2 if crowded else 1)
        self.threads = ThreadPoolExecutor(self.lanes)
        self._processes: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        if self.problem.pure_python:
            context = multiprocessing.get_context("fork")
            self._processes = ProcessPoolExecutor(self.options.jobs, context, _start_process, (self.problem,))
            # Forking is safe only before there are threads, and the first task is what forks.
            self._processes.submit(int)
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        if error is not None:
            self.stop()
        self.threads.shutdown(cancel_futures=True)
        if self._processes:
            self._processes.shutdown(cancel_futures=True)

    def stop(self) -> None:
        """Kill what is running, and wait until no thread can change a result any more."""
        self.runner.cancel()
        self.problem.close()
        self.threads.shutdown(cancel_futures=True)

    def each(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        return list(self.threads.map(work, items))

    def compute(self, work: Callable[[Problem, Item], Result], item: Item) -> Result:
        """Run a module-level function on a picklable item, outside this process where the problem allows it."""
        if self._processes is None:
            return work(self.problem, item)
        try:
            with self.runner.busy():
                return self._processes.submit(_call, work, item).result()
        except BrokenExecutor as error:
            raise HarnessError("a process that generates cases was killed; is the machine out of memory?") from error


def _start_process(problem: Problem) -> None:
    global _forked_problem
    _forked_problem = problem
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _call(work: Callable[[Problem, Item], Result], item: Item) -> Result:
    return work(_forked_problem, item)
