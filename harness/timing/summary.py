"""The timing pass from start to end, and its figures as the ledger keeps them. Each figure is one measurement."""

import time
from collections.abc import Mapping, Sequence

from harness.judging.ledger import Standing
from harness.judging.options import DEFAULT_SECONDS
from harness.judging.session import Session
from harness.judging.tasks import Bench
from harness.record import Ladder, Outlier, Rung, Slowest, Speed, Timing
from harness.search.stored import Stored
from harness.timing.growth import growth_of
from harness.timing.ladder import CUTOFF_SECONDS, Climb, choose_rungs, climb_all
from harness.timing.outliers import Standout, find_outliers
from harness.timing.reach import reach_of
from harness.timing.rungs import RungCase

_LONGEST_KEPT = 100_000
_LONGEST_COPIED = 1 << 20
"""A longer stored test is named, since it has a file already."""
_LONGEST_DRAWN = 1000
_LADDER_RUNS, _SLOW_START_SECONDS = 25, 0.3


def time_solutions(session: Session, stored: Sequence[Stored], seconds: float) -> None:
    """`seconds` is for each solution."""
    if _takes_too_long(session):
        return
    session.progress("timing", 0)
    began = time.monotonic()
    if not (rungs := choose_rungs(session, stored, seconds / 2)):
        return
    choosing = (time.monotonic() - began) / len(session.ledger.standings)
    climbs = climb_all(session, rungs, max(seconds - choosing, seconds / 2))
    standouts = find_outliers(session, rungs, climbs)
    notable = {standout.rung for standout in standouts.values()}
    for standing, climb in climbs.items():
        limit = session.options.time_limit or session.problem.limits_for(standing.solution.program.language).seconds
        standing.reach = reach_of(rungs, climb, limit * standing.solution.program.time_factor)
        notable |= {
            _worst(climb),
            *(index for index, timed in climb.times.items() if timed.stopped or timed.seconds > limit),
        }
    shown = session.result(session.submit(_show, rungs, notable))
    for index, rung in enumerate(shown):
        for standing, climb in climbs.items():
            if timed := climb.times.get(index):
                rung.seconds[standing.solution.name] = timed.seconds
                rung.stopped.extend([standing.solution.name] if timed.stopped else [])
    limits = rule.limits() if (rule := session.problem.time_rule) else session.problem.limits
    session.ledger.ladder = Ladder(CUTOFF_SECONDS, shown, session.options.time_limit or limits.seconds)
    _enter(session, shown, climbs, standouts)


def _takes_too_long(session: Session) -> bool:
    """Programs that are slow on every input, as after a sieve, would spend many budgets on the ladder alone."""
    startup = max(session.problem.grader.startup, min(each.pace.startup for each in session.ledger.unbeaten))
    needed = _LADDER_RUNS * startup
    if startup < _SLOW_START_SECONDS or needed <= (session.options.seconds or DEFAULT_SECONDS):
        return False
    run = "run of the reference" if startup == session.problem.grader.startup else "run"
    note = f"There was no timing pass, since each {run} takes {startup:.1f} s; add --time {needed + 10:.0f} for one."
    session.ledger.notes[note] = None
    return True


def _worst(climb: Climb) -> int:
    return max(climb.times, key=lambda index: (climb.times[index].stopped, climb.times[index].seconds))


def _show(bench: Bench, rungs: Sequence[RungCase], notable: set[int]) -> list[Rung]:
    shown = []
    for index, rung in enumerate(rungs):
        text, picture = bench.problem.framing.write(rung.case), None
        if index in notable and len(text) <= _LONGEST_DRAWN:
            picture = bench.problem.format.draw(rung.text)
        test = rung.case.cases[0].origin.test
        is_kept = len(text) <= _LONGEST_KEPT or (index in notable and not (test and len(text) > _LONGEST_COPIED))
        shown.append(Rung(rung.shape, rung.size, text if is_kept else "", picture, test=test))
    return shown


def _enter(
    session: Session, rungs: Sequence[Rung], climbs: Mapping[Standing, Climb], standouts: Mapping[Standing, Standout]
) -> None:
    for standing, climb in climbs.items():
        standout, timings, resolved = standouts.get(standing), [], []
        for index, timed in climb.times.items():
            is_outlier = standout is not None and standout.rung == index
            timings.append(Timing(rungs[index].shape, rungs[index].size, timed.seconds, is_outlier, timed.stopped))
            if not timed.stopped and timed.seconds > climb.resolutions[index]:
                resolved.append(timings[-1])
        standing.speed = Speed(startup_seconds=climb.startup, timings=timings, growth=growth_of(resolved))
        rung, timed = rungs[_worst(climb)], climb.times[_worst(climb)]
        standing.slowest = Slowest(
            input=rung.input,
            cpu_seconds=timed.seconds,
            stopped=timed.stopped,
            size=rung.size,
            source=rung.shape,
            measured=len(timings),
        )
        if standout:
            rung, timed = rungs[standout.rung], climb.times[standout.rung]
            session.ledger.outliers.append(
                Outlier(
                    kind=standout.kind,
                    solution=standing.solution.name,
                    generator=rung.shape,
                    size=rung.size,
                    cpu_seconds=timed.seconds,
                    stopped=timed.stopped,
                    again_seconds=standout.again,
                    typical_seconds=standout.typical,
                    input=rung.input,
                    picture=rung.picture,
                )
            )
