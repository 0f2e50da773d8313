"""Lets the processes of a run work side by side, or one of them alone."""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

_TURNSTILE, _ROOM = 0, 1
_MACHINE_FILE = "/tmp/oj-harness.gate"
"""It stays empty. Not under TMPDIR, which two workers on one machine may set differently."""


class Gate:
    """Two locks on a nameless file, which forked processes inherit. The kernel frees those of a process that dies.

    Everyone passes the turnstile on the way into the room. Whoever wants to be alone holds it while the room empties,
    and so goes before new shared work.
    """

    def __init__(self, file: IO[bytes] | None = None) -> None:
        self._file = file or tempfile.TemporaryFile()  # noqa: SIM115
        self._stays: list[None] = []

    @staticmethod
    def of_machine() -> "Gate":
        """The one gate of all the cluster's workers here, whoever started them. A process may open it only once."""
        with suppress(FileExistsError), open(_MACHINE_FILE, "xb") as new:  # noqa: PTH123
            os.fchmod(new.fileno(), 0o666)
        return Gate(os.fdopen(os.open(_MACHINE_FILE, os.O_RDWR | os.O_NOFOLLOW), "r+b"))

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
