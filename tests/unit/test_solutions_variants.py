"""The built-in variants, called as functions where that is enough and run as programs where layout matters."""

import heapq
import importlib.util
import subprocess
import sys
from functools import cache

import pytest
from cases import maze
from hypothesis import example, given

from harness.model import Verdict
from harness.problems import builtin
from harness.strategies import Hdu5025Case, hdu1072_cases, hdu5025_cases

RIGHT = {
    "1072": ["original", "reference", "stateful_bfs", "dijkstra", "networkx_oracle"],
    "5025": ["original", "reference", "stateful_bfs", "dijkstra", "networkx_oracle", "astar"],
}
INPUTS = {
    "1072": ("2\n3 3\n2 1 1\n1 1 0\n1 1 3\n1 3\n2 0 3\n", "4\n-1\n"),
    "5025": ("3 1\nK.S\n##1\n1#T\n3 1\nK#T\n.S#\n1#.\n3 2\nK#T\n.S.\n21.\n0 0\n", "5\nimpossible\n8\n"),
}


@cache
def path_of(problem, name):
    return next(solution.path for solution in builtin(problem).solutions if solution.name == name)


@cache
def load(problem, name):
    spec = importlib.util.spec_from_file_location(name, path_of(problem, name))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def run(problem, name, text):
    command = [sys.executable, path_of(problem, name)]
    return subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout.decode()


def place_of(rows, symbol):
    return divmod("".join(rows).index(symbol), len(rows))


@given(hdu1072_cases())
def test_the_1072_variants_agree_with_the_oracle(case):
    assert load("1072", "reference").solve(case.rows) == case.answer
    for name in ["original", "stateful_bfs", "dijkstra"]:
        assert load("1072", name).solve([list(map(int, row)) for row in case.rows]) == case.answer, name


@given(hdu5025_cases(max_side=5))
@example(Hdu5025Case(("KT.", ".SS", "S21"), 2))
# The best route is two, then four, moves longer than the shortest, to spare three, then five, snakes.
@example(Hdu5025Case(("KSSST", ".....", "#####", "#####", "#####"), 0))
@example(Hdu5025Case(("KSSSSST", ".#####.", ".......", *["#######"] * 4), 0))
def test_the_right_5025_variants_agree_with_the_oracle(case):
    assert load("5025", "original").solve(case.rows, case.keys, place_of(case.rows, "K")) == case.answer
    for name in ["reference", "stateful_bfs", "dijkstra", "astar"]:
        assert load("5025", name).solve(case.rows, case.keys) == case.answer, name


@given(hdu5025_cases(max_side=4, max_keys=4))
def test_the_astar_estimate_never_overestimates_from_any_state(case):
    if case.answer < 0:
        return
    size, cells = len(case.rows), "".join(case.rows)
    estimate = load("5025", "astar").estimator(case.rows, case.keys)
    # Each state becomes a fresh map with every snake dead, the cheapest that the rest of a route can be.
    for held in range(case.keys + 1):
        needed = "123456789"[held : case.keys]
        rest = cells.translate(str.maketrans("KS123456789", ".." + "." * held + "123456789"[: 9 - held]))
        for place, symbol in enumerate(rest):
            if symbol == ".":
                moved = rest[:place] + "K" + rest[place + 1 :]
                rows = [moved[start : start + size] for start in range(0, len(moved), size)]
                left = load("5025", "reference").solve(rows, len(needed))
                assert left < 0 or estimate(*divmod(place, size), held) <= left, (rows, held)


def test_astar_expands_far_fewer_states_than_dijkstra(monkeypatch):
    problem = builtin("5025")
    uniform = next(generator for generator in problem.generators if generator.name == "uniform")
    grids = [problem.format.parse(case) for case in uniform.make(1, 150)]
    taken = {"astar": 0, "dijkstra": 0}
    for name in taken:

        def counting_pop(heap, name=name):
            taken[name] += 1
            return heapq.heappop(heap)

        monkeypatch.setattr(load("5025", name), "heappop", counting_pop)
        for rows, keys in map(maze(problem.id).solver_arguments, grids):
            if load("5025", "reference").solve(rows, keys) > 0:
                load("5025", name).solve(rows, keys)
    assert 0 < taken["astar"] < taken["dijkstra"] / 2


@pytest.mark.parametrize("problem, name", [(problem, name) for problem in RIGHT for name in RIGHT[problem][1:]])
def test_a_right_variant_reads_any_layout(problem, name):
    text, expected = INPUTS[problem]
    assert run(problem, name, text.removesuffix("0 0\n").replace("\n", " \r\n\r\n")) == expected


@pytest.mark.parametrize("name", RIGHT["5025"][1:])
def test_a_digit_above_m_is_floor(name):
    assert load("5025", name).solve(["K1", "#T"], 0) == 2


def test_the_5025_original_keeps_its_two_real_faults():
    text, expected = INPUTS["5025"]
    assert run("5025", "original", text) == expected
    assert run("5025", "original", text.replace("\n", "\r\n")) == "impossible\n"
    assert run("5025", "original", "2 0\nK1\n#T\n0 0\n") == "impossible\n"


@pytest.mark.parametrize("problem", RIGHT)
def test_each_solution_is_described_and_stands_alone(problem):
    solutions = builtin(problem).solutions
    assert sum(solution.library for solution in solutions) >= 12
    for solution in solutions:
        assert solution.summary.endswith("."), solution.name
        assert not (solution.library and Verdict.AC in solution.verdicts), solution.name
        lines = solution.path.read_text().splitlines()
        imported = {line.split()[1] for line in lines if line.startswith(("import ", "from "))}
        assert {name.partition(".")[0] for name in imported} <= {*sys.stdlib_module_names, "networkx"}, solution.name
