import json
import subprocess
import sys
from pathlib import Path

import pytest

BOOKINGS = Path(__file__).parents[2] / "examples" / "bookings"


@pytest.fixture
def harness(tmp_path):
    def run(*words):
        program = Path(sys.executable).with_name("harness")
        return subprocess.run(
            [program, *words], cwd=tmp_path, env={"PATH": "", **cache}, capture_output=True, text=True
        )

    cache = {"HOME": str(tmp_path)}
    return run


def test_a_new_problem_runs_with_no_compiler(harness):
    assert harness("new", "my problem").returncode == 0
    done = harness("run", "--problem", "my problem", "--seed", "1", "--cases", "30", "--json")
    assert done.returncode == 0
    results = {solution["name"]: solution for solution in json.loads(done.stdout)["solutions"]}
    assert results["right"]["verdict"] == "AC"
    assert results["allows_empty_run"]["findings"][0]["input"] == "1\n-1\n"


def test_new_refuses_a_folder_that_has_files(harness, tmp_path):
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken" / "gen.py").write_text("mine")
    done = harness("new", "taken")
    assert (done.returncode, "already has files" in done.stderr) == (2, True)
    assert [path.read_text() for path in (tmp_path / "taken").iterdir()] == ["mine"]


def test_the_example_finds_shrinks_and_draws_a_planted_bug(harness, tmp_path):
    right = (BOOKINGS / "solutions" / "by_end.py").read_text()
    (tmp_path / "mine.py").write_text(right.replace("bisect_right", "bisect_left"))
    done = harness("run", "--problem", BOOKINGS, "--solution", "mine.py", "--seed", "1", "--cases", "100", "--json")
    finding = json.loads(done.stdout)["solutions"][0]["findings"][0]
    assert (done.returncode, finding["input"]) == (1, "1\n2\n0 1 1\n1 2 1\n")
    assert finding["pictures"][0]["rows"] == ["=.", ".="]


def test_slowest_works_with_a_mutate_hook(harness):
    done = harness("slowest", "--problem", BOOKINGS, "--solution", "by_end", "--seed", "1", "--time", "1", "--json")
    assert done.returncode == 0
    assert json.loads(done.stdout)["solutions"][0]["slowest"]["size"] >= 1
