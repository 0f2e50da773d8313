"""What must not depend on chance for a setter or a grader: who is blamed, the time limit, and who gets a row."""

import csv
import io
import zipfile

import pytest
from command import write_files

from harness import api
from harness.execution import Builder
from harness.judging.solutions import solutions_in
from harness.model import Verdict
from harness.problems.archives import unpack
from harness.problems.icpc import time_limit
from harness.report import spreadsheet

QUICK = {"jobs": 1, "seed": 1, "timing": False}
ECHO = "import sys\nout = {}\nprint(sys.stdin.readline().strip(), file=out, {})\nsys.exit(input() != '7')\n"


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_an_interactor_with_a_buffer_of_its_own_gets_nobody_accused(tmp_path):
    files = {
        "holds.py": ECHO.format("open(1, 'w')", ""),
        "flushes.py": ECHO.format("sys.stdout", "flush=True"),
        "right.py": "print(7, flush=True)\nprint(input())",
        "unfinished.py": "print(7, end='', flush=True)\nprint(input())",
        "tests/1.in": "7\n",
    }
    write_files(tmp_path, files)
    record = api.run("tests", "right.py", interactor="holds.py", checker_style="testlib", fix_time=1, **QUICK)
    (finding,) = record.solutions[0].findings
    assert (record.solutions[0].verdict, finding.scope) == (None, "assumed")
    assert 'it prints "7" only once its input ends' in finding.assumptions[0]
    assert any(note.startswith("--fix-time has no effect") for note in record.notes)
    record = api.run("tests", "unfinished.py", interactor="flushes.py", checker_style="testlib", **QUICK)
    assert record.solutions[0].verdict == "TLE"


def test_an_inferred_time_limit_rests_on_every_test_and_is_kept(tmp_path, monkeypatch):
    """One submission is the slower on the large test, and the other is far slower on the small one."""
    package = {
        "problem.yaml": "",
        "data/secret/large.in": "1000\n",
        "data/secret/large.ans": "1\n",
        "data/secret/small.in": "1\n",
        "data/secret/small.ans": "1\n",
        "submissions/accepted/even.py": "print(1)",
        "submissions/accepted/spiky.py": "print(+1)",
    }
    write_files(tmp_path / "pack", package)
    seconds = {("even", "large"): 3, ("even", "small"): 3, ("spiky", "large"): 2.5, ("spiky", "small"): 8}
    run = time_limit._run

    def timed(program, test, *others):
        used = seconds.pop((program.source.stem, test.input.stem))
        return time_limit.structs.replace(run(program, test, *others), cpu_seconds=used)

    monkeypatch.setattr(time_limit, "_run", timed)
    for name in ("even", "spiky"):
        assert api.regress("pack", f"accepted/{name}.py", jobs=1).solutions[0].limits.seconds == 40


def test_every_student_has_a_row_and_a_compile_error_scores_nothing(tmp_path):
    files = {
        "pack/problem.yaml": "type: scoring\nlimits: {time_limit: 2}\n",
        "pack/data/secret/1.in": "1\n",
        "pack/data/secret/1.ans": "1\n",
        "class/export/a/ann/main.py": "print(1)",
        "class/export/a/ann/docs/notes.txt": "",
        "class/export/a/bob/main.py": "def (",
        "class/export/a/=eve/essay.docx": "",
        "class/export/b/fay/.DS_Store": "",
    }
    write_files(tmp_path, files)
    rows = list(csv.DictReader(io.StringIO(spreadsheet.render(api.run("pack", "class", **QUICK))[1:])))
    assert [(row["solution"], row["verdict"], row["score"]) for row in rows] == [
        ("export/a/ann/main.py", "AC", "1"),
        ("export/a/bob/main.py", "CE", "0"),
        ("export/a/=eve", "no source", ""),
        ("export/b", "no source", ""),
    ]
    assert "essay.docx" in rows[2]["notes"]


@pytest.mark.needs("gcc")
def test_a_leftover_file_does_not_cost_a_student_the_files_that_the_program_uses(tmp_path):
    main, util = "int go(void);\nint main() { return go(); }", "int go(void) { return 0; }"
    files = {
        "ann/src/app/main.c": main,
        "ann/src/lib/util.c": util,
        "ann/src/lib/old.c": "int old;",
        "bob/main.c": main,
        "bob/module-info.java": "module bob {}",
        "cid.c": "#include <stdlib.h>\nint main() { return abs(0); }",
        "dee.c": "int abs(int n) { return n }",
        "eve.zip": "",
    }
    write_files(tmp_path, files)
    found, sourceless, _ = solutions_in(Builder(), tmp_path)
    helped = {each.name: [path.name for path in each.extra_sources] for each in found if each.extra_sources}
    assert helped == {"ann/src/app/main.c": ["util.c"]}
    assert len(found) == len(files) - 2
    assert [each.name for each in sourceless] == ["eve.zip"]


def test_a_zip_may_hold_names_in_utf_8_without_saying_so(tmp_path):
    with zipfile.ZipFile(tmp_path / "tests.zip", "w") as archive:
        archive.writestr("XXXXX.in", "1")
    (tmp_path / "tests.zip").write_bytes((tmp_path / "tests.zip").read_bytes().replace(b"XXXXX", "café".encode()))
    assert [path.name for path in unpack(tmp_path / "tests.zip").iterdir()] == ["café.in"]


@pytest.mark.needs("g++")
def test_headers_that_a_judges_library_brings_along_are_supplied(tmp_path):
    source = "int main() { std::uint8_t a[2]; std::memset(a, 0, 2); return std::numeric_limits<int>::min() + *a; }"
    write_files(tmp_path, {"a.cpp": "#include <cstddef>\n" + source})
    (note,) = Builder().build(tmp_path / "a.cpp").notes
    assert "cstdint, cstring, limits had to be included" in note


def test_a_kept_time_outlives_neither_a_crash_nor_an_edit_of_a_module(tmp_path, monkeypatch):
    """What made it crash, such as a missing package, may be mended, and a limit from that time would be too short."""
    package = {"problem.yaml": "", "data/secret/1.in": "1\n", "data/secret/1.ans": "1\n"}
    package |= {"submissions/accepted/two/main.py": "import part", "submissions/accepted/two/part.py": "print(1)"}
    write_files(tmp_path / "pack", package)
    runs = [{"cpu_seconds": 0.1, "verdict": Verdict.RE}, {"cpu_seconds": 2}, {"cpu_seconds": 3}]
    run = time_limit._run
    monkeypatch.setattr(time_limit, "_run", lambda *given: time_limit.structs.replace(run(*given), **runs.pop(0)))

    def limit():
        return api.regress("pack", "accepted/two", jobs=1).solutions[0].limits.seconds

    assert [limit(), limit(), limit()] == [1, 10, 10]
    write_files(tmp_path / "pack", {"submissions/accepted/two/part.py": "print(+1)"})
    assert limit() == 15
