from concurrent.futures import ThreadPoolExecutor

import pytest
from toy import bench_of, numbers_of, session_of, sums, sums_problem

from harness.commands.cases import generated_input
from harness.search.order import search_with


def search(behaviours, jobs, cases, bench=None):
    with session_of(
        bench or bench_of(), behaviours, ThreadPoolExecutor(jobs), seed=5, jobs=jobs, cases=cases
    ) as session:
        search_with(session, "uniform")
    return session.ledger.standings


def rarely_wrong(cases):
    return [sum(case) + (sum(case) == 600) for case in cases]


def test_the_first_failure_does_not_depend_on_the_number_of_jobs():
    found = set()
    for jobs in (1, 2, 7):
        (standing,) = search([rarely_wrong], cases=50_000, jobs=jobs)
        (failure,) = standing.failures
        found.add((failure.trial.input, standing.cases))
    assert len(found) == 1


@pytest.mark.parametrize("count", [1, 33, 3000])
def test_a_run_checks_exactly_the_cases_that_gen_prints(count):
    bench = bench_of()
    (standing,) = search([sums], cases=count, jobs=1, bench=bench)
    assert "".join(text for text, _ in bench.runner.runs) == generated_input(bench.problem, "uniform", 5, count)
    assert standing.cases == count


def test_cases_are_solved_once_for_all_solutions():
    solved = []
    problem = sums_problem(lambda text: solved.append(text) or sum(numbers_of(text)))
    standings = search([sums, sums, sums], cases=2000, jobs=2, bench=bench_of(problem))
    assert [each.cases for each in standings] == [2000] * 3
    assert len(solved) == 2000
