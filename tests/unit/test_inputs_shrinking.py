from collections import Counter
from itertools import combinations, pairwise

import pytest
from cases import ORIGIN

from harness.execution import Builder, Runner
from harness.inputs.case import Case
from harness.inputs.format import Format
from harness.inputs.framing import Framing
from harness.inputs.text import TextFormat
from harness.inputs.validation import Validation
from harness.problems import Parts, Target

ARRAY = "n = randint(1, 60); print(n); print(*[randint(1, 100) for _ in range(n)])"
GRAPH = """
n = randint(3, 15); m = randint(1, min(30, n * (n - 1) // 2)); edges = set()
while len(edges) < m:
    u, v = randint(1, n), randint(1, n)
    if u != v: edges.add((min(u, v), max(u, v)))
print(n, m)
for edge in edges: print(*edge)
"""
TREE = """
n = randint(2, 40); names = list(range(1, n + 1)); shuffle(names)
edges = [(names[i], names[randrange(i)]) for i in range(1, n)]; shuffle(edges); print(n)
for edge in edges: print(*edge)
"""
QUERIES = """
def between(low, high): return randint(low, high)
n = between(1, 30); q = between(1, 30); print(n, q); print(*choices(range(1, 100), k=n))
for _ in range(q):
    left = between(1, n)
    print(choice([1, 2]), left, between(left, n))
"""
TESTS = (
    "t = randint(1, 10); print(t)\nfor _ in range(t):\n n = randint(1, 20); print(n); print(*choices(range(99), k=n))"
)
GRID = "n, m = randint(1, 12), randint(1, 12); print(n, m)\nfor _ in range(n): print(''.join(choices('..#', k=m)))"


def rows(text):
    return [[int(token) for token in line.split()] for line in text.splitlines()]


def has_repeat(text):
    return len(set(rows(text)[1])) < len(rows(text)[1])


def has_triangle(text):
    edges = {frozenset(edge) for edge in rows(text)[1:]}
    return any({*map(frozenset, combinations(trio, 2))} <= edges for trio in combinations(set().union(*edges), 3))


def has_hub(text):
    return max(Counter(vertex for edge in rows(text)[1:] for vertex in edge).values()) >= 4


def has_twins(text):
    return any(a == b > 20 for row in rows(text)[2::2] for a, b in pairwise(row))


def has_square(text):
    return any(a[i : i + 2] == b[i : i + 2] == "##" for a, b in pairwise(text.split()[2:]) for i in range(12))


def is_array(text):
    lines = rows(text)
    return len(lines) == 2 and lines[0] == [len(lines[1])] and all(1 <= value <= 100 for value in lines[1])


def is_graph(text):
    (n, m), *edges = rows(text)
    return m == len(edges) == len({*map(tuple, edges)}) and all(1 <= u < v <= n for u, v in edges)


def are_tests(text):
    (count,), *lines = rows(text)
    return len(lines) == 2 * count and all(n == [len(row)] for n, row in zip(lines[::2], lines[1::2], strict=True))


def is_grid(text):
    n, m, *lines = text.split()
    return [len(line) for line in lines] == [int(m)] * int(n)


def descend(case, smaller, fails):
    """The text that it ends on, and the number of candidates that were tried."""
    runs = 0
    while True:
        for candidate in filter(None, smaller(case)):
            assert Format().rank(candidate.text) < Format().rank(case.text)
            runs += 1
            if fails(candidate.text):
                case = candidate
                break
        else:
            return case.text, runs


@pytest.fixture
def problem_of(tmp_path):
    def make(generator, validator=None):
        (tmp_path / "gen.py").write_text(f"import sys\nfrom random import *\n{generator}\n")
        (tmp_path / "valid.py").write_text(validator or "")
        parts = Parts(gen=(tmp_path / "gen.py",), validator=validator and tmp_path / "valid.py")
        made.append(Target(parts=parts).open(Builder(), runner))
        return made[-1]

    made = []
    with Runner() as runner:
        yield make
        made[0].close()


def largest_failure(problem, fails, count=60):
    return max(
        (case for case in problem.generators[0].cases(1, count) if fails(case.text)), key=lambda case: len(case.text)
    )


@pytest.mark.parametrize(
    ("generator", "fails", "tokens"),
    [
        (ARRAY, has_repeat, 3),
        (GRAPH, has_triangle, 8),
        (TREE, has_hub, 9),
        (TESTS, has_twins, 4),
        (GRID, has_square, 4),
        (QUERIES, lambda text: any(k == 2 and b == a + 1 and rows(text)[1][a] > 50 for k, a, b in rows(text)[2:]), 7),
        (ARRAY.replace("randint(1, 60)", "int(sys.argv[1]) % 60 + 1"), has_repeat, 3),
        (
            "n = randint(1, 40); print(n); print(*sample(range(1, n + 1), n))",
            lambda text: any(b > a > c for a, b, c in combinations(rows(text)[1], 3)),
            4,
        ),
        (
            "r = Random()\nfor _ in range(r.randint(1, 30)): print(f'{r.uniform(-99, 99):.3f}', r.getrandbits(30))",
            lambda text: any(float(token) > 90 for token in text.split()[::2]),
            2,
        ),
        ("print(1)\nwhile random() < 0.95: print(SystemRandom().randint(1, 20))", lambda text: "17" in text, 2),
    ],
    ids=["array", "graph", "tree", "tests", "grid", "queries", "seed", "permutation", "floats", "uncounted"],
)
def test_draws_shrink_to_the_least_input(problem_of, generator, fails, tokens):
    problem = problem_of(generator)
    case, runs = descend(largest_failure(problem, fails), problem.format.smaller, fails)
    assert len(case.split()) == tokens
    assert runs < 200


def test_a_huge_array_shrinks_to_the_fewest_numbers_that_overflow(problem_of):
    def overflows(text):
        return sum(rows(text)[1]) > 2**31

    problem = problem_of("n = randint(1, 10**5); print(n); print(*[randint(1, 10**9) for _ in range(n)])")
    start = largest_failure(problem, overflows, 2)
    assert len(start.text.split()) > 20_000
    assert descend(start, problem.format.smaller, overflows)[0].split()[0] == "3"


def test_every_candidate_keeps_what_the_generator_ensures(problem_of):
    problem = problem_of(GRAPH)
    candidates = [case.text for case in problem.format.smaller(largest_failure(problem, has_triangle)) if case]
    assert len(candidates) > 50
    assert all(map(is_graph, candidates))


def test_a_replay_that_crashes_or_spins_is_dropped(problem_of):
    problem = problem_of("n = randint(0, 10**6)\nwhile n == 1: pass\nassert n\nprint(n)")
    assert descend(problem.generators[0].cases(1, 1)[0], problem.format.smaller, bool)[0] == "2\n"


def test_draws_that_must_repeat_are_left_alone(problem_of):
    problem = problem_of("for _ in 'ab':\n seed(sys.argv[1]); print(randint(1, 999))")
    assert not any(problem.format.smaller(problem.generators[0].cases(1, 1)[0]))


def test_a_validator_sifts_draws_and_lets_the_text_shrink_further(problem_of):
    validator = "n, *a = map(int, open(0).read().split())\nassert n == len(a) == len(set(a)) > 1 and min(a) > 0"
    problem = problem_of("print(4); print(*[randint(1, 10**18) for _ in range(4)])", validator)
    assert descend(problem.generators[0].cases(1, 1)[0], problem.format.smaller, bool)[0] == "2\n1 2\n"


def test_a_validator_that_accepts_anything_is_not_trusted(problem_of):
    problem = problem_of("print(3, 4, 5)", "pass")
    assert not any(problem.format.smaller(problem.generators[0].cases(1, 1)[0]))
    assert "accepts an empty input and nonsense" in problem.notes[0]


@pytest.mark.parametrize(
    ("generator", "rule", "fails", "tokens"),
    [
        (ARRAY, is_array, has_repeat, 3),
        (GRAPH, is_graph, has_triangle, 8),
        (TESTS, are_tests, has_twins, 4),
        (GRID, is_grid, has_square, 4),
    ],
    ids=["array", "graph", "tests", "grid"],
)
def test_text_shrinks_with_its_counts(problem_of, generator, rule, fails, tokens):
    checks = set()

    def is_valid(text):
        checks.add(text)
        try:
            return rule(text)
        except ValueError:
            return False

    class Rules:
        name, knows_every_rule = "the rules", True

        def objection(self, text):
            return None if is_valid(text) else "invalid"

    format = TextFormat(Framing(Validation([Rules()], [])), {})
    start = Case(largest_failure(problem_of(generator), fails).text, ORIGIN)
    case, _ = descend(start, format.smaller, fails)
    assert rule(case)
    assert len(case.split()) == tokens
    assert len(checks) < 600
