import pytest

from harness.explain.output_form import WrongForm
from harness.judging.form import fault_of_form
from harness.report.causes import cause_of


@pytest.mark.parametrize(
    ("expected", "actual", "words"),
    [
        ("5\n", "", "prints nothing"),
        ("1\n2\n", "1\n", "missing line"),
        ("2\n", "2\nimpossible\n", "extra line"),
        ("2\n", "x=1 y=0\n2\n", "Debug prints"),
        ("2\n", "Case #1: 2\n", '"Case #1:"'),
        ("impossible\n", "-1\n", 'prints "-1" where the answer is written "impossible"'),
        ("-1\n", "impossible\n", 'is written "-1"'),
        ("impossible\n", "Impossible\n", '"Impossible"'),
        ("impossible\n", "imposible\n", '"imposible"'),
        ("4\n", "4.0\n", '"4.0"'),
        ("1\n2\n", "12", "line break"),
    ],
)
def test_names_a_fault_of_form(expected, actual, words):
    assert words in cause_of(WrongForm(None, fault_of_form(expected, actual))).summary


@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        ("5\n", "6\n"),
        ("5\n", "-1\n"),
        ("5\n", "impossible\n"),
        ("YES\n", "NO\n"),
        ("impossible\n", "possible\n"),
        ("1 2\n", "1 2 3\n"),
        ("1 2 3\n", "1 2\n"),
        ("1\n2\n", "3\n"),
    ],
)
def test_a_wrong_value_is_no_fault_of_form(expected, actual):
    assert fault_of_form(expected, actual) is None
