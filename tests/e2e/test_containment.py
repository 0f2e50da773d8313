"""What a solution cannot do, tried only on folders, listeners and processes that the test makes."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness.execution import Builder, Runner
from harness.execution.run.watcher import containment
from harness.model import Cancelled, HarnessError, Limits, Verdict

LIMITS = Limits(20, 256)

LINGERER = """
import os, time
if os.fork() == 0:
    os.setsid()
open(f"{os.getpid()}.pid", "w").close()
time.sleep(60)
"""

HARNESS = """
import sys
from pathlib import Path
from harness.execution import Builder, Runner
from harness.model import Limits
with Runner() as runner:
    runner.run(Builder().build(Path(sys.argv[1])), "", Limits(60, 256))
"""


def landlock(version):
    return pytest.mark.skipif(version > containment.LANDLOCK_VERSION, reason=f"needs Landlock {version}")


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    """The folder that holds the scratch folders."""
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def build(tmp_path):
    def build(source):
        (tmp_path / "a.py").write_text(source)
        return Builder().build(tmp_path / "a.py")

    return build


@pytest.fixture
def run(build):
    with Runner() as runner:
        yield lambda source, **options: runner.run(build(source), "", LIMITS, **options)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def lingering(temporary):
    wait_until(lambda: len(list(temporary.glob("*/*.pid"))) == 2)
    return [Path("/proc", path.stem) for path in temporary.glob("*/*.pid")]


def test_the_environment_holds_no_secret(run, monkeypatch):
    monkeypatch.setenv("MY_TOKEN", "hunter2")
    stdout = run("import os\nprint(os.environ, os.environ['HOME'] == os.getcwd())").stdout
    assert "hunter2" not in stdout
    assert stdout.endswith("True\n")


def test_only_the_three_streams_are_open(run):
    assert run("import os\nprint(len(os.listdir('/proc/self/fd')) - 1)").stdout == "3\n"


def test_the_streams_can_be_opened_by_name(run):
    assert (
        run("open('/dev/null', 'w'); print(len(open('/dev/stdin').read()), file=open('/dev/stdout', 'w'))").stdout
        == "0\n"
    )


@pytest.mark.parametrize("mess", ["pass", "os.mkdir('a/shut', 0)", "os.chmod('.', 0)"])
def test_each_run_starts_in_an_empty_folder(run, mess):
    assert run(f"import os\nos.makedirs('a/b')\nopen('a/b/c', 'w')\n{mess}").verdict == Verdict.AC
    assert run("import os\nprint(os.listdir())\nopen('x', 'w')").stdout == "[]\n"


def test_files_go_in_and_only_plain_files_come_back(run, tmp_path):
    (tmp_path / "outside").write_text("private")
    source = f"""import os
open("feedback/note", "w").write(open("given").read())
os.symlink({str(tmp_path / "outside")!r}, "link")
os.mkfifo("pipe")"""
    execution = run(source, files={"given": "text", "feedback/": ""}, collect=["feedback/note", "link", "pipe", "none"])
    assert execution.collected == {"feedback/note": "text"}
    assert (tmp_path / "outside").read_text() == "private"


@landlock(3)
@pytest.mark.parametrize("deed", ["open(f, 'a')", "open(f + '2', 'w')", "os.remove(f)", "os.truncate(f, 0)"])
def test_nothing_is_written_outside_the_scratch_folder(run, tmp_path, deed):
    kept = tmp_path / "kept"
    kept.write_text("safe")
    assert "PermissionError" in run(f"import os\nf = {str(kept)!r}\n{deed}").stderr
    assert kept.read_text() == "safe"


@landlock(4)
def test_no_tcp_connection_is_opened(run):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert "PermissionError" in run(f"import socket\nsocket.socket().connect({listener.getsockname()})").stderr


@landlock(6)
def test_another_process_cannot_be_signalled_or_read(run):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={"TOKEN": "made up"}) as bystander:
        assert "PermissionError" in run(f"import os\nos.kill({bystander.pid}, 9)").stderr
        assert "PermissionError" in run(f"open('/proc/{bystander.pid}/environ').read()").stderr
    assert bystander.returncode == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_nothing_outlives_the_harness(build, temporary, number):
    def take_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [sys.executable, "-c", HARNESS, build(LINGERER).source]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, preexec_fn=take_interrupts) as harness:
        processes = lingering(temporary)
        harness.send_signal(number)
    wait_until(lambda: not any(path.exists() for path in processes) and not list(temporary.iterdir()))


def test_cancel_ends_current_and_later_runs(build, temporary):
    program = build(LINGERER)
    with Runner() as runner, ThreadPoolExecutor() as pool:
        running = pool.submit(runner.run, program, "", LIMITS)
        processes = lingering(temporary)
        waiting = pool.submit(runner.run, program, "", LIMITS, alone=True)
        runner.cancel()
        for future in (running, waiting, pool.submit(runner.run, program, "", LIMITS)):
            assert isinstance(future.exception(30), Cancelled)
        assert not any(path.exists() for path in processes)
    assert not list(temporary.iterdir())


def test_a_worker_that_is_killed_between_runs_blames_nobody(run):
    os.kill(int(run("import os\nprint(os.getppid())").stdout), signal.SIGKILL)
    assert run("print(1)").stdout == "1\n"


def test_concurrent_runs_get_their_own_streams_and_folders(build):
    program = build("open('mine', 'x').write(input())\nprint(open('mine').read())")
    with Runner() as runner, ThreadPoolExecutor(3) as pool:
        outputs = pool.map(lambda n: runner.run(program, str(n), LIMITS, alone=n % 5 == 0).stdout, range(12))
        assert list(outputs) == [f"{n}\n" for n in range(12)]


def test_a_full_disk_is_an_error_and_no_verdict(build, monkeypatch):
    program = build("raise OSError(28, 'No space left on device')")
    monkeypatch.setattr(os, "statvfs", lambda _: os.statvfs_result((4096, 4096, 1000, 0, 0, 9, 9, 9, 0, 255)))
    with Runner() as runner, pytest.raises(HarnessError, match="is full"):
        runner.run(program, "", LIMITS)
    with pytest.raises(HarnessError, match="is full"):
        build("any failure of a compiler")
