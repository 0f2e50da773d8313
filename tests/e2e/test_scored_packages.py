"""Scored packages in both versions, and the parts that a package may bring of its own."""

import zipfile

import pytest
from command import CPYTHON, harness, judged, write_files

NEW = "problem_format_version: 2025-09\nlimits: {time_limit: 2}\n"
RIGHT = "print(2 * int(input()))"
SMALL_ONLY = "print(2 * min(int(input()), 9))"
BY_DISTANCE = """import sys
miss = abs(int(input()) - int(open(sys.argv[2]).read()))
open(sys.argv[3] + "judgemessage.txt", "w").write(f"off by {miss}")
if miss > 9: sys.exit(43)
open(sys.argv[3] + "FILE", "w").write(str(SCORE))
sys.exit(42)
"""


@pytest.fixture(autouse=True)
def cpython(tmp_path):
    write_files(tmp_path, CPYTHON)


def doubling(**groups):
    files = {}
    for group, numbers in groups.items():
        folder = "sample" if group == "sample" else f"secret/{group}"
        for number in numbers:
            files |= {f"data/{folder}/{number}.in": f"{number}\n", f"data/{folder}/{number}.ans": f"{2 * number}\n"}
    return files


def run(folder, files, *words):
    write_files(folder / "pack", files)
    return judged(folder, "run", "--problem", "pack", "--no-timing", "--jobs", 1, *words)


def scores(record):
    return {each["name"]: (each["score"], each["passed"]) for each in record["solutions"]}


def test_a_legacy_package_in_a_zip_shows_solutions_against_groups(tmp_path):
    files = doubling(sample=[1], small=[1, 2], large=[10, 11, 12]) | {
        "problem.yaml": "type: scoring",
        ".timelimit": "2",
        "data/testdata.yaml": "on_reject: continue\ngrader_flags: ignore_sample",
        "data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted",
        "data/secret/small/testdata.yaml": "on_reject: break\naccept_score: 30\ngrader_flags: min",
        "data/secret/large/testdata.yaml": "on_reject: break\naccept_score: 70\ngrader_flags: min",
        "submissions/partially_accepted/small.py": SMALL_ONLY,
        "submissions/partially_accepted/whole.py": RIGHT,
        "submissions/wrong_answer/zero.py": "print(0)",
    }
    with zipfile.ZipFile(tmp_path / "pack.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(f"pack/{name}", text)
    done = harness(tmp_path, "run", "--problem", "pack.zip", "--no-timing", "--jobs", 1)
    shown = " ".join(done.stdout.decode().split())
    assert done.returncode == 1
    assert "small.py 1 WA 30 30 partially_accepted/whole.py 1 70 30 100 wrong_answer/zero.py WA WA WA 0" in shown
    assert "whole.py: it earns the full score of 100, where a partial one was expected" in shown
    assert "1 of 3 solutions failed" in shown
    (folder,) = {page.resolve().parent for page in (tmp_path / "reports").glob("*/report.html")}
    assert "| partially_accepted/small.py | 1 | WA | 30 | 30 |" in (folder / "report.md").read_text()
    assert "<h2>Scores</h2>" in (folder / "report.html").read_text()


def test_new_groups_have_shares_dependencies_and_rules(tmp_path):
    rules = """
        partial/near.py: {score: [70, 90], message: off by 1, secret/a: {permitted: [AC], score: 10}}
        partial/small.py: {score: 100, secret/b: {required: [WA]}}
    """
    files = doubling(a=[1, 2], b=[20, 21], c=[3]) | {
        "problem.yaml": NEW + "type: scoring",
        "output_validator/check.py": BY_DISTANCE.replace("FILE", "score_multiplier.txt").replace("SCORE", ".5 ** miss"),
        "data/secret/a/test_group.yaml": "max_score: 20\nscore_aggregation: sum",
        "data/secret/b/test_group.yaml": "max_score: 50",
        "data/secret/c/test_group.yaml": "max_score: 30\nscore_aggregation: min\nrequire_pass: secret/b",
        "submissions/submissions.yaml": rules,
        "submissions/partial/near.py": "print(2 * int(input()) + 1)",
        "submissions/partial/small.py": SMALL_ONLY,
    }
    record = run(tmp_path, files)
    assert scores(record) == {"partial/near.py": (75, True), "partial/small.py": (20, False)}
    small = record["solutions"][1]
    assert small["breaches"] == ["it scores 20, where 100 was expected"]
    assert [test["name"] for test in small["tests"]] == ["secret/a/1", "secret/a/2", "secret/b/20"]
    assert (record["stored_tests"], record["most_score"], small["test_groups"][-1]["skipped"]) == (5, 100, True)


def test_a_packages_own_grader_and_scripts_score_a_users_solution(tmp_path):
    grader = "import sys\nprint('AC', int(sys.argv[1]) * max(float(line.split()[1]) for line in sys.stdin))"
    files = doubling(a=[1, 12, 30]) | {
        "problem.yaml": "type: scoring\nvalidation: custom score",
        ".timelimit": "2",
        "output_validators/v/check.txt": BY_DISTANCE.replace("FILE", "score.txt").replace("SCORE", "miss"),
        "output_validators/v/build": "set -e\n(echo '#!/usr/bin/env python3'; cat check.txt) > run\nchmod +x run",
        "graders/best.py": grader,
        "data/secret/a/testdata.yaml": "on_reject: continue\ngrading: custom\ngrader_flags: 3",
    }
    write_files(tmp_path, {"mine.py": SMALL_ONLY})
    record = run(tmp_path, files, "mine.py")
    assert (scores(record), record["solutions"][0]["verdict"]) == ({"mine.py": (18, False)}, "WA")
    record = run(tmp_path, {"graders/best.py": "print('fine')"}, "mine.py")
    assert (record["exit_code"], record["fault"]["culprit"]) == (2, "the grader best.py")


def test_included_files_join_a_users_solution_and_samples_alone_are_no_plain_pass(tmp_path):
    (tmp_path / "harness.toml").unlink()
    files = doubling(sample=[4]) | {
        "problem.yaml": NEW,
        "include/python3/main.py": "from mine import double\nprint(double(int(input())))",
        "include/default/main.py": "raise SystemExit(1)",
    }
    write_files(tmp_path, {"mine.py": "def double(number): return 2 * number"})
    record = run(tmp_path, files, "mine.py")
    assert (record["solutions"][0]["verdict"], record["solutions"][0]["path"]) == ("AC", "mine.py")
    assert record["caveats"] == ["The package has no secret tests, only samples."]


def test_a_validator_has_its_own_files_and_stderr_counts_as_output(tmp_path):
    files = doubling(a=[1]) | {
        "problem.yaml": "problem_format_version: 2025-09\nlimits: {time_limit: 2, output: 2}",
        "input_validators/v/main.py": "import sys\nsys.exit(42 if int(input()) <= int(open('n.txt').read()) else 43)",
        "input_validators/v/n.txt": "7",
        "submissions/accepted/right.py": RIGHT,
    }
    chatty = "import sys\nfor stream in sys.stdout, sys.stderr: stream.write(' ' * 1_500_000)\n" + RIGHT
    write_files(tmp_path, {"chatty.py": chatty, "gen.py": "print(7)"})
    assert run(tmp_path, files, "chatty.py", "--fix-time", 0)["solutions"][0]["verdict"] == "OLE"
    assert run(tmp_path, {}, "--gen", "gen.py", "--cases", 1)["exit_code"] == 0


@pytest.mark.needs("pypy3")
def test_python_runs_under_pypy_unless_only_cpython_can_run_it(tmp_path):
    (tmp_path / "harness.toml").unlink()
    files = doubling(a=[1]) | {
        "problem.yaml": NEW,
        "submissions/accepted/pypy.py": "import sys\nprint(2 if sys.implementation.name == 'pypy' else 0)",
        "submissions/accepted/cpython.py": "import sys\nsys.getrefcount(0)\nprint(2)",
    }
    assert run(tmp_path, files)["exit_code"] == 0


@pytest.mark.parametrize("words", [(), ("--solution", "mine.py")], ids=["while judging them", "by timing them"])
def test_in_the_new_format_a_wrong_submission_bounds_the_time_limit(tmp_path, words):
    files = doubling(a=[1]) | {
        "problem.yaml": "problem_format_version: 2025-09\nlimits: {time_resolution: 0.1}",
        "submissions/accepted/right.py": RIGHT,
        "submissions/wrong_answer/slow.py": "import time\nwhile time.process_time() < 0.2: pass\nprint(0)",
    }
    write_files(tmp_path, {"mine.py": RIGHT})
    record = run(tmp_path, files, *words)
    assert record["exit_code"] == 0
    assert all(0.4 <= each["limits"]["seconds"] < 20 for each in record["solutions"])
    assert any("of wrong_answer/slow.py on secret/a/1" in note for note in record["notes"])


def test_a_slow_submission_ends_at_its_first_tle_and_must_be_slow_by_a_margin(tmp_path):
    files = doubling(a=[1, 2]) | {
        "problem.yaml": "limits: {time_limit: 0.15, time_multipliers: {time_limit_to_tle: 20}}",
        "submissions/time_limit_exceeded/near.py": "import time\nwhile time.process_time() < 0.2: pass\n" + RIGHT,
    }
    (legacy,) = run(tmp_path, files)["solutions"]
    assert (legacy["passed"], len(legacy["tests"])) == (True, 1)
    (new,) = run(tmp_path, {"problem.yaml": "problem_format_version: 2025-09\n" + files["problem.yaml"]})["solutions"]
    assert (new["verdict"], new["passed"], len(new["tests"])) == ("TLE", False, 2)
    assert "too near the time limit" in new["breaches"][0]
