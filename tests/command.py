"""Running the installed `harness` command as a user would."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import preloaded

HARNESS = Path(sys.executable).with_name("harness")
REPO = Path(__file__).parents[1]
MOST_SECONDS = 240

CPYTHON = {"harness.toml": '[languages.python]\nrun = ["{python}", "-S", "{source}"]'}
"""A package's Python programs run under PyPy, which is slow to start."""


def environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}


USUAL_ENVIRONMENT = environment()


def harness(folder, *words, stdin=b"", fixing=False, afresh=False, **keywords):
    """Looking for a fix takes seconds, so a test that wants one says so.

    `afresh` starts a new interpreter, which has hashes of its own and has imported nothing.
    """
    if words[:1] == ("run",) and not fixing and "--fix-time" not in words:
        words = ("run", "--fix-time", 0, *words[1:])
    command = [str(word) for word in (HARNESS, *words)]
    if not afresh and not keywords and environment() == USUAL_ENVIRONMENT:
        return preloaded.run(command, folder, stdin, MOST_SECONDS)
    return subprocess.run(command, cwd=folder, input=stdin, capture_output=True, timeout=MOST_SECONDS, **keywords)


def judged(folder, *words, **keywords):
    """The run record. Its exit code is held to the process's."""
    done = harness(folder, *words, "--json", **keywords)
    assert done.stdout, done.stderr.decode()
    assert b"Traceback" not in done.stderr
    record = json.loads(done.stdout)
    assert record["exit_code"] == done.returncode
    return record


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def findings_of(record):
    return [finding for result in record["solutions"] for finding in result["findings"]]


def saved_inputs(folder):
    return sorted(path.read_text() for path in (folder / "reports" / "cases").rglob("*.in"))


def eventually(condition):
    deadline = time.monotonic() + 90
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def lean(problem, folder, name="mine.cpp", changes=()):
    """A copy of a right C++ solution, with each (old, new) of `changes` made in its text."""
    source = (REPO / "benchmarks" / "programs" / f"lean_{problem}.cpp").read_text()
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source)
    return path


TIMER_TOO_LONG = [("if (timer == 0) continue;", "if (timer < 0) continue;")]
"""Lets the 1072 solution reach the exit or a reset with the timer at 0."""
