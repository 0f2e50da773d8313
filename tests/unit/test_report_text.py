import pytest
from hypothesis import given
from hypothesis import strategies as st
from report_records import SMALL, corridor

from harness.model import Verdict
from harness.record import Answer
from harness.report.text import excerpt, printable
from harness.report.wording.findings.difference import first_difference
from harness.report.wording.findings.finding import tally
from harness.report.wording.findings.route import itinerary
from harness.report.wording.units import duration


@given(st.text(st.characters(exclude_categories=())))
def test_printable_leaves_nothing_unseen_and_keeps_the_lines(text):
    shown = printable(text)
    assert shown.replace("\n", "").isprintable()
    assert shown.count("\n") == text.count("\n")
    assert printable(shown) == shown


def test_printable_names_what_it_hides():
    assert printable("é孙\x1b[2J\r\n\t\u202e\x9b\udcff\xa0") == "é孙\\x1b[2J\\r\n\\t\\u202e\\x9b\\xff\\xa0"


def test_an_excerpt_shows_line_ends():
    assert [line.text for line in excerpt("a b  \r\nc \n\nd\n", 9, 40).lines] == ["a b␣␣\\r", "c␣", "", "d"]


def test_an_excerpt_holds_its_focus_in_megabytes():
    text = "1\n" * 500_000 + "2 " * 500_000 + "HERE " + "3 " * 99 + "\n4\n" * 9
    shown = excerpt(text, 5, 30, text.index("HERE"))
    (marked,) = [line for line in shown.lines if line.marked]
    assert "HERE" in marked.text and len(marked.text) <= 30
    assert shown.omission == "lines 499,999-500,003 of 500,018"


def test_an_excerpt_does_not_call_a_space_at_its_edge_trailing():
    assert "␣" not in excerpt("abc" + " " * 50 + "d", 5, 20).lines[0].text


@pytest.mark.parametrize(
    ("expected", "actual", "words"),
    [
        ("1\n2\n", "1\r\n3\r\n", "line 2: 3 where the answer has 2"),
        ("1 2 3\n", "1 2 34\n", "line 1, token 3: 34 where the answer has 3"),
        ("1\n2\n", "1\n", "the output ends where the answer has 2 at line 2"),
        ("1\n", "1\ndebug\n", "line 2: an extra debug after the answer has ended"),
        ("1 2\n", "1\n2\n", "only in white space"),
        ("1 2\n", "1\xa02\n", "line 1: 1\xa02 where the answer has 1"),
    ],
)
def test_the_first_difference_in_words(expected, actual, words):
    assert first_difference(expected, actual).words == words


@given(st.integers(4080, 4100), st.text("ab \n", max_size=20), st.text("ab \n", max_size=20))
def test_a_difference_is_found_just_when_tokens_differ(shared, one, other):
    expected, actual = (("ab " * 2000)[:shared] + end for end in (one, other))
    difference = first_difference(expected, actual)
    assert (difference.in_actual is None) == (expected.split() == actual.split())
    assert expected[: difference.in_expected].split() == actual[: difference.in_actual].split()


def test_long_answers_are_quoted_where_they_part():
    same = "7 " * 100
    facts = tally(
        [Answer("a", Verdict.WA, same + "1"), Answer("b", Verdict.AC, same + "2"), Answer("c", Verdict.RE, "")]
    )
    assert [(fact.label, fact.text) for fact in facts] == [("…2 (right)", "b"), ("…1 (wrong)", "a"), ("RE", "c")]


def test_a_short_route_is_told_step_by_step_and_a_long_one_by_its_events():
    assert [row.cells[:2] for row in itinerary(SMALL.route, 10).rows] == [
        ["0", ""],
        ["1", "→"],
        ["3", "→"],
        ["4", "↓"],
        ["5", "↓"],
    ]
    rows = itinerary(corridor().route, 10).rows
    assert len(rows) == 10
    assert (rows[1].cells[-1], rows[5].cells[-1], rows[-1].cells[0]) == ("takes key 1", "5 more events", "60,588")


def test_durations_have_no_exponent():
    times = [0, 2e-6, 0.00996, 0.9996, 12.34, 99.99, 4000]
    assert [*map(duration, times)] == ["0 ms", "0.002 ms", "10 ms", "1 s", "12.3 s", "100 s", "4,000 s"]
