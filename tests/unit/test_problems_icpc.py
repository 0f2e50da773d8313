"""Reading packages and plain folders. No test here runs a program."""

import shutil

import pytest

from harness import scoring
from harness.execution import Builder, Runner
from harness.files import read_text
from harness.model import HarnessError, Limits, Verdict
from harness.problems import Parts
from harness.problems.icpc import from_package

AC, WA, TLE, RE, MLE, OLE = (Verdict[name] for name in ("AC", "WA", "TLE", "RE", "MLE", "OLE"))
NEW = "problem_format_version: 2025-09\n"
DATA = {"data/sample/1.in": "1\n", "data/sample/1.ans": "1\n", "data/secret/2.in": "2\n", "data/secret/2.ans": "2\n"}
SCORED, NEW_SCORED = {"problem.yaml": "type: scoring"}, {"problem.yaml": NEW + "type: scoring"}


@pytest.fixture
def load(tmp_path):
    def load(files, name="pack", **parts):
        folder = tmp_path / name
        folder.mkdir(parents=True, exist_ok=True)
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(text.encode())
        return from_package(folder, Parts(**parts), Builder(), runner)

    with Runner() as runner:
        yield load


def pairs(*names):
    return {f"{name}.{suffix}": f"{name}\n" for name in names for suffix in ("in", "ans")}


def test_tests_come_in_the_judges_order_and_only_from_sample_and_secret(load):
    names = ["data/secret/b/1", "data/secret/a.1", "data/secret/c", "data/sample/1", "data/invalid_output/x"]
    problem = load({"problem.yaml": NEW, **pairs(*names), "data/secret/._c.in": "junk"})
    assert [test.name for test in problem.tests] == ["sample/1", "secret/a.1", "secret/b/1", "secret/c"]
    assert all(read_text(test.answer) == f"data/{test.name}\n" for test in problem.tests)


def test_a_plain_folder_takes_out_files_and_a_test_subfolder_but_not_reports(load):
    files = {"test/sample-1.in": "1", "test/sample-1.out": "1", "A.IN": "22", "A.ANS": "2"}
    problem = load(files | pairs("reports/cases/other/1"))
    assert [(test.name, test.answer.name) for test in problem.tests] == [
        ("test/sample-1", "sample-1.out"),
        ("A", "A.ANS"),
    ]
    assert problem.grader.rule.objection("1", "Yes\n", "yes\n") is not None


def test_legacy_flags_join_the_problems_own_and_are_inherited(load):
    problem = load(
        {
            "problem.yaml": "validator_flags: case_sensitive",
            "data/secret/testdata.yaml": "output_validator_flags: float_tolerance 0.1",
            "data/secret/exact/testdata.yaml": "output_validator_flags: ''",
            "data/secret/loose/testdata.yaml": "on_reject: break",
            **pairs("data/sample/1", "data/secret/loose/deep/1", "data/secret/loose/deep/2", "data/secret/exact/1"),
        }
    )
    inputs = ["data/sample/1\n", "data/secret/loose/deep/1\n", "data/secret/exact/1\n", "generated\n"]
    assert [problem.grader.rule.objection(text, "1.0", "1.05") is None for text in inputs] == [False, True, False, True]
    assert all(problem.grader.rule.objection(text, "Yes", "yes") is not None for text in inputs)


def test_the_problems_own_flags_hold_before_it_has_tests(load):
    assert (
        load({"problem.yaml": "validator_flags: float_tolerance 0.1"}).grader.rule.objection("new", "1.0", "1.05")
        is None
    )


def test_new_flags_come_from_groups_tests_and_constants(load):
    problem = load(
        {
            "problem.yaml": NEW + "constants: {eps: 1e-1}",
            "data/secret/test_group.yaml": "output_validator_args: [float_tolerance, '{{eps}}']",
            "data/secret/2.yaml": "output_validator_args: []",
            **pairs("data/secret/1", "data/secret/2"),
        }
    )
    assert problem.grader.rule.objection("data/secret/1\n", "1.0 Yes", "1.05 yes") is None
    assert problem.grader.rule.objection("data/secret/2\n", "1.0", "1.05")


@pytest.mark.parametrize(
    ("files", "limits"),
    [
        ({"problem.yaml": NEW + "limits: {time_limit: 1.5, memory: 64, output: 2}"}, Limits(1.5, 64, 2, True)),
        ({"problem.yaml": NEW + "limits:\n  time_limit: 3\n  memory:\n"}, Limits(3, 2048, 8, True)),
        ({"problem.yaml": "", ".timelimit": "\ufeff4\r\n"}, Limits(4, 1024, 8)),
        ({"domjudge-problem.ini": "name = x\ntimelimit='2.5'\n"}, Limits(2.5, 1024, 8)),
    ],
)
def test_limits(load, files, limits):
    problem = load(DATA | files)
    assert problem.limits_for("cpp") == limits
    assert not problem.notes


def test_a_time_limit_that_is_assumed_is_said(load):
    problem = load(DATA)
    assert problem.limits_for("cpp").seconds == 2
    assert "states no time limit: 2 s (no accepted submission could be timed)" in problem.notes[0]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"problem.yaml": NEW + "type: submit-answer"}, "is a submit-answer problem"),
        ({"data/secret/test_group.yaml": "static_validation_score: pass-fail"}, "has a static validator"),
        ({"data/secret/2.files/map.txt": ""}, "gives its solutions the files"),
        ({"data/secret/test_group.yaml": "args: [x]"}, "gives its solutions arguments"),
        (SCORED | {"data/testdata.yaml": "grading: custom"}, "grader of its own"),
        (SCORED | {"data/testdata.yaml": "grading: custom", "graders/g.py": "print 1"}, "it is in Python 2"),
        (SCORED | {"data/testdata.yaml": "range: 100"}, "mistake in `range`"),
        (SCORED | {"data/testdata.yaml": "accept_scor: 1"}, "did you mean `accept_score`"),
        (NEW_SCORED | {"data/secret/test_group.yaml": "max_score: -1"}, "mistake in `max_score`"),
        (NEW_SCORED | {"data/secret/test_group.yaml": "require_pass: secret/a"}, "mistake in `require_pass`"),
        (NEW_SCORED | pairs("data/secret/a/1") | {"data/secret/a/test_group.yaml": ""}, "secret/2 must be in one"),
        ({"data/testdata.yaml": "output_validator_flags: {name: v, flags: ''}"}, "no output validator named v"),
        ({"problem.yaml": "limits: {memory: lots}"}, "problem.yaml: mistake in `limits.memory`"),
        ({"problem.yaml": "limits: {time_limit: nan}"}, "mistake in `limits.time_limit`"),
        ({"problem.yaml": "limits: {timelimit: 1}"}, "did you mean `time_limit`"),
        ({"problem.yaml": "validaton: custom"}, "did you mean `validation`"),
        ({"problem.yaml": "problem_format_version: 2031-01"}, "mistake in `problem_format_version`"),
        ({"problem.yaml": "type: pass"}, "mistake in `type`"),
        ({"problem.yaml": "name: [a\n"}, "problem.yaml is not valid YAML"),
        ({"problem.yaml": "- a\n"}, "must hold lines of the form"),
        ({"problem.yaml": "validator_flags: float_tolerance"}, "mistake in `validator_flags`"),
        ({"data/secret/testdata.yaml": "output_validator_flags: nope"}, "mistake in `output_validator_flags`"),
        ({"data/secret/testdata.yaml": "output_validator_flag: x"}, "did you mean `output_validator_flags`"),
        ({"submissions/submissions.yaml": "accepted/*: {permitted: [OK]}"}, "mistake in `accepted/*.permitted[0]`"),
        ({"problem.yaml": "validation: custom"}, "holds no program"),
        ({"output_validators/check.py": ""}, "it must be custom"),
        ({"problem.yaml": NEW, "output_validator/check.hs": ""}, "it is in haskell"),
        ({".timelimit": "soon"}, ".timelimit: mistake in `time_limit`"),
    ],
)
def test_what_cannot_be_judged_is_refused_with_its_cause(load, files, message):
    with pytest.raises(HarnessError) as refusal:
        load(DATA | files)
    assert message in str(refusal.value)


def test_keys_of_other_tools_are_no_mistake(load):
    manifest = (
        "name: Sum\nauthor: x\nsource: y\nlicense: cc0\nlimits: {code: 1, validation_memory: 2, time_safety_margin: 2}"
    )
    assert load(DATA | {"problem.yaml": manifest}).title == "Sum"


def test_a_folder_without_tests_is_no_problem(load):
    with pytest.raises(HarnessError, match="is not a problem"):
        load({"main.cpp": ""})


def test_an_input_with_no_answer_is_named(load):
    with pytest.raises(HarnessError, match=r"no answer file for \S*lone.in, so there is nothing to check"):
        load({"lone.in": "1"})
    problem = load(pairs("whole"))
    assert [test.name for test in problem.tests] == ["whole"]
    assert any("lone.in" in note and "unchecked" in note for note in problem.notes)


def test_a_link_that_loops_is_refused(load, tmp_path):
    load(DATA)
    (tmp_path / "pack/data/secret/again").symlink_to(".")
    with pytest.raises(HarnessError, match="link to a folder that holds it"):
        load({})


def test_the_id_tells_namesakes_apart_and_survives_a_move_and_crlf(load, tmp_path):
    first = load(DATA, "one/a").id
    assert load(DATA | {"data/secret/2.in": "3\n"}, "two/a").id != first
    shutil.move(tmp_path / "one", tmp_path / "moved")
    assert load({}, "moved/a").id == first
    assert load({name: "\ufeff" + text.replace("\n", "\r\n") for name, text in DATA.items()}, "crlf/a").id == first


def test_with_a_uuid_the_id_survives_new_tests(load):
    assert load(DATA | {"problem.yaml": "uuid: 1234"}).id == load(pairs("data/secret/3")).id


def declared(problem):
    return {each.name.partition("/")[0]: (each.verdicts, each.tolerated) for each in problem.solutions}


def submissions(*folders):
    return {f"submissions/{folder}/a.py": "" for folder in folders}


def test_legacy_folders(load):
    problem = load(DATA | submissions("accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"))
    files = {file.name.partition("/")[0]: file for file in problem.solutions}

    def allows(folder, *verdicts):
        results = {str(index): scoring.TestResult(verdict) for index, verdict in enumerate(verdicts)}
        return not any(
            breach for each in files[folder].demands for breach in each.breaches(results, None, is_whole=True)
        )

    assert declared(problem)["accepted"] == ((AC,), ())
    assert allows("wrong_answer", AC, WA, TLE)
    assert not allows("wrong_answer", TLE, WA)
    assert allows("time_limit_exceeded", WA, TLE)
    assert not allows("time_limit_exceeded", WA, TLE, RE)
    assert allows("run_time_error", WA, MLE)
    assert not allows("run_time_error", WA, AC)


def test_new_folders_and_their_overrides(load):
    rules = """
        time_limit_exceeded: {permitted: [AC, TLE, WA]}
        "{rejected,nothing}/*.py": {required: [WA], secret/big: {required: [TLE]}}
        mixed/a.py: {permitted: [AC, TLE]}
    """
    folders = submissions("wrong_answer", "time_limit_exceeded", "rejected", "brute_force", "mixed")
    problem = load(DATA | folders | {"problem.yaml": NEW, "submissions/submissions.yaml": rules})
    assert declared(problem) == {
        "wrong_answer": ((WA,), (AC, WA)),
        "time_limit_exceeded": ((TLE,), (AC, WA, TLE)),
        "rejected": ((WA,), (AC, WA, TLE, RE, MLE, OLE)),
        "brute_force": ((TLE, RE, MLE, OLE), (AC, TLE, RE, MLE, OLE)),
        "mixed": ((AC, TLE), (AC, TLE)),
    }
    (rejected,) = [file for file in problem.solutions if file.name == "rejected/a.py"]
    rule = rejected.demands[-1]
    assert (rule.required, rule.margin, rule.covers("secret/big/1"), rule.covers("secret/bigger")) == (
        (TLE,),
        1.5,
        True,
        False,
    )


def test_the_new_format_has_no_hexadecimal_floats(load):
    files = DATA | {"data/secret/testdata.yaml": "output_validator_flags: float_tolerance 0.1"}
    assert load(files).grader.rule.objection("2\n", "2", "0x1p1") is None
    assert load({"problem.yaml": NEW}).grader.rule.objection("2\n", "2", "0x1p1") is not None


def test_a_checker_that_legacy_validation_does_not_ask_for_is_named(load):
    problem = load(DATA | {"problem.yaml": "validation: default", "output_validators/check.py": "exit(42)"})
    assert problem.grader.rule.objection("2\n", "2", "3") is not None
    assert "output_validators/check.py is not run" in problem.notes[0]


def test_an_included_java_driver_starts_the_program(load):
    files = {"submissions/accepted/sum.java": "public class sum {}", "include/java/grader.java": "void main("}
    (file,) = load(DATA | files).solutions
    assert [path.name for path in (file.path, *file.extra_sources)] == ["grader.java", "sum.java"]


def test_a_submission_that_cannot_be_run_or_has_no_verdict_is_named(load):
    files = {
        "accepted/two/a.cpp": "",
        "accepted/two/b.cpp": "",
        "accepted/a.hs": "",
        "accepted/old.py": "#!/usr/bin/env python2\nprint 1",
        "accepted/older.py": "print(int(raw_input()))",
        "accepted/both.py": "import sys\nread = raw_input if sys.version_info[0] < 3 else input",
        "accepted/README.md": "",
        "accepted/a.out": "",
        "accepted/-gone.py": "",
        "other/a.py": "",
    }
    problem = load(DATA | {f"submissions/{name}": text for name, text in files.items()})
    unruled, stray, misnamed = problem.notes
    assert unruled == "No verdict is asked of other/a.py, so it is run only when --solution names it."
    assert (stray.split()[-1], misnamed.split()[-1]) == ("accepted/a.out.", "submissions/accepted/-gone.py.")
    assert {each.name: (each.obstacle, len(each.extra_sources)) for each in problem.solutions if not each.library} == {
        "accepted/a.hs": ("it is in haskell", 0),
        "accepted/older.py": ("it is in Python 2", 0),
        "accepted/both.py": ("", 0),
        "accepted/old.py": ("it is in Python 2", 0),
        "accepted/two": ("", 1),
    }
