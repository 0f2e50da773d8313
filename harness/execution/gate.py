"""Lets work run side by side, or one piece of it alone."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager


class Gate:
    """Work that waits to be alone goes before new shared work. A thread never waits for itself."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._sharing: Counter[int] = Counter()
        self._waiting = 0
        self._taken = False

    @contextmanager
    def shared(self) -> Iterator[None]:
        thread = threading.get_ident()
        with self._changed:
            while (self._taken or self._waiting) and thread not in self._sharing:
                self._changed.wait()
            self._sharing[thread] += 1
        try:
            yield
        finally:
            with self._changed:
                self._sharing[thread] -= 1
                if not self._sharing[thread]:
                    del self._sharing[thread]
                if self._waiting:
                    self._changed.notify_all()

    @contextmanager
    def alone(self) -> Iterator[None]:
        thread = threading.get_ident()
        with self._changed:
            held = self._sharing.pop(thread, 0)
            self._waiting += 1
            self._changed.notify_all()
            try:
                self._changed.wait_for(lambda: not self._taken and not self._sharing)
                self._taken = True
            finally:
                self._waiting -= 1
                self._sharing += Counter({thread: held})
                self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._taken = False
                self._changed.notify_all()
