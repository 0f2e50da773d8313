"""`harness export`, and what problemtools and the harness itself make of its packages."""

import re
import subprocess

import pytest
from cases import open_point, read
from command import HARNESS, harness, judged, write_files

from harness.problems import builtin

VERIFYPROBLEM = HARNESS.with_name("verifyproblem")
ALL_BUT_THE_STATEMENT = ["config", "data", "graders", "submissions", "validators"]

PROBLEM = {
    "problem.toml": 'generator = "gen.py"\nreference = "solutions/halves.py"\ntolerance = 1e-6\n',
    "gen.py": "import random\nprint(random.randint(1, 4))\n",
    "samples/1.in": "2\n",
    "samples/1.ans": "1.0\n",
    "solutions/halves.py": "print(int(input()) / 2)\n",
    "solutions/wrong/rounds.py": '# harness: verdicts = ["WA"]\nprint(int(input()) // 2)\n',
    "solutions/wrong/too_rare.py": '# harness: verdicts = ["WA"]\nprint(int(input()) % 99 / 2)\n',
    "package/statement.tex": "\\problemname{Halves}\nHalve a number.\n",
    "package/validator.py": "raise SystemExit(42 if 1 <= int(input()) <= 100 else 43)\n",
}


@pytest.mark.needs("pypy3", str(VERIFYPROBLEM))
@pytest.mark.parametrize("id", ["1072", "5025"])
def test_verifyproblem_finds_no_error(id, tmp_path):
    done = harness(tmp_path, "export", "--problem", id, "pack")
    assert done.returncode == 0, done.stderr
    package, problem = tmp_path / "pack", builtin(id)
    inputs = [path.read_text() for path in package.glob("data/*/*.in")]
    assert len(inputs) <= 30
    assert not any(open_point(problem, text) for text in inputs)
    exported = {case for text in inputs for case in read(problem, text)}
    shipped = [test.input.read_text() for test in problem.tests if test.name.startswith(("climbed", "extreme"))]
    assert {case for text in shipped for case in read(problem, text)} <= exported
    failing = {path.stem for path in package.glob("submissions/*/*") if path.parent.name != "accepted"}
    assert failing == {each.name for each in problem.solutions if "AC" not in each.verdicts}

    # The thirty submissions of 5025 would take a minute, and are placed by the same code as those of 1072.
    parts = [part for part in ALL_BUT_THE_STATEMENT if id == "1072" or part != "submissions"]
    # Of those of 1072, one for each verdict will do: each is run on every test, and for several times the limit.
    some = "|".join(re.escape(min(folder.iterdir()).name) for folder in package.glob("submissions/*"))
    verified = subprocess.run([VERIFYPROBLEM, package, "-s", some, "-p", *parts], capture_output=True, text=True)
    assert "pack tested: 0 errors" in verified.stdout, verified.stdout + verified.stderr

    wrong = min(package.glob("submissions/wrong_answer/*")).name
    words = (
        "--solution",
        "accepted/reference.py",
        "--solution",
        f"wrong_answer/{wrong}",
        "--no-timing",
        "--time-limit",
        20,
    )
    assert harness(tmp_path, "run", "--problem", "pack", *words).returncode == 0


def test_a_problem_folder_is_exported_and_read_back(tmp_path):
    write_files(tmp_path / "halves", PROBLEM)
    done = harness(tmp_path, "export", "--problem", "halves", "new/my-pack")
    assert b"Left out too_rare: it is known to be wrong, but no test catches it." in done.stdout
    assert b"Rename the folder" in done.stdout
    assert "float_tolerance 1e-06" in (tmp_path / "new/my-pack/problem.yaml").read_text()

    record = judged(tmp_path, "run", "--problem", "new/my-pack", "--no-timing")
    verdicts = {each["name"]: each["verdict"] for each in record["solutions"]}
    assert (record["exit_code"], verdicts) == (0, {"accepted/halves.py": "AC", "wrong_answer/rounds.py": "WA"})


def test_a_folder_with_files_is_left_as_it_is(tmp_path):
    write_files(tmp_path, {"pack/.notes": "mine"})
    done = harness(tmp_path, "export", "--problem", "1072", "pack")
    assert done.returncode == 2
    assert b"already has files" in done.stderr
    assert [path.name for path in (tmp_path / "pack").iterdir()] == [".notes"]
