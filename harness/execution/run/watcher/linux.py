"""The Linux-only calls that watch a program. On another system each does nothing, or says that it cannot tell.

The worker imports this file, so it uses only the standard library, and little of that.
"""

import os
import sys
import time

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING or __package__:
    from harness.execution.run.watcher import containment
else:
    import containment

AVAILABLE = sys.platform == "linux"
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024

PR_SET_CHILD_SUBREAPER, PR_SET_THP_DISABLE = 36, 41

# The calls in which a thread can wait for ever: what for, which argument is a timeout, and its value for "none".
_FOR_EVER = 0xFFFFFFFF
_STREAM, _CHILD, _FUTEX = ("stream", None, 0), ("lock", None, 0), ("lock", 3, 0)
_POLL, _PPOLL, _SELECT, _EPOLL = ("stream", 2, _FOR_EVER), ("stream", 2, 0), ("stream", 4, 0), ("stream", 3, _FOR_EVER)
_Waits = dict[int, tuple[str, int | None, int]]
_GENERIC_WAITS: _Waits = {63: _STREAM, 64: _STREAM, 65: _STREAM, 66: _STREAM, 95: _CHILD, 260: _CHILD, 98: _FUTEX}
_GENERIC_WAITS |= {73: _PPOLL, 72: _SELECT, 22: _EPOLL}
_X86_WAITS: _Waits = {0: _STREAM, 1: _STREAM, 19: _STREAM, 20: _STREAM, 61: _CHILD, 247: _CHILD, 202: _FUTEX}
_X86_WAITS |= {7: _POLL, 271: _PPOLL, 23: _SELECT, 270: _SELECT, 232: _EPOLL, 281: _EPOLL}
_WAITS = {"x86_64": _X86_WAITS, "aarch64": _GENERIC_WAITS, "riscv64": _GENERIC_WAITS}.get(os.uname().machine, {})


def adopt_orphans() -> None:
    """Descendants whose parents die become this process's children, so none can slip away."""
    containment.ask_for("prctl", PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def use_small_pages() -> None:
    """Huge pages would charge a program 2 MB for each byte that it touches in a sparse array."""
    containment.ask_for("prctl", PR_SET_THP_DISABLE, 1, 0, 0, 0)


def memory_file() -> int | None:
    """A file that is on no disk."""
    return os.memfd_create("stream") if hasattr(os, "memfd_create") else None


def exit_notice(pid: int) -> int | None:
    """A descriptor that becomes readable when the process ends."""
    try:
        return os.pidfd_open(pid)
    except (AttributeError, OSError):
        return None


def cap_cpu(pid: int, seconds: int) -> None:
    """The kernel ends the process after this much CPU time, even if nothing is left to watch it."""
    import resource

    try:  # noqa: SIM105
        resource.prlimit(pid, resource.RLIMIT_CPU, (seconds, seconds))
    except (AttributeError, OSError):
        pass


def _read(path: str) -> bytes:
    """Empty once the process is gone."""
    try:
        file = os.open(f"/proc/{path}", os.O_RDONLY)
        try:
            return os.read(file, 8192)
        finally:
            os.close(file)
    except OSError:
        return b""


def _list(path: str) -> list[int]:
    try:
        return [int(name) for name in os.listdir(f"/proc/{path}") if name.isdigit()]  # noqa: PTH208
    except OSError:
        return []


def _stat(path: str) -> list[bytes]:
    """The fields of proc_pid_stat(5) from the third on, so that the state is first."""
    return _read(f"{path}/stat").rpartition(b")")[2].split()


def _number(text: bytes, field: bytes) -> int:
    words = text.partition(b"\n" + field)[2].split(None, 1)
    return int(words[0]) if words else 0


def _bytes(path: str, field: bytes) -> int:
    return _number(_read(path), field) * 1024


def writes(pid: int) -> tuple[int, int]:
    """How many times it has written, and how many bytes."""
    counts = _read(f"{pid}/io")
    return _number(counts, b"syscw:"), _number(counts, b"wchar:")


def peak_bytes(pid: int) -> int:
    """The most resident memory that the process has had since it started its program."""
    return _bytes(f"{pid}/status", b"VmHWM:")


def resident_bytes(pid: int) -> int:
    return _bytes(f"{pid}/status", b"VmRSS:")


def stack_bytes(pid: int) -> int:
    return _bytes(f"{pid}/status", b"VmStk:")


def proportional_bytes(pid: int) -> int:
    """Resident memory, with each shared page divided among those who share it."""
    return _bytes(f"{pid}/smaps_rollup", b"Pss:")


def cpu_seconds(pid: int) -> float:
    """Of all its threads, and of the children that it has waited for."""
    return sum(map(int, _stat(str(pid))[11:15])) / os.sysconf("SC_CLK_TCK")


def wants_to_run(pid: int) -> bool:
    """Whether any thread is running, or waiting for a CPU or a disk."""
    return any(_stat(f"{pid}/task/{thread}")[:1] in ([b"R"], [b"D"]) for thread in _list(f"{pid}/task"))


def thread_waits(pid: int) -> list[tuple[str, int]]:
    """What each thread is doing, and how often it has come to a halt.

    It is "running", or waits with no timeout for a "stream" or a "lock", or for a lock with a "timer". Any other wait,
    and one that the kernel does not show, is "sleep".
    """
    waits = []
    for thread in _list(f"{pid}/task"):
        call, status = _read(f"{pid}/task/{thread}/syscall").split(), _read(f"{pid}/task/{thread}/status")
        state, kind = status.partition(b"\nState:")[2].lstrip()[:1], "sleep"
        if state in (b"", b"Z"):
            continue
        if state in (b"R", b"D") or call == [b"running"]:
            kind = "running"
        elif call and int(call[0]) in _WAITS:
            kind, timeout, never = _WAITS[int(call[0])]
            if timeout is not None and int(call[1 + timeout], 16) & _FOR_EVER != never:
                kind = "timer" if kind == "lock" else "sleep"
        waits.append((kind, _number(status, b"voluntary_ctxt_switches:")))
    return waits


class Descendants:
    """Finds those of this process. Not every kernel lists a process's children, so it reads the parent of each."""

    def __init__(self) -> None:
        self._strangers: set[int] = set()
        self._scanned = 0.0

    def find(self) -> list[int]:
        """Parents come before their children."""
        alive = set(_list(""))
        # A stranger never becomes a descendant, but given time its number can be reused by one.
        self._strangers &= alive if time.monotonic() - self._scanned < 1 else set()
        self._scanned = time.monotonic()
        children: dict[int, list[int]] = {}
        for pid in alive - self._strangers:
            if fields := _stat(str(pid)):
                children.setdefault(int(fields[1]), []).append(pid)
        found = children.pop(os.getpid(), [])
        for pid in found:
            found += children.pop(pid, [])
        # One whose parent vanished during the scan may yet be ours, so only a whole line of descent makes a stranger.
        others = [0, *self._strangers]
        for pid in others:
            others += children.pop(pid, [])
        self._strangers.update(others)
        self._strangers.discard(os.getpid())
        return found
