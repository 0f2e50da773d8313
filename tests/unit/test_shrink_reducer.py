import math

from harness.engine.lead import Lead
from harness.engine.shrink import Shrinker
from harness.engine.witness import check_stability, shrink_lead
from toy import Behaviour, Sums, case_of, contestant_of, sums

from harness.model import Verdict


def lead_of(behave, *cases):
    contestant = contestant_of(behave)
    trial = contestant.judge.run(Sums().solve(list(cases)))
    assert trial.failed
    return Lead(contestant.judge, trial, "uniform"), contestant


def shrunk(behave, *cases):
    lead, contestant = lead_of(behave, *cases)
    shrink_lead(lead, contestant, seed=1)
    return lead


def wrong_when(condition):
    return lambda cases: [sum(case) + condition(case) for case in cases]


def test_shrinks_to_the_least_failing_case():
    lead = shrunk(wrong_when(lambda case: max(case) >= 42), case_of(3, 99, 7, 80))
    assert lead.trial.input == "42\n"
    assert (lead.shrinking.from_size, lead.shrinking.size, lead.shrinking.stopped_early) == (4, 1, False)


def test_keeps_the_kind_of_failure():
    def behave(cases):
        return Behaviour([sum(case) + 1 for case in cases], crashes=any(len(case) < 3 for case in cases))

    lead = shrunk(behave, case_of(5, 6, 7, 8, 9))
    assert (lead.trial.verdict, lead.trial.input) == (Verdict.WA, "0 0 0\n")


def test_shrinks_a_fault_that_a_batch_hides():
    lead = shrunk(lambda cases: [sum(cases[0]) + (sum(cases[0]) > 9), *sums(cases[1:])], case_of(50, 60, 70))
    assert lead.trial.input == "10\n"


def test_shrinks_every_case_of_a_sequence():
    def behave(cases):
        return [sum(case) + (index > 0 and len(cases[index - 1]) > len(case)) for index, case in enumerate(cases)]

    assert shrunk(behave, case_of(9, 8, 7, 6, 5), case_of(4, 3, 2)).trial.input == "0 0\n0\n"


def test_another_start_gets_past_a_dead_end():
    dead_end = [7] * 10
    lead, contestant = lead_of(wrong_when(lambda case: case == dead_end or 1000 in case), case_of(*dead_end))
    lead.followers = [case_of(1), case_of(1, 1000, *dead_end)]
    shrink_lead(lead, contestant, seed=1)
    assert lead.trial.input == "1000\n"


def test_a_shrunk_time_out_still_passes_the_real_limit_by_a_margin():
    lead = shrunk(lambda cases: Behaviour(sums(cases), seconds=sum(sums(cases)) / 100), case_of(90, 90, 90, 90))
    assert lead.trial.verdict is Verdict.TLE
    assert 150 < int(lead.trial.expected) < 360


def test_says_when_time_ran_out():
    lead, _ = lead_of(wrong_when(lambda case: True), case_of(5, 6))
    shrinker = Shrinker(lead.judge, lead.trial, deadline=-math.inf)
    shrinker.descend(lead.trial)
    assert shrinker.stopped_early
    assert shrinker.best is lead.trial


def test_a_wrong_answer_that_changes_is_unstable():
    answers = iter(range(100, 200))
    changing, _ = lead_of(lambda cases: [next(answers)], case_of(1))
    steady, _ = lead_of(lambda cases: [100], case_of(1))
    check_stability(changing)
    check_stability(steady)
    assert (changing.unstable, steady.unstable) == (True, False)
