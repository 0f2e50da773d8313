"""Resident programs make a search fast, and never change what it finds."""

from itertools import islice

import pytest
from command import findings_of, harness, judged, write_files

from harness.judging.screening import CaseQueue
from harness.judging.session import open_bench
from harness.problems import Parts, Target
from harness.search.recipes import rounds

NUMBER = "import random; print(random.randint(1, 10**6))"
DOUBLE = "print(2 * int(input()))"
THREE = ("run", "--gen", "gen.py", "--reference", "brute.py", "--seed", 1, "--no-timing")
REMEMBERS = "import fractions; seen = fractions.Fraction.seen = getattr(fractions.Fraction, 'seen', 0) + 1\n"
"""State that outlasts a case in a resident interpreter: `seen` is 1 only in a fresh one."""
RARE = {
    "mine.py": "n = int(input()); print(2 * n + (n % 151 == 0))",
    "mine.c": '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n + !(n % 151)); }',
    "Mine.java": "class Mine { public static void main(String[] a) {"
    " int n = new java.util.Scanner(System.in).nextInt(); System.out.println(2 * n + (n % 151 == 0 ? 1 : 0)); } }",
}


@pytest.mark.needs("gcc", "javac")
def test_a_rare_bug_is_met_at_the_same_case_in_each_language_and_on_any_number_of_cores(tmp_path):
    write_files(tmp_path, {"gen.py": NUMBER, "brute.py": DOUBLE} | RARE)
    counts = set()
    for jobs, name in enumerate(reversed(RARE), 1):
        record = judged(tmp_path, *THREE, "--solution", name, "--cases", 300, "--jobs", jobs, "--out", jobs)
        assert (record["fallbacks"], int(findings_of(record)[0]["input"]) % 151) == ([], 0)
        counts.add(record["solutions"][0]["cases"] + record["solutions"][0]["repeats"])
    assert len(counts) == 1 < 100 < min(counts)


def test_cases_are_screened_in_order_and_no_more_at_once_than_were_asked_for():
    groups = [[1, 2, 3, 4, 5], [], [6], [7, 8], [9]]
    queue, taken = CaseQueue(len(groups), groups.__getitem__, 4), []
    while not queue.is_used_up:
        taken.append(queue.take(3))
    assert taken == [[[1, 2, 3]], [[4, 5], [], [6]], [[7, 8]], [[9]]]


@pytest.mark.parametrize("leaky", ["mine.py", "brute.py"])
def test_a_right_program_that_differs_when_resident_is_run_in_a_slower_way(tmp_path, leaky):
    files = {"gen.py": NUMBER, "brute.py": DOUBLE, "mine.py": DOUBLE}
    write_files(tmp_path, files | {leaky: REMEMBERS + "print(2 * int(input()) * seen)"})
    record = judged(tmp_path, *THREE, "--solution", "mine.py", "--cases", 40)
    assert (record["solutions"][0]["verdict"], record["solutions"][0]["cases"]) == ("AC", 40)
    assert [(each["program"], each["way"]) for each in record["fallbacks"]] == [(leaky, "forked")]
    assert f"{leaky} was forked for each case" in harness(tmp_path, "report", "--verbose").stdout.decode()


def test_the_sample_catches_a_program_that_is_right_only_when_resident(tmp_path):
    write_files(tmp_path, {"gen.py": NUMBER, "brute.py": DOUBLE})
    with open_bench(Target(None, Parts(gen=(tmp_path / "gen.py",)))) as bench:
        (fresh,), (resident,) = islice(rounds(bench.problem.generators, 1, None), 2)
        first = [int(case.text) for case in [*fresh.cases(bench.problem), resident.cases(bench.problem)[0]]]
    write_files(tmp_path, {"mine.py": REMEMBERS + f"n = int(input()); print(2 * n + (seen == 1 and n not in {first}))"})
    assert judged(tmp_path, *THREE, "--solution", "mine.py", "--cases", 200, "--jobs", 1)["exit_code"] == 1


@pytest.mark.parametrize(("misdeed", "verdict"), [("exit(3)", "RE"), ("while True: pass", "TLE")])
def test_a_crash_or_a_hang_among_many_cases_is_confirmed(tmp_path, misdeed, verdict):
    mine = f"n = int(input())\nif n == 77:\n    {misdeed}\nprint(2 * n)"
    write_files(tmp_path, {"gen.py": NUMBER.replace("10**6", "300"), "brute.py": DOUBLE, "mine.py": mine})
    record = judged(tmp_path, *THREE, "--solution", "mine.py", "--cases", 5000, "--time-limit", 0.2, "--jobs", 1)
    assert [(finding["verdict"], finding["input"]) for finding in findings_of(record)] == [(verdict, "77\n")]


def test_a_resident_validator_and_checker_miss_nothing(tmp_path):
    files = {
        "gen.py": NUMBER,
        "brute.py": "print(0, input())",
        "mine.py": "n = int(input()); print(n, int(n % 127 == 0))",
        "check.py": "import sys\nn, given = (open(name).read().split() for name in sys.argv[1:3])\n"
        "exit(sum(map(int, given)) != int(n[0]))",
        "valid.py": "exit(int(input()) % 127 == 0)",
    }
    write_files(tmp_path, files)
    words = (*THREE, "--solution", "mine.py", "--checker", "check.py", "--cases", 1000, "--jobs", 1)
    assert "valid.py rejects" in judged(tmp_path, *words, "--validator", "valid.py")["fault"]["reason"]
    assert int(findings_of(judged(tmp_path, *words))[0]["input"]) % 127 == 0


def test_a_rare_leftover_is_found_among_joined_inputs(tmp_path):
    doubles = "last = 1\nfor _ in range(int(input())):\n    n = int(input()); print(2 * n + LEFT); last = n"
    files = {"brute.py": doubles.replace("LEFT", "0"), "mine.py": doubles.replace("LEFT", "(last % 151 == 0)")}
    write_files(tmp_path, files | {"gen.py": "print(1); " + NUMBER})
    # Which inputs are joined follows the speed, so it needs many chances.
    record = judged(tmp_path, *THREE, "--solution", "mine.py", "--multi-case", "--cases", 5000, "--jobs", 1)
    assert [(finding["scope"], finding["case_count"]) for finding in findings_of(record)] == [("assumed", 2)]
