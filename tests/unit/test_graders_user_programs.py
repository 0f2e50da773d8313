import pytest
from cases import batch_of, expected, read

from harness.execution import Builder, Runner
from harness.inputs.case import Batch
from harness.model import HarnessError, InvalidInput, JuryFault, Scope
from harness.problems import Parts, Target

GENERATOR = "import random; print(random.randint(2, 99))"
HALVES = "n = int(input()); print(1, n - 1)"
TESTLIB = """
import sys
n, output, answer = ([*map(int, open(name).read().split())] for name in sys.argv[1:4])
if sum(answer) != n[0]: sys.exit(3)
if sum(output) != n[0]: sys.exit("wrong sum")
"""
ICPC = """
import sys
right = sum(int(token) for token in sys.stdin.read().split() if token.isdigit()) == int(open(sys.argv[1]).read())
open(sys.argv[3] + "judgemessage.txt", "w").write("" if right else "wrong sum")
sys.exit(42 if right else 43)
"""
COUNTED = "import random\nt = random.randint(1, 3); print(t)\nfor _ in range(t): print(random.randint(1, 99))"
DOUBLES = "for k in range(int(input())): print(2 * int(input()))"


@pytest.fixture
def problem_of(tmp_path):
    def make(generator=GENERATOR, reference=HALVES, validator=None, checker=None, **options):
        texts = {"generator": generator, "reference": reference, "validator": validator, "checker": checker}
        paths = {role: tmp_path / f"{role}.py" for role, text in texts.items() if text is not None}
        for role, path in paths.items():
            path.write_text(texts[role])
        parts = Parts(gen=(paths.pop("generator"),), **paths, **options)
        made.append(Target(parts=parts).open(Builder(), runner))
        return made[-1]

    made = []
    with Runner() as runner:
        yield make
        for problem in made:
            problem.close()


@pytest.mark.parametrize("checker", [TESTLIB, ICPC], ids=["testlib", "icpc"])
def test_a_checker_is_told_by_its_behaviour(problem_of, checker):
    problem = problem_of(checker=checker)
    assert problem.grader.rule.objection("5\n", "1 4\n", "2 3\n") is None
    assert problem.grader.rule.objection("5\n", "1 4\n", "2 2\n") == "wrong sum"


@pytest.mark.parametrize("checker", [TESTLIB, ICPC], ids=["testlib", "icpc"])
def test_a_checker_that_rejects_the_reference_stops_the_run(problem_of, checker):
    problem = problem_of(reference="n = int(input()); print(1, n - 1 + (n == 7))", checker=checker)
    problem.solve(["5\n"])
    with pytest.raises(JuryFault, match=r"checker\.py .*reference") as fault:
        problem.solve(["7\n"])
    assert fault.value.input == "7\n"
    with pytest.raises(JuryFault):
        problem.grader.rule.objection("7\n", "1 7\n", "1 7\n")


@pytest.mark.parametrize(
    ("checker", "reason"), [("print('WA')", "accepts an empty output"), ("exit(9)", "follows neither convention")]
)
def test_a_checker_of_no_known_convention_is_refused(problem_of, checker, reason):
    with pytest.raises(JuryFault, match=reason):
        problem_of(checker=checker).solve(["5\n"])


def test_with_no_reference_a_checker_may_fault_either_output(problem_of):
    problem = problem_of(reference=None, checker=TESTLIB)
    assert problem.grader.rule.objection("5\n", "1 1\n", "2 3\n") is not None
    assert problem.grader.rule.objection("5\n", "1 4\n", "2 3\n") is None


def test_with_no_reference_each_output_is_judged_in_turn(problem_of):
    problem = problem_of(reference=None, checker=TESTLIB.replace("sys.exit(3)", "pass"))
    assert problem.grader.rule.objection("5\n", "1 1\n", "2 3\n") == "wrong sum"


@pytest.mark.parametrize("reference", [HALVES, None])
@pytest.mark.parametrize(("rejection", "reason"), [("typo", "NameError"), ("print('WA')", "exits with 0")])
def test_a_checker_that_gives_no_true_verdict_is_at_fault(problem_of, reference, rejection, reason):
    problem = problem_of(reference=reference, checker=TESTLIB.replace('sys.exit("wrong sum")', rejection))
    with pytest.raises(JuryFault, match=rf"checker\.py .*{reason}"):
        problem.grader.rule.objection("5\n", "1 4\n", "2 2\n")


@pytest.mark.parametrize("validator", ["typo", "import os; os.kill(os.getpid(), 11)"])
def test_a_broken_validator_is_blamed_and_not_the_generator(problem_of, validator):
    with pytest.raises(JuryFault, match=r"^the validator"):
        problem_of(validator=validator).generators[0].make(1, 1)


@pytest.mark.parametrize("rejection", ["print('Invalid')", "__import__('os').abort()", "int('x')"])
def test_a_validator_may_reject_in_its_own_way(problem_of, rejection):
    problem = problem_of(validator=f"print('valid') if input() == '1' else {rejection}")
    assert (problem.framing.broken_rule("1\n"), "rejects" in problem.framing.broken_rule("2\n")) == ("", True)


def test_a_mute_reference_passes_nobody(problem_of):
    with pytest.raises(JuryFault, match="prints nothing"):
        problem_of("print(5)", "").solve(["5\n"])


def test_a_size_taken_for_a_count_neither_passes_nor_accuses(problem_of):
    cases = ["2\n1 2\n", "1\n3\n"]
    problem = problem_of(COUNTED, "input(); print(max(input().split()))", multi_case=True)
    with pytest.raises(HarnessError, match="does not count its cases"):
        problem.grader.expected(problem.solve(cases))
    problem = problem_of(COUNTED, "n = int(input()); print(input().split()[n - 1])", multi_case=True)
    problem.grader.expected(problem.solve(cases))
    assert problem.doubt(batch_of(cases)).scope is Scope.ASSUMED


def test_tokens_are_compared_with_their_case_and_floats_with_the_tolerance(problem_of):
    assert problem_of().grader.rule.objection("", "YES 1\n", "YES\r\n1") is None
    assert problem_of().grader.rule.objection("", "YES\n", "yes\n") is not None
    assert "--tolerance" in problem_of().grader.rule.objection("", "0.5\n", "0.500\n")
    assert "--tolerance" not in problem_of().grader.rule.objection("", "0.5\n", "0.6\n")
    assert problem_of(tolerance=1e-3).grader.rule.objection("", "1.0\n", "1.0005\n") is None
    assert problem_of(tolerance=1e-3).grader.rule.objection("", "1.0\n", "1.01\n") is not None


@pytest.mark.parametrize(("accepts", "rejects"), [(0, 3), (42, 43)])
def test_a_validator_guards_generated_and_saved_inputs(problem_of, accepts, rejects):
    problem = problem_of(
        validator=f"ok = open(0).read() == '1\\n'; print('not 1'); exit({accepts} if ok else {rejects})"
    )
    assert read(problem, "\ufeff1 \r\n\r\n") == ["1\n"]
    with pytest.raises(InvalidInput, match="not 1"):
        problem.framing.split("2\n")
    with pytest.raises(JuryFault, match=r"generator\.py wrote .* validator\.py rejects: not 1") as fault:
        problem.generators[0].make(1, 1)
    assert int(fault.value.input) > 1


@pytest.mark.parametrize(
    ("reference", "reason"),
    [("1 / 0", "ZeroDivisionError"), ("import os; print(os.urandom(8))", "two different"), ("", "prints nothing")],
)
def test_a_broken_reference_is_named(problem_of, reference, reason):
    with pytest.raises(JuryFault, match=rf"reference\.py .*{reason}"):
        problem_of("print(5)", reference).grader.audit(batch_of(["5\n"]))


def test_the_id_follows_the_generator(problem_of):
    assert problem_of().id == problem_of(reference="print(1)").id != problem_of("print(2)").id


@pytest.mark.parametrize(
    "options", [{"tolerance": -1}, {"tolerance": 0.1, "checker": ICPC}, {"checker_style": "icpc"}], ids=str
)
def test_options_that_make_no_sense_are_refused(problem_of, options):
    with pytest.raises(HarnessError):
        problem_of(**options)


def test_counted_inputs_are_joined_and_valid_only_as_the_generator_wrote_them(problem_of):
    problem = problem_of(COUNTED, DOUBLES, multi_case=True)
    batch = Batch(problem.generators[0].cases(1, 16))
    assert problem.framing.join(["1\n4", "2 5 6\n"]) == "3\n4\n5 6\n"
    assert problem.doubt(batch[:2]).scope is problem.doubt(batch).scope is Scope.ASSUMED
    assert [problem.doubt(single) for single in batch.singles()] == [None] * 16


def test_a_validator_decides_whether_joined_inputs_are_valid(problem_of):
    problem = problem_of(COUNTED, DOUBLES, validator="assert int(input()) <= 5", multi_case=True)
    assert problem.doubt(batch_of(["1\n4\n"] * 5)) is None
    assert problem.doubt(batch_of(["1\n4\n"] * 6)).scope is Scope.UNSPECIFIED


def test_a_reference_that_cannot_take_a_batch_still_numbers_its_cases(problem_of):
    reference = "t = int(input()); assert t <= 3\nfor k in range(t): print(f'Case #{k + 1}:', input())"
    problem = problem_of(COUNTED, reference, multi_case=True)
    batch = problem.solve(["1\n7\n", "2\n8\n9\n", "1\n1\n"])
    assert problem.grader.expected(batch) == "Case #1: 7\nCase #2: 8\nCase #3: 9\nCase #4: 1\n"


def test_cases_numbered_with_no_word_are_joined_too(problem_of):
    problem = problem_of(COUNTED, "for k in range(int(input())): print(k + 1, input())", multi_case=True)
    assert expected(problem, ["1\n7\n", "2\n8\n9\n"]) == "1 7\n2 8\n3 9\n"
    assert problem.notes == []


def test_leftover_state_in_the_reference_accuses_nobody(problem_of):
    reference = "most = 0\nfor _ in range(int(input())):\n most = max(most, int(input())); print(most)"
    problem = problem_of(COUNTED, reference, multi_case=True)
    batch = problem.solve(["1\n7\n", "1\n3\n"])
    assert (
        problem.grader.objection(batch, problem.framing.join(batch.texts), problem.grader.expected(batch), "7\n3\n")
        is None
    )
    assert problem.grader.expected(batch) == "7\n3\n"
    assert "answers differently" in problem.notes[0]


def test_multi_case_needs_a_count(problem_of):
    with pytest.raises(JuryFault, match="does not begin with a count"):
        problem_of("print('abc')", multi_case=True).generators[0].make(1, 1)


@pytest.mark.parametrize("ending", ["'points %d fine' % given, 7", "'partially correct (%d) ' % given, 0"])
def test_testlibs_points_are_held_to_the_references(problem_of, ending):
    checker = f"""
import sys
given = sum(int(word) for word in open(sys.argv[2]).read().split() if word.isdigit() and len(word) == 1)
said, code = {ending}
print(said, file=sys.stderr)
sys.exit(code)
"""
    rule = problem_of(checker=checker).grader.rule
    objection, points, _ = rule.ruling("5\n", "1 4\n", "1 2\n", "")
    assert (objection, points.value) == ("The checker gives 3 points, where the expected output earns 5", 3)
    assert rule.objection("5\n", "1 4\n", "2 3\n") is None
