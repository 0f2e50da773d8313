"""Layouts that statements tell in unusual words. Every statement here was written for these tests."""

import pytest

from harness.inputs.spec.language.meaning import understand
from harness.inputs.spec.language.syntax import SpecError
from harness.inputs.spec.loading import load, simplest_input
from harness.inputs.spec.values.reading import read_input
from harness.model import InvalidInput
from harness.statements.meaning.answers import Answers
from harness.statements.paths import read_path

COUNT = "The first line contains an integer $n$ ($2 \\le n \\le 9$). "


def read(folder, text):
    (folder / "task.md").write_text(text, encoding="utf-8")
    reading = read_path(folder / "task.md")
    return "; ".join(line.strip() for line in reading.spec.splitlines() if line[0] != "#"), reading.doubts


def english(told, sample):
    return f"## Input\n\n{told}\n\n## Output\n\nPrint it.\n\n## Sample Input\n\n```\n{sample}\n```\n"


@pytest.mark.parametrize(
    ("told", "sample", "parts"),
    [
        (
            COUNT + "Then $n$ lines follow, one a shelf. A shelf opens with an integer $k$ ($1 \\le k \\le 5$). "
            "After it we list $k$ integers $w_1, \\dots, w_k$ ($0 \\le w_j \\le 7$).",
            "2\n1 4\n3 0 7 2",
            ["n; repeat n { k w[k] }", "0 <= w <= 7"],
        ),
        (
            COUNT + "Then a line contains an integer $q$ ($1 \\le q \\le 4$), the number of teams. The teams follow. "
            "The first line of a team has an integer $k$ ($1 \\le k \\le n$). The second has $k$ integers $p_i$ "
            "($1 \\le p_i \\le n$).",
            "5\n2\n1\n4\n3\n1 2 5",
            ["n; q; repeat q {; k; p[k]; }"],
        ),
        (
            COUNT + "The next $n$ lines are `put v` or `take v` ($1 \\le v \\le 6$).",
            "2\nput 3\ntake 5",
            ['kind="put" v | kind="take" v2', "1 <= v <= 6", "1 <= v2 <= 6"],
        ),
        (
            COUNT + "The second line contains $n$ integers $a_1, \\dots, a_n$ ($1 \\le a_i \\le 7$), Ann's marks. "
            "The third line gives Ben's marks in the same format.",
            "3\n1 2 2\n7 3 1",
            ["n; a[n]; a2[n]", "1 <= a2 <= 7"],
        ),
        (
            COUNT + "The next $n$ lines describe orders.\n\nIf the order is of the first type, the line has the "
            "character `+` and two integers $x$ and $y$ ($1 \\le x, y \\le 5$).\n\nIf the order is of the second type, "
            "the line has the character `?` and an integer $z$ ($0 \\le z \\le 3$).",
            "3\n+ 1 2\n? 0\n+ 5 5",
            ['repeat n { kind="+" x y | kind="?" z }', "0 <= z <= 3"],
        ),
        (
            "The first line contains an integer $t$ ($1 \\le t \\le 9$), the number of test cases. A blank line stands "
            "before each test case. Each test case contains an integer $x$ ($1 \\le x \\le 5$).",
            "2\n\n4\n\n5",
            ['cases t {; ""; x; }'],
        ),
        (
            COUNT + "Then $n-1$ lines follow, the $i$-th of them contains $n-i$ integers "
            "$d_{i,j}$ ($0 \\le d_{i,j} \\le 5$).",
            "3\n1 2\n5",
            ["repeat n-1 { d[n-index()] }"],
        ),
        (
            "```\nN\nD_{1,2} ... D_{1,N}\nD_{2,3} ... D_{2,N}\n:\nD_{N-1,N}\n```\n\n"
            "## Constraints\n\n$2 \\le N \\le 9$, $0 \\le D_{i,j} \\le 5$",
            "3\n1 2\n5",
            ["repeat N-1 { D[N-index()] }"],
        ),
    ],
)
def test_a_layout_is_read_in_full(tmp_path, told, sample, parts):
    spec, doubts = read(tmp_path, english(told, sample))
    assert all(part in spec for part in parts), spec
    assert not doubts


@pytest.mark.parametrize(
    ("told", "sample"),
    [
        (
            COUNT + "A list of $n$ integers $a_i$ ($0 \\le a_i \\le 1$) makes up another line. "
            "It is guaranteed that the ones in this line outweigh the rest.",
            "3\n1 0 1",
        ),
        (
            COUNT + "The second line contains $n$ integers $a_i$ ($1 \\le a_i \\le 99$). "
            "The third line gives more marks in the same format. All $a_i$ are distinct.",
            "2\n1 2\n3 4",
        ),
    ],
)
def test_a_promise_about_such_lines_stays_a_doubt(tmp_path, told, sample):
    _, doubts = read(tmp_path, english(told, sample))
    assert len(doubts) == 1
    assert told.rpartition(". ")[2][-12:] in doubts[0]


def test_a_chinese_statement_is_read_without_its_subtasks(tmp_path):
    text = (
        "---\ntag: ['树']\n---\n## 输入格式\n\n第一行两个整数n,m。\n\n第二行 $n$ 个整数,表示每盏灯的亮度。\n\n"
        "第 $3$ 至 $m+2$ 行,每行两个整数 $l,r$。\n\n## 样例输入 #1\n\n```\n3 2\n4 0 6\n1 2\n2 2\n```\n\n## 数据范围\n\n"
        "子任务 1(10 分):$n \\le 3$。\n\n"
        "对于所有数据,$1 \\le n,m \\le 99$,$0 \\le w_i \\le 7$,$1 \\le l \\le r \\le n$。\n"
    )
    assert read(tmp_path, text) == ("n m; w[n]; repeat m { l r }; 1 <= n, m <= 99; 0 <= w <= 7; 1 <= l <= r <= n", [])
    assert read(tmp_path, text.replace("每盏灯的亮度", "亮度,按顺序给出"))[1]


def test_tex_may_have_sections_as_environments_and_bounds_as_macros(tmp_path):
    (tmp_path / "task.tex").write_text(
        r"\newcommand{\maxn}{10^{5}} \begin{Input} One line with an integer $n$ ($1 \le n \le \maxn$). \end{Input}"
        r"\begin{Output} If there are several answers, print any of them. \end{Output} \exmp{4}{2}"
    )
    reading = read_path(tmp_path / "task.tex")
    assert (reading.spec, reading.doubts) == ("n\n1 <= n <= 10^5\n", [])
    assert reading.answers != Answers()


def test_empty_lines_and_triangles_are_written_and_read():
    spec = 't; cases t { ""; n; repeat n { a[index()] } }; 2 <= t <= 3; 2 <= n <= 4; 1 <= a <= 1'
    assert simplest_input(load(spec)) == "2\n" + "\n2\n1\n1 1\n" * 2
    with pytest.raises(InvalidInput, match="too many values"):
        read_input(understand(spec), "2\n" + "2\n1 1\n1 1\n" * 2)
    with pytest.raises(SpecError, match="passes of a `repeat`"):
        understand("t; cases t { a[index()] }")


def test_a_product_of_sizes_bounds_each():
    assert simplest_input(load("n m; 0 <= n, m; 1 <= n*m <= 50")) == "1 1\n"
