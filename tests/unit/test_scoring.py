"""From results on tests to scores, and to what a package asks of a solution."""

import pytest

from harness import scoring
from harness.demands import Demand
from harness.model import JuryFault, Points, Verdict
from harness.scoring import Scorecard, ScoredTest

AC, WA, TLE, RE = Verdict.AC, Verdict.WA, Verdict.TLE, Verdict.RE
Group, Result = scoring.TestGroup, scoring.TestResult


def group(name, count, worth=0, **rules):
    return Group(name, [ScoredTest(f"{name}/{index}", worth) for index in range(count)], **rules)


def results(**verdicts):
    return {f"{name}/{index}": Result(each) for name, row in verdicts.items() for index, each in enumerate(row)}


ROOT = Group(
    "",
    [
        group("a", 3, aggregation="pass-fail", most=30, stops=True),
        group("b", 1, aggregation="pass-fail", most=60, needs=["a"]),
        group("c", 3, 10 / 3, most=10),
    ],
)


def test_a_failure_spares_the_rest_of_its_group_and_the_groups_that_need_it():
    card = Scorecard(ROOT, results(a=[AC, TLE]))
    assert (card.total, card.reached) == (None, {"a/0", "a/1", "c/0", "c/1", "c/2"})
    card = Scorecard(ROOT, results(a=[AC, TLE, WA], b=[AC], c=[AC, AC, AC]))
    assert [(mark.verdict, mark.score, mark.skipped) for mark in card.groups] == [
        (TLE, 0, False),
        (TLE, 0, True),
        (AC, 10, False),
    ]
    assert (card.total.verdict, card.total.score) == (TLE, 10)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, (WA, 6)),
        ({"verdict": "worst", "aggregation": "avg"}, (RE, 2)),
        ({"verdict": "accepted", "aggregation": "min"}, (AC, 0)),
        ({"accepts_if_any": True, "aggregation": "max"}, (AC, 6)),
        ({"accepts_if_any": True, "stops": True}, (WA, 0)),
        ({"grader": lambda marks: (TLE, len(marks))}, (TLE, 3)),
    ],
)
def test_ways_of_adding_up(rules, expected):
    total = Scorecard(group("a", 3, 6, **rules), results(a=[WA, AC, RE])).total
    assert (total.verdict, total.score) == expected


def test_a_checkers_points_count_up_to_what_the_test_is_worth():
    given = {"a/0": Result(WA, Points(3)), "a/1": Result(AC, Points(0.5, is_share=True))}
    assert Scorecard(group("a", 2, 10, stops=True), given).total.score == 8
    with pytest.raises(JuryFault, match="worth only 2"):
        Scorecard(group("a", 2, 2), given)
    with pytest.raises(JuryFault, match="gives no score"):
        Scorecard(group("a", 1, None), results(a=[AC]))


@pytest.mark.parametrize(
    ("demand", "breach"),
    [
        (Demand("a", "a", permitted=(AC,)), None),
        (Demand("c", "c", permitted=(AC,)), "WA on c/1, where only AC is permitted"),
        (Demand("a", "a", required=(WA,)), "WA is required, but comes on no test of a"),
        (Demand(message="cycle"), 'the checker must say "cycle", but does on no test'),
        (Demand("b", "b", score=(0, 50)), "it scores 60 on b, where 0 to 50 was expected"),
        (Demand(score=(96.666667, 96.666667)), None),
        (Demand(is_partial=True), "WA as a whole, where a partial score was expected"),
    ],
)
def test_demands(demand, breach):
    given = results(a=[AC] * 3, b=[AC], c=[AC, WA, AC])
    assert next(demand.breaches(given, Scorecard(ROOT, given), is_whole=True), None) == breach
