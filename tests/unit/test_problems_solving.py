import subprocess
import sys
from itertools import pairwise

import pytest
from cases import batch_of, maze, open_point
from hypothesis import given
from hypothesis import strategies as st

from harness.files import decode, read_text
from harness.inputs.grid.grid import Grid
from harness.model import JuryFault
from harness.problems import BUILTIN_IDS, builtin
from harness.problems.hdu5025.frontiers import frontiers
from harness.problems.mazes.maze import Maze
from harness.strategies import hdu1072_cases, hdu5025_cases

CASES = {"1072": hdu1072_cases(), "5025": hdu5025_cases()}
both = pytest.mark.parametrize("id", BUILTIN_IDS)


def case_of(id, rows, keys=0):
    return builtin(id).format.render(Grid.of(rows.split("/"), keys))


def generated(id, name, count):
    return next(generator for generator in builtin(id).generators if generator.name == name).make(1, count)


def replay(id, case):
    """The minutes that the drawn route takes by the rules, or -1 when there is none."""
    picture = builtin(id).format.draw(case)
    assert set("".join(picture.rows)) <= set(picture.legend)
    if not picture.route:
        return -1
    assert all(abs(a.row - b.row) + abs(a.column - b.column) == 1 for a, b in pairwise(picture.route))
    assert all(step.row >= 0 and step.column >= 0 for step in picture.route)
    symbols = [picture.rows[step.row][step.column] for step in picture.route]
    minutes, timer, held, killed, keys = 0, 6, 0, set(), int(case.split()[1])
    for step, symbol in zip(picture.route[1:], symbols[1:], strict=True):
        minutes += 1
        if id == "1072":
            assert symbol != "0" and timer > 1
            timer = 6 if symbol == "4" else timer - 1
            assert step.state == f"timer {timer}"
        else:
            assert symbol != "#"
            held += held < keys and symbol == str(held + 1)
            if symbol == "S" and (step.row, step.column) not in killed:
                killed.add((step.row, step.column))
                minutes += 1
            assert step.state == f"keys {held}/{keys}, snakes killed {len(killed)}"
        assert step.minute == minutes
    assert symbols[0] + symbols[-1] == ("23" if id == "1072" else "KT")
    assert id == "1072" or held == keys
    return minutes


@pytest.mark.parametrize(("id", "answers"), [("1072", "4\n-1\n13\n"), ("5025", "5\nimpossible\n8\n")])
def test_sample(id, answers):
    problem = builtin(id)
    assert problem.tests[0].name == "sample"
    assert problem.grader.expected(problem.solve(problem.framing.split(read_text(problem.tests[0].input)))) == answers


@pytest.mark.parametrize(
    ("id", "test"), [pytest.param(id, test, id=f"{id}-{test.name}") for id in BUILTIN_IDS for test in builtin(id).tests]
)
def test_shipped_answers(id, test):
    problem, text = builtin(id), read_text(test.input)
    cases = problem.framing.split(text)
    batch = problem.solve(cases)
    assert problem.grader.expected(batch) == read_text(test.answer)
    assert [replay(id, case) for case in cases] == maze(id).minutes(cases)
    problem.grader.audit(batch)
    unspecified = ("field_stray_key", "field_crlf", "field_trailing_spaces", "field_blank_lines")
    assert bool(open_point(problem, decode(test.input.read_bytes()))) == test.name.startswith(unspecified)


@pytest.mark.parametrize(("id", "record"), [("1072", 58), ("5025", 65_333)])
def test_the_longest_shipped_answer(id, record):
    answers = [word for test in builtin(id).tests for word in read_text(test.answer).split() if word.isdigit()]
    assert max(map(int, answers)) == record


@both
def test_bulk_agrees_with_the_reference_on_every_small_generator(id):
    problem = builtin(id)
    cases = generated(id, "uniform", 2000)
    cases += [case for generator in problem.generators if not generator.large for case in generator.make(2, 60)]
    assert maze(id).minutes(cases) == [maze(id).ask("reference", case) for case in cases]


@both
@given(data=st.data())
def test_bulk_twins_and_route_agree_with_the_oracle(id, data):
    problem, case = builtin(id), data.draw(CASES[id])
    twins = problem.format.twins(case.text)
    assert case.text not in twins
    assert set(maze(id).solve_in_bulk([case.text, *twins])) == {case.answer}
    assert replay(id, case.text) == case.answer


def test_routes_choose_the_right_snakes():
    cases = generated("5025", "snake_choices", 300) + generated("5025", "stray_keys", 50)
    assert [replay("5025", case) for case in cases] == maze("5025").minutes(cases)


def test_frontiers_end_in_the_minute_of_the_answer():
    problem = builtin("5025")
    for case in generated("5025", "snake_choices", 100):
        if (minutes := maze("5025").ask("reference", case)) >= 0:
            assert len(frontiers(problem.format.parse(case))) - 1 == minutes
    # K; then its floor neighbour; then the snake, killed; then K and the floor again with the snake dead.
    assert sum(frontiers(Grid.of(["KS#", ".##", "##T"]))) == 5


@pytest.mark.parametrize(
    ("id", "rows", "keys", "reason"),
    [
        ("1072", "203", 0, "walls cut the exit off"),
        ("1072", "2111113", 0, "6 moves away, and the timer"),
        ("5025", "K./.T", 1, "key 1 is not on the map"),
        ("5025", "KT#/###/..1", 1, "walls cut off every key 1"),
        ("5025", "K#/#T", 0, "walls cut T off"),
    ],
)
def test_the_caption_says_why_there_is_no_route(id, rows, keys, reason):
    assert reason in builtin(id).format.draw(case_of(id, rows, keys)).caption


@both
@pytest.mark.parametrize("path", ["reference", "bulk"])
def test_audit_blames_the_reference(id, path, monkeypatch):
    problem = builtin(id)
    (case,) = generated(id, "uniform", 1)
    ask = Maze.ask
    if path == "bulk":
        monkeypatch.setattr(Maze, "solve_in_bulk", lambda self, cases: [999])
    else:
        monkeypatch.setattr(Maze, "ask", lambda self, name, case: 999 if name == path else ask(self, name, case))
    with pytest.raises(JuryFault, match="999") as caught:
        problem.grader.audit(batch_of([case]))
    assert (caught.value.culprit, caught.value.input) == ("reference", problem.framing.join([case]))


def test_listing_imports_nothing_heavy():
    script = """if True:
        import sys
        from harness.problems import BUILTIN_IDS, builtin
        for problem in map(builtin, BUILTIN_IDS):
            problem.generators, problem.enumerations, problem.tests, problem.solutions, problem.format.goals
            problem.solve(problem.framing.split(problem.tests[0].input.read_text()))
        print(*sorted({"numpy", "networkx", "generators", "solutions"} & set(sys.modules)))
    """
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout == b"\n"
