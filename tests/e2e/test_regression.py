"""Saved findings, `regress`, `--watch` and the pytest plugin."""

import shutil
import subprocess
import sys

import pytest
from command import HARNESS, REPO, judged

RIGHT = (REPO / "solutions" / "hdu1072" / "stateful_bfs.py").read_text()
# No sample or shipped case is one row of exactly five cells, so only a search can find this.
WRONG = """\
import io, sys
text = sys.stdin.read()
sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))
if "\\n1 5\\n" in text:
    sys.exit(3)
""" + RIGHT  # fmt: skip
MINE = ("--problem", 1072, "--solution", "mine.py")


def write(folder, source):
    (folder / "mine.py").write_text(source)


def regression(folder):
    record = judged(folder, "regress", *MINE)
    return record["exit_code"], record["solutions"][0]["regression"], record["notes"]


def test_a_finding_is_saved_once_and_regress_follows_the_fix_and_its_undoing(tmp_path):
    write(tmp_path, WRONG)
    search = ("--no-shipped", "--seed", 1, "--cases", 2000)
    first, second = (judged(tmp_path, "run", *MINE, *search)["solutions"][0]["findings"][0] for _ in range(2))
    (saved,) = (tmp_path / "reports" / "cases" / "1072").glob("*.in")
    assert (saved.read_text(), saved.with_suffix(".ans").read_text()) == (first["input"], first["expected"])
    assert (second["source"], second["input"]) == ("saved", first["input"])
    write(tmp_path, RIGHT)
    code, changes, _ = regression(tmp_path)
    assert (code, changes["newly_fixed"], changes["failing"]) == (0, [f"saved/{saved.stem}"], [])
    write(tmp_path, WRONG)
    code, changes, _ = regression(tmp_path)
    assert code == 1
    assert f"saved/{saved.stem}" in changes["newly_broken"]


def test_dropped_in_tests_are_tidied_and_bad_ones_are_named_not_blamed(tmp_path):
    folder = tmp_path / "reports" / "cases" / "1072"
    folder.mkdir(parents=True)
    (folder / "windows.in").write_bytes(b"\xef\xbb\xbf1\r\n1 2\r\n2 3 \r\n")
    (folder / "invalid.in").write_text("1\n1 2\n2 2\n")
    (folder / "misanswered.in").write_text("1\n1 2\n2 3\n")
    (folder / "misanswered.ans").write_text("7\n")
    write(tmp_path, RIGHT)
    record = judged(tmp_path, "regress", *MINE)
    assert record["exit_code"] == 0
    assert {each["source"]: each["checked"] for each in record["solutions"][0]["coverage"]}["saved"] == 2
    invalid, misanswered = record["notes"]
    assert "invalid.in" in invalid
    assert "line 3" in invalid
    assert "misanswered.ans" in misanswered


def test_watch_runs_again_on_save_and_survives_a_broken_file(tmp_path):
    write(tmp_path, "def (")
    words = [HARNESS, "run", *map(str, MINE), "--generator", "uniform", "--cases", "5", "--watch", "--fix-time", "0"]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:

        def next_run():
            lines = []
            while (line := process.stdout.readline()) and not line.startswith("Waiting"):
                lines.append(line)
            return "".join(lines)

        try:
            assert "CE" in next_run()
            write(tmp_path, RIGHT)
            assert "passed 5 cases" in next_run()
        finally:
            process.terminate()
    assert process.returncode == 130


def run_pytest(folder, *words):
    return subprocess.run([sys.executable, "-m", "pytest", *words], cwd=folder, capture_output=True, text=True)


def test_the_plugin_makes_a_test_of_each_solution_and_shows_the_shrunk_grid(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "right.py").write_text(RIGHT)
    shutil.copy(REPO / "solutions" / "hdu1072" / "wrong" / "exit_at_zero.py", tmp_path / "mine" / "wrong.py")
    (tmp_path / "test_mine.py").write_text(
        "import pytest\n\n"
        '@pytest.mark.oj("1072", "mine", generator="uniform", cases=50, jobs=1)\n'
        "def test_solution(oj_solution):\n"
        "    oj_solution.check()\n"
    )
    output = run_pytest(tmp_path, "--strict-markers").stdout
    assert "1 failed, 1 passed" in output
    assert "FAILED test_mine.py::test_solution[wrong.py]" in output
    assert "prints 6 where the answer is -1" in output


def test_the_plugin_imports_nothing_for_those_who_do_not_use_it(tmp_path):
    (tmp_path / "test_other.py").write_text(
        "import sys\n\n"
        "def test_modules():\n"
        "    assert sorted(name for name in sys.modules if name.startswith('harness')) == "
        "['harness', 'harness.pytest_plugin']\n"
    )
    assert run_pytest(tmp_path).returncode == pytest.ExitCode.OK
