"""Finished builds, each in a folder named by the hash of all that went into it.

A build is made in a draft folder and renamed into place, so a reader sees a whole one or none.
"""

import atexit
import fcntl
import hashlib
import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec

from harness.execution.build.caching.dependencies import Stamps, unchanged
from harness.model import HarnessError

CAPACITY_BYTES = 1 << 30
IN_USE_SECONDS = 24 * 3600
"""A build this fresh may belong to a run that is still going, so it is dropped only from a cache twice too full."""
PRUNING_INTERVAL_SECONDS = 60
MANIFEST = "manifest.json"
CHECKSUM = "checksum"


class Manifest(msgspec.Struct, frozen=True):
    description: bytes
    read: Stamps
    """The files outside the cache that went into it."""


def digest(inputs: object) -> str:
    return hashlib.sha256(ascii(inputs).encode()).hexdigest()[:32]


def _checksum(folder: Path) -> bytes:
    """Of the name, mode and content of each file. It is against damage, not forgery, so it can be a quick one."""
    total = 0
    for path in sorted(folder.rglob("*")):
        if path != folder / CHECKSUM and path.is_file():
            total = zlib.crc32(ascii((str(path.relative_to(folder)), path.stat().st_mode & 0o700)).encode(), total)
            with path.open("rb") as file:
                while block := file.read(1 << 18):
                    total = zlib.crc32(block, total)
    return str(total).encode()


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


class BuildCache:
    def __init__(self) -> None:
        self.postponed: list[Callable[[], None]] | None = None
        """While it is a list, work that only later builds gain from is put here."""
        from platformdirs import user_cache_path

        self._root = Path(os.environ.get("HARNESS_CACHE") or user_cache_path("oj-harness")).absolute() / "builds"
        with suppress(OSError):
            self._root.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not os.access(self._root, os.W_OK | os.X_OK):
            try:
                self._root = Path(tempfile.mkdtemp(prefix="harness-builds-"))
            except OSError as error:
                raise HarnessError(f"cannot write to {self._root}: set HARNESS_CACHE to a writable folder") from error
            atexit.register(shutil.rmtree, self._root, ignore_errors=True)

    @property
    def root(self) -> Path:
        return self._root

    def folder(self, key: str) -> Path:
        return self._root / key

    def find(self, key: str) -> Manifest | None:
        """None unless the build is whole, and all that the compiler read is as it was."""
        folder = self.folder(key)
        try:
            if (folder / CHECKSUM).read_bytes() != _checksum(folder):
                return None
            manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
            os.utime(folder)
        except (OSError, msgspec.DecodeError):
            return None
        return manifest if unchanged(manifest.read) else None

    def tool_folder(self, key: str) -> Path:
        """Where a compiler may keep a cache of its own."""
        folder = self.folder(f"tool-{key}")
        folder.mkdir(exist_ok=True)
        os.utime(folder)
        return folder

    def count_miss(self, key: str) -> int:
        """How often the key has been counted, by any process. No two callers get the same number."""
        with (self._root / f"{key}.misses").open("ab", buffering=0) as tally:
            tally.write(b".")
            return tally.tell()

    @contextmanager
    def turn(self, key: str) -> Iterator[None]:
        """Processes that want one build take turns, so that only the first compiles."""
        path = self._root / f"{key}.turn"
        with ExitStack() as stack:
            with suppress(OSError):  # At worst it is built twice.
                fcntl.flock(stack.enter_context(path.open("ab")), fcntl.LOCK_EX)
                stack.callback(_remove, path)
            yield

    @contextmanager
    def draft(self) -> Iterator[Path]:
        try:
            self._root.mkdir(parents=True, exist_ok=True, mode=0o700)
            with tempfile.TemporaryDirectory(prefix="draft-", dir=self._root, ignore_cleanup_errors=True) as folder:
                yield Path(folder)
        except OSError as error:
            raise HarnessError(f"cannot build in {self._root}: {error.strerror}") from error

    def publish(self, key: str, built: Path, manifest: Manifest) -> None:
        """Move a folder of a draft into the cache. Of two that race, the first stays."""
        (built / MANIFEST).write_bytes(msgspec.json.encode(manifest))
        (built / CHECKSUM).write_bytes(_checksum(built))
        # Or one that found the old build damaged could remove the new one that another has begun to run.
        with (self._root / "lock").open("ab") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if self.find(key) is None:
                _remove(self.folder(key))
                built.rename(self.folder(key))
        with suppress(OSError):  # another run may be pruning too
            self._prune()

    def _prune(self) -> None:
        """Drop the builds that were used longest ago, and the drafts of runs that were killed."""
        stamp, now = self._root / "pruned", time.time()
        if stamp.exists() and now - stamp.stat().st_mtime < PRUNING_INTERVAL_SECONDS:
            return
        stamp.touch()
        kept = 0
        for age, folder in sorted((now - path.stat().st_mtime, path) for path in self._root.iterdir() if path.is_dir()):
            kept += sum(path.stat().st_size for path in folder.rglob("*"))
            if folder.name.startswith("draft-"):
                unwanted = age > IN_USE_SECONDS
            else:
                unwanted = kept > CAPACITY_BYTES * (1 if age > IN_USE_SECONDS else 2)
            if unwanted:
                shutil.rmtree(folder, ignore_errors=True)
