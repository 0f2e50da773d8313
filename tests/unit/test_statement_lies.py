"""What a complete spec, or an exact comparison, must not overlook. Every statement here was written for these tests."""

import pytest

from harness.statements.paths import read_path

ARRAY = (
    "The first line contains an integer $n$ ($1 \\le n \\le 9$). "
    "The second line contains $n$ integers $a_1, \\dots, a_n$ ($0 \\le a_i \\le 99$). ",
    "4\n0 2 4 6",
)
ROADS = (
    "The first line contains two integers $n$ and $m$ ($2 \\le n \\le 9$, $1 \\le m \\le 9$). "
    "Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \\le u, v \\le n$). ",
    "3 2\n1 2\n2 3",
)
TWO = ("The only line contains two integers $a$ and $b$ ($1 \\le a, b \\le 99$). ", "3 6")
TWO_FLEETS = (
    "The first line contains two integers $n$ and $m$ ($1 \\le n, m \\le 9$). "
    "Each of the next $n$ lines contains two integers $x_i$ and $y_i$ ($0 \\le x_i, y_i \\le 9$), a point. "
    "Each of the next $m$ lines contains two integers $x_i$ and $y_i$ ($0 \\le x_i, y_i \\le 9$), a point. ",
    "2 3\n0 1\n2 3\n4 5\n6 7\n8 9",
)
SPANS = (
    "The first line contains an integer $n$ ($1 \\le n \\le 9$). "
    "Each of the next $n$ lines contains two integers $l_i$ and $r_i$ ($1 \\le l_i \\le r_i \\le 99$). ",
    "3\n1 2\n4 4\n6 9",
)
FRIENDS = (
    "The first line contains an integer $m$ ($1 \\le m \\le 9$). "
    "Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \\le u, v \\le 5$). ",
    "3\n1 2\n2 3\n4 5",
)
WORDS = (
    "The first line contains a word $s$, the second line contains a word $t$. "
    "The words consist of lowercase Latin letters. ",
    "ab\nba",
)
PAINTS = (
    "The first line contains an integer $k$ ($1 \\le k \\le 26$). "
    "The second line contains a string $s$ ($1 \\le |s| \\le 9$) of lowercase Latin letters. ",
    "2\nabba",
)


def page(layout, story="", told="", output="Print the score."):
    text = f"## Statement\n\n{story}\n\n## Input\n\n{layout[0]}{told}\n\n## Output\n\n{output}\n\n"
    return f"{text}## Sample Input\n\n```\n{layout[1]}\n```\n"


def read(folder, text):
    (folder / "task.md").write_text(text, encoding="utf-8")
    return read_path(folder / "task.md")


@pytest.mark.parametrize(
    ("layout", "story", "rule"),
    [
        (ARRAY, "Ann keeps a diary. Luckily, all $a_i$ are even.", "a % 2 = 0"),
        (ARRAY, "The array contains no duplicates.", "distinct(a)"),
        (TWO, "Find the price. Also, it is given that $2a \\ge b$.", "b <= 2*a"),
    ],
)
def test_a_fact_in_the_story_is_a_rule(tmp_path, layout, story, rule):
    reading = read(tmp_path, page(layout, story))
    assert rule in reading.spec.splitlines()
    assert not reading.doubts


@pytest.mark.parametrize("story", ["Ann wants this to hold: The array is sorted.", "All $a_i$ are odd."])
def test_a_goal_or_what_the_samples_refute_is_no_rule(tmp_path, story):
    assert read(tmp_path, page(ARRAY, story)).spec == read(tmp_path, page(ARRAY)).spec


@pytest.mark.parametrize(
    ("layout", "story", "told"),
    [
        (ARRAY, "Find the gaps. There is at least one empty box in the given row.", ""),
        (ARRAY, "We promise that the heaviest box is unique.", ""),
        (ROADS, "The map can be seen as a graph without self-loops.", ""),
        (ROADS, "No road leads from a town to itself.", ""),
        (ROADS, "Every town can be reached from the capital.", ""),
        (ROADS, "", "There may be several roads between two towns, while loops are forbidden."),
        (ROADS, "", "You can get to town $n$ from town $1$."),
        (ROADS, "Each town has at most two outbound roads.", ""),
        (ROADS, "There are towns and one-way roads, such that you can travel between any two towns.", ""),
        (ARRAY, "Ann has a field with posts, which do not lie on one line.", ""),
        (TWO_FLEETS, "", "It is guaranteed that no two points coincide in each fleet."),
        (ROADS, "In this land one can get from any town to any other one.", ""),
        (ROADS, "The map doesn't contain loops.", ""),
        (ROADS, "Any two posts are linked by at most one wire.", ""),
        (ROADS, "Two towns have either a single path between them or none.", ""),
        (ARRAY, "Each lamp has a number, such that all the numbers are distinct.", ""),
        (ARRAY, "Tall posts never stand together, and the initial row obeys this rule.", ""),
        (ARRAY, "Some two of the given boxes weigh the same.", ""),
        (SPANS, "Ann booked the hall for disjoint intervals of time.", ""),
        (SPANS, "Ann gives talks, and $r_i < l_{i+1}$ for them.", ""),
        (TWO, "Ann has a garden, in which $a < b$ since spring.", ""),
        (FRIENDS, "", "Each pair of friends is described exactly once."),
        (PAINTS, "", "The first $k$ letters may be used."),
        (("The line contains the binary form of an integer $n$ ($1 \\le n \\le 999$). ", "101"), "", ""),
        (ARRAY, "", "The numbers are listed from lightest to heaviest."),
        (ARRAY, "", "Please note that the row has a gap."),
    ],
)
def test_a_promise_in_passing_is_a_doubt(tmp_path, layout, story, told):
    assert read(tmp_path, page(layout, story, told)).doubts


@pytest.mark.parametrize(
    ("layout", "story"),
    [
        (SPANS, "Ann wants to choose disjoint intervals."),
        (TWO, "Ann wins if $a < b$."),
        (FRIENDS, ""),
        (PAINTS, ""),
    ],
)
def test_a_wish_or_a_condition_is_no_promise(tmp_path, layout, story):
    assert not read(tmp_path, page(layout, story)).doubts


@pytest.mark.parametrize(
    ("output", "is_open"),
    [
        ("Print two integers $x$ and $y$ such that $x + y = a$.", True),
        ("If there is a word that fits, print it. Otherwise print `-1`.", True),
        ("Print `YES` and both tables.", True),
        ("Print the number of cuts in your plan.", True),
        ("If there is no valid placement, print `-1`. Otherwise print $a$ lines.", True),
        ("Print the smallest $x$ such that $x > a$.", False),
        ("Print the greatest length of any valid walk.", False),
    ],
)
def test_whatever_fits_may_be_one_of_several_answers(tmp_path, output, is_open):
    answers = read(tmp_path, page(TWO, output=output)).answers
    assert bool(answers.several or answers.perhaps_several) == is_open


def test_a_rounded_up_quotient_keeps_its_whole_divisor(tmp_path):
    told = "It is guaranteed that $a \\le \\lceil \\frac{90}{ab} \\rceil$."
    assert "/(a*b)" in read(tmp_path, page(TWO, told=told)).spec


def test_unseen_spaces_change_nothing(tmp_path):
    text = page(ARRAY)
    saved = text.replace("\n", "  \n").replace("Sample Input", "Sample\N{NO-BREAK SPACE}Input")
    assert read(tmp_path, saved).spec == read(tmp_path, text).spec


def test_lengths_that_are_said_to_be_equal_beside_their_bounds_stay_equal(tmp_path):
    told = "The number of letters in $s$ equals the number of letters in $t$ and doesn't exceed $9$ letters."
    assert "len(t) = len(s)" in read(tmp_path, page(WORDS, told=told)).spec
