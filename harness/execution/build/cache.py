"""Finished builds, each in a folder named by the hash of all that went into it.

A build is made in a draft folder and renamed into place, so a reader sees a whole one or none.
"""

import atexit
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from harness.model import HarnessError

CAPACITY_BYTES = 1 << 30
IN_USE_SECONDS = 24 * 3600
"""A build this fresh may belong to a run that is still going, so it is dropped only from a cache twice too full."""
PRUNING_INTERVAL_SECONDS = 60
MANIFEST = "manifest.json"


class Manifest(msgspec.Struct, frozen=True):
    description: bytes
    sizes: dict[str, int]


def digest(inputs: object) -> str:
    return hashlib.sha256(ascii(inputs).encode()).hexdigest()[:32]


class BuildCache:
    def __init__(self) -> None:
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

    def folder(self, key: str) -> Path:
        return self._root / key

    def find(self, key: str) -> bytes | None:
        """The description stored with a build, if all its files are still there."""
        folder = self.folder(key)
        try:
            manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
            if any((folder / name).stat().st_size != size for name, size in manifest.sizes.items()):
                return None
            os.utime(folder)
        except (OSError, msgspec.DecodeError):
            return None
        return manifest.description

    def count_miss(self, key: str) -> int:
        """How often the key has been counted, by any process. No two callers get the same number."""
        with (self._root / f"{key}.misses").open("ab", buffering=0) as tally:
            tally.write(b".")
            return tally.tell()

    @contextmanager
    def draft(self) -> Iterator[Path]:
        try:
            self._root.mkdir(parents=True, exist_ok=True, mode=0o700)
            with tempfile.TemporaryDirectory(prefix="draft-", dir=self._root, ignore_cleanup_errors=True) as folder:
                yield Path(folder)
        except OSError as error:
            raise HarnessError(f"cannot build in {self._root}: {error.strerror}") from error

    def publish(self, key: str, built: Path, description: bytes) -> None:
        """Move a folder of a draft into the cache. Of two that race, the first stays."""
        sizes = {str(path.relative_to(built)): path.stat().st_size for path in built.rglob("*") if path.is_file()}
        (built / MANIFEST).write_bytes(msgspec.json.encode(Manifest(description, sizes)))
        if self.folder(key).exists() and self.find(key) is None:
            shutil.rmtree(self.folder(key), ignore_errors=True)
        try:
            built.rename(self.folder(key))
        except OSError:
            if self.find(key) is None:
                raise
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
