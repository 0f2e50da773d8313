"""The small process that starts and watches solutions, run by file path with only the standard library.

It is two processes. The watcher gives up its privileges once, and starts each solution under that one's own rules. Its
parent, the keeper, stays free: however the watcher ends, the keeper kills what is left and removes the scratch folder.
"""

import _socket
import marshal
import os
import resource
import select
import signal
import sys

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from harness.execution.run.watcher import containment, linux, residence, spawning, speaker
    from harness.execution.run.watcher.limiting import TICK_SECONDS, Meter, kill, kill_descendants, limit_next_program
else:
    sys.path.append(__file__.rpartition(os.sep)[0])
    import containment
    import linux
    import residence
    import spawning
    import speaker
    from limiting import TICK_SECONDS, Meter, kill, kill_descendants, limit_next_program


class Watcher:
    def __init__(self, harness: int, lifeline: int, scratch: str, hatch: int, files: list[int]) -> None:
        exchange, *streams = files
        self.hatch = _socket.socket(fileno=hatch)
        self.scratch = scratch
        self.exchange = exchange
        self.streams = streams
        self.spawner = spawning.Spawner(scratch, dict(enumerate(streams)))
        self.residence: residence.Residence | None = None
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
                resident, *request = marshal.loads(sys.stdin.buffer.read(size))
                reply = marshal.dumps(self.resume(*request) if resident else self.run(*request) + self.traces())
            except (OSError, ValueError) as error:
                reply = marshal.dumps(str(error))
            os.write(1, reply)

    def resume(
        self,
        command: list[bytes],
        environment: dict[str, str],
        access: spawning.Access,
        seconds: float,
        memory: int,
        output: int,
    ) -> tuple[int | None, str, int, int]:
        """One round of the resident program, which is started if it is not there."""
        self.residence = self.residence or residence.Residence(self.scratch, self.streams, self.exchange, self.events)
        if not self.residence.pid:
            self.residence.start((command, environment), access, memory, output)
        return self.residence.watch_round(seconds)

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
        role: tuple[int, float] | None = None,
    ) -> tuple[int, float, float, int, str]:
        """The exit status, CPU seconds, seconds asleep, peak bytes, and the limit for which it was killed.

        One with a `role` in a dialogue gets its stdin, its stdout and the board through the hatch.
        """
        for stream in self.streams[1:]:
            if os.lseek(stream, 0, os.SEEK_END):
                os.ftruncate(stream, 0)
        for stream in self.streams:
            os.lseek(stream, 0, os.SEEK_SET)
        limit_next_program(memory, output)
        if role is None:
            pid = self.spawner.start((command, environment), access)
            return self.watch(pid, Meter(pid, seconds, memory, self.family), output)
        stdin, stdout, board = self.receive(3)
        try:
            try:
                pid = self.spawner.start((command, environment), access, {0: stdin, 1: stdout})
            finally:
                os.close(stdin)
                os.close(stdout)
            meter = speaker.SpeakerMeter(pid, seconds, memory, self.family)
            meter.join(speaker.Board(board), output, *role)
            return self.watch(pid, meter, output)
        finally:
            os.close(board)

    def receive(self, count: int) -> list[int]:
        _, [(_, _, numbers)], _, _ = self.hatch.recvmsg(1, _socket.CMSG_LEN(4 * count))
        descriptors = list(memoryview(numbers).cast("i"))
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
        return descriptors

    def watch(self, pid: int, meter: Meter, output: int) -> tuple[int, float, float, int, str]:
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


def remove(folder: str) -> None:
    try:
        os.rmdir(folder)  # noqa: PTH106
    except OSError:  # these two cope with any depth and any permissions
        for command in (["chmod", "-R", "u+rwX", folder], ["rm", "-rf", folder]):
            os.spawnvp(os.P_WAIT, command[0], command)


def main() -> None:
    scratch = sys.argv[1]
    harness, lifeline, hatch, *files = map(int, sys.argv[2:])
    for descriptor in (lifeline, hatch, *files):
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
    Watcher(harness, lifeline, scratch, hatch, files).serve()


if __name__ == "__main__":
    main()
