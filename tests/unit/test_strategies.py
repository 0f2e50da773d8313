import pytest
from cases import maze, open_point
from hypothesis import find, given, settings
from hypothesis.errors import InvalidArgument

from harness.problems import builtin
from harness.strategies import Hdu1072Case, Hdu5025Case, hdu1072_cases, hdu5025_cases

SEARCH = settings(max_examples=500)


def test_a_case_knows_its_text_and_answer():
    case = Hdu5025Case(("K.S", "##1", "1#T"), 1)
    assert (case.text, case.input, case.answer) == ("3 1\nK.S\n##1\n1#T\n", "3 1\nK.S\n##1\n1#T\n0 0\n", 5)
    case = Hdu1072Case(("203",))
    assert (case.text, case.input, case.answer) == ("1 3\n2 0 3\n", "1\n1 3\n2 0 3\n", -1)


def test_a_case_prints_as_the_code_that_makes_it():
    assert repr(Hdu5025Case(("KT", ".."), 0)) == "Hdu5025Case(rows=('KT', '..'), keys=0)"


@given(hdu1072_cases(min_side=3, max_side=4))
def test_1072_keeps_to_its_bounds(case):
    assert open_point(builtin("1072"), case.input) == ""
    assert {len(case.rows), len(case.rows[0])} <= {3, 4}


@given(hdu5025_cases(min_side=3, max_side=4, max_keys=2, max_snakes=1))
def test_5025_keeps_to_its_bounds(case):
    assert open_point(builtin("5025"), case.input) == ""
    assert len(case.rows) in (3, 4) and case.keys <= 2 and case.text.count("S") <= 1


def test_failures_shrink_to_a_few_cells():
    needs_a_reset = find(hdu1072_cases(), lambda case: maze("1072").minutes([case.text])[0] >= 6, settings=SEARCH)
    assert len("".join(needs_a_reset.rows)) <= 20
    assert "".join(needs_a_reset.rows).count("4") == 1
    has_a_snake = find(hdu5025_cases(), lambda case: "S" in case.text, settings=SEARCH)
    assert (len(has_a_snake.rows), has_a_snake.keys) == (2, 0)


@pytest.mark.parametrize(
    "bounds", [{"max_side": 101}, {"min_side": 7, "max_side": 6}, {"max_keys": 10}, {"max_snakes": -1}]
)
def test_impossible_bounds_are_refused(bounds):
    with pytest.raises(InvalidArgument, match=next(iter(bounds))):
        hdu5025_cases(**bounds)
