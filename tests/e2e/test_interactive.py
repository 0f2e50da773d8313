"""Interactive problems, by `--interactor`, from a folder and from an ICPC package."""

import shlex

import pytest
from command import findings_of, harness, judged, saved_inputs, write_files

from harness import api

TALK = """import sys
secret = int(open(sys.argv[1]).read())
print(100, flush=True)
for _ in range(8):
    kind, number = input().split()
    if kind == "!":
        sys.exit(ACCEPT if int(number) == secret else reject("not the number"))
    print(">" if secret > int(number) else "<=", flush=True)
sys.exit(reject("too many questions"))
"""
TESTLIB = "ACCEPT = 0\ndef reject(why):\n    print(why, file=sys.stderr)\n    return 1\n" + TALK
ICPC = (
    "ACCEPT = 42\ndef reject(why):\n    open(sys.argv[3] + 'judgemessage.txt', 'w').write(why)\n    return 43\n" + TALK
)
RIGHT = """import sys
low, high = 1, int(sys.stdin.readline())
while low < high:
    middle = (low + high) // 2
    print("?", middle, flush=True)
    low, high = (middle + 1, high) if sys.stdin.readline().strip() == ">" else (low, middle)
print("!", low)
"""
WRONG = RIGHT.replace("int(sys.stdin.readline())", "min(int(sys.stdin.readline()), 60)")
UNFLUSHED = RIGHT.replace(", flush=True", "")
SPEC = "x; 1<=x<=100"
QUICK = {"cases": 6, "jobs": 1, "seed": 1, "timing": False}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(solution, interactor=TESTLIB, name="mine.py", **settings):
        write_files(tmp_path, {name: solution, "judge.py": interactor, "tests/1.in": "70\n"})
        return api.run("tests", name, interactor="judge.py", **QUICK, **settings).solutions[0]

    return run


def test_a_finding_is_shrunk_shown_with_its_dialogue_and_replayed(tmp_path):
    write_files(tmp_path, {"judge.py": TESTLIB, "mine.py": WRONG})
    words = ("--interactor", "judge.py", "--spec", SPEC, "--cases", 8, "--seed", 1, "--jobs", 1, "--no-timing")
    done = harness(tmp_path, "run", "mine.py", *words, fixing=True)
    assert done.returncode == 1
    assert saved_inputs(tmp_path) == ["61\n"]
    (folder,) = {path.resolve().parent for path in (tmp_path / "reports").rglob("run.json")}
    for text in (done.stdout.decode(), *(next(folder.glob(name)).read_text() for name in ("*.md", "*.html"))):
        assert "hidden input" in text and "? 30" in text and "not the number" in text

    record = judged(tmp_path, "regress", "mine.py", *words[:4])
    (finding,) = findings_of(record)
    assert finding["dialogue"].startswith("< 100\n> ? 30\n< >\n") and finding["dialogue"].endswith("> ! 60\n")
    assert "--interactor judge.py" in finding["reproduce"]
    write_files(tmp_path, {"mine.py": RIGHT})
    assert harness(tmp_path, *shlex.split(finding["reproduce"])[1:]).returncode == 0


def test_a_folder_with_an_icpc_interactor_needs_no_reference(tmp_path):
    config = 'generator = "gen.py"\ninteractor = "judge.py"\n'
    generator = "import random\nprint(random.randint(1, 100))\n"
    write_files(tmp_path, {"problem.toml": config, "gen.py": generator, "judge.py": ICPC, "mine.py": RIGHT})
    (result,) = api.run(tmp_path, tmp_path / "mine.py", out=tmp_path / "out", **QUICK).solutions
    assert (result.verdict, result.cases + result.repeats) == ("AC", 6)
    with pytest.raises(api.HarnessError, match="no one right output"):
        api.solve(tmp_path, "5\n")


def test_a_missing_flush_is_named_without_waiting_for_the_limit(run):
    (finding,) = run(UNFLUSHED, time_limit=3600).findings
    assert finding.verdict == "TLE" and finding.cause.summary.startswith("A missing flush")
    (finding,) = run("input()\ninput()\n", time_limit=3600).findings
    assert finding.verdict == "TLE" and "flush" not in finding.cause.summary


@pytest.mark.needs("gcc")
def test_a_missing_flush_is_named_in_c(run):
    source = '#include <stdio.h>\nint main() { char s[9]; scanf("%s", s); puts("? 5"); scanf("%s", s); puts("! 70"); }'
    assert run(source, name="mine.c").findings[0].cause.summary.startswith("A missing flush")


@pytest.mark.needs("javac")
def test_a_java_interactor_that_does_not_flush_accuses_nobody(tmp_path):
    judge = """import java.io.*;
class Judge {
    static InputStream in = System.in;
    public static void main(String[] words) throws IOException {
        new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out))).println(100);
        System.exit(in.read() == '7' ? 0 : 1);
    }
}"""
    write_files(tmp_path, {"Judge.java": judge, "mine.py": "input()\nprint(7)", "tests/1.in": "7\n"})
    settings = {"interactor": tmp_path / "Judge.java", "checker_style": "testlib", "out": tmp_path / "out"}
    with pytest.raises(api.JuryFault, match=r"Judge\.java does not flush"):
        api.run(tmp_path / "tests", tmp_path / "mine.py", **settings, **QUICK)


@pytest.mark.parametrize(
    ("interactor", "reason"),
    [
        (TESTLIB.replace(", flush=True", "").replace("input()", "sys.stdin.readline()"), "does not flush"),
        (TESTLIB.replace("== secret", "== secret // 0"), "crashed: ZeroDivisionError"),
        ("import sys\nprint(100, flush=True)\nsys.stdin.readline()\n", "accepts a solution that says nothing"),
    ],
)
def test_a_faulty_interactor_accuses_nobody(run, interactor, reason):
    with pytest.raises(api.JuryFault, match=f"the interactor judge.py {reason}"):
        run(RIGHT, interactor)


def test_testlibs_points_are_held_to_the_references(run, tmp_path):
    scoring = "import sys\nprint('points', int(input()), 'for that', file=sys.stderr)\nsys.exit(7)"
    write_files(tmp_path, {"ref.py": "print(10)"})
    assert run("print(10)", scoring, reference="ref.py").verdict == "AC"
    assert "gives 4 points" in run("print(4)", scoring, reference="ref.py").findings[0].detail


def test_a_checker_judges_the_interactors_output_file_against_the_references(run, tmp_path):
    passing_on = "import sys\nprint(int(open(sys.argv[1]).read()), flush=True)\nopen(sys.argv[2], 'w').write(input())"
    checker = "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())"
    write_files(tmp_path, {"check.py": checker, "ref.py": "print(int(input()) * 2)"})
    assert run("print(140)", passing_on, checker="check.py", reference="ref.py").verdict == "AC"
    assert run("print(141)", passing_on, checker="check.py", reference="ref.py").verdict == "WA"
    with pytest.raises(api.JuryFault, match="add --reference"):
        run("print(140)", passing_on, checker="check.py")


def test_an_icpc_package_is_judged_as_it_declares_and_scored(tmp_path):
    scoring = ICPC.replace("    if kind", "    open(sys.argv[3] + 'score.txt', 'w').write(sys.argv[4])\n    if kind")
    package = {
        "problem.yaml": "type: scoring\nvalidation: custom interactive score\nvalidator_flags: '7'\n",
        "output_validators/judge.py": scoring,
        "data/secret/1.in": "70\n",
        "data/secret/1.ans": "",
        "submissions/accepted/right.py": RIGHT,
        "submissions/wrong_answer/wrong.py": WRONG,
        "submissions/run_time_error/late.py": RIGHT + "sys.exit(3)",
        "submissions/time_limit_exceeded/unflushed.py": UNFLUSHED,
    }
    write_files(tmp_path / "pack", package)
    record = api.run(tmp_path / "pack", out=tmp_path / "out", **QUICK)
    outcomes = sorted((each.verdict, each.score, each.passed) for each in record.solutions)
    assert outcomes == [("AC", 7, True), ("RE", 0, True), ("TLE", 0, True), ("WA", 0, True)]


def test_a_multi_pass_package_feeds_each_pass_what_its_validator_wrote(tmp_path):
    validator = """import sys
step, number = open(sys.argv[1]).read().split()
if step == "first":
    open(sys.argv[3] + "nextpass.in", "w").write(f"second {input()}\\n")
sys.exit(42 if step == "first" or input() == open(sys.argv[2]).read() else 43)
"""
    package = {
        "problem.yaml": "problem_format_version: 2025-09\ntype: multi-pass\nlimits: {time_limit: 2}\n",
        "output_validator/judge.py": validator,
        "data/secret/1.in": "first 5\n",
        "data/secret/1.ans": "5",
        "submissions/accepted/negates.py": "print(-int(input().split()[1]))",
        "submissions/wrong_answer/adds.py": "print(1 + int(input().split()[1]))",
    }
    write_files(tmp_path / "pack", package)
    right, wrong = api.run(tmp_path / "pack", out=tmp_path / "out", **QUICK).solutions
    assert right.passed and wrong.passed
    assert wrong.findings[0].dialogue == "< first 5\n> 6\n---\n< second 6\n> 7\n"
