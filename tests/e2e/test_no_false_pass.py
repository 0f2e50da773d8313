"""Set-ups in which a wrong solution could pass unchecked."""

import pytest
from command import findings_of, harness, judged, saved_inputs, write_files

THREE = ("--gen", "gen.py", "--reference", "brute.py", "--seed", 1, "--jobs", 1, "--no-timing")
NUMBER = "import random; print(random.randint(1, 99))"
DOUBLE = "print(2 * int(input()))"
ONE_CASE = "import random; print(1); print(random.randint(1, 99))"
DOUBLES = "t = int(input())\nfor k in range(t): print(2 * int(input()))"
READS_BEFORE_THE_ARRAY = """#include <stdio.h>
int table[100];
int main() {
    int n;
    scanf("%d", &n);
    volatile int unused = table[n < 50 ? -1 : n];
    printf("%d\\n", 2 * n);
}
"""


@pytest.mark.needs("gcc")
def test_a_generator_seeded_by_the_clock_gives_many_inputs_and_the_same_ones_again(tmp_path):
    generator = (
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"
        'int main() { srand(time(0)); printf("%d\\n", rand() % 1000000); }'
    )
    write_files(tmp_path, {"gen.c": generator, "brute.py": DOUBLE, "crashes.py": "exit(1)"})
    words = ("run", "--gen", "gen.c", "--solution", "brute.py", "--cases", 20, "--no-timing")
    (result,) = judged(tmp_path, *words, "--reference", "brute.py", "--seed", 1)["solutions"]
    assert (result["cases"], result["repeats"]) == (20, 0)
    # A reference that crashes shows the first input.
    first, again, other = (
        judged(tmp_path, *words, "--reference", "crashes.py", "--seed", seed)["fault"]["input"] for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize(("draw", "distinct"), [("random.randint(1, 3)", 3), ("random.Random(42).random()", 1)])
def test_repeats_are_no_cases_and_the_last_line_says_how_few_inputs_there_were(tmp_path, draw, distinct):
    write_files(tmp_path, {"gen.py": f"import random; print({draw})", "brute.py": "print(input())"})
    shown = harness(tmp_path, "run", *THREE, "--solution", "brute.py", "--cases", 16).stdout.decode()
    record = judged(tmp_path, "report")
    assert (record["solutions"][0]["cases"], record["solutions"][0]["repeats"]) == (distinct, 16 - distinct)
    assert f"{distinct} distinct input" in shown.splitlines()[-1]


def test_a_seed_that_is_asked_for_again_is_no_repeat(tmp_path):
    """The timing pass makes some of the search's cases a second time."""
    write_files(tmp_path, {"gen.py": "import random; print(random.random())", "brute.py": "print(input())"})
    record = judged(tmp_path, "run", *THREE[:-1], "--solution", "brute.py", "--cases", 8)
    assert record["ladder"]["rungs"]
    assert (record["solutions"][0]["cases"], record["solutions"][0]["repeats"], record["notes"]) == (8, 0, [])


@pytest.mark.parametrize("role", ["--reference", "--solution"])
def test_programs_that_print_nothing_do_not_agree(tmp_path, role):
    silent = "def solve(n): return 2 * n"
    write_files(tmp_path, {"gen.py": "import random; print(random.randint(1, 3))", "a.py": silent, "b.py": silent})
    record = judged(tmp_path, "run", "--gen", "gen.py", role, "a.py", "--solution", "b.py", "--cases", 5)
    assert record["exit_code"] == 2
    assert "prints nothing" in record["fault"]["reason"]
    assert {result["verdict"] for result in record["solutions"]} == {None}


@pytest.mark.needs("gcc")
def test_undefined_behaviour_is_saved_and_replayed_in_its_build_unless_it_is_allowed(tmp_path):
    write_files(tmp_path, {"gen.py": NUMBER, "brute.py": DOUBLE, "mine.c": READS_BEFORE_THE_ARRAY})
    mine = (*THREE[:4], "--solution", "mine.c")
    search = ("run", *mine, *THREE[4:], "--cases", 8)

    allowed = judged(tmp_path, *search, "--allow-undefined")
    assert (allowed["exit_code"], allowed["solutions"][0]["verdict"]) == (0, "AC")
    assert [finding["scope"] for finding in findings_of(allowed)] == ["unspecified"]
    assert saved_inputs(tmp_path) == []

    found = judged(tmp_path, *search)
    (finding,) = findings_of(found)
    assert (found["exit_code"], finding["verdict"], finding["scope"], finding["build"]) == (
        1,
        "RE",
        "valid",
        "sanitized",
    )
    assert "mine.c:6" in finding["cause"]["summary"]
    assert saved_inputs(tmp_path) == [finding["input"]]

    replayed = judged(tmp_path, "regress", *mine)
    assert (replayed["exit_code"], findings_of(replayed)[0]["build"]) == (1, "sanitized")
    assert len(replayed["solutions"][0]["regression"]["failing"]) == 1
    assert judged(tmp_path, "regress", *mine, "--allow-undefined")["exit_code"] == 0

    write_files(tmp_path, {"mine.c": READS_BEFORE_THE_ARRAY.replace("-1", "0")})
    assert judged(tmp_path, "regress", *mine)["exit_code"] == 0


@pytest.mark.needs("gcc")
def test_an_accepted_submission_with_undefined_behaviour_passes_with_the_finding_shown(tmp_path):
    package = {
        "problem.yaml": "problem_format_version: 2025-09\nlimits: {time_limit: 2}",
        "data/sample/1.in": "4\n",
        "data/sample/1.ans": "8\n",
        "submissions/accepted/mine.c": READS_BEFORE_THE_ARRAY,
    }
    write_files(tmp_path / "pack", package)
    record = judged(tmp_path, "run", "--problem", "pack", "--no-timing")
    assert (record["exit_code"], record["solutions"][0]["verdict"], record["solutions"][0]["passed"]) == (0, "AC", True)
    assert [finding["build"] for finding in findings_of(record)] == ["sanitized"]


@pytest.mark.parametrize("when", ["t == 1", "k == 0", "k == t - 1"], ids=["alone", "first", "last"])
def test_a_case_that_is_wrong_only_in_one_place_of_an_input_is_found(tmp_path, when):
    mine = f"t = int(input())\nfor k in range(t): n = int(input()); print(2 * n + ({when} and n % 8 == 0))"
    write_files(tmp_path, {"gen.py": ONE_CASE.replace("99", "40"), "brute.py": DOUBLES, "mine.py": mine})
    record = judged(tmp_path, "run", *THREE, "--multi-case", "--solution", "mine.py", "--cases", 60)
    finding = findings_of(record)[0]
    assert (record["solutions"][0]["verdict"], finding["scope"], finding["case_count"]) == ("WA", "valid", 1)


def test_a_checker_that_reads_only_the_first_case_is_given_no_joined_input(tmp_path):
    checker = (
        "import sys\ngiven, right = (open(name).read().split()[:1] for name in sys.argv[2:4])\nexit(given != right)"
    )
    mine = DOUBLES.replace("2 * int(input())", "min(2 * int(input()), 180)")
    write_files(tmp_path, {"gen.py": ONE_CASE, "brute.py": DOUBLES, "mine.py": mine, "check.py": checker})
    words = ("--multi-case", "--checker", "check.py", "--solution", "mine.py", "--cases", 100)
    record = judged(tmp_path, "run", *THREE, *words)
    assert (record["solutions"][0]["verdict"], findings_of(record)[0]["input"]) == ("WA", "1\n91\n")
    assert any("reads only the first case" in note for note in record["notes"])


def test_every_generator_that_is_named_is_used(tmp_path):
    files = {"gen.py": NUMBER, "more.py": NUMBER.replace("1, 99", "100, 999"), "brute.py": DOUBLE}
    write_files(
        tmp_path,
        files | {"small.py": "print(min(2 * int(input()), 198))", "large.py": "print(max(2 * int(input()), 200))"},
    )
    words = ("--gen", "more.py", "--solution", "small.py", "--solution", "large.py", "--cases", 12)
    small, large = judged(tmp_path, "run", *THREE, *words)["solutions"]
    assert [result["findings"][0]["source"] for result in (small, large)] == ["more", "gen"]


@pytest.mark.needs("gcc")
@pytest.mark.parametrize("only", [(), ("--generator", "gen")])
def test_the_special_builds_meet_the_longest_inputs(tmp_path, only):
    mine = """#include <stdio.h>
int a[10];
int main() {
    int n;
    scanf("%d", &n);
    volatile int past = a[n];
    printf("%d\\n", n);
}
"""
    # The 145th input is the first of two digits. A special build's own share of the stream ends long before.
    generator = "import random; print(10 if random.randint(1, 10**6) % 151 == 0 else random.randint(1, 3))"
    write_files(tmp_path, {"gen.py": generator, "brute.py": "print(input())", "mine.c": mine})
    record = judged(tmp_path, "run", *THREE, "--solution", "mine.c", "--cases", 150, *only)
    assert (record["solutions"][0]["verdict"], findings_of(record)[0]["build"]) == ("RE", "sanitized")


def test_a_checker_that_takes_its_files_in_another_order_is_refused(tmp_path):
    checker = """import sys
n, best, given = (list(map(int, open(name).read().split())) for name in sys.argv[1:4])
exit(given[0] != best[0] or sum(given[1:]) != n[0])
"""
    files = {"gen.py": NUMBER, "brute.py": "print(2, 0, input())", "mine.py": "print(2, 0, 0)", "check.py": checker}
    write_files(tmp_path, files)
    record = judged(tmp_path, "run", *THREE, "--checker", "check.py", "--solution", "mine.py", "--cases", 5)
    assert (record["exit_code"], "INPUT ANSWER OUTPUT" in record["fault"]["reason"]) == (2, True)


def test_a_checker_that_stops_at_the_shorter_output_passes_no_missing_answers(tmp_path):
    checker = "import sys\nexit(any(a != b for a, b in zip(*(open(name).read().split() for name in sys.argv[2:4]))))"
    mine = "input(); print(2 * int(input()))"
    write_files(tmp_path, {"gen.py": ONE_CASE, "brute.py": DOUBLES, "mine.py": mine, "check.py": checker})
    words = ("--multi-case", "--checker", "check.py", "--solution", "mine.py", "--cases", 8)
    record = judged(tmp_path, "run", *THREE, *words)
    assert (record["exit_code"], findings_of(record)[0]["case_count"]) == (1, 2)


def test_regress_with_no_reference_compares_the_solutions(tmp_path):
    write_files(tmp_path, {"gen.py": "print(7)", "a.py": DOUBLE, "b.py": "exit(1)"})
    words = ("--gen", "gen.py", "--solution", "a.py", "--solution", "b.py")
    assert judged(tmp_path, "run", *words, "--cases", 1)["exit_code"] == 1
    for answer in tmp_path.rglob("*.ans"):
        answer.unlink()
    write_files(tmp_path, {"b.py": "print(0)"})
    record = judged(tmp_path, "regress", *words)
    assert (record["exit_code"], record["disagreements"][0]["input"]) == (1, "7\n")
