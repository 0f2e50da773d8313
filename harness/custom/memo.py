"""A cache of results about texts, of bounded size."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable

from harness.files import encode

_MOST_CHARACTERS = 4_000_000
_ENTRY_CHARACTERS = 200


class Memo:
    """Thread-safe. It keeps a digest of each text, and forgets the oldest results first."""

    def __init__(self) -> None:
        self._results: OrderedDict[bytes, str] = OrderedDict()
        self._characters = 0
        self._lock = threading.Lock()

    def get(self, text: str, compute: Callable[[], str]) -> str:
        key = hashlib.sha256(encode(text)).digest()
        if (result := self._results.get(key)) is not None:
            return result
        result = compute()
        with self._lock:
            while self._characters > _MOST_CHARACTERS:
                self._characters -= len(self._results.popitem(last=False)[1]) + _ENTRY_CHARACTERS
            if key not in self._results:
                self._characters += len(result) + _ENTRY_CHARACTERS
            return self._results.setdefault(key, result)
