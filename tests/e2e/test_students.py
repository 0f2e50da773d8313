"""Grading a folder of students' folders. The problem is to double a number."""

import csv
import io
import json

import pytest
from command import harness

from harness.execution import Builder
from harness.judging.solutions import solutions_in
from harness.report.spreadsheet import as_text

TWICE = "def twice(n):\n    return 2 * n\n"
USES = "from util import twice\nprint(twice(int(input())))\n"
GUARDED = "if __name__ == '__main__':\n    print(twice(int(input())))\n"
C_MAIN = '#include <stdio.h>\n#include "util.h"\nint main() { int n; scanf("%d", &n); printf("%d", twice(n)); }\n'
C_TWICE = "int twice(int n) { return n > 5 ? 0 : 2 * n; }\n"
JAVA_MAIN = "class Main { public static void main(String[] a) { Util.go(); } }"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.needs("gcc")
def test_each_student_gets_one_row_with_the_tests_passed(tmp_path):
    for name, number in {"1": -1, "007": 12, "x": 123}.items():
        write(tmp_path, {f"tests/{name}.in": f"{number}\n", f"tests/{name}.ans": f"{2 * number}\n"})
    files = {
        "Zoë/main.py": USES,
        "Zoë/util.py": TWICE,
        "=bob/mine.py": "print(2 * abs(int(input())))",
        "cid/main.c": C_MAIN,
        "cid/util.h": "int twice(int);\n",
        "cid/util.c": C_TWICE,
        "dee/main.py": "def (",
        "eve/essay.docx": "",
    }
    write(tmp_path / "class", files)
    done = harness(tmp_path, "run", "--problem", "tests", "--solution", "class", "--no-timing")
    assert done.returncode == 1
    (folder,) = (tmp_path / "reports").glob("2*")
    table = (folder / "solutions.csv").read_bytes()
    assert table.startswith(b"\xef\xbb\xbf")
    assert harness(tmp_path, "report", "--csv").stdout == table
    assert [row[:7] for row in csv.reader(io.StringIO(table.decode("utf-8-sig")))][1:] == [
        ["'=bob/mine.py", "WA", "2", "1", "3", "", "'1"],
        ["Zoë/main.py", "AC", "3", "0", "3", "", ""],
        ["cid/main.c", "WA", "1", "2", "3", "", "'007"],
        ["dee/main.py", "CE", "0", "3", "3", "", ""],
        ["eve", "no source", "", "", "", "", ""],
    ]
    for shown in (done.stdout.decode(), (folder / "report.md").read_text().replace("|", "")):
        assert "3 cid/main.c WA 1 of 3 007" in " ".join(shown.split())
        assert "5 eve no source" in " ".join(shown.split())
    assert ">1 of 3<" in (folder / "report.html").read_text()
    (finding,) = json.loads((folder / "run.json").read_text())["solutions"][2]["findings"]
    assert "--solution class/cid " in finding["reproduce"]


@pytest.mark.parametrize(
    ("files", "programs"),
    [
        ({"go.py": "import lib.util as u", "lib/util.py": "from . import a", "lib/a.py": ""}, ["go.py"]),
        ({"go.py": USES + "if (", "util.py": TWICE + "if __name__ == '__main__':\n    twice(1)"}, ["go.py"]),
        ({"go.py": USES, "util.py": TWICE + GUARDED}, ["go.py", "util.py"]),
        ({"go.py": "# import util\nprint('import util')", "util.py": TWICE}, ["go.py", "util.py"]),
        ({"a.py": USES, "b.py": USES, "util.py": TWICE}, ["a.py", "b.py", "util.py"]),
        ({"go.c": '#include "util.c"\nint main() {}', "util.c": C_TWICE}, ["go.c"]),
        ({"go.c": "extern int k;\nmain() { return k; }", "k.c": "int k = 1;"}, ["go.c k.c"]),
        ({"go.c": "int main() { int k; }", "k.c": "int k = 1; // int main() {}"}, ["go.c", "k.c"]),
        (
            {"go.cpp": '#include "t.h"\nsigned main() { T t; }', "t.h": "struct T { T(); };", "t.cpp": "T::T() {}"},
            ["go.cpp t.cpp"],
        ),
        ({"go.py": USES, "util.py": TWICE, "env/pyvenv.cfg": "", "env/bin/activate_this.py": ""}, ["go.py"]),
        ({"go.c": C_MAIN, "util.c": C_TWICE, "build/CMakeFiles/id.c": "int main() {}"}, ["go.c util.c"]),
        ({"a.c": C_MAIN, "b.c": C_TWICE + "int main() {}"}, ["a.c", "b.c"]),
        ({"a/x.c": C_TWICE + C_MAIN, "b/x.c": C_TWICE}, ["x.c", "x.c"]),
        ({"A.java": "class Util { static void go() {} }", "Main.java": JAVA_MAIN}, ["Main.java A.java"]),
        ({"A.java": "class Other {}", "Main.java": JAVA_MAIN}, ["A.java", "Main.java"]),
    ],
)
def test_a_folder_is_one_program_only_if_its_one_entry_point_uses_the_rest(tmp_path, files, programs):
    write(tmp_path, files)
    found = solutions_in(Builder(), tmp_path).files
    assert [" ".join(path.name for path in (each.path, *each.extra_sources)) for each in found] == programs


def test_names_stay_text_in_a_spreadsheet():
    for name in ("=1+1", "@a.py", "-x.py", "+1", "007", "1E5", "1-2", "3/4", "MARCH1", "5%", "TRUE", "1月2日", "'a"):
        assert as_text(name) == f"'{name}"
    for name in ("2024001/main.py", "secret/01", "mark", "李雷.py", "a.py", ""):
        assert as_text(name) == name
    assert as_text("a;=1\n.py") == "a;'=1\\n.py"
