"""How the worker starts each program under rules of its own, while staying free to start the next."""

import _thread
import os
import signal
from _queue import SimpleQueue

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from harness.execution.run.watcher import containment
else:
    import containment

Paths = tuple[str, ...]
Access = tuple[Paths, Paths, Paths, bool]
"""The fields of `access.Access`."""
Launch = tuple[list[bytes], dict[str, str]]
"""A command and its environment."""
Streams = dict[int, int]
"""The worker's descriptors, by the number that each has in the program."""

MOST_THREADS = 256
THREAD_STACK_BYTES = 1 << 18


def spawn(launch: Launch, streams: Streams) -> int:
    command, environment = launch
    redirections = [(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in streams.items()]
    return os.posix_spawn(command[0], command, environment, file_actions=redirections, setpgroup=0, setsigmask=())


class ConfinedThread:
    """Landlock binds one thread, so a thread that is kept for a program starts it at almost no extra cost."""

    def __init__(self, rules: containment.Rules) -> None:
        self._launches: SimpleQueue[tuple[Launch, Streams] | None] = SimpleQueue()
        self._outcomes: SimpleQueue[int | Exception] = SimpleQueue()
        _thread.start_new_thread(self._serve, (rules,))

    def _serve(self, rules: containment.Rules) -> None:
        """It ends at its first failure."""
        try:
            try:
                rules.enforce()
            finally:
                rules.close()
            while launch := self._launches.get():
                self._outcomes.put(spawn(*launch))
        except Exception as error:
            self._outcomes.put(error)

    def start(self, launch: Launch, streams: Streams) -> int:
        self._launches.put((launch, streams))
        outcome = self._outcomes.get()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def end(self) -> None:
        self._launches.put(None)


class Spawner:
    def __init__(self, scratch: str, streams: Streams) -> None:
        self.scratch = scratch
        self.streams = streams
        self.threads: dict[Access, ConfinedThread] = {}
        _thread.stack_size(THREAD_STACK_BYTES)

    def start(self, launch: Launch, access: Access, replaced: Streams | None = None) -> int:
        """The id of the new process, which leads a group of its own."""
        streams = self.streams | (replaced or {})
        readable, listable, writable, sees_itself = access
        if not containment.LANDLOCK_VERSION:
            return spawn(launch, streams)
        if access in self.threads:
            try:
                return self.threads[access].start(launch, streams)
            except (OSError, ValueError):  # rules hold on to files, not names, and it may have been built again
                del self.threads[access]
        rules = containment.Rules(readable, listable, (self.scratch, *writable))
        if sees_itself:
            return self.fork(launch, rules, streams)
        if len(self.threads) == MOST_THREADS:
            self.threads.popitem()[1].end()
        thread = ConfinedThread(rules)
        pid = thread.start(launch, streams)
        self.threads[access] = thread
        return pid

    def fork(self, launch: Launch, rules: containment.Rules, streams: Streams) -> int:
        """For a program that reads /proc/self."""
        command, environment = launch
        heard, told = os.pipe()
        pid = os.fork()
        if pid == 0:
            try:
                os.setpgid(0, 0)
                for number, stream in streams.items():
                    os.dup2(stream, number)
                rules.show_own_process()
                rules.enforce()
                signal.pthread_sigmask(signal.SIG_SETMASK, ())
                os.execve(command[0], command, environment)
            except Exception as error:
                os.write(told, str(error).encode(errors="replace"))
            finally:
                os._exit(1)
        rules.close()
        os.close(told)
        complaint = os.read(heard, 4096)
        os.close(heard)
        if complaint:
            os.waitpid(pid, 0)
            raise OSError(complaint.decode())
        return pid
