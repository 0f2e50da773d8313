"""However a run is ended, it ends: with a report where it can, and with nothing left behind."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from command import HARNESS, eventually, write_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

DOUBLES = "for _ in range(int(input())): print(2 * int(input()))"
FILES = {
    "gen.py": "import random; print(1); print(random.randint(1, 10**6))",
    "brute.py": DOUBLES,
    "mine.py": DOUBLES,
    "open.toml": "[containment]\nwritable = ['.']\n",
}
THREE = ("--gen", "gen.py", "--reference", "brute.py", "--multi-case")


def marks(folder):
    """A statement that tells the test that it has been reached."""
    return f"open({str(folder / 'reached')!r}, 'w').close()"


@contextmanager
def reached(folder, *words):
    """A long run, in a process group and a temporary folder of its own, once it has come to the mark."""
    (folder / "temp").mkdir()
    command = [HARNESS, "run", *words, "--solution", "mine.py", "--config", "open.toml", "--time", "100", "--json"]
    environment = os.environ | {"TMPDIR": str(folder / "temp")}
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        try:
            assert eventually((folder / "reached").exists)
            yield process
        finally:
            process.kill()


def family(pid):
    """A process and all its descendants."""
    found = [pid]
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            found += [each for child in children.read_text().split() for each in family(int(child))]
    return found


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def press_ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)
    out, errors = process.communicate(timeout=30)
    assert (process.returncode, b"Traceback" in errors, b"internal error" in errors) == (130, False, False)
    return out


@pytest.mark.parametrize("hook", ["parse", "render", "smaller"])
def test_ctrl_c_ends_a_hook_that_loops(tmp_path, hook):
    hooks = (
        "def parse(text): return text.split()[1:]\n"
        "def render(cases): return '\\n'.join([str(len(cases)), *cases, ''])\n"
        f"def {hook}(_):\n    {marks(tmp_path)}\n    while True: pass\n"
    )
    config = 'generator = "gen.py"\nreference = "brute.py"\nhooks = "hooks.py"\nmax_cases = 9\n'
    write_files(tmp_path, FILES | {"problem.toml": config, "hooks.py": hooks, "mine.py": "print(1)"})
    with reached(tmp_path, "--problem", ".") as process:
        started = family(process.pid)
        assert json.loads(press_ctrl_c(process))["interrupted"]
    assert eventually(lambda: not any(map(is_running, started)))


@pytest.mark.parametrize("program", ["mine.py", "brute.py"])
def test_ctrl_c_while_inputs_are_joined_gives_a_report(tmp_path, program):
    joined = f"t = int(input())\nif t > 4: {marks(tmp_path)}\nfor _ in range(t): print(2 * int(input()))"
    write_files(tmp_path, FILES | {program: joined})
    with reached(tmp_path, *THREE) as process:
        record = json.loads(press_ctrl_c(process))
    (result,) = record["solutions"]
    assert (record["interrupted"], record["fault"], result["verdict"], result["findings"]) == (True, None, None, [])
    assert list(tmp_path.glob("reports/*/report.html"))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda ending: ending.name)
def test_no_process_or_temporary_folder_outlives_the_command(tmp_path, ending):
    write_files(tmp_path, FILES | {"mine.py": f"import time; {marks(tmp_path)}; time.sleep(100)"})
    with reached(tmp_path, *THREE[:4], "--time-limit", "100") as process:
        started = family(process.pid)
        assert len(started) > 2
        assert list((tmp_path / "temp").iterdir())
        process.send_signal(ending)
        process.wait(30)
    assert eventually(lambda: not any(map(is_running, started)))
    assert eventually(lambda: not list((tmp_path / "temp").iterdir()))
