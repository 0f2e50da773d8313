"""The worker's watch over a resident program. `resident/exchange.py` describes what the two sides share.

The worker imports this file, so it uses only the standard library, and little of that.
"""

import fcntl
import os
import select
import signal
import sys

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from harness.execution.run.watcher import limiting, linux, spawning
else:
    import limiting
    import linux
    import spawning

FIRST_DESCRIPTOR = 100
"""From here on the program has its three streams again, the exchange, and the pipes that start and end a round."""
ROUND_DONE = b"."


class Residence:
    """The program is stopped between rounds, so that no thread of it can disturb a run that is being timed."""

    def __init__(self, scratch: str, streams: list[int], exchange: int, events: "select.poll") -> None:
        self.scratch = scratch
        self.streams = streams
        self.exchange = exchange
        self.events = events
        self.family = linux.Descendants()
        self.pid = 0

    def start(self, launch: spawning.Launch, access: spawning.Access, memory: int, output: int) -> None:
        for stream in self.streams:
            os.ftruncate(stream, 0)
            os.lseek(stream, 0, os.SEEK_SET)
        (told, self.go), (self.done, tells) = os.pipe(), os.pipe()
        given = dict(enumerate(self.streams))
        shared = [*self.streams, self.exchange, told, tells]
        given.update(enumerate(shared, FIRST_DESCRIPTOR))
        # Copies above them all, so that putting one in its place cannot overwrite another.
        copies = {number: fcntl.fcntl(own, fcntl.F_DUPFD_CLOEXEC, max(given) + 1) for number, own in given.items()}
        limiting.limit_next_program(memory, output)
        try:
            self.pid = spawning.Spawner(self.scratch, copies).start(launch, access)
        finally:
            for descriptor in (*copies.values(), told, tells):
                os.close(descriptor)
        self.events.register(self.done, select.POLLIN)
        self.meter = limiting.Meter(self.pid, 0, memory, self.family)
        self.meter.capped = True  # the kernel's cap on CPU time would count all cases as one

    def cases_done(self) -> int:
        return int.from_bytes(os.pread(self.exchange, 4, 0), sys.byteorder)

    def watch_round(self, seconds: float) -> tuple[int | None, str, int, int]:
        """The fields of `sandbox.Round`."""
        vouched = self.cases_done()
        self.meter.cpu = linux.cpu_seconds(self.pid)
        self.meter.allow(seconds)
        try:
            os.killpg(self.pid, signal.SIGCONT)
            os.write(self.go, b".")
        except OSError:  # it has ended already, as the other pipe will tell
            pass
        while not (events := self.events.poll(limiting.TICK_SECONDS * 1000)):
            reached = self.cases_done()
            if reached != vouched:
                self.meter.allow(seconds)
            if overrun := self.meter.overrun():
                # The peak does not tell which case reached it, so all since the last sample are in doubt.
                in_doubt = overrun in ("memory", "stack")
                return self.end(), "", vouched if in_doubt else reached, 0
            vouched = reached
        if any(descriptor != self.done for descriptor, _ in events):
            limiting.kill(-self.pid)
            sys.exit()
        said = os.read(self.done, 200)
        if linux.peak_bytes(self.pid) > self.meter.memory:
            return self.end(), "", vouched, 0
        if said != ROUND_DONE:
            return self.end(), said.decode(errors="replace"), self.cases_done(), 0
        os.killpg(self.pid, signal.SIGSTOP)
        return None, "", self.cases_done(), linux.resident_bytes(self.pid)

    def end(self) -> int:
        """Kill it and all that it started, and return its exit status."""
        limiting.kill(-self.pid)
        limiting.kill(self.pid)
        status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        limiting.kill_descendants(self.family)
        self.events.unregister(self.done)
        os.close(self.go)
        os.close(self.done)
        self.pid = 0
        return status
