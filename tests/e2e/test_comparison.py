"""Several solutions in one run: the matrix, the groups, and when a finding is shown."""

import os
import subprocess

import pytest
from command import HARNESS, eventually, judged, write_files

THREE = ("run", "--gen", "gen.py", "--reference", "brute.py", "--seed", "1", "--no-timing")
FILES = {"gen.py": "import random; print(random.randint(1, 9))", "brute.py": "print(2 * int(input()))"}


def compared(folder, solutions):
    write_files(folder, FILES | solutions)
    return judged(
        folder, *THREE, "--cases", 12, "--jobs", 1, *(word for name in solutions for word in ("--solution", name))
    )


def test_the_matrix_counts_a_finding_that_the_common_cases_would_miss(tmp_path):
    write_files(tmp_path, {"p/problem.toml": 'generator = "gen.py"\nreference = "brute.py"', "p/tests/1.in": "77\n"})
    write_files(tmp_path / "p", FILES | {"rare.py": "print(2 * int(input()) % 100)", "same.py": FILES["brute.py"]})
    words = (word for name in ("brute", "same", "rare") for word in ("--solution", f"p/{name}.py"))
    record = judged(tmp_path, "run", "--problem", "p", *words, "--cases", 4, "--seed", 1, "--no-timing")
    assert [result["verdict"] for result in record["solutions"]] == ["AC", "AC", "WA"]
    assert record["agreement"]["differing"] == [[0, 0, 1], [0, 0, 1], [1, 1, 0]]
    assert min(map(min, record["agreement"]["compared"])) > 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("print(2 * n + (n > 4))", "print(2 * n - (n > 4))"),
        ("print(2 * n); n > 4 and print('debug')", "print(2 * n); n > 4 and print('trace')"),
        ("assert n < 5; print(2 * n)", "assert n > 2; print(2 * n)"),
    ],
    ids=["wrong answers", "extra lines", "crashes"],
)
def test_a_group_holds_one_bug_and_not_another_with_the_same_broad_cause(tmp_path, one, other):
    bodies = {"one.py": one, "copy.py": one, "other.py": other}
    record = compared(tmp_path, {name: f"n = int(input()); {body}" for name, body in bodies.items()})
    assert sorted(sorted(group["solutions"]) for group in record["groups"]) == [["copy.py", "one.py"], ["other.py"]]
    (_, from_copy, from_other), *_ = record["agreement"]["differing"]
    assert from_copy == 0 < from_other


def test_a_finding_is_printed_while_the_search_goes_on_and_only_once(tmp_path):
    write_files(tmp_path, FILES | {"mine.py": "print(31337)"})
    command = [HARNESS, *THREE, "--solution", "brute.py", "--solution", "mine.py", "--time", "200"]
    shown, environment = (
        tmp_path / "shown",
        {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"},
    )
    with shown.open("w") as out, subprocess.Popen(command, cwd=tmp_path, stdout=out, env=environment) as process:
        try:
            assert eventually(lambda: "harness regress" in shown.read_text())
            assert process.poll() is None
            early = shown.read_text()
        finally:
            process.terminate()
    assert "mine.py" in "".join(early.splitlines()[:5]) and "31337" in early
    assert shown.read_text().count("harness regress") == 1
