"""The small process that starts and watches solutions, run by file path with only the standard library.

It is two processes. The watcher gives up its privileges once, and starts each solution under that one's own rules. Its
parent, the keeper, stays free: however the watcher ends, the keeper kills what is left and removes the scratch folder.
"""

import marshal
import os
import resource
import select
import signal
import sys
import time

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from harness.execution.run import containment, linux, spawning
else:
    sys.path.append(__file__.rpartition(os.sep)[0])
    import containment
    import linux
    import spawning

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
        if self.ticks == 1:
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


class Watcher:
    def __init__(self, harness: int, lifeline: int, scratch: str, streams: list[int]) -> None:
        self.streams = streams
        self.spawner = spawning.Spawner(scratch, streams)
        self.family = linux.Descendants()
        self.floor = 0
        self.events = select.poll()
        for descriptor in (0, lifeline, linux.exit_notice(harness)):
            if descriptor is not None:
                self.events.register(descriptor, select.POLLIN)

    def serve(self) -> None:
        """Answer requests until told to stop, or until the harness is gone."""
        while [descriptor for descriptor, _ in self.events.poll()] == [0]:
            size = int.from_bytes(sys.stdin.buffer.read(4), "little")
            if size == 0:
                return
            try:
                reply = marshal.dumps(self.run(*marshal.loads(sys.stdin.buffer.read(size))) + self.traces())
            except (OSError, ValueError) as error:
                reply = marshal.dumps(str(error))
            os.write(1, reply)

    def traces(self) -> tuple[int, int, bool]:
        """The sizes of stdout and stderr, and whether the scratch folder is as new.

        Small system calls are made here, since in the harness each would pass the interpreter lock between threads.
        """
        try:
            untouched = os.stat(".").st_mode & 0o777 == 0o700 and not os.listdir()  # noqa: PTH116, PTH208
        except OSError:
            untouched = False
        return os.fstat(self.streams[1]).st_size, os.fstat(self.streams[2]).st_size, untouched

    def run(
        self,
        command: list[bytes],
        environment: dict[str, str],
        access: spawning.Access,
        seconds: float,
        memory: int,
        output: int,
    ) -> tuple[int, float, float, int, str]:
        """The exit status, CPU seconds, seconds asleep, peak bytes, and the limit for which it was killed."""
        for stream in self.streams[1:]:
            if os.lseek(stream, 0, os.SEEK_END):
                os.ftruncate(stream, 0)
        for stream in self.streams:
            os.lseek(stream, 0, os.SEEK_SET)
        set_limit(resource.RLIMIT_STACK, min(memory + STACK_MARGIN_BYTES, LARGEST_STACK_BYTES))
        set_limit(resource.RLIMIT_FSIZE, output + 1)
        pid = self.spawner.start((command, environment), access)
        meter = Meter(pid, seconds, memory, self.family)
        notice = linux.exit_notice(pid)
        if notice is not None:
            self.events.register(notice, select.POLLIN)
        overrun = ""
        while True:
            events = self.events.poll(1 if notice is None else TICK_SECONDS * 1000)
            if any(descriptor != notice for descriptor, _ in events):
                kill(-pid)
                sys.exit()
            ended, status, usage = os.wait4(pid, os.WNOHANG)
            if ended:
                break
            if not overrun:
                flooded = any(os.fstat(stream).st_size > output for stream in self.streams[1:])
                overrun = "output" if flooded else meter.overrun()
            if overrun:
                kill(-pid)
                kill(pid)
        if notice is not None:
            self.events.unregister(notice)
            os.close(notice)
        kill(-pid)
        cpu = usage.ru_utime + usage.ru_stime + kill_descendants(self.family)
        peak = usage.ru_maxrss * linux.MAXRSS_BYTES
        if peak > self.floor:  # this process grows with each program that it keeps a thread for
            self.floor = linux.peak_bytes(os.getpid()) + (1 << 20)
        if peak <= self.floor:  # the kernel's figure starts from this process's size, so count page faults instead
            peak = min(peak, usage.ru_minflt * resource.getpagesize())
        return os.waitstatus_to_exitcode(status), cpu, meter.asleep, max(peak, meter.peak), overrun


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


def remove(folder: str) -> None:
    try:
        os.rmdir(folder)  # noqa: PTH106
    except OSError:  # these two cope with any depth and any permissions
        for command in (["chmod", "-R", "u+rwX", folder], ["rm", "-rf", folder]):
            os.spawnvp(os.P_WAIT, command[0], command)


def main() -> None:
    scratch = sys.argv[1]
    harness, lifeline, *streams = map(int, sys.argv[2:])
    for descriptor in (lifeline, *streams):
        os.set_inheritable(descriptor, False)
    # Blocked rather than ignored, since a solution would inherit an ignored signal.
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    for number in signal.valid_signals():
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    linux.adopt_orphans()
    if watcher := os.fork():
        if os.WIFSTOPPED(os.waitpid(watcher, os.WUNTRACED)[1]):
            kill(watcher)
        kill_descendants(linux.Descendants())
        remove(scratch)
        os._exit(0)
    os.chdir(scratch)
    linux.adopt_orphans()
    linux.use_small_pages()
    containment.give_up_privileges()
    Watcher(harness, lifeline, scratch, streams).serve()


if __name__ == "__main__":
    main()
