"""How the worker starts each program under rules of its own, while staying free to start the next."""

import _thread
import os
import signal

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from harness.execution.run import containment
else:
    import containment

Paths = tuple[str, ...]
Access = tuple[Paths, Paths, Paths, bool]
"""The fields of `program.Access`."""

MOST_KEPT_RULES = 200
THREAD_STACK_BYTES = 1 << 18


class Spawner:
    def __init__(self, scratch: str, streams: list[int]) -> None:
        self.scratch = scratch
        self.streams = streams
        self.redirections = [(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in enumerate(streams)]
        self.kept: dict[Access, containment.Rules] = {}
        _thread.stack_size(THREAD_STACK_BYTES)

    def start(self, command: list[bytes], environment: dict[str, str], access: Access) -> int:
        """The id of the new process, which leads a group of its own."""
        if not containment.LANDLOCK_VERSION:
            return self.spawn(command, environment)
        if access[3]:
            return self.fork(command, environment, self.rules(access))
        if access in self.kept:
            try:
                return self.spawn_from_thread(command, environment, self.kept[access])
            except PermissionError:  # rules hold on to files, not names, and it may have been built again
                self.kept.pop(access).close()
        if len(self.kept) == MOST_KEPT_RULES:
            self.kept.popitem()[1].close()
        self.kept[access] = self.rules(access)
        return self.spawn_from_thread(command, environment, self.kept[access])

    def rules(self, access: Access) -> containment.Rules:
        readable, listable, writable, _ = access
        return containment.Rules(readable, listable, (self.scratch, *writable))

    def spawn(self, command: list[bytes], environment: dict[str, str]) -> int:
        return os.posix_spawn(
            command[0], command, environment, file_actions=self.redirections, setpgroup=0, setsigmask=()
        )

    def spawn_from_thread(self, command: list[bytes], environment: dict[str, str], rules: containment.Rules) -> int:
        """Landlock binds one thread, and a thread that is thrown away costs far less than a fork."""
        outcome: list[int | Exception] = []
        done = _thread.allocate_lock()

        def confined() -> None:
            try:
                rules.enforce()
                outcome.append(self.spawn(command, environment))
            except Exception as error:
                outcome.append(error)
            done.release()

        done.acquire()
        _thread.start_new_thread(confined, ())
        done.acquire()
        if isinstance(outcome[0], Exception):
            raise outcome[0]
        return outcome[0]

    def fork(self, command: list[bytes], environment: dict[str, str], rules: containment.Rules) -> int:
        """For a program that reads /proc/self."""
        heard, told = os.pipe()
        pid = os.fork()
        if pid == 0:
            try:
                os.setpgid(0, 0)
                for number, stream in enumerate(self.streams):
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
