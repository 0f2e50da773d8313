"""Counts different texts in bounded memory."""

import heapq
import threading
from collections.abc import Iterable
from hashlib import blake2b

from harness.files import encode

_KEPT = 1 << 16
_RANGE = 1 << 64


class DistinctCounter:
    """Keeps the lowest hashes. The count is exact while all fit, and is then estimated from how closely they lie."""

    def __init__(self, kept: int = _KEPT) -> None:
        self.total = 0
        self._kept = kept
        self._hashes: set[int] = set()
        self._negated: list[int] = []
        self._lock = threading.Lock()

    def add(self, texts: Iterable[str]) -> None:
        hashes = [int.from_bytes(blake2b(encode(text), digest_size=8).digest()) for text in texts]
        with self._lock:
            self.total += len(hashes)
            for value in set(hashes) - self._hashes:
                self._hashes.add(value)
                heapq.heappush(self._negated, -value)
                if len(self._hashes) > self._kept:
                    self._hashes.remove(-heapq.heappop(self._negated))

    @property
    def exact(self) -> bool:
        return len(self._hashes) < self._kept

    @property
    def distinct(self) -> int:
        return len(self._hashes) if self.exact else min(self.total, (self._kept - 1) * _RANGE // -self._negated[0])
