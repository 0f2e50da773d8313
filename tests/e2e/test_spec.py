"""Problems that have a spec, through the command."""

import subprocess
import sys

import pytest
from command import REPO, findings_of, harness, judged, saved_inputs, write_files

ARRAY = "n; a[n]; 1 <= n <= 2e5; -1e9 <= a <= 1e9"
SHORT = "n; a[n]; 1 <= n <= 40; 0 <= a <= 99"
READ = "n = int(input()); a = list(map(int, input().split()))\n"
SUMS = READ + "print(sum(a))"
QUICK = ("--seed", 1, "--cases", 12, "--jobs", 1, "--no-timing")
QUICKSORT = """#include <cstdio>
#include <utility>
int n, a[200000];
void sort(int l, int r) {
    if (l >= r) return;
    int i = l, j = r, pivot = a[l];
    while (i <= j) {
        while (a[i] < pivot) i++;
        while (a[j] > pivot) j--;
        if (i <= j) std::swap(a[i++], a[j--]);
    }
    sort(l, j), sort(i, r);
}
int main() { scanf("%d", &n); for (int i = 0; i < n; i++) scanf("%d", a + i); sort(0, n - 1); printf("%d", a[n / 2]); }
"""
HEIGHT = """n = int(input()); near = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split()); near[u].append(v); near[v].append(u)
level, height = [(1, 0)], 0
while level := [(w, v) for v, up in level for w in near[v] if w != up]: height += 1
"""


def run(folder, spec, *words, reference="brute.py"):
    return judged(folder, "run", "mine.py", "--spec", spec, *(["--reference", reference] * bool(reference)), *words)


@pytest.mark.needs("g++")
def test_the_readmes_command_finds_an_overflow(tmp_path):
    assert f"harness run mine.cpp --reference brute.py --spec '{ARRAY}'" in (REPO / "README.md").read_text()
    example = REPO / "examples" / "spec"
    record = judged(
        tmp_path,
        "run",
        example / "mine.cpp",
        "--reference",
        example / "brute.py",
        "--spec",
        ARRAY,
        "--seed",
        1,
        "--cases",
        200,
    )
    (finding,) = findings_of(record)
    n, *numbers = map(int, finding["input"].split())
    assert (finding["scope"], n) == ("valid", 3)
    assert sum(numbers) >= 2**31
    assert finding["pictures"][0]["values"][0] == ["n", "3"]


@pytest.mark.needs("g++")
def test_a_quadratic_quicksort_is_found(tmp_path):
    write_files(tmp_path, {"mine.cpp": QUICKSORT, "brute.py": READ + "print(sorted(a)[n // 2])"})
    words = ("--reference", "brute.py", "--spec", ARRAY.replace("2e5", "1e5"), "--time-limit", 0.2, *QUICK)
    (finding,) = findings_of(judged(tmp_path, "run", "mine.cpp", *words))
    assert (finding["verdict"], finding["source"]) == ("TLE", "sorted")


def test_a_bug_that_needs_a_path_is_found_shrunk_and_drawn(tmp_path):
    write_files(tmp_path, {"brute.py": HEIGHT + "print(height)", "mine.py": HEIGHT + "print(min(height, 24))"})
    (finding,) = findings_of(run(tmp_path, "n; repeat n-1 { u v }; 1 <= n <= 2000; tree(n, u, v)", *QUICK))
    assert (finding["source"], finding["input"].split()[0]) == ("path", "26")
    (page,) = (tmp_path / "reports").glob("*/report.html")
    assert "A tree of 26 vertices and 25 edges" in page.read_text()


def test_an_exponential_brute_force_is_used_as_far_as_it_keeps_up(tmp_path):
    write_files(tmp_path, {"brute.py": READ + "while n > 12: pass\nprint(sum(a))", "mine.py": SUMS})
    shown = harness(tmp_path, "run", "mine.py", "--reference", "brute.py", "--spec", SHORT, *QUICK)
    words = " ".join(shown.stdout.decode().split())
    assert (shown.returncode, shown.stdout.count(b"\n") <= 12) == (0, True)
    assert 4 <= int(words.partition("answers compared up to n = ")[2].partition(";")[0]) <= 12
    assert "limits up to n = 40, at worst" in words


def test_a_crash_beyond_the_reference_is_found_and_shrunk(tmp_path):
    files = {"brute.py": READ + "assert n < 18\nprint(sum(a))", "mine.py": READ + "assert n < 21\nprint(sum(a))"}
    write_files(tmp_path, files)
    (finding,) = findings_of(run(tmp_path, SHORT, *QUICK))
    assert (finding["verdict"], finding["input"].split()) == ("RE", ["21", *"0" * 21])
    replayed = judged(tmp_path, "regress", "mine.py", "--spec", SHORT, "--reference", "brute.py")
    assert (replayed["fault"], replayed["solutions"][0]["verdict"]) == (None, "RE")


@pytest.mark.needs("gcc")
def test_a_brute_force_that_overflows_accuses_nobody(tmp_path):
    brute = '#include <stdio.h>\nint main() { int n, a, s = 0; scanf("%d", &n);\n'
    brute += 'while (n--) scanf("%d", &a), s += a; printf("%d", s); }'
    write_files(tmp_path, {"brute.c": brute, "mine.py": SUMS})
    record = run(tmp_path, "n; a[n]; 1 <= n <= 9; 0 <= a <= 1e9", *QUICK, reference="brute.c")
    assert (record["exit_code"], findings_of(record)) == (0, [])
    assert any("undefined behaviour" in note for note in record["notes"])


def test_a_reference_that_cannot_read_the_inputs_is_at_fault(tmp_path):
    write_files(tmp_path, {"brute.py": "n, k = input().split()", "mine.py": SUMS})
    record = run(tmp_path, SHORT, *QUICK)
    assert (record["exit_code"], record["fault"]["culprit"]) == (2, "the reference brute.py")


def test_with_no_reference_only_limits_are_checked_and_claimed(tmp_path):
    write_files(tmp_path, {"mine.py": "print(0)"})
    shown = harness(tmp_path, "run", "mine.py", "--spec", SHORT, *QUICK)
    assert (shown.returncode, b"no answer was checked" in shown.stdout, b"passed" in shown.stdout) == (0, True, False)
    write_files(tmp_path, {"mine.py": READ + "print(1 // (99 - a[0]))"})
    (result,) = run(tmp_path, SHORT, *QUICK, reference=None)["solutions"]
    assert (result["verdict"], result["cases"], result["findings"][0]["input"]) == ("RE", 0, "1\n99\n")


def test_joined_inputs_keep_to_the_spec_and_the_validator(tmp_path):
    read = "xs = [int(input()) for _ in range(int(input()))]\n"
    strict = read + "assert len(xs) <= 5 and sum(xs) <= 60 and 7 not in xs\n"
    files = {"valid.py": read + "exit(7 in xs)", "brute.py": strict + "print(*xs, sep='\\n')"}
    write_files(tmp_path, files | {"mine.py": files["brute.py"]})
    spec = "t; cases t { x }; 1 <= t <= 5; 1 <= x <= 50; total(x) <= 60"
    record = run(tmp_path, spec, "--validator", "valid.py", "--seed", 1, "--cases", 60)
    assert (record["exit_code"], record["notes"], record["solutions"][0]["cases"] > 10) == (0, [], True)


def test_a_spec_checks_and_shrinks_a_generators_inputs(tmp_path):
    files = {"gen.py": "print(200_000); print(*range(200_000))", "brute.py": SUMS, "mine.py": READ + "print(a[0])"}
    write_files(tmp_path, files)
    assert findings_of(run(tmp_path, ARRAY, "--gen", "gen.py", *QUICK))[0]["input"] == "2\n0 1\n"
    fault = run(tmp_path, ARRAY.replace("<= 1e9", "<= 80"), "--gen", "gen.py", *QUICK, "--out", "other")["fault"]
    assert (fault["culprit"], "a = 81 breaks" in fault["reason"]) == ("the generator gen.py", True)


def test_beside_a_spec_a_validator_only_drops_a_generators_input(tmp_path):
    files = {"gen.py": "import sys; print(1); print(int(sys.argv[1]) % 100)", "valid.py": READ + "exit(a[0] % 2)"}
    write_files(tmp_path, files | {"brute.py": SUMS, "mine.py": READ + "print(a[0] // 2 * 2)"})
    record = run(tmp_path, SHORT, "--gen", "gen.py", "--validator", "valid.py", *QUICK)
    assert (record["exit_code"], 0 < record["solutions"][0]["cases"] < 12) == (0, True)


def test_a_reference_that_is_exponential_in_a_generators_sizes_is_not_at_fault(tmp_path):
    files = {"gen.py": "import sys; n = [3, 3, 30][int(sys.argv[1]) % 3]; print(n); print(*range(n))", "mine.py": SUMS}
    write_files(tmp_path, files | {"brute.py": READ + "sum(range(2**n + 3**n)); print(sum(a))"})
    record = judged(tmp_path, "run", "mine.py", "--gen", "gen.py", "--reference", "brute.py", *QUICK)
    (result,) = record["solutions"]
    assert (result["verdict"], result["extents"]["answers"], result["extents"]["limits"]) == (
        "AC",
        "8 bytes",
        "83 bytes",
    )


def test_findings_follow_the_reference_or_the_spec_but_old_answers_fault_nobody(tmp_path):
    write_files(tmp_path, {"brute.py": SUMS, "mine.py": READ + "print(a[0])"})
    (finding,) = findings_of(run(tmp_path, SHORT, *QUICK))
    assert saved_inputs(tmp_path) == ["2\n0 1\n"]
    rerun = finding["reproduce"].replace("harness", f"{sys.executable} -m harness", 1)
    assert subprocess.run(rerun, shell=True, cwd=tmp_path, capture_output=True).returncode == 1
    words = ("regress", "mine.py", "--reference", "brute.py", "--spec")
    assert harness(tmp_path, *words, SHORT.replace("40", "50")).returncode == 1
    write_files(tmp_path, {"brute.py": READ + "print(max(a))"})
    assert harness(tmp_path, *words, SHORT).returncode == 1
    assert harness(tmp_path, "regress", "brute.py", *words[2:], SHORT).returncode == 0
    assert b"no stored test" in harness(tmp_path, "regress", "brute.py", "--spec", SHORT).stderr


def test_gen_validate_and_slowest(tmp_path):
    made = harness(tmp_path, "gen", "--spec", SHORT, "--generator", "largest_values", "--seed", 1).stdout
    assert made.split() == [b"40", *[b"99"] * 40]
    write_files(tmp_path, {"t/1.in": made.decode().replace("\n", " \r\n").encode("utf-16"), "bad.txt": "2\n1 100\n"})
    assert harness(tmp_path, "validate", "--spec", SHORT, "t").returncode == 0
    refused = harness(tmp_path, "validate", "--spec", SHORT, "t", "bad.txt")
    assert (refused.returncode, b"bad.txt: line 2: a = 100 breaks" in refused.stdout) == (1, True)
    mistaken = harness(tmp_path, "validate", "--spec", "n; 1 <= n", "t")
    assert (mistaken.returncode, b"line 1, column 1" in mistaken.stderr, b"Traceback" in mistaken.stderr) == (
        2,
        True,
        False,
    )
    write_files(tmp_path, {"mine.py": READ + "while n == 40: pass"})
    # The search ends at the first case past the limit, so a long budget costs nothing.
    words = ("--spec", SHORT, "--time-limit", 0.2, "--time", 200, "--seed", 1, "--jobs", 1)
    (result,) = judged(tmp_path, "slowest", "mine.py", *words)["solutions"]
    assert result["slowest"]["input"].startswith("40\n")


def test_the_marker_finds_a_spec_beside_its_test(tmp_path):
    test = "import pytest\n@pytest.mark.oj(None, 'mine.py', spec='in.spec', reference='brute.py', cases=12)\n"
    test += "def test_mine(oj_solution): oj_solution.check()"
    files = {"test_mine.py": test, "in.spec": SHORT, "brute.py": SUMS, "mine.py": READ + "print(a[0])"}
    write_files(tmp_path / "sub", files)
    done = subprocess.run([sys.executable, "-m", "pytest", "sub"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, b"prints 0 where the answer is 1" in done.stdout) == (1, True)


SUM_SPEC = "n; a[n]; 1 <= n <= 100; 1 <= a <= 9"
IN_A_THREAD = "import threading\ndef main():\n    assert n < 40; print(sum(a))\nthreading.Thread(target=main).start()"


@pytest.mark.parametrize(
    "brute",
    [
        "while 20 < n < 31: pass\nprint(sum(a) * (n < 31))",
        IN_A_THREAD,
        "try:\n    assert n < 40; print(sum(a))\nexcept AssertionError: pass",
    ],
    ids=["a loop to 1 << n", "a thread that dies", "a swallowed error"],
)
def test_a_brute_force_that_silently_gives_out_faults_nobody(tmp_path, brute):
    write_files(tmp_path, {"brute.py": READ + brute, "mine.py": SUMS})
    record = run(tmp_path, SUM_SPEC, "--generator", "medium", "--cases", 40, "--seed", 1)
    (result,) = record["solutions"]
    assert (result["verdict"], result["findings"]) == ("AC", [])
    assert result["coverage"][0]["limits_only"]


def test_a_brute_force_that_is_slow_on_a_short_input_is_named_and_one_that_hangs_on_a_tiny_one_is_at_fault(tmp_path):
    write_files(tmp_path, {"brute.py": READ + "while max(a) > 10**6: pass\nprint(sum(a))", "mine.py": SUMS})
    record = run(tmp_path, "n; a[n]; 1 <= n <= 3; 1 <= a <= 10^9", *QUICK)
    assert (record["exit_code"], "as short as" in record["notes"][0]) == (0, True)
    write_files(tmp_path, {"brute.py": READ + "while a == [1, 1]: pass\nprint(sum(a))"})
    assert run(tmp_path, SUM_SPEC, *QUICK)["fault"]["input"] == "2\n1 1\n"


@pytest.mark.parametrize("problem", ["1072", "5025"])
def test_a_mazes_spec_makes_inputs_that_the_built_in_problem_reads(tmp_path, problem):
    spec = REPO / "benchmarks" / "spec" / "mazes" / f"{problem}.spec"
    made = harness(tmp_path, "gen", "--spec", spec, "--generator", "ties", "--seed", 1, "--cases", 3)
    assert harness(tmp_path, "solve", "--problem", problem, stdin=made.stdout).stdout.count(b"\n") >= 3
