"""How the worker holds a program to its limits. It uses only the standard library, and little of that."""

import os
import resource
import signal
import time

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING or __package__:
    from harness.execution.run.watcher import linux
else:
    import linux

TICK_SECONDS = 0.005
SCAN_TICKS = 10
SLEEP_GRACE_SECONDS = 0.2
STACK_MARGIN_BYTES = 8 << 20  # so that endless recursion always passes the memory limit before the stack's
LARGEST_STACK_BYTES = 4 << 30


class Meter:
    """What a running program has used, its descendants included."""

    def __init__(self, pid: int, seconds: float, memory: int, family: linux.Descendants) -> None:
        self.pids = [pid]
        self.seconds = seconds
        self.memory = memory
        self.family = family
        self.started = self.sampled = time.monotonic()
        self.cpu = self.asleep = 0.0
        self.capped = False
        self.ticks = self.peak = self.together = 0

    def is_awake(self) -> bool:
        return any(map(linux.wants_to_run, reversed(self.pids)))  # children first: one that ends wakes its parent

    def overrun(self) -> str:
        """Take a sample, and name the limit that is passed, if any."""
        now = time.monotonic()
        if now - self.sampled < TICK_SECONDS / 2:
            return ""
        if not linux.AVAILABLE:
            return "wall" if now - self.started > 3 * self.seconds + 1 else ""
        self.ticks += 1
        if not self.capped:
            self.capped = True
            linux.cap_cpu(self.pids[0], int(self.seconds) + 3)
        known, awake = self.pids, self.is_awake()
        if self.ticks % SCAN_TICKS == 0 or not awake:  # it may be waiting for a new child
            self.pids = self.family.find() or self.pids
        cpu = sum(map(linux.cpu_seconds, self.pids))
        # Only time in which it wants no CPU counts as sleep, so a loaded machine earns no program a verdict.
        if not awake and self.pids == known and not self.is_awake():
            self.asleep += min(now - self.sampled, 4 * TICK_SECONDS)
        self.sampled = now
        peaks = list(map(linux.peak_bytes, self.pids))
        # A child between vfork and exec shows its parent's memory, so a sum counts only when seen twice.
        together = sum(map(linux.proportional_bytes, self.pids)) if len(peaks) > 1 and sum(peaks) > self.memory else 0
        self.peak = max(self.peak, *peaks, min(together, self.together))
        self.together = together
        # A child that is reaped during a sample can be counted twice, so the same holds for CPU time.
        cpu, self.cpu = min(cpu, self.cpu), cpu
        if cpu > self.seconds:
            return "cpu"
        if self.peak > self.memory:
            return "stack" if 2 * linux.stack_bytes(self.pids[0]) > self.memory else "memory"
        if cpu + self.asleep > self.seconds + SLEEP_GRACE_SECONDS:
            return "sleep"
        return "wall" if now - self.started > 60 + 100 * self.seconds else ""

    def allow(self, seconds: float) -> None:
        """Give it so much time from the last sample on."""
        self.seconds, self.asleep, self.started = self.cpu + seconds, 0.0, time.monotonic()


def limit_next_program(memory: int, output: int) -> None:
    set_limit(resource.RLIMIT_STACK, min(memory + STACK_MARGIN_BYTES, LARGEST_STACK_BYTES))
    set_limit(resource.RLIMIT_FSIZE, output + 1)


def set_limit(kind: int, value: int) -> None:
    hard = resource.getrlimit(kind)[1]
    try:  # noqa: SIM105
        resource.setrlimit(kind, (value if hard == resource.RLIM_INFINITY else min(value, hard), hard))
    except (ValueError, OSError):  # macOS refuses some stack sizes
        pass


def kill(target: int) -> None:
    try:  # noqa: SIM105
        os.kill(target, signal.SIGKILL)
    except OSError:  # already gone
        pass


def kill_descendants(family: linux.Descendants) -> float:
    """Return their CPU time, once none is left."""
    cpu = 0.0
    while True:
        try:
            pid, _, usage = os.wait4(-1, os.WNOHANG)
        except ChildProcessError:
            return cpu
        if pid:
            cpu += usage.ru_utime + usage.ru_stime
            continue
        for pid in family.find():
            kill(pid)
        time.sleep(0.001)
