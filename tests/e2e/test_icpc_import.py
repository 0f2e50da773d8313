"""`harness run --problem DIR` on packages and plain folders of tests."""

import json
import re

import pytest
from command import CPYTHON, harness, write_files

READ = "input()\nnumbers = list(map(int, input().split()))\n"
LARGEST = READ + "print(max(numbers))\n"
LARGEST_FROM_ZERO = READ + "print(max([0, *numbers]))\n"
FIRST = READ + "print(numbers[0])\n"
GENERATOR = """import random
count = random.randint(1, 4)
print(count)
print(*(random.randint(-50, 20) for _ in range(count)))
"""
VALIDATOR = """import sys
lines = sys.stdin.read().split("\\n")
numbers = list(map(int, lines[1].split()))
sys.exit(42 if len(numbers) == int(lines[0]) > 0 and max(map(abs, numbers)) <= int(sys.argv[1]) else 43)
"""
PACKAGE = {
    "problem.yaml": "name: Largest\n",
    "data/sample/1.in": "2\n3 1\n",
    "data/sample/1.ans": "3\n",
    "data/secret/1.in": "3\n1 7 2\n",
    "data/secret/1.ans": "7\n",
    "submissions/accepted/largest.py": LARGEST,
}


@pytest.fixture
def run(tmp_path):
    """Write the files, those of the package under pack/, and run on it."""

    def run(package, *words, config=CPYTHON, **beside):
        files = {f"pack/{name}": text for name, text in package.items()}
        write_files(tmp_path, config | files | {f"{name}.py": text for name, text in beside.items()})
        done = harness(tmp_path, "run", "--problem", "pack", "--json", "--seed", 1, "--cases", 20, "--jobs", 1, *words)
        assert b"Traceback" not in done.stderr
        return done.returncode, json.loads(done.stdout) if done.stdout else done.stderr.decode()

    return run


def outcomes(record):
    return {each["name"]: (each["verdict"], each["passed"]) for each in record["solutions"]}


def test_a_generator_finds_the_bug_that_the_data_misses(run):
    package = PACKAGE | {
        ".timelimit": "2",
        "input_validators/strict.py": VALIDATOR,
        "input_validators/format.ctd": "INT(1,4) NEWLINE",
        "data/testdata.yaml": "input_validator_flags: 50",
    }
    code, record = run(package, "--solution", "mine.py", mine=LARGEST_FROM_ZERO, gen=GENERATOR)
    assert (code, record["solutions"][0]["cases"]) == (0, 2)

    code, record = run({}, "--solution", "mine.py", "--gen", "gen.py", "--fix-time", 0.3)
    finding = record["solutions"][0]["findings"][0]
    assert (code, finding["actual"]) == (1, "0\n")
    assert finding["input"] == "1\n" + finding["expected"]
    assert any("format.ctd cannot be run" in note for note in record["notes"])

    code, record = run({}, "--solution", "mine.py")
    assert (code, record["solutions"][0]["findings"][0]["source"]) == (1, "saved")


def test_a_generator_that_breaks_the_packages_rules_is_blamed(run):
    package = PACKAGE | {"input_validators/strict.py": VALIDATOR, "data/testdata.yaml": "input_validator_flags: 9"}
    code, record = run(package, "--solution", "mine.py", "--gen", "gen.py", mine=LARGEST, gen=GENERATOR)
    assert (code, record["fault"]["culprit"]) == (2, "the generator gen.py")
    assert "strict.py" in record["fault"]["reason"]


@pytest.mark.parametrize("wrong", [FIRST, LARGEST_FROM_ZERO], ids=["fails a test", "differs from another"])
def test_a_wrong_accepted_submission_accuses_nobody(run, wrong):
    package = PACKAGE | {".timelimit": "2", "submissions/accepted/a.py": wrong}
    code, record = run(package, "--solution", "mine.py", "--gen", "gen.py", mine=LARGEST, gen=GENERATOR)
    assert (code, record["fault"]["culprit"]) == (2, "the accepted submission a.py")
    assert not record["solutions"][0]["findings"]


def test_each_submission_must_earn_its_folders_verdict(run):
    submissions = {
        "accepted/split/main.py": "from work import answer\nprint(answer)\n",
        "accepted/split/work.py": READ + "answer = max(numbers)\n",
        "wrong_answer/first.py": FIRST,
        "run_time_error/crash.py": "raise SystemExit(3)",
    }
    code, record = run(PACKAGE | {f"submissions/{name}": text for name, text in submissions.items()}, config={})
    assert code == 0
    assert outcomes(record) == {
        "accepted/largest.py": ("AC", True),
        "accepted/split": ("AC", True),
        "run_time_error/crash.py": ("RE", True),
        "wrong_answer/first.py": ("WA", True),
    }
    assert any(re.search(r"states no time limit: [1-3] s \(5 times the", note) for note in record["notes"])

    code, record = run({"submissions/wrong_answer/first.py": LARGEST}, config={})
    assert (code, outcomes(record)["wrong_answer/first.py"]) == (1, ("AC", False))


def test_a_submission_that_cannot_be_run_is_not_passed(run):
    code, record = run(PACKAGE | {".timelimit": "2", "submissions/accepted/Main.hs": "main = return ()"})
    assert (code, outcomes(record)["accepted/Main.hs"]) == (0, (None, False))
    assert run({}, "--solution", "accepted/Main.hs", "--solution", "accepted/largest.py")[0] == 2


def test_in_the_new_format_a_slow_submission_may_not_also_be_wrong(run):
    slow_then_wrong = READ + "while len(numbers) == 2: pass\nprint(0)"
    package = PACKAGE | {".timelimit": "0.2", "submissions/time_limit_exceeded/slow.py": slow_then_wrong}
    words = ("--solution", "time_limit_exceeded/slow.py", "--no-timing")
    assert run(package, *words)[0] == 0
    assert run({"problem.yaml": "problem_format_version: 2025-09"}, *words)[0] == 1


@pytest.mark.needs("gcc")
def test_a_checker_of_several_files_gets_its_flags_and_constants(run):
    checker = """#include <stdio.h>
        #include <stdlib.h>
        #include "near.h"
        int main(int count, char **words) {
            int right, given;
            if (count != 5 || fscanf(fopen(words[2], "r"), "%d", &right) != 1) return 1;
            if (scanf("%d", &given) == 1 && near(right, given, atoi(words[4]))) return ACCEPT;
            fputs("too far", fopen("feedback/judgemessage.txt", "w"));
            return 43;
        }"""
    package = PACKAGE | {
        "problem.yaml": "problem_format_version: 2025-09\nlimits: {time_limit: 2}\nconstants: {accept: 42}",
        "output_validator/check.c": checker,
        "output_validator/near.h": "#define ACCEPT {{accept}}\nint near(int, int, int);",
        "output_validator/near.c": "int near(int a, int b, int slack) { return a - b <= slack && b - a <= slack; }",
        "data/test_group.yaml": "output_validator_args: [1]",
    }
    off_by_one = READ + "print(max(numbers) + 1)"
    code, record = run(package, "--solution", "near.py", "--solution", "far.py", near=off_by_one, far=FIRST)
    assert (code, outcomes(record)) == (1, {"near.py": ("AC", True), "far.py": ("WA", False)})
    assert record["solutions"][1]["findings"][0]["detail"] == "too far"


def test_a_downloaded_folder_saved_on_windows(run):
    tests = {"test/sample-1.in": "\ufeffab\r\nc\r\n", "test/sample-1.out": "\ufeff5\r\n", "test/lone.in": "x\n"}
    counts_bytes = "import sys\nprint(len(sys.stdin.buffer.read()))"
    code, record = run(tests, "--solution", "right.py", "--solution", "wrong.py", right=counts_bytes, wrong="print(7)")
    assert (code, outcomes(record)) == (1, {"right.py": ("AC", True), "wrong.py": ("WA", False)})
    assert any("lone.in" in note for note in record["notes"])

    code, message = run({}, "--solution", "right.py", "--gen", "wrong.py")
    assert code == 2
    assert "--gen needs --reference" in message


def test_an_interactive_problem_with_no_interactor_is_refused(run):
    code, message = run(PACKAGE | {"problem.yaml": "problem_format_version: 2025-09\ntype: interactive"})
    assert code == 2
    assert "interactive" in message


def test_a_reference_that_contradicts_the_tests_accuses_nobody(run):
    words = ["--solution", "mine.py", "--gen", "gen.py", "--reference", "brute.py"]
    code, record = run({"1.in": "2\n1 7\n", "1.out": "7\n"}, *words, mine=LARGEST, gen=GENERATOR, brute=FIRST)
    assert (code, record["solutions"][0]["findings"]) == (2, [])
