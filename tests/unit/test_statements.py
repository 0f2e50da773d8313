"""Reading statements and guessing from samples. Every statement here was written for these tests."""

from pathlib import Path

import pytest
from command import write_files

from harness.graders.rules import ByOutline
from harness.inputs.spec.loading import load
from harness.model import HarnessError
from harness.statements.paths import read_path
from harness.statements.samples.guessing import guessed

PAGES = Path(__file__).parents[1] / "statements"
ARRAY = (
    "The first line contains an integer $n$ ($2 \\le n \\le 9$). "
    "The second line contains $n$ integers $a_1, \\dots, a_n$ ($1 \\le a_i \\le 99$). "
)
COUNT = "The first line contains an integer $n$ ($1 \\le n \\le 9$). "
EDGES = (
    "The first line contains two integers $n$ and $m$ ($2 \\le n \\le 9$, $1 \\le m \\le 9$). "
    "Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \\le u, v \\le n$). "
)
PAIRS = COUNT + "Each of the next $n$ lines contains two integers $h$ and $w$ ($1 \\le h, w \\le 9$), "
PAIRS += "the height and the weight of a crate. "
MAZE = (
    "The first line contains two integers $n$ and $m$ ($2 \\le n, m \\le 9$). Each of the next $n$ lines contains "
    "a string of $m$ characters. Here `.` denotes an empty cell and `#` denotes a wall. "
)


def one_line(spec):
    return "; ".join(line.strip() for line in spec.splitlines() if not line.startswith("#"))


def read(folder, told, sample="3\n1 2 3", story="", output="Print the answer."):
    text = f"## Statement\n\n{story}\n\n## Input\n\n{told}\n\n## Output\n\n{output}\n\n"
    text += f"## Sample Input\n\n```\n{sample}\n```\n"
    write_files(folder, {"task.md": text})
    return read_path(folder / "task.md")


@pytest.mark.parametrize(
    ("name", "limits", "spec"),
    [
        (
            "atcoder.html",
            (3, 1024),
            "N Q; S; repeat N-1 { U V }; repeat Q { kind=1 x | kind=2 x2 }; S in [ox]; 2 <= N <= 2*10^5; "
            "1 <= Q <= 100000; 1 <= U < V <= N; len(S) = N; -10^9 <= x <= 10^9; 1 <= x2 <= N; tree(N, U, V)",
        ),
        (
            "codeforces.html",
            (1.5, 512),
            "t; cases t {; n k; h[n]; }; 1 <= t <= 10^4; 1 <= k <= n <= 2*10^5; distinct(h); 0 <= h <= 10^9; "
            "total(n) <= 2*10^5",
        ),
        ("kattis.html", (4, 2048), "n; repeat n { x y }; 2 <= n <= 10000; -10^6 <= x, y <= 10^6; distinct(x, y)"),
        (
            "luogu.md",
            (None, None),
            "n m; a[n]; repeat m { u v w }; 1 <= n, m <= 10^5; 0 <= a <= 10^9; 1 <= u, v <= n; 1 <= w <= 100",
        ),
        ("polygon.tex", (1, 64), "r c; repeat r { s }; s in [#.]; len(s) = c; 1 <= r, c <= 50"),
        ("copied.txt", (2, 256), "n; a[n]; 1 <= n <= 1000; 1 <= a <= 10^9"),
    ],
)
def test_each_kind_of_page_is_read_whole(name, limits, spec):
    reading = read_path(PAGES / name)
    assert (one_line(reading.spec), reading.doubts) == (spec, [])
    assert (reading.seconds, reading.megabytes) == limits
    assert [bool(sample.answer) for sample in reading.samples] == [True]


def test_a_package_brings_its_samples(tmp_path):
    statement = (PAGES / "package.tex").read_text()
    write_files(tmp_path, {"problem_statement/problem.tex": statement, "data/sample/1.in": "2\n2\n1\n"})
    reading = read_path(tmp_path)
    assert one_line(reading.spec) == "N; repeat N { p }; 1 <= N <= 1000; 1 <= p <= N; distinct(p)"
    assert reading.doubts == []
    assert read_path(PAGES / "package.tex").doubts == ["No sample was found, so the layout is unchecked."]


def test_a_fallen_exponent_is_mended_and_doubted(tmp_path):
    write_files(tmp_path, {"task.txt": (PAGES / "copied.txt").read_text().replace("10^9", "109")})
    reading = read_path(tmp_path / "task.txt")
    assert "1 <= a <= 10^9" in reading.spec
    assert [doubt.partition(":")[0] for doubt in reading.doubts] == ["Copying may have damaged this"]


@pytest.mark.parametrize(
    ("told", "sample", "rule"),
    [
        (ARRAY + "All $a_i$ are pairwise distinct.", "2\n5 1", "distinct(a)"),
        (ARRAY + "It is guaranteed that $a_1 \\le a_2 \\le \\dots \\le a_n$.", "2\n1 5", "sorted(a)"),
        (ARRAY + "It is guaranteed that $a_i > a_{i+1}$.", "2\n5 1", "a[i_] > a[i_+1]"),
        (ARRAY + "$a$ is a permutation of $1, 2, \\dots, n$.", "2\n2 1", "permutation(a)"),
        (ARRAY + "It is guaranteed that $n$ is even.", "2\n5 1", "n % 2 = 0"),
        (ARRAY + "It is guaranteed that $a_1 + \\dots + a_n \\le 50$.", "2\n5 1", "sum(a) <= 50"),
        (ARRAY + "It is guaranteed that $\\frac{n+1}{2} \\le a_i$.", "2\n5 2", "(((n+1)+2-1)/2) <= a"),
        (EDGES + "There are no loops or multiple edges.", "2 1\n1 2", "graph(n, u, v, simple)"),
        (EDGES + "One can get from any town to any other by the roads.", "2 1\n1 2", "graph(n, u, v, connected)"),
        (EDGES + "No pair of towns is listed twice.", "2 1\n1 2", "graph(n, u, v, simple)"),
        (ARRAY[:-3] + "; $a_1 + \\dots + a_n = 6$), where $a_i$ is a mass.", "2\n5 1", "sum(a) = 6"),
        (ARRAY[:-3] + "; $a_1 = 5$), where $a_i$ is a mass.", "2\n5 1", "a[1] = 5"),
        (ARRAY + "The sum of $a_i$ is even.", "2\n5 1", "sum(a) % 2 = 0"),
        (ARRAY + "No two stones have the same number.", "2\n5 1", "distinct(a)"),
        (ARRAY + "Each number from $1$ to $2$ occurs at least once.", "2\n2 1", "count(a, i_) >= 1"),
        (ARRAY + "The sum of $a_i$ is at least $3$ and at most $50$.", "2\n5 1", "sum(a) <= 50\nsum(a) >= 3"),
        (
            ARRAY + "For each $k$ ($1 \\le k \\le n$), there is an $i$ such that $a_i = k$.",
            "2\n2 1",
            "count(a, i_) >= 1",
        ),
        (ARRAY + "Not all numbers are equal.", "2\n5 1", "min(a) < max(a)"),
        (ARRAY + "Adjacent numbers are different.", "2\n5 1", "a[i_] != a[i_+1]"),
        (PAIRS + "All weights are different.", "2\n1 2\n3 4", "distinct(w)"),
        (PAIRS + "The heights are given in non-decreasing order.", "2\n1 2\n3 4", "sorted(h)"),
        (EDGES + "The pairs $(u, v)$ and $(v, u)$ never both occur.", "2 1\n1 2", "graph(n, u, v, simple)"),
        (EDGES + "All edges are distinct and the graph is connected.", "2 1\n1 2", "connected, simple)"),
        (EDGES + "Loops may occur, but the graph is connected.", "2 1\n1 2", "graph(n, u, v, connected)"),
        (EDGES + "There can't be more than one road between two towns.", "2 1\n1 2", "graph(n, u, v, simple)"),
        (MAZE + "The top left and bottom right cells are empty.", "2 2\n.#\n#.", 's[1][1] = "."\ns[n]['),
        (MAZE + "There is at least one wall.", "2 2\n.#\n#.", 'count(s, "#") >= 1'),
        (MAZE + "Each row contains at least one `#`.", "2 2\n.#\n#.", '  count(s, "#") >= 1'),
        ("The only line contains an integer $n$ ($1 \\le n < 10^{200000}$).", "12", "len(n) <= 200000"),
        (ARRAY[:-2] + ", the day when Ada must not leave, if she has no key.", "2\n5 1", "1 <= a <= 99"),
        (ARRAY + "They are listed from left to right.", "3\n5 1 7", "1 <= a <= 99"),
        (COUNT + "The next line contains $n$ integers. The mass of each stone is $1$ or $2$.", "1\n2", "a in {1, 2}"),
        (COUNT + "The next line contains integers $b_i$ ($0 \\le b_i < i$).", "2\n0 1", "0 <= b < index(b)"),
        (
            "The first line contains $n$ ($n \\le 9$), the number of towns. "
            "Each of the next $n$ lines contains two integers, the numbers of the towns that a ferry joins.",
            "2\n1 2\n2 2",
            "1 <= b <= n",
        ),
        (
            COUNT + "Each of the next $n$ lines begins with an integer $t$ ($1 \\le t \\le 2$). "
            "If $t = 1$, two integers $l$, $r$ follow ($1 \\le l \\le r \\le n$). "
            "If $t = 2$, one integer $x$ follows ($0 \\le x \\le 7$).",
            "2\n1 1 2\n2 0",
            "repeat n { t=1 l r | t=2 x }",
        ),
        (
            COUNT + "After it come $n$ rows of data, with $x_i$ and $y_i$ ($1 \\le x_i, y_i \\le 5$) to a line.",
            "2\n1 2\n4 5",
            "repeat n { x y }",
        ),
    ],
)
def test_guarantees_become_rules(tmp_path, told, sample, rule):
    reading = read(tmp_path, told, sample)
    assert rule in reading.spec
    assert reading.doubts == []


@pytest.mark.parametrize(
    "sentence",
    [
        "It is guaranteed that an answer exists.",
        "Each of them is a Fibonacci number.",
        "The array can be split into two equal halves.",
        "If the moon is full, all $a_i$ are distinct.",
        "The product of $a_i$ is even.",
        "The product of the masses does not exceed $900$.",
        "They are given in the order of a walk around the lake.",
        "The number of stones is odd.",
        "The numbers are not all distinct.",
        "The largest number is unique.",
        "No number coincides with the number of the line.",
        "No three adjacent numbers are equal.",
        "The distance between any two numbers does not exceed $50$.",
        "You get such input that you can always win.",
        "Note that the first number is the smallest.",
        "It is guaranteed that $a_i \\oplus n > 0$.",
        "It is guaranteed that $a_i + a_j \\ne 7$.",
        "It is guaranteed that $n \\ge 5$.",  # The sample says otherwise.
    ],
)
def test_what_is_not_understood_is_quoted(tmp_path, sentence):
    reading = read(tmp_path, ARRAY + sentence, "3\n2 8 34")
    (doubt,) = reading.doubts
    assert doubt.startswith(f'Not understood: "{sentence[:10]}')
    assert f"# {doubt}\n" in reading.spec
    assert one_line(reading.spec) == "n; a[n]; 2 <= n <= 9; 1 <= a <= 99"


@pytest.mark.parametrize(
    "where",
    [
        {"story": "It is guaranteed that Ada can win."},
        {"story": "The towers all have different heights."},
        {"output": "Print the day. You may assume that there is such a day."},
    ],
)
def test_a_guarantee_elsewhere_is_a_doubt(tmp_path, where):
    assert read(tmp_path, ARRAY).doubts == []
    assert len(read(tmp_path, ARRAY, **where).doubts) == 1


def test_points_off_one_line_are_more_than_distinct(tmp_path):
    told = COUNT + "Each of the next $n$ lines contains $x$ and $y$ ($0 \\le x, y \\le 9$). "
    assert read(tmp_path, told + "No two points are in the same place.", "2\n1 2\n3 4").doubts == []
    assert len(read(tmp_path, told + "The points are not on the same line.", "2\n1 2\n3 4").doubts) == 1


def test_a_story_gives_a_rule_unless_the_samples_refute_it(tmp_path):
    story = "Ada has $n$ distinct numbers. You can assume that she is fast."
    kept, refuted = read(tmp_path, ARRAY, story=story), read(tmp_path, ARRAY, "3\n1 2 2", story)
    assert ("distinct(a)" in kept.spec, "distinct(a)" in refuted.spec) == (True, False)
    assert kept.doubts == refuted.doubts == []


def test_an_order_that_the_samples_keep_is_a_doubt(tmp_path):
    reading = read(tmp_path, ARRAY + "They are listed from left to right.", "3\n1 5 7")
    assert ("sorted(a)" in reading.spec, len(reading.doubts)) == (True, 1)


def test_a_bound_by_position_is_not_taken_for_the_range_of_a_subscript(tmp_path):
    told = (
        COUNT + "Each of the next $n$ lines contains an integer $k_i$ ($0 \\le k_i < i$), followed by $k_i$ integers "
    )
    reading = read(tmp_path, told + "$a_{i,j}$ ($1 \\le a_{i,j} \\le 5$).", "2\n0\n1 4")
    assert ("0 <= k < index(k)" in reading.spec, reading.doubts) == (True, [])


def test_luogus_subtasks_labels_and_bare_samples(tmp_path):
    text = (
        "## 输入格式\n第一行一个整数 $n$。\n第 $2$ 到第 $(n + 1)$ 行,每行一个整数 $h_i$。\n## 输出格式\n一个整数。\n"
        "#### 输入样例 #1\n2\n0\n5\n#### 输出样例 #1\n5\n## 说明\n【数据范围】\n"
        "- 对于 $40\\%$ 的数据,保证 $n \\le 3$。\n"
        "- 对于 $100\\%$ 的数据,保证 $n \\le 50$,$0 \\le h_i \\le 7$。"
    )
    write_files(tmp_path, {"task.md": text})
    reading = read_path(tmp_path / "task.md")
    assert (one_line(reading.spec), reading.doubts) == ("n; repeat n { h }; n <= 50; 0 <= h <= 7; 1 <= n", [])


def test_a_missing_bound_is_taken_from_the_samples_and_doubted(tmp_path):
    reading = read(tmp_path, "The only line contains two integers $x$ and $y$ ($1 \\le x \\le 9$).", "3 40")
    assert reading.doubts == ["No such bound was found, so `40 <= y <= 40` is taken from the samples."]


@pytest.mark.parametrize(
    ("output", "several", "perhaps"),
    [
        ("If there are many answers, print any.", True, False),
        ("Print the pairs in any order.", True, False),
        ("Print a sequence of moves that wins.", False, True),
        ("Print the minimum time. In the second line print $n$ integers, who goes when.", False, True),
        ("Print Yes. The judge is case-insensitive, so yes will also be accepted.", False, False),
        ("Print the number of ways. You can print it in any case.", False, False),
    ],
)
def test_several_right_outputs_are_noticed(tmp_path, output, several, perhaps):
    answers = read(tmp_path, ARRAY, output=output).answers
    assert (bool(answers.several), bool(answers.perhaps_several)) == (several, perhaps)


def test_what_all_right_outputs_share_is_compared(tmp_path):
    output = "In the first line print the minimum number of moves. Then print any such moves. If none exist, print -1."
    answers = read(tmp_path, ARRAY, output=output.replace("none exist", "there is no way")).answers
    rule = ByOutline(answers.refusal, answers.begins_alike)
    outputs = ["2\n3 -1\n", "2\n-1\n4\n", "3\n1 1 1\n", "-1\n"]
    assert rule.screen([""] * 4, ["2\n1 4\n"] * 4, outputs) == [True, True, False, False]
    assert not read(tmp_path, ARRAY, output=output + " You do not have to minimize it.").answers.begins_alike


def test_a_statements_text_stays_a_comment(tmp_path):
    reading = read(tmp_path, ARRAY + "Beware \x1b[2J of\x85n = 3; \u2028 } dragons.")
    assert all(line.isprintable() for line in reading.spec.split("\n"))
    assert len(load(reading.spec).spec.rules) == len(load(read(tmp_path, ARRAY).spec).spec.rules)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.html", "<div>" * 3000, "too deeply|neither the layout"),
        ("a.tex", "{" * 3000, "too deeply"),
        ("a.txt", "word " * 30_000, "limit of 100,000 characters"),
        ("a.pdf", "%PDF-1.4", "is not text"),
        ("a.md", "# Guess\n\nThis is an interactive problem.", "interactive"),
    ],
)
def test_unfit_files_are_refused(tmp_path, name, text, message):
    write_files(tmp_path, {name: text})
    with pytest.raises(HarnessError, match=message):
        read_path(tmp_path / name)


@pytest.mark.parametrize(
    ("samples", "parts"),
    [
        (["3\n1 5 9\n", "4\n2 3 4 8\n"], ["n; a[n]; 3 <= n <= 4; 1 <= a <= 9", "distinct(a); sorted(a)"]),
        (["4\n1 2\n3 1\n1 4\n", "3\n2 1\n2 3\n"], ["n; repeat n-1 { a b }", "tree(n, a, b)"]),
        (["2\n2 7\n5 5\n3 1\n4 9 2\n"], ["n; cases n {; m a; b[m]; }"]),
        (["2 3\nS.#\n..#\n", "1 2\n.S\n"], ["n a; repeat n { b }", "len(b) = a", 'count(b, "S") = 1']),
        (["3\n1 5 6\n2 4\n1 7 9\n", "2\n2 3\n1 6 8\n"], ["repeat n { kind=1 a b | kind=2 c }"]),
    ],
)
def test_samples_alone_give_the_layout_and_what_they_all_obey(samples, parts):
    draft = guessed(samples)
    assert all(part in one_line(draft.text()) for part in parts), draft.text()
    assert len(draft.doubts) == 1
