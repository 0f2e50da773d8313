"""The harness's side of one worker: its process, its three streams and its scratch folder."""

import marshal
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from harness.execution.access import Access, refusal_advice
from harness.execution.run.watcher import linux
from harness.files import decode, encode
from harness.model import HarnessError

WORKER = Path(__file__).with_name("watcher") / "worker.py"


def minimal_environment(scratch: Path) -> dict[str, str]:
    """All that a program is told of its surroundings. Nothing in it comes from the user's own environment."""
    return {"PATH": "/usr/local/bin:/usr/bin:/bin", "HOME": str(scratch), "TMPDIR": str(scratch), "LC_ALL": "C.UTF-8"}


class Usage(NamedTuple):
    status: int
    """The exit code, or minus the signal."""
    cpu_seconds: float
    idle_seconds: float
    peak_bytes: int
    overrun: str
    """Why it was killed, if it was: "cpu", "sleep", "wall", "memory", "stack", "output", "stopped", "outlasted"."""
    stdout_bytes: int
    stderr_bytes: int
    untouched: bool
    """The scratch folder is as new."""


class Round(NamedTuple):
    status: int | None
    """The resident program's exit code, or minus the signal. None if it waits for the next round."""
    refusal: str
    """Why its shim cannot go on with it, if that is so."""
    vouched: int
    """The cases before this one ended within the limits."""
    idle_bytes: int


class WorkerLost(Exception):
    """The worker ended before it answered."""


class Stream:
    """A file shared with the worker. Unlike a pipe, it needs no reader and cannot be held open against us."""

    def __init__(self) -> None:
        descriptor = linux.memory_file()
        if descriptor is None:
            descriptor, name = tempfile.mkstemp()
            Path(name).unlink()
        self.descriptor = descriptor

    def fill(self, data: bytes) -> None:
        os.ftruncate(self.descriptor, len(data))
        written = 0
        while written < len(data):
            written += os.pwrite(self.descriptor, memoryview(data)[written:], written)

    def read(self, start: int, end: int) -> str:
        return decode(os.pread(self.descriptor, end - start, start)) if end > start else ""

    def close(self) -> None:
        os.close(self.descriptor)


class Sandbox:
    """Runs one program at a time. Between runs, nothing of the last is left."""

    def __init__(self, lifeline: int) -> None:
        self._streams = Stream(), Stream(), Stream(), Stream()
        self.exchange, self.stdin, self.stdout, self.stderr = self._streams
        self.scratch = Path(tempfile.mkdtemp(prefix="harness-run-")).resolve()
        self._untouched = True
        self._environment = minimal_environment(self.scratch)
        self._hatch, far_end = socket.socketpair(type=socket.SOCK_DGRAM)
        shared = [lifeline, far_end.fileno(), *(stream.descriptor for stream in self._streams)]
        libraries = {name: value for name, value in os.environ.items() if name == "LD_LIBRARY_PATH"}
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", WORKER, self.scratch, *map(str, [os.getpid(), *shared])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            pass_fds=shared,
            env=self._environment | libraries,
            cwd="/",
            start_new_session=True,
        )
        far_end.close()
        assert self._process.stdin and self._process.stdout
        self._requests, self.replies = self._process.stdin, self._process.stdout.fileno()
        self._started = ""

    def prepare(self, stdin: str, files: Mapping[str, str]) -> None:
        self.stdin.fill(encode(stdin))
        self._untouched = False
        for name, text in files.items():
            path = self.scratch / name
            if name.endswith("/"):
                path.mkdir(parents=True, exist_ok=True)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(encode(text))

    def run(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        access: Access,
        seconds: float,
        memory: int,
        output: int,
    ) -> Usage:
        self._ask(False, command, environment, access, (seconds, memory, output))
        return self.outcome()

    def start_speaker(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        access: Access,
        limits: tuple[float, int, int],
        role: tuple[int, float],
        descriptors: Sequence[int],
    ) -> None:
        """One side of a dialogue. `replies` becomes readable when `outcome` is ready."""
        try:
            socket.send_fds(self._hatch, [b"."], descriptors)
        except ConnectionError as error:
            raise WorkerLost from error
        self._ask(False, command, environment, access, (*limits, role))

    def outcome(self) -> Usage:
        usage = Usage(*self._reply())
        self._untouched = usage.untouched
        return usage

    def resume(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        access: Access,
        seconds: float,
        memory: int,
        output: int,
    ) -> Round:
        """Have a resident program go through the cases in `exchange`. A sandbox keeps one such program, for good."""
        self._ask(True, command, environment, access, (seconds, memory, output))
        return Round(*self._reply())

    def _ask(
        self,
        resident: bool,
        command: Sequence[str],
        environment: Mapping[str, str],
        access: Access,
        settings: tuple[Any, ...],
    ) -> None:
        self._started = command[0]
        words = [os.fsencode(word) for word in command]
        request = marshal.dumps((resident, words, self._environment | dict(environment), tuple(access), *settings))
        with suppress(BrokenPipeError):
            self._requests.write(len(request).to_bytes(4, "little") + request)
            self._requests.flush()

    def _reply(self) -> Any:
        reply = os.read(self.replies, 1 << 16)
        if not reply:
            if self._process.stderr and (complaint := self._process.stderr.read()):
                raise HarnessError(f"the process that runs solutions failed: {decode(complaint).splitlines()[-1]}")
            raise WorkerLost
        answer = marshal.loads(reply)
        if isinstance(answer, str):
            advice = refusal_advice(answer)
            raise HarnessError(f"cannot start {self._started}: {answer}; {advice}".removesuffix("; "))
        return answer

    def collect(self, names: Sequence[str], most_bytes: int) -> dict[str, str]:
        """Those of the names that are plain files inside the scratch folder."""
        collected = {}
        for name in names:
            with suppress(OSError, RuntimeError):  # RuntimeError is a loop of links
                path = (self.scratch / name).resolve()
                if path.is_relative_to(self.scratch) and path.is_file():
                    with path.open("rb") as file:
                        collected[name] = decode(file.read(min(path.stat().st_size, most_bytes)))
        return collected

    def tidy(self) -> bool:
        """Empty the scratch folder. False when it cannot be made as new."""
        if self._untouched:
            return True
        try:
            with os.scandir(self.scratch) as entries:
                for entry in list(entries):
                    (shutil.rmtree if entry.is_dir(follow_symlinks=False) else os.unlink)(entry.path)
            return self.scratch.stat().st_mode & 0o777 == 0o700
        except (OSError, RecursionError):
            return False

    def close(self) -> None:
        """Return once the worker has killed what it ran and removed the scratch folder."""
        # An empty request, since a forked copy of this process may hold the pipe open.
        with suppress(BrokenPipeError):
            self._requests.write(bytes(4))
        self._process.communicate()
        self._hatch.close()
        for stream in self._streams:
            stream.close()
