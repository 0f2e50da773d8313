import pytest

from harness import api
from harness.inputs.spec.language.syntax import SpecError
from harness.inputs.spec.loading import load, simplest_input
from harness.model import HarnessError, InvalidInput

ARRAY = "n; a[n]; 1<=n<=5; 0<=a<=9"
EDGES = "n m; repeat m { u v }; 1<=n<=5; 0<=m<=9; "


@pytest.mark.parametrize(
    ("spec", "place", "mistake", "hint"),
    [
        ("n\n1 <= n <= 10**9", (2, 14), "not expected", "10^9"),
        ("n; a[n]; 1<=n<=5", (1, 4), "`a` has no upper bound", "a in [a-z]"),
        ("n; 1<=N<=5", (1, 7), "`N` is not read", "did you mean `n`"),
        ("n; n; 1<=n<=5", (1, 4), "read in two places", "another name"),
        ("n u v; 1<=n<=5; 1 <= u, v <= n, u != v", (1, 33), "two rules", "`;`"),
        ("t; cases t { n }; 1<=t,n<=5; sum(n) <= 9", (1, 30), "single values", "total(n)"),
        ("a b; 1<=a,b<=5; distinct(a, b)", (1, 17), "single values", "a != b"),
        ("n m; a[n]; b[m]; 1<=n,m,a,b<=5; a < b", (1, 37), "cannot be paired", "max(a)"),
        ("n; repeat n { a; 1<=n,a<=5", (1, 4), "never closed", "}"),
        (ARRAY + "; sortd(a)", (1, 28), "no function", "`sorted`"),
        ("n; 5 <= n <= 1", (1, 4), "no input meets", "bounds"),
        ("n; a[n]; 4<=n<=9; 1<=a<=3; distinct(a)", (1, 28), "no input meets", "bounds"),
        ("n; 24<=n<=28; prime(n)", (1, 15), "no input was found", "--gen"),
        ("n; 1<=n<=__import__(n)", (1, 10), "no function", "gcd"),
    ],
)
def test_a_mistake_has_its_place_and_a_hint(spec, place, mistake, hint):
    with pytest.raises(SpecError) as raised:
        simplest_input(load(spec))
    assert raised.value.place[:2] == place
    assert mistake in raised.value.mistake
    assert hint in raised.value.hint


@pytest.mark.parametrize(
    "spec",
    [
        "n; 1<=n<=9 " + "#" * 20_000,
        "n; " + "repeat n { " * 9 + "a" + " }" * 9 + "; 1<=n,a<=2",
        "n; 1<=n<=" + "-(" * 3000 + "9" + ")" * 3000,
        "n; 1<=n<=" + "1+" * 5000 + "1",
        "n; 1<=n<=9^9^9",
        "n; 1<=n<=1e999999999",
        "n; a[n]; 1<=n<=1e18; 1<=a<=2",
        "n; 1<=n<=9; for i in 1..10^12: n != i + 9",
        " ".join(f"a{number}" for number in range(101)) + ";",
    ],
    ids=["length", "blocks", "brackets", "terms", "power", "exponent", "values", "loop", "names"],
)
def test_an_absurd_spec_is_refused_with_the_limit(spec):
    with pytest.raises(SpecError, match="limit of"):
        load(spec)


def test_a_missing_file_is_not_taken_for_a_spec():
    with pytest.raises(HarnessError, match="no spec file"):
        load("input.spec")


@pytest.mark.parametrize(
    ("spec", "text"),
    [
        (ARRAY, "\ufeff2 \r\n\r\n0 9\r\n\r\n"),
        ("n; p[n-1]; 1<=n<=5; tree(n, p, index(p)+1)", "1\n\n"),
        ("n; repeat n-1 { u v }; 1<=n<=5; tree(n, u+1, v+1)", "3\n0 1\n2 0\n"),
        (EDGES + "graph(n, u, v, simple, directed)", "2 2\n1 2\n2 1\n"),
        ("s; s in [a-z;# ]; len(s) <= 9", "a; #b\n"),
        ("cases until 0 0 { n m }; 1<=n,m<=5", "1 2\n3 4\n0 0\n"),
        ('q; repeat q { "add" x | "ask" }; 1<=q,x<=5', "2\nask\nadd 5\n"),
        ("x; decimals(x) <= 2; 0.5 <= x <= 1", "0.50\n"),
        ("n; repeat n { p[n]; permutation(p) }; 1<=n<=3", "2\n1 2\n2 1\n"),
        ("n; 1<=n<=10^5000", "9" * 5000),
    ],
)
def test_valid_inputs_are_accepted(spec, text):
    api.validate(spec, text)


@pytest.mark.parametrize(
    ("spec", "text", "line", "rule"),
    [
        (ARRAY, "2\n\n3 10\n", 3, "a = 10 breaks `0<=a<=9`"),
        (ARRAY, "7\n1\n", 1, "n = 7 breaks"),
        (ARRAY, "2\n3\n", 2, "too few"),
        (ARRAY, "1\n3\n4\n", 3, "should have ended"),
        (ARRAY, "1\n03\n", 2, "leading zero"),
        (ARRAY, "", 1, "ends where"),
        (ARRAY + "; sorted(a)", "2\n2 1\n", 2, "sorted(a)"),
        ("t; cases t { n }; 1<=t,n<=5; total(n) <= 6", "2\n3\n4\n", 3, "total(n)"),
        ("n; repeat n-1 { u v }; 1<=n<=5; tree(n, u, v)", "4\n1 2\n2 3\n3 1\n", 4, "tree(n, u, v)"),
        (EDGES + "graph(n, u, v, simple)", "3 2\n1 2\n2 1\n", 3, "simple"),
        (EDGES + "graph(n, u, v, directed, acyclic)", "3 3\n1 2\n2 3\n3 1\n", 4, "acyclic"),
        ("cases until 0 0 { n m }; 1<=n,m<=5", "1 2\n", 2, "closing line"),
        ("x; decimals(x) <= 2; 0 <= x <= 1", "0.125\n", 1, "decimals"),
        ("n k; a[n]; 1<=a<=k<=n<=5; for i in 1..k: count(a, i) >= 1", "2 2\n1 1\n", 2, "count(a, i)"),
    ],
)
def test_an_invalid_input_has_its_line_and_rule(spec, text, line, rule):
    with pytest.raises(InvalidInput) as raised:
        api.validate(spec, text)
    assert raised.value.line == line
    assert rule in raised.value.rule
