import pytest
from harness.engine.search import Search
from harness.engine.session import Session
from harness.engine.stream import generated_input
from toy import Sums, contestant_of, sums

from harness.judging.options import Options


def search(behaviours, **settings):
    contestants = [contestant_of(behave) for behave in behaviours]
    judge = contestants[0].judge
    with Session(judge.problem, None, judge.runner, Options(seed=5, **settings)) as session:
        Search(session, contestants, []).one_generator("uniform")
    return contestants


def rarely_wrong(cases):
    return [sum(case) + (sum(case) == 600) for case in cases]


def test_the_first_failure_does_not_depend_on_the_number_of_jobs():
    found = set()
    for jobs in (1, 2, 7):
        (contestant,) = search([rarely_wrong], cases=50_000, jobs=jobs)
        (lead,) = contestant.leads
        found.add((lead.trial.input, contestant.cases))
    assert len(found) == 1


@pytest.mark.parametrize("count", [1, 33, 3000])
def test_a_run_checks_exactly_the_cases_that_gen_prints(count):
    (contestant,) = search([sums], cases=count, jobs=1)
    assert "".join(text for text, _ in contestant.judge.runner.runs) == generated_input(Sums(), "uniform", 5, count)
    assert contestant.cases == count


def test_cases_are_solved_once_for_all_solutions(monkeypatch):
    solved, solve = [], Sums.solve
    monkeypatch.setattr(Sums, "solve", lambda self, cases: solved.extend(cases) or solve(self, cases))
    contestants = search([sums, sums, sums], cases=2000, jobs=2)
    assert [each.cases for each in contestants] == [2000] * 3
    assert len(solved) == 2000
