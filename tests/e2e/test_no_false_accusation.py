"""Set-ups in which a right solution could be accused, or a wrong one in the wrong words."""

import pytest
from command import findings_of, harness, judged, saved_inputs, write_files

SEARCH = ("--seed", 1, "--jobs", 1, "--no-timing")
THREE = ("run", "--gen", "gen.py", "--reference", "brute.py", "--solution", "mine.py", *SEARCH)
ONE_CASE = "import random; print(1); print(random.randint(1, 99))"
DOUBLES = "for _ in range(int(input())): print(2 * int(input()))"
LEFTOVER = "most = 0\nfor _ in range(int(input())): most = max(most, int(input())); print(2 * most)"
VALIDATOR = "t, *numbers = map(int, open(0).read().split())\nassert t == len(numbers) > 0 and min(numbers) > 0"
FOLDER = {
    "p/problem.toml": 'generator = "gen.py"\nreference = "brute.py"\n',
    "p/gen.py": "print('ab')",
    "p/brute.py": "print(len(input()))",
    "mine.py": "import sys; print(len(sys.stdin.buffer.read()) - 1)",
}
IN_FOLDER = ("run", "--problem", "p", "--solution", "mine.py", "--cases", 1, *SEARCH)


@pytest.mark.parametrize("validator", [None, f"{VALIDATOR} and sum(numbers) <= 100"], ids=["unknown", "validated"])
def test_joining_past_a_bound_on_the_sum_gives_no_verdict(tmp_path, validator):
    mine = "room = 100\nfor _ in range(int(input())): n = int(input()); room -= n; assert room >= 0; print(2 * n)"
    write_files(tmp_path, {"gen.py": ONE_CASE, "brute.py": DOUBLES, "mine.py": mine, "valid.py": validator or ""})
    record = judged(tmp_path, *THREE, "--multi-case", "--cases", 6, *(["--validator", "valid.py"] if validator else []))
    (finding,) = findings_of(record)
    outcome = record["exit_code"], record["solutions"][0]["verdict"], finding["scope"]
    assert outcome == ((0, "AC", "unspecified") if validator else (1, None, "assumed"))
    assert saved_inputs(tmp_path) == [finding["input"]] * (finding["scope"] == "unspecified")
    assert not validator or "/unspecified/" in finding["saved_as"]


def test_a_first_line_with_more_than_the_count_gives_no_verdict(tmp_path):
    files = {
        "gen.py": "import random; print(1, random.randint(2, 9)); print(random.randint(10, 99))",
        "brute.py": "t, m, *numbers = map(int, open(0).read().split())\nfor n in numbers[:t]: print(n % m)",
        "mine.py": "t, m = map(int, input().split())\nfor _ in range(t): print(int(input()) % m)",
    }
    write_files(tmp_path, files)
    record = judged(tmp_path, *THREE, "--multi-case", "--cases", 6)
    assert record["solutions"][0]["cases"] == 6
    assert record["solutions"][0]["verdict"] in (None, "AC")
    assert "valid" not in [finding["scope"] for finding in findings_of(record)]
    assert saved_inputs(tmp_path) == []


def test_leftover_state_is_assumed_until_a_validator_accepts_the_input(tmp_path):
    write_files(
        tmp_path,
        {"gen.py": ONE_CASE.replace("99", "5"), "brute.py": DOUBLES, "mine.py": LEFTOVER, "valid.py": VALIDATOR},
    )
    record = judged(tmp_path, *THREE, "--multi-case", "--cases", 6)
    (finding,) = findings_of(record)
    assert (record["exit_code"], record["solutions"][0]["verdict"], finding["scope"]) == (1, None, "assumed")
    assert (finding["case_count"], finding["cause"]["kind"]) == (2, "leftover")
    assert "these 2 cases" in finding["assumptions"][0]
    assert saved_inputs(tmp_path) == []

    record = judged(tmp_path, *THREE, "--multi-case", "--cases", 6, "--validator", "valid.py")
    (finding,) = findings_of(record)
    assert (record["solutions"][0]["verdict"], finding["scope"], finding["assumptions"]) == ("WA", "valid", [])
    assert saved_inputs(tmp_path) == [finding["input"]]


@pytest.mark.needs("gcc")
def test_a_reference_with_undefined_behaviour_is_at_fault(tmp_path):
    reference = '#include <stdio.h>\nint main() { int n; scanf("%d", &n);\nprintf("%d\\n", n * n); }'
    write_files(tmp_path, {"gen.py": "print(99999)", "brute.c": reference, "mine.py": "print(int(input()) ** 2)"})
    record = judged(tmp_path, *(word if word != "brute.py" else "brute.c" for word in THREE), "--cases", 2)
    assert (record["exit_code"], record["fault"]["culprit"]) == (2, "the reference brute.c")
    assert "brute.c:3" in record["fault"]["reason"]
    assert findings_of(record) == saved_inputs(tmp_path) == []


@pytest.mark.parametrize("size", [30_000, 3000])
def test_a_reference_may_be_too_slow_for_a_test(tmp_path, size):
    files = {
        "p/problem.toml": FOLDER["p/problem.toml"] + "jury_time_limit = 1\n",
        "p/brute.py": "word = input()\nwhile len(word) > 99: pass\nprint(len(word))",
        "p/tests/large.in": "a" * size + "\n",
    }
    write_files(tmp_path, FOLDER | files)
    record = judged(tmp_path, *IN_FOLDER)
    (result,) = record["solutions"]
    assert (record["exit_code"], result["findings"]) == (0, [])
    assert (result["cases"], sum(each["limits_only"] for each in result["coverage"])) == (1, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_tests_saved_on_windows_are_read(tmp_path, encoding):
    tests = {"p/tests/1.in": "abc\r\n".encode(encoding), "p/tests/1.ans": "3\r\n".encode(encoding)}
    write_files(tmp_path, FOLDER | tests)
    (result,) = judged(tmp_path, *IN_FOLDER)["solutions"]
    assert (result["verdict"], result["cases"]) == ("AC", 2)


@pytest.mark.parametrize("name", ["1.in", "1.ans"])
@pytest.mark.parametrize("data", ["3\n".encode("utf-16-le"), "3\n".encode("utf-16")[:-1]], ids=["unmarked", "cut"])
def test_a_test_that_cannot_be_read_is_refused_with_the_cause(tmp_path, name, data):
    write_files(tmp_path, FOLDER | {"p/tests/1.in": "abc\n", "p/tests/1.ans": "3\n", f"p/tests/{name}": data})
    done = harness(tmp_path, *IN_FOLDER)
    assert done.returncode == 2
    assert name in done.stderr.decode() and "UTF-16" in done.stderr.decode()
    assert saved_inputs(tmp_path) == []


def test_a_time_out_in_python_names_the_factor_that_would_allow_it(tmp_path):
    files = {
        "tests/1.in": "1\n",
        "tests/1.ans": "1\n",
        "mine.py": "import time\nwhile time.process_time() < 0.4: pass\nprint(1)",
        "slow.toml": "[languages.python]\ntime_factor = 20\n",
    }
    write_files(tmp_path, files)
    words = ("regress", "--problem", "tests", "--solution", "mine.py", "--time-limit", 0.2)
    (finding,) = findings_of(judged(tmp_path, *words))
    assert finding["verdict"] == "TLE"
    assert finding["detail"].startswith("stopped at 0.2 s") and "time_factor" in finding["detail"]
    (result,) = judged(tmp_path, *words, "--config", "slow.toml")["solutions"]
    assert (result["verdict"], result["limits"]["seconds"]) == ("AC", 4)


@pytest.mark.needs("gcc")
def test_a_hang_from_an_overrun_array_is_called_an_overrun(tmp_path):
    mine = """#include <stdio.h>
volatile struct { int seen[4], next; } all;
int main() {
    int n;
    scanf("%d", &n);
    for (all.next = 0; all.next < n; all.next++) all.seen[all.next] = 0;
    printf("%d\\n", n);
}
"""
    write_files(tmp_path, {"tests/1.in": "9\n", "tests/1.ans": "9\n", "mine.c": mine})
    record = judged(tmp_path, "regress", "--problem", "tests", "--solution", "mine.c", "--time-limit", 0.3)
    (finding,) = findings_of(record)
    assert (record["solutions"][0]["verdict"], finding["overran"], finding["cause"]["kind"]) == (
        "RE",
        "TLE",
        "sanitizer",
    )
    assert "mine.c:6" in finding["cause"]["summary"]


@pytest.mark.needs("gcc")
def test_a_reference_that_reads_an_unset_local_is_at_fault(tmp_path):
    reference = (
        '#include <stdio.h>\nint main() { int n, best; scanf("%d", &n);\n'
        'for (int i = 0; i < n; i++) if (i % 3 == 2) best = i;\nprintf("%d\\n", best); }'
    )
    write_files(tmp_path, {"gen.py": "print(2)", "brute.c": reference, "mine.py": "print(-1)"})
    record = judged(tmp_path, *(word if word != "brute.py" else "brute.c" for word in THREE), "--cases", 2)
    assert (record["exit_code"], record["fault"]["culprit"], findings_of(record)) == (2, "the reference brute.c", [])


@pytest.mark.needs("g++")
def test_an_allocator_of_the_programs_own_is_no_undefined_behaviour(tmp_path):
    mine = """#include <cstdio>
#include <vector>
static char pool[1 << 20];
static std::size_t used;
void* operator new(std::size_t bytes) { used += bytes; return pool + used - bytes; }
void operator delete(void*) noexcept {}
int main() { std::vector<int> v(4, 1); std::printf("%zu\\n", v.size()); }
"""
    write_files(tmp_path, {"tests/1.in": "9\n", "tests/1.ans": "4\n", "mine.cpp": mine})
    (result,) = judged(tmp_path, "run", "--problem", "tests", "--solution", "mine.cpp", "--no-timing")["solutions"]
    assert (result["verdict"], result["findings"], result["sanitized"]) == ("AC", [], 1)


@pytest.mark.parametrize("answer", ["4\n", ""])
def test_a_wrong_answer_file_faults_no_solution_that_agrees_with_the_reference(tmp_path, answer):
    write_files(tmp_path, FOLDER | {"p/tests/1.in": "abc\n", "p/tests/1.ans": answer})
    record = judged(tmp_path, *IN_FOLDER)
    assert (record["exit_code"], "tests/1" in record["fault"]["reason"], findings_of(record)) == (2, True, [])


def test_windows_line_ends_and_empty_outputs_of_a_generator_reach_no_solution(tmp_path):
    generator = "import random, sys; n = random.randint(0, 3); n and sys.stdout.write('a' * n + '\\r\\n')"
    write_files(tmp_path, {"gen.py": generator, "brute.py": "print(len(open(0).read().strip()))"})
    write_files(tmp_path, {"mine.py": FOLDER["mine.py"]})
    (result,) = judged(tmp_path, *THREE, "--cases", 30)["solutions"]
    assert (result["verdict"], result["cases"]) == ("AC", 3)


def test_points_from_a_huge_range_are_not_shrunk_onto_one_line(tmp_path):
    generator = "import random\nfor _ in range(3): print(random.randint(0, 10**9), random.randint(0, 10**9))"
    area = "a, b, c, d, e, f = map(int, open(0).read().split())\narea = (c - a) * (f - b) - (d - b) * (e - a)\n"
    write_files(tmp_path, {"gen.py": generator, "brute.py": area + "print(abs(area))", "mine.py": "print(-1)"})
    (finding,) = findings_of(judged(tmp_path, *THREE, "--cases", 2))
    assert int(finding["expected"]) > 0
    assert max(map(int, finding["input"].split())) < 20


def test_a_failure_is_printed_only_once_it_is_shrunk(tmp_path):
    slow = "import time; time.sleep(0.1); print(0)"
    write_files(tmp_path, {"gen.py": ONE_CASE, "brute.py": DOUBLES, "mine.py": "print(-1)", "slow.py": slow})
    shown = harness(tmp_path, *THREE, "--solution", "slow.py", "--cases", 2, "--jobs", 2).stdout.decode()
    assert [line.split()[:2] for line in shown.splitlines()].count(["WA", "slow.py"]) == 1
