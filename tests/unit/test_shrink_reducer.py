import math
from dataclasses import replace

from cases import batch_of
from toy import Behaviour, bench_of, case_of, solution_of, sums

from harness.judging.pace import Pace
from harness.model import Verdict
from harness.shrink.confirm import check_stability, shrink
from harness.shrink.reducer import Reducer


def failure_of(behave, *cases):
    judge = bench_of().judge(solution_of(behave))
    trial = judge.run(judge.problem.solve(cases, "uniform"))
    assert trial.failed
    return judge.failure(trial)


def shrunk(behave, *cases, followers=()):
    failure = replace(failure_of(behave, *cases), followers=batch_of(followers).cases)
    return shrink(bench_of(), failure, Pace(), seed=1)


def wrong_when(condition):
    return lambda cases: [sum(case) + condition(case) for case in cases]


def test_shrinks_to_the_least_failing_case():
    failure = shrunk(wrong_when(lambda case: max(case) >= 42), case_of(3, 99, 7, 80))
    assert failure.trial.input == "42\n"
    assert (failure.shrinking.from_size, failure.shrinking.size, failure.shrinking.stopped_early) == (4, 1, False)


def test_keeps_the_kind_of_failure():
    def behave(cases):
        return Behaviour([sum(case) + 1 for case in cases], crashes=any(len(case) < 3 for case in cases))

    failure = shrunk(behave, case_of(5, 6, 7, 8, 9))
    assert (failure.trial.verdict, failure.trial.input) == (Verdict.WA, "0 0 0\n")


def test_shrinks_a_fault_that_a_batch_hides():
    failure = shrunk(lambda cases: [sum(cases[0]) + (sum(cases[0]) > 9), *sums(cases[1:])], case_of(50, 60, 70))
    assert failure.trial.input == "10\n"


def test_shrinks_every_case_of_a_sequence():
    def behave(cases):
        return [sum(case) + (index > 0 and len(cases[index - 1]) > len(case)) for index, case in enumerate(cases)]

    assert shrunk(behave, case_of(9, 8, 7, 6, 5), case_of(4, 3, 2)).trial.input == "0 0\n0\n"


def test_another_start_gets_past_a_dead_end():
    dead_end = [7] * 10
    behave = wrong_when(lambda case: case == dead_end or 1000 in case)
    followers = [case_of(1), case_of(1, 1000, *dead_end)]
    assert shrunk(behave, case_of(*dead_end), followers=followers).trial.input == "1000\n"


def test_a_shrunk_time_out_still_passes_the_real_limit_by_a_margin():
    failure = shrunk(lambda cases: Behaviour(sums(cases), seconds=sum(sums(cases)) / 100), case_of(90, 90, 90, 90))
    assert failure.trial.verdict is Verdict.TLE
    assert 150 < int(failure.trial.expected) < 360


def test_says_when_time_ran_out():
    failure = failure_of(wrong_when(lambda case: True), case_of(5, 6))
    reducer = Reducer(bench_of().judge_of(failure), failure.trial, deadline=-math.inf)
    reducer.descend(failure.trial)
    assert reducer.stopped_early
    assert reducer.best is failure.trial


def test_a_wrong_answer_that_changes_is_unstable():
    answers = iter(range(100, 200))
    changing = failure_of(lambda cases: [next(answers)], case_of(1))
    steady = failure_of(lambda cases: [100], case_of(1))
    assert [check_stability(bench_of(), each).unstable for each in (changing, steady)] == [True, False]
