"""What the samples, the statement and the programs add to a spec: words, habits, and the shape of an answer."""

import pytest

from harness.graders.rules import ByOutline, ByTokens, PerhapsSeveral
from harness.graders.shapes import Answered, Shapes, refusal_in, shapes_of
from harness.model import Verdict
from harness.problem import Assumptions
from harness.problems import Parts
from harness.problems.by_spec import constants_in, format_of, sources_of
from harness.problems.by_statement import _leaves_rounding_open
from harness.problems.habits import SampleHabits
from harness.problems.negatives import allowing_negatives
from harness.statements.document.statement import Sample
from harness.statements.reading import Reading


def format_for(spec):
    return format_of(spec, [], [], has_own_generator=False)


def made(spec, name, *hints, programs=(), count=120):
    format = format_for(spec)
    (generator,) = [each for each in sources_of(format, programs, [], *hints).generators if each.name == name]
    texts = generator.make(1, count)
    assert not any(map(format.broken_rule, texts))
    return texts


def test_strings_hold_the_words_of_the_programs_the_statement_and_the_samples(tmp_path):
    (tmp_path / "a.py").write_text("print(input() == 'walrus', 'Not in the alphabet')")
    spec, programs = "s; s in [a-z]; len(s) <= 30", [tmp_path / "a.py"]
    texts = made(spec, "words", "it hides `quince`", ["zephyr\n"], programs=programs)
    assert {"walrus\n", "quince\n", "zephyr\n"} <= set(texts)
    assert any("quince" in text and len(text) > 8 for text in texts)


def test_the_statements_numbers_are_constants():
    assert {47, 10**9 + 7} <= set(constants_in([], "⟨47⟩ modulo ⟨10^{9}+7⟩"))


def test_single_numbers_progress_nearly_tie_and_repeat_a_digit():
    rows = [list(map(int, text.split())) for text in made("a b c; 1 <= a, b, c <= 10^9", "patterns", count=600)]
    assert any(a < b and a * c == b * b for a, b, c in rows)
    assert any(10**4 < min(row) < max(row) < min(min(row) + 9, 10**8) for row in rows)
    assert any(a > 10**4 and len(set(str(a))) == 1 for a, _, _ in rows)


def test_samples_are_varied_a_little():
    texts = made("n; a[n]; 1 <= n <= 9; 1 <= a <= 10^6", "near_samples", "", ["3\n1234 5678 9012\n"])
    assert sum("1234" in text and "5678" in text for text in texts) > 10


def test_habits_are_what_every_sample_obeys():
    spec = format_for("n; a[n]; s; 1 <= n <= 9; 1 <= a <= 9; s in [0-9]; len(s) <= 5").spec
    habits = SampleHabits(spec, ["3\n1 5 2\n105\n", "2\n3 4\n7\n"])
    assert habits.broken_by("3\n9 1 4\n30\n") == []
    assert habits.broken_by("2\n4 4\n03\n") == ['s[1] != "0"', "distinct(a)"]
    assert habits.broken_by(habits.bend("2\n4 4\n03\n")) == []
    listed = SampleHabits(format_for("repeat 2 { s }; s in [0-9]; len(s) <= 5").spec, ["10\n20\n"])
    assert (bool(listed.broken_by("1\n02\n")), listed.broken_by("30\n4\n")) == (True, [])


def test_a_time_keeps_its_form():
    habits = SampleHabits(format_for("s; s in [0-9:]; len(s) <= 5").spec, ["12:30\n", "07:45\n"])
    assert (habits.broken_by("00:00\n"), habits.bend("1:111\n")[2]) == ([], ":")


@pytest.mark.parametrize(
    ("answers", "refusal"),
    [(["1 2", "No solution"], "no solution"), (["1 2", "-1"], "-1"), (["-3 2", "-1"], ""), (["5", "-1"], "")],
)
def test_a_refusal_is_learned_from_the_samples(answers, refusal):
    assert refusal_in([Answered("", answer) for answer in answers]) == refusal


def test_a_false_refusal_needs_no_assumption_that_one_answer_is_right():
    rule, assumed = PerhapsSeveral(ByTokens(), ByOutline("NO", begins_alike=False)), Assumptions(about_outputs="one")
    objections = [rule.objection("", "1 2\n", output) for output in ("2 1\n", "NO\n")]
    assert [assumed.behind("", Verdict.WA, each) for each in objections] == [["one"], []]


def test_nothing_may_stand_beside_a_refusal():
    assert ByOutline("NO", begins_alike=False).screen([""] * 2, ["NO\n"] * 2, ["No", "5 7\nNO\n"]) == [True, False]


@pytest.mark.parametrize(
    ("answer", "wording", "is_open"),
    [("2.500000000", "", True), ("2.50", "", False), ("2.500000", "print exactly ⟨6⟩ digits", False)],
)
def test_long_decimals_get_a_tolerance_unless_their_digits_are_prescribed(tmp_path, answer, wording, is_open):
    reading = Reading("", [], [Sample("1", "1", answer)], wording=wording)
    assert _leaves_rounding_open(Parts(statement=tmp_path), reading) == is_open


def in_a_row(n):
    return " ".join(["7"] * n) + "\n"


def counted(n):
    return f"YES\n{n}\n" + "1 2\n" * n


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        (in_a_row, ["1 2 3", "1\n2\n3\n"], ["1 2", "1 2 3 4", "", "-1"]),
        (counted, ["YES 1 5 6", "yes\n0\n", "YES\n2\n1\n1 2 3\n"], ["YES\n4 2\n1 2\n", "YES\n3\n1 2\n", "NO"]),
        (lambda n: "3\n1 2 4\n", ["1\n7\n", "2 3 4"], ["1 2 4", ""]),
        (lambda n: "5 6\n" * (n - 1), ["1 2 2 3"], ["1 2"]),
        (lambda n: f"{n} {n - 1}\n" + "5 6\n" * (n - 1), ["3 1\n1 2\n"], []),
        (lambda n: "3 1 2 4\n", ["1 7"], []),
        (lambda n: f"{n}\nLRL\n", ["1 L"], ["", "LRL"]),
        (lambda n: "LRL\n", ["", "L R"], []),
        (lambda n: in_a_row(min(n, 5)), ["1 2"], []),
    ],
)
def test_an_answer_must_have_only_the_shape_that_all_known_answers_share(reference, right, wrong):
    answers = [Answered(f"{n}\n", reference(n)) for n in range(2, 14)]
    shapes = Shapes(shapes_of(answers[:2]), lambda: [*answers, Answered("1\n", "-1\n")])
    assert [output for output in [*right, *wrong] if shapes.objection("3\n", reference(3), output)] == wrong


@pytest.mark.parametrize(
    ("source", "allows"),
    [
        ("while (t--) count[(s % n + n) % n]++; // a - b", True),
        ("return abs(s);", True),
        ("print(abs(a - b))", False),
        ("print(max(a))", False),
    ],
)
def test_a_program_that_minds_a_sign_without_subtracting_expects_negative_numbers(tmp_path, source, allows):
    (tmp_path / "a").write_text(source)
    reading = allowing_negatives(Reading("n\na[n]\n2 <= n <= 5\n1 <= a <= 7\n", [], []), [tmp_path / "a"])
    assert (not format_for(reading.spec).broken_rule("2\n-7 1\n"), bool(reading.doubts)) == (allows, allows)
