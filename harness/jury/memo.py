"""A cache of results about texts, of bounded size."""

import hashlib

from cachetools import LRUCache

from harness.files import encode

_MOST_CHARACTERS = 4_000_000
_ENTRY_CHARACTERS = 200


def new_memo() -> LRUCache[bytes, str]:
    return LRUCache(_MOST_CHARACTERS, getsizeof=lambda result: len(result) + _ENTRY_CHARACTERS)


def memo_key(*texts: str) -> bytes:
    """A digest, so that the cache holds on to no large input."""
    return hashlib.sha256(encode("\0".join(texts))).digest()
