"""A resident program is held to its limits, contained, and cleaned up."""

import os
import select
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from programs import LIMITS, write

from harness.execution import Builder, Cases, Residents, Runner
from harness.execution.resident import residents as pool
from harness.execution.run.watcher import containment
from harness.model import Cancelled, Limits

MISBEHAVING = {
    "bad.c": r"""
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <unistd.h>
    char *volatile block;
    int main() {
        int kind = getchar(); printf("%c", kind); fflush(stdout);
        if (kind == 'c') abort();
        for (volatile int on = kind == 'h'; on;) continue;
        if (kind == 's') sleep(999);
        for (int i = 0; kind == 'f' || (kind == 'o' && i < 2000); i++) puts("flood");
        if (kind == 'm') memset(block = malloc(90 << 20), 1, 90 << 20);
    }""",
    "bad.py": """
import time
kind = input()
print(kind, end="", flush=True)
assert kind != "c"
while kind == "h": pass
if kind == "s": time.sleep(999)
while kind == "f": print("flood" * 99)
if kind == "o": print("flood" * 3000)
if kind == "m": block = b"1" * (90 << 20)
""",
    "Bad.java": """
    public class Bad { public static void main(String[] a) throws Exception {
        char kind = (char) System.in.read(); System.out.print(kind);
        if (kind == 'c') throw new Error();
        while (kind == 'h') continue;
        if (kind == 's') Thread.sleep(999000);
        while (kind == 'f') System.out.println("flood");
        if (kind == 'o') System.out.println("flood".repeat(3000));
        if (kind == 'm') System.out.print(new byte[90 << 20].length);
    } }""",
}
PID = "import os\nprint(os.getpid())"
ESCAPING = """
import os, subprocess
print(os.getppid(), subprocess.Popen(["sleep", "999"], start_new_session=True).pid)
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")


@pytest.fixture
def runner(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Runner() as runner:
        yield runner


@pytest.fixture
def residents(runner):
    with Residents(runner) as residents:
        yield residents


def build(name, text):
    return Builder().build(write(name, text))


def pid_of(residents, program):
    return int(residents.run(program, LIMITS, Cases([""])).stdout[0])


def is_alive(pid):
    return Path(f"/proc/{pid}").exists()


@pytest.mark.needs("gcc", "javac")
@pytest.mark.parametrize(
    "name, forked", [("bad.c", False), ("bad.c", True), ("bad.py", False), ("bad.py", True), ("Bad.java", False)]
)
def test_a_crash_hang_or_flood_costs_one_case(residents, name, forked):
    program, limits = build(name, MISBEHAVING[name]), Limits(0.5, 64, 0.01)
    if forked:
        residents.demote(program, "asked")
    results = residents.run(program, limits, Cases("1c2h3s4f5o6"), most_losses=9)
    assert results.stdout == ["1", None, "2", None, "3", None, "4", None, "5", None, "6"]
    assert results.exit_codes == [0, -1] * 5 + [0]
    # A peak of memory puts the cases beside it in doubt too, so the next one gets a run of its own.
    assert [residents.run(program, limits, Cases(case)).stdout for case in "m7"] == [[None], ["7"]]


def test_the_time_limit_is_for_each_case_and_not_for_the_batch(residents):
    program = build("a.py", "import time\ntime.sleep(0.05)\nprint(input())")
    assert residents.run(program, Limits(0.4, 64), Cases("x" * 20)).stdout == ["x\n"] * 20


def test_a_program_that_keeps_dying_is_given_up_on_for_the_batch(residents):
    program = build("a.py", "import os\nif input() == 'c': os.abort()")
    assert residents.run(program, LIMITS, Cases("1c2c3"), most_losses=2).stdout == ["", None, "", None, None]
    assert residents.run(program, LIMITS, Cases("4")).stdout == [""]


@pytest.mark.needs("gcc")
def test_batches_larger_than_the_exchange_are_split_and_a_huge_case_has_no_result(residents):
    text = "#include <unistd.h>\nchar b[1 << 24]; int main() { write(1, b, read(0, b, sizeof b)); }"
    program = build("echo.c", text)
    inputs = [str(digit) * 1_000_000 for digit in range(10)]
    results = residents.run(program, LIMITS, Cases([*inputs, "x" * 3_000_000, "y" * 9_000_000, *inputs]))
    assert results.stdout == [*inputs, None, None, *inputs]
    assert residents.run(program, LIMITS, Cases([])).stdout == []


@pytest.mark.skipif(not containment.LANDLOCK_VERSION, reason="needs Landlock")
@pytest.mark.needs("gcc")
@pytest.mark.parametrize(
    "name, text",
    [
        ("a.c", "#include <stdio.h>\nint main(int n, char **v) { return !fopen(v[1], v[2]); }"),
        ("a.py", "import sys\ntry: open(*sys.argv[1:])\nexcept PermissionError: sys.exit(1)"),
    ],
)
def test_it_is_contained(residents, name, text):
    decoy = write("private/decoy.txt", "secret")
    arguments = [[str(decoy), "r"], [str(decoy), "w"], [f"{decoy}.new", "w"], [os.devnull, "w"]]
    assert residents.run(build(name, text), LIMITS, Cases([""] * 4, arguments)).exit_codes == [1, 1, 1, 0]
    assert [path.read_text() for path in decoy.parent.iterdir()] == ["secret"]


def test_it_stays_but_is_stopped_between_batches(residents):
    program = build("a.py", PID)
    pid = pid_of(residents, program)
    assert pid_of(residents, program) == pid
    deadline = time.monotonic() + 60  # a signal takes a moment to arrive
    while "(stopped)" not in Path(f"/proc/{pid}/status").read_text():
        assert time.monotonic() < deadline
    scratch = Path(f"/proc/{pid}/cwd").readlink()
    residents.release()
    assert not is_alive(pid)
    assert not scratch.exists()


def test_those_that_wait_are_bounded_in_number_and_in_memory(residents, monkeypatch):
    monkeypatch.setattr(pool, "MOST_IDLE", 2)
    programs = [build(f"{name}.py", PID) for name in "abc"]
    pids = [pid_of(residents, program) for program in programs]
    assert list(map(is_alive, pids)) == [False, True, True]
    monkeypatch.setattr(pool, "MOST_IDLE_BYTES", 1 << 20)
    assert pid_of(residents, programs[2]) == pids[2]
    assert not any(map(is_alive, pids))


def test_cancel_stops_a_batch(runner, residents):
    program = build("a.py", PID + "\nif input(): __import__('time').sleep(999)")
    pid = int(residents.run(program, LIMITS, Cases(["\n"])).stdout[0])
    threading.Timer(0.1, runner.cancel).start()
    with pytest.raises(Cancelled):
        residents.run(program, Limits(999, LIMITS.megabytes), Cases(["hang"]))
    assert not is_alive(pid)


def test_nothing_outlives_a_harness_that_is_killed(runner):
    source = write("a.py", ESCAPING)
    script = f"""
from pathlib import Path
from harness.execution import *
from harness.model import Limits
residents = Residents(Runner())
print(residents.run(Builder().build(Path("{source}")), Limits(9, 99), Cases([""])).stdout[0])
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-u", "-c", script], **pipes) as harness:
        notices = [os.pidfd_open(int(pid)) for pid in harness.stdout.readline().split()]
        harness.send_signal(signal.SIGKILL)
    assert len(notices) == 2
    for notice in notices:
        assert select.select([notice], [], [], 60)[0]
        os.close(notice)


def test_another_system_or_language_is_told_why(residents, monkeypatch):
    config = write("harness.toml", '[languages.shell]\nextensions = [".sh"]\nrun = ["sh", "{source}"]')
    assert "no shim for shell" in residents.way(Builder(config).build(write("a.sh", "echo"))).reason
    program = build("a.py", PID)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert residents.way(program) == ("fresh", "programs are kept resident only on Linux")
