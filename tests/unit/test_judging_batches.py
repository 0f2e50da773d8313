"""Batching never causes a verdict, and a failure in a batch is traced to the cases that cause it."""

from itertools import count
from random import Random

import pytest
from toy import Behaviour, bench_of, case_of, random_cases, session_of, solution_of, sums

from harness.judging.checking import Checking
from harness.judging.pace import Pace
from harness.model import Verdict
from harness.search.marathon import run_marathons

CULPRIT = [100, 200]


def check(behave, cases):
    bench = bench_of()
    checking = Checking(bench.judge(solution_of(behave)), Pace())
    checking.check(bench.problem.solve(cases, "uniform"))
    return checking


def passed(checking):
    """Every case was checked, and none is held against the program."""
    return checking.result.complete and not checking.stopped


def with_culprit(position=700, total=2000):
    cases = random_cases(1, total)
    cases[position] = case_of(*CULPRIT)
    return cases


def test_a_right_program_gets_many_cases_to_a_process():
    checking = check(sums, random_cases(1, 5000))
    assert passed(checking)
    assert len(checking.judge.runner.runs) <= 3


@pytest.mark.parametrize(
    "cost",
    [
        lambda count: {"seconds": 0.03 * count},
        lambda count: {"seconds": 0.4 * count},
        lambda count: {"megabytes": 25 * count},
    ],
    ids=["30 ms a case", "400 ms a case", "a leak"],
)
def test_cost_that_adds_up_over_a_batch_is_no_verdict(cost):
    checking = check(lambda cases: Behaviour(sums(cases), **cost(len(cases))), random_cases(1, 600))
    assert passed(checking)
    assert checking.result.failures == []


def lines_with(cases, instead):
    return [line for case in cases for line in (instead(case) if case == CULPRIT else [sum(case)])]


@pytest.mark.parametrize("position", [0, 700, 1999])
@pytest.mark.parametrize(
    ("behave", "verdict"),
    [
        (lambda cases: lines_with(cases, lambda case: [0]), Verdict.WA),
        (lambda cases: lines_with(cases, lambda case: []), Verdict.WA),
        (lambda cases: lines_with(cases, lambda case: [sum(case)] * 2), Verdict.WA),
        (lambda cases: Behaviour(sums(cases), crashes=CULPRIT in cases), Verdict.RE),
        (lambda cases: Behaviour(sums(cases), seconds=9 if CULPRIT in cases else 0.001), Verdict.TLE),
        (lambda cases: Behaviour(sums(cases), megabytes=99 if CULPRIT in cases else 1), Verdict.MLE),
    ],
    ids=["wrong", "missing line", "extra line", "crash", "hang", "memory"],
)
def test_a_failure_in_mid_batch_is_traced_to_its_case(behave, verdict, position):
    (failure,) = check(behave, with_culprit(position)).result.failures
    assert (failure.trial.verdict, failure.trial.input, failure.doubt) == (verdict, "100 200\n", None)


def test_a_time_out_stands_only_if_it_comes_again_alone():
    times = iter([2, 0.1])
    checking = check(lambda cases: Behaviour(sums(cases), seconds=next(times)), [case_of(1)])
    assert passed(checking)
    assert [alone for _, alone in checking.judge.runner.runs] == [False, True]


def test_leftover_state_is_reduced_to_the_two_cases_that_show_it():
    def behave(cases):
        return [sum(case) + (case == CULPRIT and [500] in cases[:index]) for index, case in enumerate(cases)]

    cases = with_culprit(100)
    cases[17] = case_of(500)
    (failure,) = check(behave, cases).result.failures
    assert (failure.trial.input, failure.doubt) == ("500\n100 200\n", None)


def test_a_hang_that_takes_two_cheap_cases_is_found():
    def behave(cases):
        return Behaviour(sums(cases), seconds=9 if CULPRIT in cases[1:] else 0.001)

    (failure,) = check(behave, with_culprit(301)).result.failures
    assert (failure.trial.verdict, len(failure.trial.batch)) == (Verdict.TLE, 2)


@pytest.mark.parametrize(("room", "valid"), [(49, True), (50, False), (300, False)])
def test_a_failure_that_needs_over_50_cases_is_unspecified_and_the_rest_is_still_checked(room, valid):
    checking = check(lambda cases: Behaviour(sums(cases), crashes=len(cases) > room), random_cases(1, 1000))
    (failure,) = checking.result.failures
    assert len(failure.trial.batch) == room + 1
    assert (failure.doubt is None) is valid
    assert passed(checking) is not valid


def test_a_batch_that_answers_differently_when_run_again_is_unstable():
    calls = count()

    def behave(cases):
        wrong = next(calls) % 5 == 0
        return [sum(case) + wrong for case in cases]

    (failure,) = check(behave, random_cases(1, 100)).result.failures
    assert failure.unstable
    assert len(failure.trial.batch) == 1


def test_a_rare_random_failure_is_caught_again_on_an_input_of_valid_length():
    rng = Random(3)
    checking = check(lambda cases: [sum(case) + (rng.random() < 0.001) for case in cases], random_cases(1, 5000))
    (failure,) = checking.result.failures
    assert (failure.unstable, failure.doubt) == (True, None)


@pytest.mark.parametrize(("overflows", "verdicts"), [(True, [Verdict.RE]), (False, [])])
def test_the_costliest_case_is_repeated_in_one_input_where_time_may_add_up(overflows, verdicts):
    def behave(cases):
        return Behaviour(sums(cases), seconds=0.6 * len(cases), crashes=overflows and len(cases) > 1)

    with session_of(bench_of(), [behave]) as session:
        (standing,) = session.ledger.standings
        session.ledger.enter(standing, check(behave, [case_of(*[1] * 200)]).result)
        run_marathons(session)
    assert [failure.verdict for failure in standing.decisive] == verdicts
    assert standing.cases >= 2
