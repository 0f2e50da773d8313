"""The client's files on their way to a worker's mirror, where each has its own path beneath the mirror's root.

Links and the folders on the way are copied too, so a relative name means the same on both sides. A file is sent as it
was when it was first wanted, so every worker builds the same text.
"""

import os
import pickle
import re
import threading
import zlib
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from harness.execution import Builder
from harness.files import read_bytes
from harness.model import HarnessError
from harness.problems import CONFIG_NAME

MOST_MEGABYTES, MOST_FILES = 2048, 100_000
_PARCEL_BYTES = 8 << 20
_ABSOLUTE_VALUE = re.compile(rb"""=\s*["'](?=/)""")


class Entry(NamedTuple):
    """A folder, unless it has content or is a link."""

    path: Path
    content: bytes | None = None
    link: Path | None = None
    mode: int = 0o700


class Packer:
    """Thread-safe."""

    def __init__(self, builder: Builder) -> None:
        self.outbox: deque[tuple[int, bytes]] = deque()
        """The parcels that are yet to be posted, with their numbers."""
        self._builder, self._lock = builder, threading.Lock()
        self._parcel_of: dict[Path, int] = {}
        self._checksums: dict[Path, int] = {}
        self._known: dict[tuple[Path, ...], set[int]] = {}
        self._open: list[Entry] = []
        self._number = self._open_bytes = self._bytes = 0

    def parcels_for(self, *paths: Path) -> set[int]:
        """For a file, a folder of tests, or the sources of one program."""
        with self._lock:
            if not self._known.get(paths):
                files = [file for path in paths for file in (files_under(path) if path.is_dir() else [path])]
                self._known[paths] = self._pack([*paths, *files, *self._own_files(paths)])
            return self._known[paths]

    def parcels_of_problem(self, paths: Iterable[Path]) -> set[int]:
        """No folder among them brings its files."""
        with self._lock:
            return self._pack([file for path in paths for file in (path, *self._own_files([path]))])

    def has_changed(self, path: Path) -> bool:
        sent = self._checksums.get(Path(os.path.realpath(path)))
        return sent is not None and sent != zlib.crc32(read_bytes(path))

    def _own_files(self, sources: Sequence[Path]) -> list[Path]:
        with suppress(HarnessError):  # The worker will say what is wrong with it.
            return self._builder.files_of(sources)
        return []

    def _pack(self, paths: Iterable[Path]) -> set[int]:
        numbers: set[int] = set()
        for path in dict.fromkeys(paths):
            if not os.path.exists(path):  # noqa: PTH110 - any word
                continue
            real = Path("/")
            for part in path.absolute().parts[1:]:
                real = real.parent if part == ".." else real / part
                if real.is_symlink():
                    link, real = real, real.resolve()
                    numbers.add(self._parcel_of[link] if link in self._parcel_of else self._add(Entry(link, link=real)))
                if real not in self._parcel_of and real.is_dir():
                    self._add(Entry(real))
                elif real not in self._parcel_of and real.is_file():
                    with suppress(HarnessError):  # It is unreadable or in disguise, and so is missing there.
                        self._add(Entry(real, read_bytes(path, MOST_MEGABYTES), mode=real.stat().st_mode & 0o700))
                if real in self._parcel_of:
                    numbers.add(self._parcel_of[real])
            if self._bytes > MOST_MEGABYTES << 20 or len(self._parcel_of) > MOST_FILES:
                limit = f"{MOST_MEGABYTES} MB or {MOST_FILES:,} files"
                raise HarnessError(f"with {path}, what the cluster needs passes the limit of {limit}")
        self._seal()
        return numbers

    def _add(self, entry: Entry) -> int:
        if self._open_bytes > _PARCEL_BYTES:
            self._seal()
        self._open.append(entry)
        self._parcel_of[entry.path] = self._number
        if entry.content is not None:
            self._checksums[entry.path] = zlib.crc32(entry.content)
            self._open_bytes += len(entry.content)
            self._bytes += len(entry.content)
        return self._number

    def _seal(self) -> None:
        if self._open:
            self.outbox.append((self._number, zlib.compress(pickle.dumps(self._open), 1)))
            self._number, self._open, self._open_bytes = self._number + 1, [], 0


def files_under(folder: Path, but: Path | None = None) -> Iterator[Path]:
    """Less hidden files, environments, the folder `but`, and links that lead out of it."""
    top, left_out = folder.resolve(), but and but.resolve()
    for parent, folders, files in os.walk(folder):
        if "pyvenv.cfg" in files or (Path(parent).resolve() == left_out and left_out != top):
            folders.clear()
            continue
        folders[:] = [name for name in folders if not name.startswith(".") and name != "__pycache__"]
        for name in [*folders, *files]:
            if not name.startswith(".") and Path(os.path.realpath(Path(parent, name))).is_relative_to(top):
                yield Path(parent, name)


def mirrored(root: Path, path: Path | str) -> Path:
    """A relative path stays, since a lane works in the mirror of the client's working folder."""
    return Path(f"{root}{path}") if Path(path).is_absolute() else Path(path)


def unpack_parcel(parcel: bytes, root: Path) -> None:
    entry: Entry
    for entry in pickle.loads(zlib.decompress(parcel)):
        path = mirrored(root, entry.path)
        path.parent.mkdir(parents=True, exist_ok=True)
        if entry.link:
            path.symlink_to(mirrored(root, entry.link))
        elif entry.content is None:
            path.mkdir(exist_ok=True)
        else:
            content = entry.content
            if path.name == CONFIG_NAME:  # It may name a file by its absolute path.
                content = _ABSOLUTE_VALUE.sub(lambda start: start[0] + bytes(root), content)
            path.write_bytes(content)
            path.chmod(entry.mode | 0o600)
