"""The worker's watch over one side of a dialogue. It uses only the standard library, and little of that.

The two workers and the harness share a *board*: a small file in which each worker posts what its program is doing, and
the harness posts which program is to be stopped.
"""

import os
import struct
import time

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING or __package__:
    from harness.execution.run.watcher import limiting, linux
else:
    import limiting
    import linux

SOLUTION, INTERACTOR = 0, 1
AWAKE, ASLEEP, WAITING, WAITING_BESIDE_TIMERS, GONE = range(5)
"""Only the other side can wake one that is WAITING. A virtual machine keeps threads with timers, so it never is."""

LEAST_OUTPUT_BYTES = 128 << 20
"""Judges put no limit on a dialogue, so this one only ends a flood."""

_MANY_ANSWERS = 2000
_POST = struct.Struct("qdd")
_STOPS_AT = 2 * _POST.size


class Board:
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor

    def clear(self) -> None:
        os.pwrite(self.descriptor, bytes(_STOPS_AT + 2), 0)

    def post(self, side: int, state: int, since: float, until: float) -> None:
        os.pwrite(self.descriptor, _POST.pack(state, since, until), side * _POST.size)

    def read(self, side: int) -> tuple[int, float, float]:
        """The program's state, and from when to when it has been seen in that."""
        return _POST.unpack(os.pread(self.descriptor, _POST.size, side * _POST.size))

    def stop(self, side: int) -> None:
        os.pwrite(self.descriptor, b"\1", _STOPS_AT + side)

    def is_stopped(self, side: int) -> bool:
        return os.pread(self.descriptor, 1, _STOPS_AT + side) == b"\1"


class SpeakerMeter(limiting.Meter):
    """Time spent waiting for the other side is nobody's sleep."""

    def join(self, board: Board, output: int, side: int, stamina: float) -> None:
        """A program that has worked for `stamina` seconds, and still answers one of many questions, is "outlasted"."""
        self.stamina, self.napped, self.answers = stamina, 0.0, _MANY_ANSWERS
        self.board, self.side, self.output = board, side, max(output, LEAST_OUTPUT_BYTES)
        self.state, self.switches = AWAKE, -1
        self.since = self.seen = time.monotonic()
        self.is_complete = False
        """Its processes have been listed since it last moved."""

    def is_awake(self) -> bool:
        other, *_ = self.board.read(1 - self.side)
        is_excused = other == AWAKE or (other != GONE and self.state != ASLEEP)
        return is_excused or super().is_awake()

    def overrun(self) -> str:
        if self.board.is_stopped(self.side):
            return "stopped"
        self._observe()
        answers, written = map(sum, zip(*map(linux.writes, self.pids), strict=True))
        if written > self.output:
            return "output"
        if answers > self.answers:
            self.answers = answers
            if self.cpu + self.napped > self.stamina and self.board.read(1 - self.side)[0] != GONE:
                return "outlasted"
        return super().overrun()

    def _observe(self) -> None:
        """A wait counts once two samples agree that no waiting thread has run between them."""
        began = time.monotonic()
        waits = [wait for pid in self.pids for wait in linux.thread_waits(pid)]
        kinds = {kind for kind, _ in waits}
        switches = sum(count for kind, count in waits if kind in ("stream", "lock"))
        if "sleep" in kinds and "running" not in kinds:  # However brief each nap, samples hit their share.
            self.napped += min(began - self.seen, 4 * limiting.TICK_SECONDS)
        if switches != self.switches:
            self.switches, self.since, self.is_complete, self.state = switches, time.monotonic(), False, AWAKE
        elif "running" in kinds:
            self.since, self.state = self.since + began - self.seen, AWAKE
        elif not self.is_complete:  # It may be waiting for a new child.
            self.pids, self.is_complete = self.family.find() or self.pids, True
        elif "stream" not in kinds or "sleep" in kinds:
            self.state = ASLEEP
        else:
            self.state = WAITING_BESIDE_TIMERS if "timer" in kinds else WAITING
        self.seen = began
        self.board.post(self.side, self.state, self.since, began)
