"""A reader that has left is no failure of a solution."""

import os
import subprocess

import pytest
from command import HARNESS

RUN = [
    "run",
    "--gen",
    "gen.py",
    "--reference",
    "right.py",
    "--cases",
    "3",
    "--no-timing",
    "--fix-time",
    "0",
    "--solution",
]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "gen.py").write_text("import sys\nprint(sys.argv[1])\n")
    (tmp_path / "right.py").write_text("print(input())\n")
    (tmp_path / "wrong.py").write_text("print('no')\n")
    return tmp_path


@pytest.mark.parametrize(
    ("words", "code", "reports"),
    [
        ([*RUN, "right.py"], 0, 1),
        ([*RUN, "wrong.py"], 1, 1),
        ([*RUN, "right.py", "--json"], 141, 1),
        (["gen", "--problem", "1072", "--seed", "1"], 141, 0),
        (["--help"], 141, 0),
    ],
)
def test_a_broken_pipe_is_silent_and_the_report_is_saved(folder, words, code, reports):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run([HARNESS, *words], cwd=folder, stdout=pipe, stderr=subprocess.PIPE, timeout=240)
    assert (done.returncode, done.stderr) == (code, b"")
    assert len(list(folder.glob("reports/*/report.html"))) == reports


@pytest.mark.parametrize("closing", [">&-", "<&- >&- 2>&-"])
def test_closed_streams_change_nothing(folder, closing):
    command = ["sh", "-c", f'"$@" {closing}', "sh", HARNESS, *RUN, "right.py"]
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=240)
    assert (done.returncode, done.stderr) == (0, b"")
    assert len(list(folder.glob("reports/*/report.html"))) == 1
