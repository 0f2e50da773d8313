import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from cases import open_point, read
from hypothesis import given
from hypothesis import strategies as st

import harness.problems
from harness.files import decode
from harness.inputs.case import SAVED, Origin
from harness.model import HarnessError, InvalidInput
from harness.problem import StoredTest
from harness.problems import BUILTIN_IDS, builtin
from harness.search.stored import LeftOut, Stored
from harness.strategies import hdu1072_cases, hdu5025_cases

CASES = {"1072": hdu1072_cases(), "5025": hdu5025_cases()}
both = pytest.mark.parametrize("id", BUILTIN_IDS)


def sample(id):
    return builtin(id).tests[0].input.read_text()


def validator(id):
    return Path(harness.problems.__file__).parent / f"hdu{id}" / "package" / "validator.py"


def test_names():
    assert builtin("HDU5025") is builtin("hdu5025") is builtin("5025")
    assert [builtin(id).id for id in BUILTIN_IDS] == ["1072", "5025"]
    assert builtin("1073") is None


def test_java_gets_twice_the_limits():
    problem = builtin("1072")
    assert (problem.limits_for("java").seconds, problem.limits_for("java").megabytes) == (2, 64)
    assert problem.limits_for("cpp") == problem.limits


@both
@given(data=st.data())
def test_round_trip(id, data):
    problem = builtin(id)
    cases = [case.text for case in data.draw(st.lists(CASES[id], min_size=1, max_size=2))]
    assert problem.framing.split(problem.framing.join(cases)) == cases
    assert [problem.format.render(problem.format.parse(case)) for case in cases] == cases
    assert open_point(problem, problem.framing.join(cases)) == ""


@both
@pytest.mark.parametrize(
    ("save", "point"),
    [
        (lambda text: "\ufeff" + text, "byte order mark"),
        (lambda text: text.replace("\n", "\r\n"), "CRLF"),
        (lambda text: text.replace("\n", "\r"), "CR line ends"),
        (lambda text: text.replace("\n", "\t \n"), "ends of lines"),
        (lambda text: "\n" + text.replace("\n", "\n\n"), "blank lines"),
        (lambda text: text + "\x1a", "Ctrl-Z"),
        (lambda text: text.replace("\n", "\r\n") + "\x1a\r\n", "CRLF"),
        (lambda text: text.rstrip(), "no newline"),
        (lambda text: text.replace(" ", "  "), "spacing"),
        (lambda text: "0" + text, "numerals"),
    ],
)
def test_as_people_save_it(id, save, point):
    problem, saved = builtin(id), save(sample(id))
    assert read(problem, saved) == problem.framing.split(sample(id))
    assert point in open_point(problem, saved)
    assert runpy.run_path(validator(id))["objection"](saved)


@pytest.mark.parametrize(
    ("id", "text", "point"),
    [
        ("5025", "2 0\nKT\n..\n", "no end mark"),
        ("5025", "2 0\nK1\n#T\n0 0\n", "digit above M"),
        ("5025", "2 0\nKT\n..\n" * 51 + "0 0\n", "more than 50"),
        ("1072", "51\n" + "1 2\n2 3\n" * 51, "more than 50"),
    ],
)
def test_open_points(id, text, point):
    assert point in open_point(builtin(id), text)
    assert runpy.run_path(validator(id))["objection"](text)


@pytest.mark.parametrize(("id", "text"), [("5025", "0 0\n"), ("1072", "0\n")])
def test_an_input_with_no_case_is_no_test(tmp_path, id, text):
    (tmp_path / "none.in").write_text(text)
    with pytest.raises(LeftOut, match="no case"):
        Stored(StoredTest("none", tmp_path / "none.in", None), Origin(SAVED)).cases(builtin(id))
    assert runpy.run_path(validator(id))["objection"](text)


@both
def test_layouts_name_their_open_point(id):
    problem = builtin(id)
    cases = problem.framing.split(sample(id))
    assert len(problem.framing.layouts) == 3
    for point, write in problem.framing.layouts.items():
        assert read(problem, write(cases)) == cases
        assert open_point(problem, write(cases)) == point


@pytest.mark.parametrize(
    ("id", "text", "line", "rule"),
    [
        ("1072", " \n", 1, "empty"),
        ("1072", "1 2\n2 3\n", 1, "the number of cases"),
        ("1072", "-1\n", 1, "negative"),
        ("1072", "9" * 5000, 1, "the number of cases"),
        ("1072", "2\n1 2\n2 3\n", 4, "case 2 of 2"),
        ("1072", "1\n1 2\n2 3\n1 2\n2 3\n", 4, "more text"),
        ("1072", "1\n9 2\n", 2, "N must be from 1 to 8"),
        ("1072", "1\n2 0\n", 2, "M must be from 1 to 8"),
        ("1072", "1\r\n\r\n1 2\r\n23\r\n", 4, "spaces between"),
        ("1072", "1\n1 3\n2 3 5\n", 3, "0 to 4"),
        ("1072", "1\n1 1\n2\n", 2, "1 exit"),
        ("1072", "1\n2 2\n2 3\n2 1\n", 4, "1 start"),
        ("5025", "1 0\nK\n0 0\n", 1, "at least 2"),
        ("5025", "101 0\n", 1, "N must be from 2 to 100"),
        ("5025", "2 10\n", 1, "M must be from 0 to 9"),
        ("5025", "2 0\nKT\n", 3, "ends where row 2"),
        ("5025", "2 0\nKT\n...\n0 0\n", 3, "N = 2 characters"),
        ("5025", "2 0\nK0\n.T\n0 0\n", 2, "not '0'"),
        ("5025", "2 0\nK\x1b\n.T\n0 0\n", 2, "not '\\x1b'"),
        ("5025", "2 0\nK.\n..\n0 0\n", 1, "1 goal"),
        ("5025", "3 0\nSSS\nKT.\nSSS\n0 0\n", 4, "at most 5 snakes"),
        ("5025", "2 0\nKT\n..\n0 0\n2 0\n", 5, "more text"),
    ],
)
def test_a_broken_rule_is_named_with_its_line(id, text, line, rule):
    with pytest.raises(InvalidInput) as caught:
        read(builtin(id), text)
    assert caught.value.line == line
    assert rule in caught.value.rule
    assert runpy.run_path(validator(id))["objection"](text)


@both
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_is_read_with_its_mark_and_named_without(id, encoding):
    problem = builtin(id)
    assert read(problem, decode(f"\ufeff{sample(id)}".encode(encoding))) == read(problem, sample(id))
    with pytest.raises(HarnessError, match="UTF-16"):
        read(problem, decode(sample(id).encode(encoding)))


@both
def test_reader_and_validator_agree_on_every_single_edit_of_the_sample(id):
    problem, objection, text = builtin(id), runpy.run_path(validator(id))["objection"], sample(id)
    for at in range(len(text)):
        for new in ("", "\n", " ", "0", "2", "9", "K", "S", text[at] * 2):
            edited = text[:at] + new + text[at + 1 :]
            try:
                clean = not open_point(problem, edited)
            except InvalidInput:
                clean = False
            assert clean == (not objection(edited)), edited


@both
def test_validator_exit_codes(id):
    for text, code in ((sample(id), 42), (sample(id).replace("\n", "\r\n"), 43), ("", 43)):
        run = subprocess.run([sys.executable, "-I", "-S", validator(id)], input=text.encode(), capture_output=True)
        assert run.returncode == code
