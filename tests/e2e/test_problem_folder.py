import json

from command import REPO, findings_of, harness, judged

BOOKINGS = REPO / "examples" / "bookings"


def test_a_new_problem_runs_with_no_compiler(tmp_path):
    bare = {"PATH": "", "HOME": str(tmp_path)}
    assert harness(tmp_path, "new", "my problem", env=bare).returncode == 0
    done = harness(
        tmp_path, "run", "--problem", "my problem", "--seed", 1, "--cases", 8, "--no-timing", "--json", env=bare
    )
    assert done.returncode == 0
    results = {solution["name"]: solution for solution in json.loads(done.stdout)["solutions"]}
    assert results["right"]["verdict"] == "AC"
    assert results["allows_empty_run"]["findings"][0]["input"] == "1\n-1\n"


def test_new_refuses_a_folder_that_has_files(tmp_path):
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken" / "gen.py").write_text("mine")
    done = harness(tmp_path, "new", "taken")
    assert (done.returncode, b"already has files" in done.stderr) == (2, True)
    assert [path.read_text() for path in (tmp_path / "taken").iterdir()] == ["mine"]


def test_the_example_finds_shrinks_and_draws_a_planted_bug(tmp_path):
    right = (BOOKINGS / "solutions" / "by_end.py").read_text()
    (tmp_path / "mine.py").write_text(right.replace("bisect_right", "bisect_left"))
    record = judged(tmp_path, "run", "--problem", BOOKINGS, "--solution", "mine.py", "--seed", 1, "--cases", 100)
    finding = findings_of(record)[0]
    assert (record["exit_code"], finding["input"]) == (1, "1\n2\n0 1 1\n1 2 1\n")
    assert finding["pictures"][0]["rows"] == ["=.", ".="]


def test_slowest_works_with_a_mutate_hook(tmp_path):
    done = harness(
        tmp_path, "slowest", "--problem", BOOKINGS, "--solution", "by_end", "--seed", 1, "--time", 0.3, "--json"
    )
    assert done.returncode == 0
    assert json.loads(done.stdout)["solutions"][0]["slowest"]["size"] >= 1
