"""The harness's end of a Python generator's server (see `server/main.py`)."""

import marshal
import os
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harness.execution import Stream, contained, left_files, minimal_environment, refusal_advice
from harness.files import decode
from harness.inputs.edits.numbers import Number
from harness.jury.invocation import SEED
from harness.jury.program import JuryProgram, last_words
from harness.model import Cancelled, HarnessError

_MAIN = Path(__file__).with_name("server") / "main.py"
_SPARE_SECONDS = 2
"""On top of twice the CPU limit: for starting up, and for a busy machine."""
_QUICK_SECONDS = 0.02
_QUICK_BYTES = 1 << 15
_COMPLAINT_BYTES = 4096


@dataclass(frozen=True)
class Reply:
    failure: str
    """How the generator went wrong; empty if it did not."""
    text: str = ""
    draws: list[Number] | None = None
    seconds: float = 0
    files: dict[str, str] = field(default_factory=dict)


class PythonServer:
    """One interpreter, used by one thread at a time. It ends when it is closed, or when this process ends."""

    def __init__(self, jury: JuryProgram, arguments: Sequence[str] = (SEED,)) -> None:
        self._jury = jury
        self.used = False
        self._folder = folder = Path(tempfile.mkdtemp(prefix="harness-generator-")).resolve()
        (folder / "work").mkdir()
        self._out, self._err = Stream(), Stream()
        program, limits = jury.program, jury.limits
        watched, held = os.pipe()
        self._lifeline = os.fdopen(held, "wb")
        files = [program.source.absolute(), dict(program.values)["source"], folder]
        sizes = [int(megabytes * 2**20) for megabytes in (limits.output_megabytes, limits.megabytes)]
        command = [program.command(limits)[0], *map(str, [_MAIN, *files, self._out.descriptor, *sizes])]
        command += [dict(program.values)["packages"], *arguments]
        self._process = subprocess.Popen(
            contained(command, program.access.reading(_MAIN.parent), folder, watched, dict(program.environment)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._err.descriptor,
            env=minimal_environment(folder / "work"),
            cwd=folder,
            pass_fds=[watched, self._out.descriptor],
            start_new_session=True,
        )
        os.close(watched)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def ask(
        self, argument: int, entropy: int, seconds: float, most_draws: int, script: dict[int, list[int]] | None
    ) -> Reply:
        late = Reply(f"did not finish within {seconds:g} s")
        if not self._send(("answer", argument, entropy, seconds, most_draws, script), seconds):
            return late
        if answer := self._receive():
            exit_code, draws, used = answer
            if exit_code is None:
                return late
            if exit_code == 0:
                files = left_files(self._folder / "work", int(self._jury.limits.output_megabytes * 2**20))
                return Reply("", _end_of(self._out), draws, used, files)
        else:
            exit_code = self._process.wait()
        return late if exit_code == -signal.SIGPROF else Reply(self._ending(exit_code))

    def quick_outputs(self, seeds: list[tuple[int, int]]) -> list[str]:
        """Many outputs for one round trip. It stops short at one that is slow, large or fails: `ask` tells which."""
        answered = self._send(("outputs", seeds, _QUICK_SECONDS, _QUICK_BYTES), _QUICK_SECONDS * len(seeds))
        outputs = (answered and self._receive()) or []
        if len(outputs) < len(seeds) and self.alive:
            self._kill()  # It may have been stopped halfway through loading a library.
        return list(map(decode, outputs))

    def _send(self, request: tuple[Any, ...], seconds: float) -> bool:
        """False, with the server killed, when no answer comes in time."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        self.used = True
        data = marshal.dumps(request)
        with suppress(BrokenPipeError):
            requests.write(len(data).to_bytes(8, "little") + data)
            requests.flush()
        if self._answers_within(replies.fileno(), 2 * seconds + _SPARE_SECONDS):
            return True
        self._kill()
        return False

    def _receive(self) -> Any:
        """None when the server has died."""
        replies = self._process.stdout
        assert replies
        if size := int.from_bytes(replies.read(8), "little"):
            return marshal.loads(replies.read(size))
        self._process.wait()
        return None

    def _answers_within(self, descriptor: int, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        replies = select.poll()
        replies.register(descriptor, select.POLLIN)
        while not self._jury.runner.cancelled:
            if replies.poll(100):
                return True
            if time.monotonic() > deadline:
                return False
        self._kill()
        raise Cancelled

    def _ending(self, exit_code: int) -> str:
        if exit_code == -signal.SIGXFSZ:
            return f"wrote more than {self._jury.limits.output_megabytes:g} MB"
        said = _end_of(self._err, _COMPLAINT_BYTES)
        if "No space left on device" in said:
            raise HarnessError(f"the disk that holds {self._folder.parent} is full; free some space, or set TMPDIR")
        ending = f"exited with code {exit_code}" if exit_code >= 0 else f"died by {signal.Signals(-exit_code).name}"
        places = [
            line.strip().split(", ")[-2] for line in said.splitlines() if line.count(", line ") and ", in " in line
        ]
        ending += (f" at {places[-1]}" if places else "") + (f": {last_words(said)}" if said.strip() else "")
        advice = refusal_advice(said) or self._jury.program.refusal
        return f"{ending}; {advice}" if advice else ending

    def _kill(self) -> None:
        if self.alive:
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def close(self) -> None:
        self._kill()
        for stream in (self._lifeline, self._process.stdin, self._process.stdout):
            with suppress(BrokenPipeError):
                if stream:
                    stream.close()
        os.close(self._out.descriptor)
        os.close(self._err.descriptor)


def _end_of(stream: Stream, most_bytes: int | None = None) -> str:
    size = os.fstat(stream.descriptor).st_size
    return stream.read(max(size - (most_bytes or size), 0), size)
