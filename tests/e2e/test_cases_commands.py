"""`harness solve`, `gen` and `list`, and the same through the Python API."""

import pytest
from command import harness

from harness import api

SAMPLE = b"3 1\nK.S\n##1\n1#T\n3 1\nK#T\n.S#\n1#.\n3 2\nK#T\n.S.\n21.\n0 0\n"


@pytest.mark.parametrize(
    "text",
    [SAMPLE, b"\xef\xbb\xbf" + SAMPLE.replace(b"\n", b" \r\n\r\n"), SAMPLE.removesuffix(b"\n0 0\n")],
    ids=["clean", "as Windows saves it", "no end mark"],
)
def test_solve_reads_a_file_as_people_save_it(tmp_path, text):
    assert harness(tmp_path, "solve", "--problem", "hdu5025", stdin=text).stdout == b"5\nimpossible\n8\n"


def test_solve_names_the_line_and_the_rule(tmp_path):
    (tmp_path / "bad.in").write_bytes(SAMPLE.replace(b"##1", b"#?1"))
    done = harness(tmp_path, "solve", "--problem", 5025, "bad.in")
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"line 3" in done.stderr


def test_solve_draws_a_route(tmp_path):
    assert b"takes key 2" in harness(tmp_path, "solve", "--problem", 5025, "--route", stdin=SAMPLE).stdout


@pytest.mark.parametrize("problem", ["1072", "5025"])
def test_gen_is_seeded_and_valid(tmp_path, problem):
    text = harness(tmp_path, "gen", "--problem", problem, "--seed", 3, "--cases", 700).stdout.decode()
    assert text == api.generate(problem, seed=3, cases=700) != api.generate(problem, seed=4, cases=700)
    assert len(api.solve(problem, text).splitlines()) == 700


def test_list_shows_solutions_generators_and_languages(tmp_path):
    output = harness(tmp_path, "list").stdout.decode()
    assert [word for word in ("astar_greedy", "exit_at_zero", "uniform", "python") if word not in output] == []


def test_gen_gives_as_many_cases_as_asked_where_few_differ(tmp_path):
    spec = "t; cases t { n }; 1 <= t <= 100; 1 <= n <= 1000"
    assert harness(tmp_path, "gen", "--spec", spec, "--seed", 1, "--cases", 100).stdout.split()[0] == b"100"
