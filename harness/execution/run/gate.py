"""Lets the processes of a run work side by side, or one of them alone."""

import fcntl
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

_TURNSTILE, _ROOM = 0, 1


class Gate:
    """Two locks on a nameless file, which forked processes inherit. The kernel frees those of a process that dies.

    Everyone passes the turnstile on the way into the room. Whoever wants to be alone holds it while the room empties,
    and so goes before new shared work.
    """

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._stays: list[None] = []

    @contextmanager
    def shared(self) -> Iterator[None]:
        if not self._stays:
            self._lock(_TURNSTILE, fcntl.LOCK_SH)
            self._lock(_ROOM, fcntl.LOCK_SH)
            self._lock(_TURNSTILE, fcntl.LOCK_UN)
        self._stays.append(None)
        try:
            yield
        finally:
            self._stays.pop()
            if not self._stays:
                self._lock(_ROOM, fcntl.LOCK_UN)

    @contextmanager
    def alone(self) -> Iterator[None]:
        self._lock(_ROOM, fcntl.LOCK_UN)  # or two that ask from inside would wait for each other
        try:
            self._lock(_TURNSTILE, fcntl.LOCK_EX)
            self._lock(_ROOM, fcntl.LOCK_EX)
            yield
        finally:
            self._lock(_ROOM, fcntl.LOCK_SH if self._stays else fcntl.LOCK_UN)
            self._lock(_TURNSTILE, fcntl.LOCK_UN)

    def close(self) -> None:
        self._file.close()

    def _lock(self, byte: int, how: int) -> None:
        fcntl.lockf(self._file, how, 1, byte)
