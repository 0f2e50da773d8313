"""Users' own stress set-ups, with no file changed."""

import json
import os
import re
import shlex
import subprocess
import sys

import pytest

from harness import api
from tests.command import HARNESS, findings_of, harness, judged, write_files

SUM = "print(sum(map(int, input().split())))"
WRONG_ON_7 = "a, b = map(int, input().split())\nprint(a + b + (a == 7))"
PAIR = "print(random.randint(1, 9), random.randint(1, 9))"
SEEDED = f"import random, sys\nrandom.seed(int(sys.argv[1]))\n{PAIR}"
QUICK = ("--cases", 100, "--no-timing", "--jobs", 1, "--seed", 1)
C_WITH_FILES = """#include <stdio.h>
#define files(name) freopen(#name ".in", "r", stdin), freopen(#name ".out", "w", stdout)
int main() { int a = 0, b = 0; files(add); scanf("%d %d", &a, &b); printf("%d\\n", a + b); }"""
WITH_FILES = """task = "add"
a, b = map(int, open(task + ".in").read().split())
print("debugging")
print(a + b + EXTRA, file=open(task + ".out", "w"))"""


def run(folder, files, *words, gen="gen.py", reference="ref.py"):
    write_files(folder, {"gen.py": SEEDED, "ref.py": SUM, "mine.py": WRONG_ON_7} | files)
    return judged(folder, "run", "mine.py", "--gen", gen, "--reference", reference, *QUICK, *words)


@pytest.mark.parametrize(
    ("gen", "text"),
    [
        ("gen.py -n 9", f"import random, sys\nassert sys.argv[1:3] == ['-n', '9']\nrandom.seed(sys.argv[3])\n{PAIR}"),
        ("gen.py", f"import random\nrandom.seed(int(input()))\n{PAIR}"),
        ("gen.py", f"import random\n{PAIR}"),
        (
            "'my gen.c' {seed} 9",
            "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { int s = atoi(v[1]), n = atoi(v[2]);"
            'srand(s); printf("%d %d\\n", rand() % n + 1, s % n + 1); }',
        ),
    ],
)
def test_a_finding_gives_the_command_that_made_its_input(tmp_path, gen, text):
    file = shlex.split(gen)[0]
    (finding,) = findings_of(run(tmp_path, {file: text}, gen=gen))
    assert finding["input"] == "7 1\n"
    if file.endswith(".c"):
        subprocess.run(["gcc", "-o", "my gen", file], cwd=tmp_path, check=True)
    environment = os.environ | {"PATH": str(HARNESS.parent)}
    made = subprocess.check_output(finding["generated_by"], shell=True, cwd=tmp_path, env=environment, text=True)
    assert made.startswith("7 ")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "my gen.py",
            "import random\nprint('done')\nopen('a.out', 'w').write('5')\n"
            "print(random.randint(1, 9), random.randint(1, 9), file=open('a.in', 'a'))",
        ),
        (
            "gen.c",
            '#include <stdio.h>\nint main() { int s; scanf("%d", &s);'
            'fprintf(fopen("pair", "w"), "%d %d\\n", s % 9, s % 7); }',
        ),
    ],
)
def test_a_generator_may_write_a_file(tmp_path, name, text):
    record = run(tmp_path, {name: text, "ref.py": "exit(1)"}, gen=name)  # A reference that crashes shows the input.
    assert re.fullmatch(r"\d \d\n", record["fault"]["input"])


def test_a_generator_cannot_pass_off_a_private_file(tmp_path):
    text = f"import os\nos.symlink({str(tmp_path / 'secret')!r}, 'a.in')"
    record = run(tmp_path, {"gen.py": text, "secret": "7 12345\n"})
    assert record["exit_code"] == 2
    assert "12345" not in json.dumps(record)


def test_two_argument_lists_are_two_generators_in_a_folder_and_in_the_api(tmp_path):
    config = 'reference = "ref.py"\ngenerator = "gen.py 3"\n[[generators]]\nfile = "gen.py 7"'
    gen = "import random, sys\nprint(sys.argv[1], random.randint(1, 99))"
    write_files(tmp_path, {"problem.toml": config, "gen.py": gen, "ref.py": SUM, "mine.py": WRONG_ON_7})
    settings = {"cases": 40, "timing": False, "jobs": 1, "out": tmp_path / "out"}
    assert api.run(tmp_path, tmp_path / "mine.py", **settings).solutions[0].findings[0].source == "gen 7"
    words = shlex.join([str(tmp_path / "gen.py"), "3"])
    assert api.run(None, tmp_path / "mine.py", gen=words, reference=tmp_path / "ref.py", **settings).solutions[0].passed


@pytest.mark.parametrize(("extra", "verdict"), [("0", "AC"), ("(a == 7)", "WA")])
def test_a_solution_may_use_files_where_the_reference_does(tmp_path, extra, verdict):
    files = {"ref.c": C_WITH_FILES, "mine.py": WITH_FILES.replace("EXTRA", extra)}
    assert (
        run(tmp_path, files, "--cases", 4 if verdict == "AC" else 30, reference="ref.c")["solutions"][0]["verdict"]
        == verdict
    )


def test_files_are_a_fault_where_only_the_solution_uses_them(tmp_path):
    guarded = "import os, sys\nif os.path.exists('add.in'): sys.stdin = open('add.in')\n" + SUM
    write_files(tmp_path, {"gen.py": SEEDED, "ref.py": guarded, "mine.c": C_WITH_FILES})
    words = ("run", "mine.c", "--gen", "gen.py", "--reference", "ref.py", *QUICK, "--cases", 5)
    assert "--file-io" in findings_of(judged(tmp_path, *words))[0]["cause"]["summary"]
    assert judged(tmp_path, *words, "--file-io")["solutions"][0]["verdict"] == "AC"


@pytest.mark.parametrize(
    ("mine", "habit"),
    [("print(open('add.in').read())", "reads add.in"), ("open('add.out', 'w').write(input())", "writes to a file")],
)
def test_files_are_named_as_the_fault_however_they_are_opened(tmp_path, mine, habit):
    (finding,) = findings_of(run(tmp_path, {"ref.py": SUM, "mine.py": mine}, "--cases", 1))
    assert habit in finding["cause"]["summary"]
    assert "--file-io" in finding["cause"]["summary"]


def test_a_reference_that_cannot_be_given_its_input_accuses_nobody(tmp_path):
    write_files(tmp_path, {"gen.py": SEEDED, "mine.py": SUM})
    write_files(tmp_path, {"ref.py": "try: open('../in.txt')\nexcept OSError: print(0)"})
    done = harness(tmp_path, "run", "mine.py", "--gen", "gen.py", "--reference", "ref.py", *QUICK)
    assert (done.returncode, b"reads neither stdin nor a file" in done.stderr) == (2, True)


def test_nobody_is_judged_on_one_of_two_outputs(tmp_path):
    mine = "print('working')\nprint(sum(map(int, open('in.txt').read().split())), file=open('sum.txt', 'w'))"
    write_files(tmp_path, {"gen.py": SEEDED, "ref.py": SUM, "mine.py": mine})
    done = harness(tmp_path, "run", "mine.py", "--gen", "gen.py", "--reference", "ref.py", "--file-io", *QUICK)
    assert (done.returncode, b"writes to sum.txt and stdout" in done.stderr) == (2, True)


def test_programs_see_the_packages_of_the_active_python(tmp_path, monkeypatch):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    write_files(packages, {"pairlib.py": "TOP = 9"})
    monkeypatch.setenv("PATH", f"{tmp_path / 'venv' / 'bin'}{os.pathsep}{os.environ['PATH']}")
    gen = "import random, pairlib\nprint(random.randint(1, pairlib.TOP), 1)"
    (finding,) = findings_of(run(tmp_path, {"gen.py": gen, "ref.py": f"from pairlib import TOP\n{SUM}"}))
    assert (finding["verdict"], finding["input"]) == ("WA", "7 1\n")


def test_letter_case_has_a_hint_and_an_option(tmp_path):
    files = {"ref.py": "print('YES')", "mine.py": "print('Yes')"}
    assert "--ignore-case" in findings_of(run(tmp_path, files))[0]["detail"]
    assert run(tmp_path, files, "--ignore-case", "--cases", 3)["solutions"][0]["verdict"] == "AC"


def test_one_failing_case_of_a_hundred_is_the_finding(tmp_path):
    gen = (
        "import random\nprint(100)\nfor _ in range(100):\n"
        "    n = random.randint(1, 3)\n    print(n)\n    for _ in range(n): print(random.randint(1, 99), 1)"
    )
    ref = "for _ in range(int(input())):\n    print(max(int(input().split()[0]) for _ in range(int(input()))))"
    files = {"gen.py": gen, "ref.py": ref, "mine.py": ref.replace("print(", "print(min(90, ") + ")"}
    record = run(tmp_path, files, "--multi-case")
    (finding,) = findings_of(record)
    assert (finding["input"], finding["scope"]) == ("1\n1\n91 1\n", "valid")
    assert not any("To shrink" in note for note in record["notes"])


@pytest.mark.parametrize("generator", ["print(*range(50))", "print(999); print('ab' * 999)"])
def test_a_long_finding_says_what_would_shrink_it(tmp_path, generator):
    record = run(tmp_path, {"gen.py": generator, "mine.py": "print(0)"}, "--cases", 1)
    assert any("--spec or --validator" in note for note in record["notes"])


def test_a_statement_beside_the_solution_gives_the_inputs(tmp_path):
    statement = "## Input\nThe only line contains two integers $a$ and $b$ ($1 \\le a, b \\le 9$).\n## Output\nThe sum."
    write_files(tmp_path, {"problem.md": statement, "mine.py": WRONG_ON_7, "ref.py": SUM})
    (finding,) = findings_of(judged(tmp_path, "run", "mine.py", "--reference", "ref.py", *QUICK))
    assert (finding["input"], "--statement problem.md" in finding["reproduce"]) == ("7 1\n", True)


def test_a_lone_solution_takes_cph_tests_and_says_that_nothing_was_searched(tmp_path):
    tests = [{"id": 1, "input": "1 2", "output": "3"}, {"id": 2, "input": "7 1\n", "output": ""}]
    prob = json.dumps({"name": "A. Sum", "timeLimit": 1500, "memoryLimit": 512, "interactive": False, "tests": tests})
    name = f".cph/.mine.py_{'0' * 32}.prob"
    write_files(tmp_path, {name: prob, "mine.py": WRONG_ON_7, "ref.py": SUM})
    done = harness(tmp_path, "run", "mine.py", "--no-timing", "--json")
    assert f"harness run --fix-time 0 mine.py --no-timing --json --problem {name}" in done.stderr.decode()
    record = json.loads(done.stdout)
    (result,) = record["solutions"]
    assert (result["verdict"], result["cases"], result["limits"]["seconds"]) == ("AC", 1, 1.5)
    assert any("only 1 stored test" in note for note in record["notes"])
    assert judged(tmp_path, "run", "mine.py", "--reference", "ref.py", "--no-timing")["exit_code"] == 1
