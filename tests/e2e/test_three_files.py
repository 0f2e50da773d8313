import pytest
from command import REPO, judged, write_files

EXAMPLE = REPO / "examples" / "three-files"
GENERATOR = "from random import randint\nn = randint(1, 20)\nprint(n)\nprint(*(randint(-9, 9) for _ in range(n)))"
LARGEST = "input(); print(max(map(int, input().split())))"
FROM_ZERO = "input(); print(max(0, *map(int, input().split())))"
NEGATIVE = GENERATOR.replace("-9, 9", "-9, 0")
THREE = ["--gen", "gen.py", "--reference", "brute.py", "--solution", "mine.py"]
COUNTED = "import random; print(1); print(random.randint(1, 99))"
NUMBERED = "for k in range(int(input())): print(f'Case #{k + 1}:', 2 * int(input()))"


@pytest.fixture
def harness(tmp_path):
    def run(*words, command=("run", "--seed", "1", "--cases", "12"), **files):
        write_files(tmp_path, {f"{name}.py": text for name, text in files.items()})
        record = judged(tmp_path, *command, *words)
        return record["exit_code"], record

    return run


@pytest.mark.needs("g++")
def test_the_example_shrinks_its_planted_bug_and_keeps_it(harness):
    words = ["--gen", EXAMPLE / "gen.py", "--reference", EXAMPLE / "brute.cpp", "--solution", EXAMPLE / "mine.cpp"]
    code, record = harness(*words, command=("run", "--seed", "1", "--cases", "2000"))
    finding = record["solutions"][0]["findings"][0]
    assert (code, finding["input"], finding["expected"], finding["actual"]) == (1, "2\n1 1\n", "1\n", "2\n")
    assert harness(*words, command=["regress"])[0] == 1


def test_a_right_solution_passes(harness):
    code, record = harness(*THREE, gen=GENERATOR, brute=LARGEST, mine=LARGEST)
    assert (code, record["solutions"][0]["verdict"]) == (0, "AC")
    assert record["solutions"][0]["cases"] >= 12


@pytest.mark.needs("gcc")
def test_a_compiled_generator_shrinks_by_text_with_a_validator(harness, tmp_path):
    (tmp_path / "gen.c").write_text(
        '#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { srand(atoi(v[1])); puts("3");\n'
        'for (int i = 0; i < 3; i++) printf("%d%c", -1 - rand() % 9, i < 2 ? 32 : 10); }'
    )
    validator = "n = int(input()); assert n == len([*map(int, input().split())]) > 0"
    code, record = harness(
        "--gen",
        "gen.c",
        *THREE[2:],
        "--validator",
        "valid.py",
        "--jobs",
        1,
        brute=LARGEST,
        mine=FROM_ZERO,
        valid=validator,
    )
    assert (code, record["solutions"][0]["findings"][0]["input"]) == (1, "1\n-1\n")


def test_a_crashing_reference_stops_the_run_and_accuses_nobody(harness, tmp_path):
    code, record = harness(*THREE, gen=GENERATOR, brute="exit(7)", mine=LARGEST)
    assert (code, record["fault"]["culprit"]) == (2, "the reference brute.py")
    assert record["fault"]["input"] in [path.read_text() for path in tmp_path.rglob("*.in")]
    assert not any(solution["findings"] for solution in record["solutions"])


def test_with_no_reference_solutions_are_only_compared(harness):
    words = ["--gen", "gen.py", *(word for name in "abc" for word in ("--solution", f"{name}.py"))]
    _, record = harness(*words, gen=NEGATIVE, a=LARGEST, b=LARGEST, c=FROM_ZERO)
    assert record["disagreements"][0]["majority"] == ["a.py", "b.py"]
    assert "AC" not in [solution["verdict"] for solution in record["solutions"]]


def test_batching_causes_no_verdict(harness):
    single_only = "assert input() == '1'; print('Case #1:', 2 * int(input()))"
    code, record = harness(*THREE, "--multi-case", gen=COUNTED, brute=NUMBERED, mine=single_only)
    (result,) = record["solutions"]
    (finding,) = result["findings"]
    assert (code, result["verdict"], finding["scope"], finding["case_count"]) == (1, None, "assumed", 2)
    assert result["cases"] + result["repeats"] >= 12


def test_a_bug_is_found_in_a_batch(harness, tmp_path):
    (tmp_path / "open.toml").write_text("[containment]\nwritable = ['.']\n")
    log = tmp_path / "counts"
    mine = NUMBERED.replace("2 * int(input())", "min(2 * int(input()), 190)").replace("range(int(input()))", "range(t)")
    mine = f"t = int(input()); print(t, file=open({str(log)!r}, 'a'), flush=True)\n{mine}"
    command = ("run", "--seed", "1", "--cases", "300", "--config", "open.toml", "--fix-time", "0.3")
    code, record = harness(*THREE, "--multi-case", command=command, gen=COUNTED, brute=NUMBERED, mine=mine)
    assert (code, record["solutions"][0]["findings"][0]["input"]) == (1, "1\n96\n")
    assert record["solutions"][0]["findings"][0]["scope"] == "valid"
    assert int(log.read_text().split()[0]) > 1
