"""A task and its outcome: plain data, which any `concurrent.futures` executor can carry to any process.

A task names a step, which is a module-level function, and the setup that the step needs. The process that gets it opens
that setup once, and keeps it as its bench.

On a cluster, a task gets a copy of each file that its arguments name by a `Path`. It shares no clock with its sender,
who cannot read the files that it writes, nor run a solution's program except by another task.
"""

import mmap
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from pathlib import Path
from typing import Any, Generic, TypeVar

from harness.execution import Builder, Program, Runner
from harness.graders.rivals import Rival, RivalGrader
from harness.judging.judge import Failure, Judge, Solution
from harness.jury.program import special_build
from harness.model import Cancelled
from harness.problem import Problem, examples
from harness.problems import Target

Value = TypeVar("Value")
MOST_SIGNALS = 1 << 16


class Signal(IntEnum):
    """What the ledger tells tasks under way about a solution. It only saves time: a task may never hear it."""

    GO_ON = 0
    OUT_OF_BUDGET = 1
    FAILED = 2


@dataclass(frozen=True)
class Setup:
    target: Target
    config: Path | None = None
    rivals: tuple[Rival, ...] = ()
    """With no reference, the solutions that are compared with each other."""


@dataclass(frozen=True)
class Bench:
    """An open problem, and the tools to build and run programs."""

    setup: Setup
    problem: Problem
    builder: Builder
    runner: Runner
    signals: mmap.mmap = field(default_factory=lambda: mmap.mmap(-1, MOST_SIGNALS))
    """A byte for each page of the ledger, which forked workers share."""
    sampling_seconds: defaultdict[Program, float] = field(default_factory=lambda: defaultdict(float))
    """The time that this process still owes to fresh runs of each solution that it has screened."""

    @staticmethod
    def open(setup: Setup) -> "Bench":
        builder, runner = Builder(setup.config), Runner()
        return Bench(Setup(setup.target, setup.config), setup.target.open(builder, runner), builder, runner)

    def with_rivals(self, rivals: tuple[Rival, ...]) -> "Bench":
        problem = self.problem
        grader = RivalGrader(problem.grader, self.runner, rivals, lambda: examples(problem.generators))
        return replace(self, setup=replace(self.setup, rivals=rivals), problem=replace(problem, grader=grader))

    def judge(self, solution: Solution) -> Judge:
        return Judge(self.problem, self.runner, solution)

    def judge_of(self, failure: Failure) -> Judge:
        return Judge(self.problem, self.runner, failure.solution, failure.unstable)

    def special_build(self, solution: Solution, build: str) -> Solution | None:
        """None when there is no such build, as for Python, or where the sanitizers' libraries are missing."""
        program = special_build(self.builder, self.runner, solution.program, build, solution.file.extra_sources)
        if program is None:
            return None
        limits = solution.limits
        roomy = solution.limited(seconds=5 * limits.seconds, megabytes=4 * limits.megabytes + 1024)
        return replace(roomy, program=program)

    def close(self) -> None:
        """End the processes that it started in this process."""
        self.problem.close()
        self.runner.release()


@dataclass(frozen=True)
class Task(Generic[Value]):
    setup: Setup
    step: Callable[..., Value]
    """It is given the bench, and then the arguments."""
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class Outcome(Generic[Value]):
    value: Value
    notes: list[str]
    """What the problem's parts have learned in that process."""


benches: dict[Setup, Bench] = {}
"""Those of this process. A forked worker starts with its parent's."""


def perform(task: Task[Value]) -> Outcome[Value]:
    bench = _bench(task.setup)
    if bench.runner.cancelled:
        raise Cancelled
    return Outcome(task.step(bench, *task.arguments), bench.problem.notes)


def _bench(setup: Setup) -> Bench:
    if setup not in benches and setup.rivals:
        benches[setup] = _bench(replace(setup, rivals=())).with_rivals(setup.rivals)
    elif setup not in benches:
        benches[setup] = Bench.open(setup)
    return benches[setup]
