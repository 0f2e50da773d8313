"""A problem's parts work in any mix, and its tasks work in any process."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from command import REPO, findings_of, judged, write_files

from harness.commands.findings import polish
from harness.judging.judge import Solution
from harness.judging.pace import Pace
from harness.judging.session import open_bench
from harness.judging.tasks import Task, perform
from harness.model import Scope, Verdict
from harness.problem import SolutionFile
from harness.problems import Parts, Target
from harness.search.recipes import Chunk
from harness.search.sweep import Entrant, check_recipe

DOUBLES = "for _ in range(int(input())): print(2 * int(input()))"
CONFIG = 'generator = "gen.py"\nreference = "brute.py"\nhooks = "hooks.py"\n'
FILES = {
    "gen.py": "import random; print(1); print(random.randint(1, 9))",
    "brute.py": DOUBLES,
    "wrong.py": DOUBLES.replace("2 * int(input())", "min(2 * int(input()), 8)"),
    "leftover.py": "most = 0\nfor _ in range(int(input())): most = max(most, int(input())); print(2 * most)",
    "problem.toml": CONFIG + "max_cases = 9\n",
    "hooks.py": (
        "def parse(text): return [int(word) for word in text.split()[1:]]\n"
        "def render(cases): return '\\n'.join(map(str, [len(cases), *cases, '']))\n"
        "def validate(n): return None if n > 0 else 'n must be positive'\n"
    ),
    "pack/problem.yaml": "problem_format_version: 2025-09\nlimits: {time_limit: 2}",
    "pack/data/sample/1.in": "1\n1\n",
    "pack/data/sample/1.ans": "2\n",
    "pack/submissions/accepted/brute.py": DOUBLES,
}
GEN, BRUTE = (Path("gen.py"),), Path("brute.py")
TARGETS = {
    "built-in": Target("1072"),
    "three files": Target(parts=Parts(GEN, BRUTE)),
    "no reference": Target(parts=Parts(GEN)),
    "multi-case": Target(parts=Parts(GEN, BRUTE, multi_case=True)),
    "hooks": Target("."),
    "package": Target("pack", Parts(GEN)),
}
SEARCH = ("--seed", 1, "--cases", 8, "--jobs", 1, "--no-timing")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    write_files(tmp_path, FILES)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("kind", TARGETS)
def test_a_pickled_task_runs_in_a_freshly_started_process(kind):
    paths = [BRUTE, Path("wrong.py")]
    if kind == "built-in":
        paths = [REPO / "solutions" / "hdu1072" / name for name in ("reference.py", "wrong/exit_at_zero.py")]
    with open_bench(TARGETS[kind]) as bench:
        problem, setup = bench.problem, bench.setup
        solutions = [
            Solution(SolutionFile(path.name, path), bench.builder.build(path), problem.limits) for path in paths
        ]
    if kind == "no reference":
        setup = replace(setup, rivals=tuple((each.program, each.limits) for each in solutions))
    count = 64 if kind == "built-in" else 8
    entrants = [Entrant(number, each, Pace(), float("inf"), None, 0) for number, each in enumerate(solutions)]

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:

        def elsewhere(step, *arguments):
            return pool.submit(perform, pickle.loads(pickle.dumps(Task(setup, step, arguments)))).result().value

        right, wrong = elsewhere(check_recipe, Chunk(problem.generators[0].name, 1, count, count), entrants, False)
        (failure,) = wrong.failures
        finding = elsewhere(polish, failure, solutions[1], wrong.pace, 1)

    assert (right.failures, sum(each.checked for each in right.coverage.values())) == ([], count)
    assert (finding.verdict, finding.scope, finding.audited) == (Verdict.WA, Scope.VALID, True)
    assert finding.trial.expected.split() == (["-1"] if kind == "built-in" else ["10"])


def test_hooks_work_with_multi_case(tmp_path):
    write_files(tmp_path, {"problem.toml": CONFIG + "multi_case = true\n"})
    (finding,) = findings_of(judged(tmp_path, "run", "--problem", ".", "--solution", "leftover.py", *SEARCH))
    assert (finding["scope"], finding["input"], finding["cause"]["kind"]) == ("valid", "2\n2\n1\n", "leftover")


def test_a_package_works_with_multi_case(tmp_path):
    validator = "t, *rest = map(int, open(0).read().split())\nexit(42 if t == len(rest) > 0 < min(rest) else 43)"
    write_files(tmp_path, {"pack/input_validators/valid.py": validator})
    words = ("--problem", "pack", "--gen", "gen.py", "--multi-case", "--solution", "leftover.py")
    (finding,) = findings_of(judged(tmp_path, "run", *words, *SEARCH))
    assert (finding["scope"], finding["input"], finding["cause"]["kind"]) == ("valid", "2\n2\n1\n", "leftover")


def test_no_reference_works_with_multi_case(tmp_path):
    words = ("run", "--gen", "gen.py", "--multi-case", "--solution", "brute.py", *SEARCH, "--solution")
    record = judged(tmp_path, *words, "wrong.py")
    assert (record["exit_code"], [each["input"] for each in record["disagreements"]]) == (1, ["1\n5\n"])
    assert findings_of(record) == []


@pytest.mark.parametrize("order", [1, -1])
def test_with_no_reference_a_difference_that_needs_joined_inputs_is_not_passed_over(tmp_path, order):
    first, second = ["brute.py", "leftover.py"][::order]
    record = judged(
        tmp_path, "run", "--gen", "gen.py", "--multi-case", "--solution", first, "--solution", second, *SEARCH
    )
    assert (record["exit_code"], [each["input"].split()[0] for each in record["disagreements"]]) == (1, ["2"])
    assert any("these 2 cases" in note for note in record["notes"])
    assert findings_of(record) == []
