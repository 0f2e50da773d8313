"""Whatever is made from a spec is valid by a validator that was written without it."""

import io
import re
import sys
from functools import cache
from itertools import islice, pairwise, product
from random import Random

import pytest
from command import REPO
from hypothesis import find, given, settings

from harness.graders.stamina import Stamina
from harness.inputs.case import Case, Origin
from harness.inputs.evolver import mutants
from harness.inputs.spec.making.enumeration import tiny_inputs
from harness.inputs.spec.values.reading import read_input
from harness.inputs.spec.values.writing import write_each
from harness.problems.by_spec import constants_in, format_of, sources_of
from harness.strategies import from_spec

PROBLEMS = sorted((REPO / "benchmarks" / "spec" / "problems" / "tuning").iterdir())


def opened(spec, notes=None, guarantees=()):
    notes = [] if notes is None else notes
    format = format_of(str(spec), guarantees, notes, has_own_generator=False)
    return format, {each.name: each for each in sources_of(format, [], notes).generators}


@cache
def compiled(folder):
    return compile((folder / "check_input.py").read_text(), "check_input.py", "exec")


def check(folder, text, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    exec(compiled(folder), {"__name__": "__main__"})


@pytest.mark.parametrize("folder", PROBLEMS, ids=lambda folder: folder.name)
def test_generated_mutated_shrunk_and_joined_inputs_are_valid_and_round_trip(folder, monkeypatch):
    format, generators = opened(folder / "input.spec")
    texts = [text for each in generators.values() if not each.large and not each.late for text in each.make(1, 8)]
    mutated = mutants(format, texts, 40, Random(1))
    shrunk = [case.text for case in islice(format.smaller(Case(max(texts, key=len), Origin(""))), 150) if case]
    assert min(len(texts), len(mutated)) > 20
    assert shrunk
    joined = format.framing.join(texts[: format.framing.room(texts)])
    side_by_side = generators["small"].make(1, 48)
    assert len(set(side_by_side)) == len(side_by_side) > 36
    for text in [*texts, *side_by_side, *mutated, *shrunk, joined]:
        check(folder, text, monkeypatch)
        assert write_each(format.spec, read_input(format.spec, text))[0] == text


@pytest.mark.parametrize("folder", PROBLEMS, ids=lambda folder: folder.name)
def test_every_large_shape_is_made_and_is_valid(folder, monkeypatch):
    """With the sizes' bounds lowered, to be quick."""
    spec = (folder / "input.spec").read_text()
    spec = re.sub(r"(?m)^(\d <= (k <= )?(t|n|q|n, q|len\(\w\))|(0|n-1) <= m) <= (\d\*)?10\^[456]$", r"\1 <= 2100", spec)
    spec = spec.replace("n, m <= 1000", "n, m <= 50").replace("10^5)", "2100)")
    for each in opened(spec)[1].values():
        if each.large:
            texts = each.make(1, each.chunk)
            assert len(texts) == each.chunk, each.name
            for text in texts:
                check(folder, text, monkeypatch)


def numbers(generator):
    return [list(map(int, line.split())) for line in generator.make(1, 1)[0].splitlines()]


def test_shapes_are_what_their_names_say():
    arrays = opened("n; a[n]; 1<=n<=3000; 1<=a<=1e9")[1]
    assert numbers(arrays["largest_values"]) == [[3000], [10**9] * 3000]
    assert all(first > second for first, second in pairwise(numbers(arrays["reversed"])[1]))
    keys = set(numbers(arrays["anti_unordered_map"])[1])
    assert (len({key % 2357 for key in keys}), len(keys)) == (1, 2357)
    trees = opened("n; repeat n-1 { u v }; 1<=n<=3000; tree(n, u, v)")[1]
    for name, most in [("path", 2), ("shuffled_path", 2), ("balanced", 3), ("star", 2999), ("broom", 1501)]:
        degrees = [0] * 3001
        for end in (end for edge in numbers(trees[name])[1:] for end in edge):
            degrees[end] += 1
        assert max(degrees) == most
    queries = opened("n q; repeat q { l r }; 1<=n,q<=50; 1<=l<=r<=n")[1]
    assert numbers(queries["whole_ranges"]) == [[50, 50], *[[1, 50]] * 50]


def test_sizes_share_a_bound_on_their_product_or_total():
    grids = opened("n m; repeat n { a[m] }; 1<=n,m<=2500; n*m<=2500; 0<=a<=99")[1]
    assert [numbers(grids[name])[0] for name in ("random", "wide", "tall")] == [[50, 50], [1, 2500], [2500, 1]]
    format, cases = opened("t; cases t { n; a[n] }; 1<=t<=100; 1<=n<=500; total(n)<=500; 0<=a<=99")
    assert (numbers(cases["random"])[:2], numbers(cases["many_cases"])[0]) == ([[1], [500]], [100])
    assert format.framing.room(["1\n200\n" + " ".join("0" * 200) + "\n"] * 5) == 2


@pytest.mark.parametrize("rule", ["total(n) >= 3", "n <= t", "total(n) % 2 = 0", "total(n*t) <= 50"])
def test_cases_that_depend_on_each_other_are_not_joined(rule):
    assert not opened(f"t; cases t {{ n }}; 1<=t,n<=9; {rule}")[0].framing.batches


@pytest.mark.parametrize(
    ("spec", "holds"),
    [
        ("n; a[n]; 1<=a<=1e9; for i in 2..n: a[i-1] > a[i]", lambda a: a == sorted(set(a), key=int, reverse=True)),
        ("n; a[2*n]; 1<=a<=n; for i in 1..n: count(a, i) = 2", lambda a: len(set(a)) == 500 == len(a) // 2),
        ("n; a[n]; 0<=a<=1e9; sum(a) = 777", lambda a: sum(map(int, a)) == 777),
        ("n; repeat n { s }; s in [ab]; len(s) <= 10; distinct(s)", lambda words: len(set(words)) == 500),
    ],
)
def test_rules_that_chance_would_never_meet_are_met_at_the_full_size(spec, holds):
    generators = opened(f"{spec}; 2<=n<=500")[1]
    n, *values = generators["constant" if "constant" in generators else "equal"].make(1, 1)[0].split()
    assert n == "500"
    assert holds(values)


def test_the_enumeration_leaves_nothing_out():
    format, _ = opened("n; a[n]; 1<=n<=3; 0<=a<=2; sum(a) != 2")
    arrays = [array for n in (1, 2, 3) for array in product(range(3), repeat=n) if sum(array) != 2]
    expected = {f"{len(array)}\n{' '.join(map(str, array))}\n" for array in arrays}
    assert set(tiny_inputs(format.maker, 3, 3, 1000)) == expected


def test_a_validator_that_refuses_nearly_everything_is_named():
    class Picky:
        name, knows_every_rule = "picky", True

        def objection(self, text):
            return None if text.startswith("1\n7") else "no"

    notes = []
    texts = opened("n; a[n]; 1<=n<=9; 0<=a<=99", notes, [Picky()])[1]["small"].make(1, 24)
    assert all(text.startswith("1\n7") for text in texts)
    assert "rejected by the validator" in notes[0]


def test_constants_are_read_as_people_write_them(tmp_path):
    (tmp_path / "a.cpp").write_text("int a[100005], M = 1e9 + 7, I = 0x3f3f3f3f; long B = 1LL << 40; int x2 = 1;")
    assert {100005, 10**9 + 7, 0x3F3F3F3F, 2**40} <= set(constants_in([tmp_path / "a.cpp"]))


def test_a_reference_is_spared_only_inputs_as_heavy_as_one_that_it_gave_out_on():
    stamina = Stamina()
    stamina.gave_out_on("30\n" + "500 " * 30)
    spared = {(n, a): stamina.is_beyond(f"{n}\n" + f"{a} " * n) for n in (10, 40, 4000) for a in (1, 10**9)}
    assert [case for case in spared if spared[case]] == [(40, 10**9), (4000, 1), (4000, 10**9)]


@given(from_spec("n; repeat n-1 { u v }; 2<=n<=1e5; tree(n, u, v)"))
def test_the_strategy_draws_valid_inputs(text):
    (n,), *edges = [list(map(int, line.split())) for line in text.splitlines()]
    reached = {1}
    for _ in edges:
        reached |= {end for edge in edges if reached.intersection(edge) for end in edge}
    assert (len(edges), reached) == (n - 1, set(range(1, n + 1)))


def test_the_strategy_shrinks():
    strategy = from_spec("n; a[n]; 1<=n<=1e5; 0<=a<=1e9")
    assert find(strategy, lambda text: int(text.split()[-1]) > 41, settings=settings(max_examples=200)) == "1\n42\n"


@pytest.mark.parametrize(
    ("spec", "name", "has_trait"),
    [
        ("n m; a[n]; b[m]; 1 <= n <= m <= 1e5; 1 <= a, b <= 9", "small", lambda words: words[0] != words[1]),
        ("n m; a[n]; 1 <= n <= 9; 1 <= a <= m <= 1e9", "constants", lambda words: "777" in words[2:]),
        ("s; t; s, t in [a-z]; len(s) = 9; len(t) = 4", "notable", lambda words: len({*words[0]} & {*words[1]}) > 2),
    ],
)
def test_inputs_made_side_by_side_do_not_take_each_others_ranges_or_strings(spec, name, has_trait, tmp_path):
    (tmp_path / "mine.py").write_text("777")
    format = format_of(spec, [], [], has_own_generator=False)
    (generator,) = [each for each in sources_of(format, [tmp_path / "mine.py"], []).generators if each.name == name]

    def share(count):
        texts = [text for seed in range(1152 // count) for text in generator.make(seed, count)]
        return sum(has_trait(text.split()) for text in texts) / len(texts)

    assert share(192) > 0.8 * share(24)


def test_only_small_inputs_are_made_by_the_hundred():
    assert opened("a[10]; 1 <= a <= 9")[1]["small"].widest > 100
    assert opened("repeat 1000 { a[1000] }; 1 <= a <= 9")[1]["small"].widest == 0
