"""`harness strength` on the tests of a folder, a package and a plain folder. The problem is the best sum of a run."""

import json
import shutil

import pytest
from command import harness

READ = "n = int(input())\na = list(map(int, input().split()))\n"
RIGHT = READ + "best, run = a[0], 0\nfor x in a:\n    run = max(x, run + x)\n    best = max(best, run)\nprint(best)\n"
EMPTY_RUN = RIGHT.replace("a[0], 0", "0, 0")
WRONG = '# harness: verdicts = ["WA"]\n'
TESTS = {"3\n2 -1 2\n": "3\n", "1\n5\n": "5\n"}
VALIDATOR = READ + "exit(42 if len(a) == n and 1 <= n <= 9 and max(map(abs, a)) <= 100 else 43)\n"
IN_C = """#include <stdio.h>
int main(void) {
    long long n, x, best = -1000, run = 0;
    scanf("%lld", &n);
    while (n--) {
        scanf("%lld", &x);
        run += x;
        if (run > best) best = run;
        if (run < 0) run = 0;
    }
    printf("%lld", best);
}
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def named_tests(given, answer, tests=TESTS):
    files = {}
    for number, pair in enumerate(tests.items(), 1):
        files[given.format(number)], files[answer.format(number)] = pair
    return files


def strength(folder, *words):
    done = harness(folder, "strength", "--seed", 1, "--time", 120, *words, "--json")
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def best_sum(text):
    a = list(map(int, text.split()[1:]))
    return max(sum(a[start:stop]) for start in range(len(a)) for stop in range(start + 1, len(a) + 1))


def changes(survivors):
    return [line.strip() for each in survivors for hunk in each["edit"] for line in hunk["after"] or ["deleted"]]


@pytest.mark.needs("gcc")
def test_the_new_tests_of_a_folder_catch_all_that_survived(tmp_path):
    files = {
        "problem.toml": 'reference = "reference.py"\nspec = "n; a[n]; 1 <= n <= 9; -100 <= a < 6"\n',
        "reference.py": RIGHT,
        "solutions/right.c": IN_C,
        "solutions/wrong/empty_run.py": WRONG + EMPTY_RUN,
        "solutions/wrong/first.py": WRONG + READ + "print(a[0])\n",
        **named_tests("tests/{}.in", "tests/{}.out"),
    }
    write(tmp_path, files)
    result = strength(tmp_path, "--problem", ".")
    assert result["caught"] == {"first": "tests/1"}
    unreached = {bound["wanted"]: bound["nearest"] for bound in result["unreached_bounds"]}
    assert unreached == {"n = 9": "3", "a = -100": "-1"}
    survivors = [each for test in result["new_tests"] for each in test["catches"]]
    assert [each["solution"] for each in survivors if not each["edit"]] == ["empty_run"]
    assert "if (run < 0) run = 1;" in changes(survivors)
    edits = result["edits"]
    assert {"if (run >= best) best = run;", "if (run <= 0) run = 0;"} <= set(changes(edits["possibly_equivalent"]))
    assert edits["total"] == edits["caught"] + len(survivors) - 1 + len(edits["possibly_equivalent"])
    assert all((tmp_path / name).read_text() == text for name, text in files.items())
    assert len(list((tmp_path / "tests").iterdir())) == 4

    for test in result["new_tests"]:
        given, answer = tmp_path / test["input_file"], tmp_path / test["answer_file"]
        assert (answer.suffix, int(answer.read_text())) == (".out", best_sum(given.read_text()))
        assert len(given.read_text().split()) <= 4
    shutil.copytree(given.parent, tmp_path / "tests", dirs_exist_ok=True)
    again = harness(tmp_path, "strength", "--problem", ".", "--solution", "empty_run").stdout.decode()
    assert "No wrong solution survives" in again


def test_an_edit_that_only_a_generators_long_inputs_catch_is_not_called_equivalent(tmp_path):
    files = {
        "right.py": "s = input()\nprint(s[:2000])\n",
        "gen.py": "import random\nprint(random.choice(['', 'x' * 2000]) + str(random.random()))\n",
        "tests/in1.txt": "7\n",
    }
    write(tmp_path, files)
    result = strength(tmp_path, "--problem", "tests", "--accepted", "right.py", "--gen", "gen.py")
    assert "print(s[:1999])" in changes(each for test in result["new_tests"] for each in test["catches"])
    first = result["new_tests"][0]
    assert first["input_file"].endswith("/in2.txt") and first["answer_file"].endswith("/ans2.txt")


def test_a_package_needs_no_generator_as_its_validator_vouches_for_new_inputs(tmp_path):
    files = {
        "problem.yaml": "name: Run\nlimits:\n  time_limit: 2\n",
        "input_validators/check.py": VALIDATOR,
        "submissions/accepted/right.py": RIGHT,
        "submissions/wrong_answer/empty_run.py": EMPTY_RUN,
        **named_tests("data/secret/{}.in", "data/secret/{}.ans", {"1\n5\n": "5\n", "2\n1 2\n": "3\n"}),
    }
    write(tmp_path, files)
    result = strength(tmp_path, "--problem", ".", "--solution", "wrong_answer/empty_run.py")
    (test,) = result["new_tests"]
    assert (test["scope"], test["answered_by"]) == ("valid", "accepted/right.py")
    assert -100 <= int(test["answer"]) == best_sum(test["input"]) < 0


def test_a_plain_folder_gets_tests_named_as_its_own_and_is_told_that_they_are_guesses(tmp_path):
    write(tmp_path, {"right.py": RIGHT, "wrong.py": EMPTY_RUN, **named_tests("tests/{:02}", "tests/{:02}.a")})
    words = ("--solution", "wrong.py", "--accepted", "right.py", "--seed", 1, "--time", 120)
    done = harness(tmp_path, "strength", "--problem", "tests", *words)
    shown = " ".join(done.stdout.decode().split())
    assert "The 2 tests caught 0 of 1 wrong solution; wrong.py survives." in shown
    assert "check that it is valid" in shown
    (folder,) = (tmp_path / "reports").iterdir()
    assert {"03", "03.a"} <= {path.name for path in folder.iterdir()}

    write(tmp_path, {"zero.py": "print(0)"})
    done = harness(tmp_path, "strength", "--problem", "tests", "--accepted", "zero.py")
    assert (done.returncode, b"zero.py should be accepted, but gets WA" in done.stderr) == (2, True)
