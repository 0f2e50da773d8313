"""Putting a mended copy through the search that found the failure, with new seeds.

The copy is a solution like any other, in a session that has the same workers and a ledger of its own. Only the steps
after a search save findings or history, and they never see that ledger.
"""

import shutil
import time
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

from harness.execution import CompileError
from harness.explain.fixing.pool import Example
from harness.judging.judge import Solution
from harness.judging.ledger import Ledger, Standing
from harness.judging.session import Session
from harness.judging.tasks import Bench, Signal
from harness.search.order import search
from harness.search.recipes import Given, Mutants, Recipe, derive_seed
from harness.search.saved import stored_tests
from harness.search.sweep import Sweep

_NEIGHBOURS = 24
_NEIGHBOURED = 4
"""Of the failing examples. An edit that hides the bug on one tends to fail close by."""
_LONGEST_NEIGHBOURED = 2000


class OutOfTime(Exception):
    pass


def mended_solution(bench: Bench, solution: Solution, mended: bytes, scratch: Path) -> Solution | None:
    """The copy has the file's name, and copies of its headers and modules stand where it expects them."""
    root, file = Path(mkdtemp(dir=scratch)), solution.file

    def place(path: Path) -> Path:
        copied = root.joinpath(*path.parent.resolve().parts[1:], path.name)
        copied.parent.mkdir(parents=True, exist_ok=True)
        return shutil.copyfile(path, copied)

    for path in solution.program.own_files:
        place(path)
    file = replace(file, path=place(file.path), extra_sources=tuple(map(place, file.extra_sources)))
    file.path.write_bytes(mended)
    try:
        return Solution(file, bench.builder.build(file.path, extra_sources=file.extra_sources), solution.limits)
    except CompileError:
        return None


def search_afresh(
    session: Session, mended: Solution, failing: Sequence[Example], seconds: float, deadline: float
) -> tuple[Standing, bool]:
    """Its page, and whether the search came to its end. `seconds` is the budget for generated cases."""

    def watch_the_clock() -> None:
        if time.monotonic() > deadline:
            raise OutOfTime

    trial, seed = copy(session), derive_seed(session.options.seed, "mended", mended.program.template, len(failing))
    trial.options = replace(session.options, seed=seed, cases=None, seconds=seconds, generator=None)
    trial.ledger, trial.on_news = Ledger(), watch_the_clock
    standing = trial.ledger.page_for(mended)
    standing.budget = seconds
    trial.ledger.standings.append(standing)
    known: list[Recipe] = [Given(each.batch, width=len(each.batch)) for each in failing[:_NEIGHBOURED]]
    for example in failing[:_NEIGHBOURED] if session.problem.format.can_mutate else ():
        if len(example.input) <= _LONGEST_NEIGHBOURED:
            known.append(Mutants(example.batch.cases[-1], seed, _NEIGHBOURS, 0))
    try:
        for build in session.bench.builder.variants(mended.file.path)[:1]:
            session.submit(Bench.special_build, mended, build)  # It is needed last, and takes longest.
        Sweep(trial, [standing], "checking a fix").run(known)
        standing.spent = 0
        search(trial, stored_tests(session))
    except OutOfTime:
        return standing, False
    finally:
        session.bench.signals[standing.number] = Signal.FAILED
    return standing, True
