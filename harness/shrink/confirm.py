"""From a failure to its smallest confirmed input."""

import math
import re
import time
from contextlib import suppress
from dataclasses import replace
from itertools import chain, takewhile

from harness.execution import sanitizer_report
from harness.files import read_text
from harness.graders.grader import Trial
from harness.graders.interactive import InteractiveGrader
from harness.inputs.case import SAVED, Doubt
from harness.judging.isolate import catch_again, differ
from harness.judging.judge import Failure, Judge, Solution
from harness.judging.pace import Pace
from harness.judging.tasks import Bench
from harness.model import Cancelled, JuryFault, Scope, Verdict
from harness.problem import examples
from harness.record import Shrinking
from harness.shrink.dead_ends import get_past_dead_ends
from harness.shrink.reducer import Reducer

SECONDS = 8.0
_SECONDS_WHEN_COSTLY = 3.0
_MARGIN = 1.5
"""A shrunk input must overrun a limit by this factor, so that it fails on the user's next try too."""
_MOST_MEGABYTES = 1024
_CLOCK = re.compile(r"\b(clock|now|gettimeofday|clock_gettime|__rdtsc)\s*\(")
_CHANCE = re.compile(r"\b(time|getpid|getrandom)\s*\(|random_device|/dev/u?random|" + _CLOCK.pattern)
_OWN_ABORT = re.compile(r"Assertion `|terminate called")
"""The program's own `assert` or exception. The library's assertions open with another quote."""
_SLOWER_BUILD = Doubt(Scope.UNSPECIFIED, "a slower build, in which a program that watches the clock gets less done")
_REPEATS, _REPEAT_SECONDS = 4, 0.1


def check_stability(bench: Bench, failure: Failure) -> Failure:
    """Run the same input again: once, or a few times where that is cheap."""
    if failure.unstable or failure.trial.overran:
        return failure
    for _ in range(_REPEATS if failure.trial.seconds < _REPEAT_SECONDS else 1):
        again = bench.judge_of(failure).run(failure.trial.batch)
        if not again.overran and differ(failure.trial, again):
            return replace(failure, unstable=True)
    return failure


def check_stored_answer(bench: Bench, trial: Trial) -> None:
    """A test's answer file is taken on trust, since the test may be beyond the reference, until it faults someone."""
    problem, case = bench.problem, trial.batch.cases[-1]
    if trial.verdict is not Verdict.WA or not problem.grader.has_reference:
        return
    try:
        given = problem.grader.expected(problem.grader.solve(trial.batch.cases))
    except JuryFault:
        return
    if given is not None and problem.grader.rule.objection(trial.input, given, trial.output) is None:
        raise JuryFault("the reference", f"does not give the answer of the test {case.origin.test}", trial.input)


def shrink(bench: Bench, failure: Failure, pace: Pace, seed: int) -> Failure:
    start, problem, judge = failure.trial, bench.problem, bench.judge_of(failure)
    needs_its_answer = start.verdict is Verdict.WA and start.batch.answers
    if not problem.grader.has_reference and (needs_its_answer or not problem.generators):
        return failure
    start = _like_the_samples(judge, start)
    shrinking_judge = judge
    if start.verdict is Verdict.TLE:
        shrinking_judge = judge.within(pace.hasty_seconds)
    elif start.verdict is Verdict.MLE:
        shrinking_judge = judge.limited(megabytes=judge.limits.megabytes * _MARGIN)
    seconds = _SECONDS_WHEN_COSTLY if start.overran or failure.doubt else SECONDS
    reducer = Reducer(shrinking_judge, start, time.monotonic() + seconds)
    best = start
    with suppress(Cancelled):  # An interrupt keeps the smallest input so far.
        reducer.descend(start)
        # A saved finding that is already a minimum stays as it is, so that a second run shows the same input.
        if not start.overran and (start.batch.source != SAVED or reducer.best is not start):
            get_past_dead_ends(reducer, failure.followers, seed)
        if start.verdict is Verdict.TLE:
            best = _smallest_truly_slow(judge, reducer.path)
    if start.verdict is not Verdict.TLE:
        best = reducer.best  # Each step was itself a fresh run, under limits no tighter than the real ones.
    before, after = (sum(map(problem.format.size, trial.batch.texts)) for trial in (start, best))
    shrinking = Shrinking(
        len(start.batch), before, after, reducer.runs, reducer.stopped_early or bench.runner.cancelled
    )
    # A doubt that the input does not account for, as that of an allowed build, stays.
    doubt = problem.doubt(best.batch) if failure.doubt == problem.doubt(start.batch) else failure.doubt
    return replace(failure, trial=best, doubt=doubt, shrinking=shrinking)


def _like_the_samples(judge: Judge, trial: Trial) -> Trial:
    """Where inputs are only assumed to be valid, look a little longer for a failure on one that is likelier to be."""
    problem, case = judge.problem, trial.batch.cases[-1]
    habits = problem.assumptions.habits
    if trial.overran or not habits.broken_by(trial.input):
        return trial
    reducer = Reducer(judge, trial, time.monotonic() + _SECONDS_WHEN_COSTLY)
    texts = takewhile(lambda _: not reducer.out_of_time, chain([trial.input], examples(problem.generators)))
    candidates = ((case.edited(text),) for text in filter(None, map(habits.bend, texts)))
    return next(reducer.failing(candidates, trial), trial)


def try_judges_build(bench: Bench, failure: Failure, solution: Solution) -> Failure:
    """What a special build found is a plain failure if the judge's build shows it too, if only sometimes."""
    judge, batch = bench.judge(solution), failure.trial.batch
    plain = judge.settle(batch)
    if not plain.failed and _may_be_chance(failure) and not _watches_the_clock(solution, plain):
        if not all(bench.judge(failure.solution).run(batch).failed for _ in range(_REPEATS)):
            return replace(failure, solution=solution, doubt=bench.problem.doubt(batch), unstable=True)
        plain = judge.settle(batch)  # A seed from `time(0)` may have changed since its first run.
    if not plain.failed and failure.unstable and failure.verdict is Verdict.WA:
        plain = catch_again(judge, batch, len(batch) - 1) or plain
    if not plain.failed and failure.verdict is Verdict.WA and _watches_the_clock(solution, plain):
        return replace(failure, doubt=_SLOWER_BUILD)
    if not plain.failed or (plain.overran and len(plain.batch) > 1):
        return failure
    failure = replace(failure, doubt=bench.problem.doubt(plain.batch))
    if plain.overran and not solution.file.verdicts:
        return replace(failure, overran=plain.verdict)
    return replace(failure, solution=solution, trial=plain)


def blame_undefined_behaviour(bench: Bench, failure: Failure) -> Failure:
    """An overrun array can make a program hang or swell. That is then the failure, and no matter of speed."""
    solution = failure.solution
    if not failure.trial.overran or failure.trial.stalled or solution.file.verdicts:
        return failure
    if (sanitized := bench.special_build(solution, "sanitized")) is None:
        return failure
    trial = bench.judge(sanitized).within(solution.limits.seconds).run(failure.trial.batch)
    if trial.verdict is Verdict.RE and sanitizer_report(trial.execution.stderr, sanitized.program.source):
        return replace(failure, solution=sanitized, trial=trial)
    return failure


def _may_be_chance(failure: Failure) -> bool:
    """A program with a new seed in each run can go wrong in any build. No sanitizer has spoken against this one."""
    is_unreported = failure.verdict is Verdict.WA or _OWN_ABORT.search(failure.trial.execution.stderr)
    return bool(is_unreported and _CHANCE.search(read_text(failure.solution.file.path)))


def _watches_the_clock(solution: Solution, trial: Trial) -> bool:
    """One that only seeds from the clock is quick on a shrunk input. One that searches until time is up is not."""
    return trial.seconds > 0.005 and bool(_CLOCK.search(read_text(solution.file.path)))


def measure_true_peak(bench: Bench, failure: Failure) -> Failure:
    """A program is stopped as it passes the limit, so see how far it would have gone."""
    judge, batch = bench.judge_of(failure), failure.trial.batch
    limits = judge.limits
    # Shrinking ran it with a margin, and the report must speak of the real limit.
    if (trial := judge.run(batch)).verdict is Verdict.MLE:
        failure = replace(failure, trial=trial)
    roomy = judge.limited(megabytes=max(_MOST_MEGABYTES, 2 * limits.megabytes), seconds=limits.seconds + 2)
    execution = roomy.run(batch).execution
    return replace(failure, true_peak=execution) if execution.peak_megabytes > limits.megabytes else failure


def record_dialogue(bench: Bench, failure: Failure) -> Failure:
    """A long one goes unrecorded in the search, for speed."""
    trial, grader = failure.trial, bench.problem.grader
    if isinstance(grader, InteractiveGrader) and trial.dialogue and trial.dialogue.text is None:
        recorder, solution = replace(grader, most_turns=math.inf), failure.solution
        again = recorder.grade(bench.runner, solution.program, solution.limits, trial.batch)
        if again.verdict is trial.verdict:
            return replace(failure, trial=again)
    return failure


def _smallest_truly_slow(judge: Judge, path: list[Trial]) -> Trial:
    """The path was shrunk against a short time limit, so search it for the last input that earns a real TLE."""
    strict = replace(judge.limited(seconds=judge.limits.seconds * _MARGIN), unstable=False)
    best, slow, fast = path[0], 0, len(path)
    index = len(path) - 1
    while index > slow:
        trial = strict.run(path[index].batch, alone=True)
        if trial.verdict is Verdict.TLE:
            best, slow = trial, index
        else:
            fast = index
        index = (slow + fast) // 2
    return best
