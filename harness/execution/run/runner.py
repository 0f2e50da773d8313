"""Running programs within limits."""

import math
import mmap
import os
import signal
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, Self

from msgspec import structs

from harness.execution.build.toolchain import is_full
from harness.execution.program import Program
from harness.execution.resident.residents import Residents
from harness.execution.run.dialogue import Dialogue, Side
from harness.execution.run.gate import Gate
from harness.execution.run.left_files import OUTPUT_NAME, left_files, meant
from harness.execution.run.sandbox import Sandbox, Usage, WorkerLost
from harness.execution.run.transcript import Transcript
from harness.execution.run.verdicts import MEGABYTE, STOPPED, judge
from harness.execution.run.watcher.speaker import INTERACTOR, LEAST_OUTPUT_BYTES, SOLUTION
from harness.model import Cancelled, Execution, HarnessError, Limits, Verdict

STDERR_BYTES = 4096
SANITIZED_STDERR_BYTES = 1 << 16  # a report begins with what matters, and can be long
FLOOD_BYTES = MEGABYTE
EVERY_FILE = ("*",)
"""For `collect`, where the names are not known."""

WATCHER_KILLED = Execution(
    verdict=Verdict.RE,
    stdout="",
    stderr="",
    cpu_seconds=0,
    peak_megabytes=0,
    exit_code=None,
    ending="killed or stopped the process that watched it",
)


@dataclass(frozen=True)
class Speaker:
    """One side of a dialogue. The fields are as the arguments of `Runner.run`."""

    program: Program
    limits: Limits
    arguments: Sequence[str] = ()
    files: Mapping[str, str] = field(default_factory=dict)
    collect: Sequence[str] = ()
    good_codes: Collection[int] = (0,)
    """After any other ending, the other side is not heard to its end."""
    stamina: float = math.inf
    """The seconds of its own after which it answers no more of a great many questions."""


class Conversation(NamedTuple):
    solution: Execution
    interactor: Execution
    stalled: bool
    """Each waited for the other."""
    dialogue: str | None
    """None if it had too many turns to be recorded."""


class Runner:
    """Starts a worker for each concurrent call, when it is first needed, and keeps it for the next.

    Processes that are forked before its first run each get a runner of their own, with one gate and one `cancel`.
    """

    def __init__(self, gate: Gate | None = None) -> None:
        self._idle: list[Sandbox] = []
        self._gate = gate or Gate()
        self.residents = Residents(self)
        self._cancelled = mmap.mmap(-1, 1)
        # No worker reads this pipe: one byte in it, or its closing, stops them all.
        self._lifeline, self._cutter = (
            os.fdopen(end, mode, 0) for end, mode in zip(os.pipe(), ("rb", "wb"), strict=True)
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.cancel()
        self.release()
        self._gate.close()
        self._cutter.close()
        self._lifeline.close()

    def release(self) -> None:
        """End this process's workers."""
        self.residents.release()
        while self._idle:
            self._idle.pop().close()

    @property
    def cancelled(self) -> bool:
        return bool(self._cancelled[0])

    def new_sandbox(self) -> Sandbox:
        """One that `cancel` stops. The caller closes it."""
        return Sandbox(self._lifeline.fileno())

    def busy(self) -> AbstractContextManager[None]:
        """Wraps other CPU-heavy work, so that `alone` runs wait for it."""
        return self._gate.shared()

    def cancel(self) -> None:
        """Kill what runs; every current and later `run` raises Cancelled. Safe in a signal handler."""
        if not self.cancelled:
            self._cancelled[0] = 1
            self._cutter.write(b"!")

    def run(
        self,
        program: Program,
        stdin: str,
        limits: Limits,
        *,
        arguments: Sequence[str] = (),
        files: Mapping[str, str] = {},
        collect: Sequence[str] = (),
        alone: bool = False,
        environment: Mapping[str, str] = {},
    ) -> Execution:
        """Run in an empty scratch folder that first gets `files` (a name ending in "/" is a folder)."""
        if program.named_files:
            files = dict.fromkeys(program.named_files.inputs, stdin) | dict(files)
        with self._gate.alone() if alone else self._gate.shared():
            # Something else may have killed a worker, so only a second loss, of a fresh one, is the program's doing.
            for fresh in (False, True):
                with suppress(WorkerLost), self._sandbox(fresh) as sandbox:
                    sandbox.prepare(stdin, files)
                    return _execute(sandbox, program, limits, arguments, collect, environment)
        if self.cancelled:
            raise Cancelled
        return WATCHER_KILLED

    def converse(
        self, solution: Speaker, interactor: Speaker, *, alone: bool = False, most_turns: float = math.inf
    ) -> Conversation:
        """Run the two with each one's stdout as the other's stdin.

        Recording slows each turn, so a dialogue that passes `most_turns` is started afresh with no record.
        """
        with self._gate.alone() if alone else self._gate.shared():
            for fresh in (False, True):
                with suppress(WorkerLost):
                    if most_turns:
                        transcript = Transcript(most_turns)
                        conversation = self._converse(solution, interactor, transcript, fresh)
                        if not transcript.is_given_up:
                            return conversation
                    return self._converse(solution, interactor, None, fresh)
        if self.cancelled:
            raise Cancelled
        return Conversation(WATCHER_KILLED, structs.replace(WATCHER_KILLED, ending=STOPPED), False, None)

    def _converse(
        self, solution: Speaker, interactor: Speaker, transcript: Transcript | None, fresh: bool
    ) -> Conversation:
        with self._sandbox(fresh) as near, self._sandbox(fresh) as far:
            dialogue = Dialogue(_side(near, solution, SOLUTION), _side(far, interactor, INTERACTOR), transcript)
            dialogue.hold()
            return Conversation(
                _result(near, solution.program, solution.limits, dialogue.usages[SOLUTION], solution.collect),
                _result(far, interactor.program, interactor.limits, dialogue.usages[INTERACTOR], interactor.collect),
                dialogue.stalled,
                str(transcript) if transcript else None,
            )

    @contextmanager
    def _sandbox(self, fresh: bool) -> Iterator[Sandbox]:
        if self.cancelled:
            raise Cancelled
        sandbox, reusable = None, False
        try:
            with suppress(IndexError):
                sandbox = None if fresh else self._idle.pop()
            sandbox = sandbox or self.new_sandbox()
            yield sandbox
            reusable = sandbox.tidy()
        except (OSError, HarnessError) as error:
            if self.cancelled:  # the worker has removed its folder
                raise Cancelled from error
            if isinstance(error, HarnessError):
                raise
            raise HarnessError(f"cannot run a program in a temporary folder: {error}") from error
        finally:
            if sandbox and reusable and not self.cancelled:
                self._idle.append(sandbox)
            elif sandbox:
                sandbox.close()
        if self.cancelled:
            raise Cancelled


def _execute(
    sandbox: Sandbox,
    program: Program,
    limits: Limits,
    arguments: Sequence[str],
    collect: Sequence[str],
    environment: Mapping[str, str],
) -> Execution:
    command = [*program.command(limits), *arguments]
    variables = dict(program.environment) | dict(environment)
    usage = sandbox.run(command, variables, program.access, *_bounds(program, limits))
    return _result(sandbox, program, limits, usage, collect)


def _bounds(program: Program, limits: Limits) -> tuple[float, int, int]:
    """Seconds, and the bytes of memory and of output."""
    memory = int((limits.megabytes + program.overhead_megabytes) * MEGABYTE)
    return float(limits.seconds), memory, int(limits.output_megabytes * MEGABYTE)


def _side(sandbox: Sandbox, speaker: Speaker, side: int) -> Side:
    program, bounds = speaker.program, _bounds(speaker.program, speaker.limits)
    command = [*program.command(speaker.limits), *speaker.arguments]

    def ended_well(usage: Usage) -> bool:
        verdict, _ = judge(program, speaker.limits, usage._replace(status=0), "", "")
        return usage.status in speaker.good_codes and verdict is Verdict.AC

    sandbox.prepare("", speaker.files)
    role = side, speaker.stamina
    start = partial(sandbox.start_speaker, command, dict(program.environment), program.access, bounds, role)
    return Side(sandbox, start, ended_well)


def _result(sandbox: Sandbox, program: Program, limits: Limits, usage: Usage, collect: Sequence[str]) -> Execution:
    _, _, output = _bounds(program, limits)
    if (usage.status or not usage.untouched) and is_full(sandbox.scratch):
        raise HarnessError(f"the disk that holds {sandbox.scratch.parent} is full; free some space, or set TMPDIR")
    printed, complained = usage.stdout_bytes, usage.stderr_bytes
    flooded = "stdout" if printed > output else "stderr" if complained > output else ""
    if not flooded and limits.counts_stderr and printed + complained > output:
        flooded = "stdout and stderr together"
    if not flooded and usage.status == -signal.SIGXFSZ:
        flooded = "a file"
    elif not flooded and usage.overrun == "output":
        flooded = "the other side of the dialogue"
        limits = structs.replace(limits, output_megabytes=max(output, LEAST_OUTPUT_BYTES) / MEGABYTE)
    kept = SANITIZED_STDERR_BYTES if program.variant == "sanitized" else STDERR_BYTES
    stderr = sandbox.stderr.read(max(0, complained - kept), complained)
    verdict, ending = judge(program, limits, usage, flooded, stderr)
    stdout = sandbox.stdout.read(0, printed if printed <= output else min(output, FLOOD_BYTES))
    if program.named_files and verdict is Verdict.AC:
        stdout = _named_output(program, stdout, left_files(sandbox.scratch, 2 * output, program.named_files.inputs))
    if collect == EVERY_FILE:
        collected = {} if usage.untouched else left_files(sandbox.scratch, output)
    else:
        collected = sandbox.collect(collect, output)
    return Execution(
        verdict=verdict,
        stdout=stdout,
        stderr=stderr,
        cpu_seconds=usage.cpu_seconds,
        idle_seconds=usage.idle_seconds,
        peak_megabytes=usage.peak_bytes / MEGABYTE,
        exit_code=usage.status if usage.status >= 0 else None,
        ending=ending,
        collected=collected,
    )


def _named_output(program: Program, stdout: str, written: Mapping[str, str]) -> str:
    names = meant(stdout, written, OUTPUT_NAME)
    places = {written[name]: name for name in names or meant("", written, OUTPUT_NAME)}
    if not names and (stdout.strip() or not places):
        places[stdout] = "stdout"
    if len(places) > 1:  # To judge the wrong one would accuse it.
        both = " and ".join(places.values())
        raise HarnessError(f"{program.source.name} writes to {both}: end the name of its one answer with .out")
    return next(iter(places))
