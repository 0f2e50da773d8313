"""Putting a mended copy through the search that found the failure, with new seeds.

The copy is a solution like any other, in a session that has the same workers and a ledger of its own. Only the steps
after a search save findings or history, and they never see that ledger.
"""

import shutil
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from copy import copy
from dataclasses import replace
from itertools import chain
from pathlib import Path
from tempfile import mkdtemp

from harness.execution import CompileError
from harness.judging.judge import Solution
from harness.judging.ledger import Ledger, Standing
from harness.judging.options import DEFAULT_SECONDS
from harness.judging.session import Session
from harness.judging.tasks import Bench, Outcome, Signal
from harness.search.builds import try_special_builds
from harness.search.bundling import bundled
from harness.search.marathon import run_marathons
from harness.search.order import large_cases, replay, small_rounds
from harness.search.recipes import Given, Recipe, chunk_of, derive_seed
from harness.search.saved import stored_tests
from harness.search.sweep import Sweep

_SEARCHING = 0.2
"""The share of the time left that goes to small cases. Large inputs and sanitizers need the rest.

It is never more than the run's own search was given, in time or, down to the least for a fix, in cases.
"""
LEAST_CASES = 100
"""For a fix. A user's generator that repeats itself counts once for each distinct input."""
LEAST_FOR_A_GUESS = 500
"""Of hundreds of far-fetched edits, one may well fit a few cases by chance."""
_LARGE_KINDS, _MANY_CASES = 3, "many_cases"
"""Those that must pass. A spec's first kind only rises towards the bounds, and its first few have a single case."""
_ROOMY = 1 / 2
"""A program that needs more of its time limit than this on those must pass every other kind too."""


class OutOfTime(Exception):
    pass


class LargeInputs:
    """The kinds that every fix must pass are made once, for all the edits that are tried."""

    def __init__(self, session: Session, source: str) -> None:
        """`source` is what made the failure's input."""
        kinds = session.problem.large_generators
        needed = {source, _MANY_CASES, *(each.name for each in kinds[:_LARGE_KINDS])}
        seed = derive_seed(session.options.seed, "mended")
        self._session, self.others = session, [each for each in kinds if each.name not in needed]
        self._chunks = [chunk_of(each, seed) for each in kinds if each.name in needed]
        self._making: list[Future[Outcome[list[Given]]]] = []

    def make_ahead(self) -> None:
        """As one task, so that other workers stay free."""
        self._making = [self._session.submit(_made, self._chunks)]

    @property
    def tasks_under_way(self) -> int:
        return sum(not future.done() for future in self._making)

    def first_kinds(self, session: Session) -> list[Given]:
        self._making = self._making or [session.submit(_made, [chunk]) for chunk in self._chunks]
        return list(chain.from_iterable(session.results(self._making)))


def _made(bench: Bench, chunks: Sequence[Recipe]) -> list[Given]:
    with bench.runner.busy():
        return [Given(each) for chunk in chunks for batch in chunk.batches(bench.problem) for each in batch.singles()]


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
        program = bench.builder.build(file.path, extra_sources=file.extra_sources)
    except CompileError:
        return None
    return Solution(file, replace(program, named_files=solution.program.named_files), solution.limits)


def search_afresh(
    session: Session, mended: Solution, large: LargeInputs, least: int, deadline: float
) -> tuple[Standing, bool]:
    """Its page, and whether the search came to its end.

    The small cases go on beyond their budget until there have been twice the `least`, or just so many if half
    of the time is gone.

    It has the steps of a run's search, in the order for a program that is likely to pass: the small cases are screened
    from the first, since a process for each would use up the time. Only the first few kinds of large input come before
    the sanitizers. The other kinds follow for as long as there is time, or to the last if the program is slow.
    """
    began = time.monotonic()
    seconds = min(_SEARCHING * (deadline - began), session.options.seconds or DEFAULT_SECONDS)
    builds = session.bench.builder.variants(mended.file.path)
    trial, seed = copy(session), derive_seed(session.options.seed, "mended", mended.file.path.read_bytes())
    cases = session.options.cases and max(session.options.cases, 3 * least)
    trial.options = replace(session.options, seed=seed, cases=cases, seconds=seconds, generator=None)
    trial.ledger = Ledger()
    standing = trial.ledger.page_for(mended)
    standing.budget = seconds
    trial.ledger.standings.append(standing)

    def watch_the_clock() -> None:
        if time.monotonic() > deadline:
            raise OutOfTime
        is_pressed = standing.cases >= least and time.monotonic() > (began + deadline) / 2
        if standing.cases + standing.repeats.total() < 2 * least and not is_pressed:
            standing.spent = min(standing.spent, seconds / 2)
        elif time.monotonic() > began + 2 * seconds:
            standing.spent = max(standing.spent, seconds)  # A budget does not count all the time that passes.

    trial.on_news, is_complete = watch_the_clock, False
    sweep, stored = Sweep(trial, [standing], "checking a fix"), stored_tests(session)
    small = chain.from_iterable(small_rounds(trial))
    with suppress(OutOfTime):
        spare = max(session.lanes - 1 - large.tasks_under_way, 0)  # One worker is for the small cases.
        for build in builds[:spare]:
            session.submit(Bench.special_build, mended, build)  # They are needed last, and take longest.
        replay(trial, stored)
        sweep.run(bundled(trial, small))
        for build in builds[spare:] if session.lanes > 1 and not standing.failed else ():
            session.submit(Bench.special_build, mended, build)
        tried = [] if standing.failed else large.first_kinds(trial)
        sweep.run(tried)
        run_marathons(trial)
        trial.options = replace(trial.options, cases=cases and cases // 10)  # Each takes a process there.
        try_special_builds(trial, stored, tried, chain.from_iterable(small_rounds(trial)))
        for start in range(0, 0 if standing.failed else len(large.others), session.lanes):
            is_complete = standing.pace.worst_seconds <= _ROOMY * mended.limits.seconds
            sweep.run([] if standing.failed else large_cases(trial, large.others[start : start + session.lanes]))
        is_complete = True
    session.bench.signals[standing.number] = Signal.FAILED
    return standing, is_complete
