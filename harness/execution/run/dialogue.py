"""Two programs that talk to each other, each under a worker of its own.

Why the same side is to blame on every run: not the clock but cause decides. A solution that fails is not announced to
the interactor, which sees no end of file. So whatever verdict the interactor still reaches rests on what the solution
said before it failed, and comes first. If the interactor comes to wait instead, it is stopped.

Why a slow program is never taken for a stalled one: a stall is called only if, for a while, both are blocked in calls
that only the other could end, and nothing is on its way between them.
"""

import fcntl
import os
import select
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass

from harness.execution.run.sandbox import Sandbox, Stream, Usage
from harness.execution.run.transcript import Transcript
from harness.execution.run.watcher.speaker import (
    ASLEEP,
    GONE,
    INTERACTOR,
    SOLUTION,
    WAITING,
    WAITING_BESIDE_TIMERS,
    Board,
)

_PIPE_BYTES = 1 << 20
_CHUNK_BYTES = 1 << 16
_GLANCE_MILLISECONDS = 10
_PATIENCE = {WAITING: 0.02, WAITING_BESIDE_TIMERS: 0.7}
"""For how many seconds a program must be seen in each state to be called stuck."""
_LAST_SLEEP_SECONDS = 1.0
"""How long an interactor may sleep once the solution has failed. On some systems a wait cannot be told from a sleep."""


@dataclass(frozen=True)
class Side:
    sandbox: Sandbox
    start: Callable[[tuple[int, ...]], None]
    """Is given the descriptors of its stdin, its stdout and the board."""
    ended_well: Callable[[Usage], bool]


class _Line:
    """What one side says, on its way to the other.

    Every end stays open here too. So no program meets SIGPIPE, nor an end of file until the other has ended well.
    """

    def __init__(self, *, is_relayed: bool) -> None:
        self.open: set[int] = set()
        self.source, self.mouth = self._pipe()
        self.ear, self.sink = self._pipe() if is_relayed else (self.source, -1)
        self.pending = b""
        if is_relayed:
            os.set_blocking(self.sink, False)

    def _pipe(self) -> tuple[int, int]:
        ends = os.pipe()
        self.open.update(ends)
        with suppress(AttributeError, OSError):
            fcntl.fcntl(ends[0], fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        return ends

    def shut(self, *descriptors: int) -> None:
        for descriptor in self.open.intersection(descriptors):
            self.open.remove(descriptor)
            os.close(descriptor)


class Dialogue:
    """With a transcript, all that is said passes through this process. With none, the two are joined directly."""

    def __init__(self, solution: Side, interactor: Side, transcript: Transcript | None) -> None:
        self.usages: dict[int, Usage] = {}
        self.stalled = False
        self._sides, self._transcript = (solution, interactor), transcript
        self._lines: list[_Line] = []
        self._events = select.poll()
        self._actions: dict[int, tuple[Callable[[int], None], int]] = {}
        self._moved = 0.0
        self._has_failed = False

    def hold(self) -> None:
        """Return when both programs have ended. Both are stopped if the transcript has had enough."""
        with closing(Stream()) as shared:
            self._board = Board(shared.descriptor)
            self._board.clear()
            try:
                self._start()
                self._attend()
            finally:
                for line in self._lines:
                    line.shut(*line.open)

    def _start(self) -> None:
        for _ in self._sides:
            self._lines.append(_Line(is_relayed=self._transcript is not None))
        for side in (INTERACTOR, SOLUTION):
            self._sides[side].start((self._lines[1 - side].ear, self._lines[side].mouth, self._board.descriptor))
            self._on(self._sides[side].sandbox.replies, self._end, side)
            if self._transcript:
                self._on(self._lines[side].source, self._hear, side)

    def _attend(self) -> None:
        was_stuck = False
        while True:
            is_over = len(self.usages) == len(self._sides)
            events = self._events.poll(0 if is_over else _GLANCE_MILLISECONDS)
            for descriptor, _ in events:
                if descriptor in self._actions:
                    action, side = self._actions[descriptor]
                    action(side)
            if events:
                self._moved, was_stuck = time.monotonic(), False
            elif is_over:
                return
            elif not self._is_stuck():
                was_stuck = False
            elif was_stuck:  # Twice, with silence between: the board may be read as it is written.
                was_stuck = False
                self._break_off()
            else:
                was_stuck = True

    def _is_stuck(self) -> bool:
        if self.usages and not (self._has_failed and INTERACTOR not in self.usages):
            return False
        patiences = (_PATIENCE | {ASLEEP: _LAST_SLEEP_SECONDS}) if self._has_failed else _PATIENCE
        states, sinces, untils = zip(
            *(self._board.read(side) for side in (SOLUTION, INTERACTOR) if side not in self.usages), strict=True
        )
        if not all(state in patiences for state in states):
            return False
        return bool(min(untils) - max(self._moved, *sinces) > max(patiences[state] for state in states))

    def _break_off(self) -> None:
        line = self._lines[INTERACTOR]
        if self.usages:
            self._board.stop(INTERACTOR)
            return
        if line.mouth in line.open:  # The interactor may have closed its stdout, for the solution to see the end.
            line.shut(line.mouth)
            hangup = select.poll()
            hangup.register(line.source, select.POLLIN)
            if hangup.poll(0):
                self._moved = time.monotonic()
                return
        self.stalled = True
        self._board.stop(SOLUTION)

    def _end(self, side: int) -> None:
        sandbox = self._sides[side].sandbox
        self._off(sandbox.replies)
        self.usages[side] = sandbox.outcome()
        self._board.post(side, GONE, 0, 0)
        self._on(self._lines[1 - side].ear, self._discard, 1 - side)
        if self._sides[side].ended_well(self.usages[side]) and not self._board.is_stopped(side):
            self._lines[side].shut(self._lines[side].mouth)
        elif side == SOLUTION and not self.stalled:
            self._has_failed = True
        else:
            self._board.stop(1 - side)

    def _hear(self, side: int) -> None:
        assert self._transcript
        line = self._lines[side]
        line.pending = os.read(line.source, _CHUNK_BYTES)
        if not line.pending:
            self._off(line.source)
            line.shut(line.sink)
            return
        self._transcript.add(side, line.pending)
        if self._transcript.is_given_up:
            self._stop_both()
        self._write(line)
        if line.pending:
            self._off(line.source)
            self._on(line.sink, self._pass_on, side, select.POLLOUT)

    def _pass_on(self, side: int) -> None:
        line = self._lines[side]
        self._write(line)
        if not line.pending:
            self._off(line.sink)
            self._on(line.source, self._hear, side)

    @staticmethod
    def _write(line: _Line) -> None:
        with suppress(BlockingIOError):
            line.pending = line.pending[os.write(line.sink, line.pending) :]

    def _discard(self, side: int) -> None:
        """What is said to a program that has ended must not block the speaker."""
        if not os.read(self._lines[side].ear, _CHUNK_BYTES):
            self._off(self._lines[side].ear)

    def _stop_both(self) -> None:
        for side in (SOLUTION, INTERACTOR):
            self._board.stop(side)

    def _on(self, descriptor: int, action: Callable[[int], None], side: int, event: int = select.POLLIN) -> None:
        self._actions[descriptor] = action, side
        self._events.register(descriptor, event)

    def _off(self, descriptor: int) -> None:
        del self._actions[descriptor]
        self._events.unregister(descriptor)
