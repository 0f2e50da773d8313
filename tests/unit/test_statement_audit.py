"""Stories, notes and packages that a complete spec must not overlook. Every statement was written for these tests."""

import pytest

from harness.statements.paths import read_path

ONE = "The first line contains an integer $n$ ($1 \\le n \\le 9$). "
ARRAY = (ONE + "The second line contains $n$ integers $a_1, \\dots, a_n$ ($0 \\le a_i \\le 99$).", "3\n0 2 4")
FRUIT = ("The only line contains two integers $a$ and $b$ ($1 \\le a, b \\le 99$).", "3 6")
PAIRS = (ONE + "Each of the next $n$ lines contains two integers $u$ and $v$ ($1 \\le u, v \\le n$).", "2\n1 2\n2 2")
RANGES = (PAIRS[0].replace("$u$ and $v$", "$l$ and $r$").replace("u, v", "l, r"), PAIRS[1])
CHINESE = ("第一行一个整数 $n$。接下来 $n$ 行, 每行两个整数 $x_i,y_i$。$1 \\le n, x_i, y_i \\le 9$。", "2\n1 2\n2 3")


def read(folder, layout, story="", output="Print the score.", note=""):
    text = f"## Statement\n\n{story}\n\n## Input\n\n{layout[0]}\n\n## Output\n\n{output}\n\n"
    text += f"## Sample Input\n\n```\n{layout[1]}\n```\n\n## Note\n\n{note}\n"
    (folder / "problem.en.md").write_text(text, encoding="utf-8")
    return read_path(folder / "problem.en.md")


@pytest.mark.parametrize(
    ("layout", "words"),
    [
        (FRUIT, {"story": "Ann has $a$ plums and $b$ figs. She has fewer plums than figs."}),
        (PAIRS, {"story": "Each town has at most two roads."}),
        (ARRAY, {"note": "All the numbers are even."}),
        (ARRAY, {"output": "Print the score. There will always be a solution."}),
        (ARRAY, {"story": "A solution is guaranteed to exist."}),
        (CHINESE, {"story": "小猫走过的路组成有向无环图。"}),
        (CHINESE, {"story": "每张卡片写着两个数, 其中 $x_i<y_i$。"}),
    ],
)
def test_a_fact_in_passing_is_a_doubt(tmp_path, layout, words):
    assert not read(tmp_path, layout).doubts
    assert read(tmp_path, layout, **words).doubts


def test_a_range_in_order_by_the_samples_only_is_a_doubt(tmp_path):
    assert read(tmp_path, RANGES).doubts == ["`l <= r` is taken from the samples."]


def test_a_subscript_pairs_numbered_names(tmp_path):
    told = "The only line contains four integers $l_1, r_1, l_2, r_2$ ($1 \\le l_i \\le r_i \\le 9$)."
    spec = read(tmp_path, (told, "1 5 2 6")).spec
    assert spec.splitlines()[1:] == ["1 <= l_1 <= r_1 <= 9", "1 <= l_2 <= r_2 <= 9"]


@pytest.mark.parametrize(("error", "tolerance"), [("$5 \\cdot 10^{-3}$", 0.005), ("0.025", 0.025)])
def test_a_tolerance_need_not_be_a_power_of_ten(tmp_path, error, tolerance):
    assert read(tmp_path, FRUIT, output=f"The error may be at most {error}.").answers.tolerance == tolerance


def test_signs_of_several_answers(tmp_path):
    assert read(tmp_path, CHINESE, output="输出你构造的序列。").answers.perhaps_several
    (folder := tmp_path / "statement").mkdir()
    assert not read(folder, FRUIT).answers.perhaps_several
    (tmp_path / "problem.yaml").write_text("validation: custom\n")
    assert read(folder, FRUIT).answers.perhaps_several
