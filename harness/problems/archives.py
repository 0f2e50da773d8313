"""A problem's folder out of a zip file. It is unpacked into the build cache, so its paths are the same on every run."""

import hashlib
import lzma
import os
import shutil
import stat
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath

from harness.execution.build.caching.cache import BuildCache, Manifest
from harness.model import HarnessError
from harness.problems import CONFIG_NAME, POLYGON_NAME

_MOST_ENTRIES = 100_000
_MOST_MEGABYTES = 2048
_DEEPEST = 32
_LONGEST_LINK = 4096
_UTF8_FLAG = 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, RuntimeError, ValueError)
_FOLDERS_OF_A_PROBLEM = ("data", "test", "tests", "sample", "samples", "secret")
_MANIFESTS = (CONFIG_NAME, POLYGON_NAME, "problem.yaml")
_LITTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}


def unpack(archive: Path) -> Path:
    """Raises HarnessError."""
    cache, name = BuildCache(), archive.stem.strip(".") or "problem"
    try:
        with archive.open("rb") as file:
            key = "package-" + hashlib.file_digest(file, lambda: hashlib.sha256(os.fsencode(name))).hexdigest()[:32]
        if cache.find(key) is None:
            with zipfile.ZipFile(archive) as opened, cache.draft() as draft:
                _extract(opened, _entries(opened), draft / "whole" / "files" / name)
                cache.publish(key, draft / "whole", Manifest(b"", {}))
    except OSError as error:
        raise HarnessError(f"cannot read {archive}: {error.strerror or error}") from error
    except _DAMAGE as error:
        raise HarnessError(f"cannot unpack {archive}: {error}") from error
    return cache.folder(key) / "files" / name


def _entries(opened: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """Its files, by their paths in the problem's folder. `zipfile` reads no more of one than its stated size."""
    listed = opened.infolist()
    if len(listed) > _MOST_ENTRIES or sum(entry.file_size for entry in listed) > _MOST_MEGABYTES << 20:
        raise ValueError(f"it passes the limit of {_MOST_ENTRIES:,} files or {_MOST_MEGABYTES} MB")
    entries = {}
    for entry in listed:
        name = _name_of(entry).replace("\\", "/")  # Some of Windows' tools write these.
        path = PurePosixPath(name)
        if path.is_absolute() or ".." in path.parts:
            raise ValueError(f"{name!r} would lie outside its folder")
        if len(path.parts) > _DEEPEST:
            raise ValueError(f"its folders pass the limit of {_DEEPEST} levels")
        if entry.flag_bits & 1:
            raise ValueError("it needs a password")
        if path.parts and not name.endswith("/") and _LITTER.isdisjoint(path.parts):
            entries[path] = entry
    if not entries:
        raise ValueError("it holds no file")
    root = _root(list(entries))
    return {path.relative_to(root): entry for path, entry in entries.items() if root in path.parents}


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without the flag that says so, and `zipfile` then reads them as code page 437."""
    with suppress(UnicodeError):
        if not entry.flag_bits & _UTF8_FLAG:
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _root(paths: list[PurePosixPath]) -> PurePosixPath:
    """The problem's folder may be wrapped in others, and have a stray file beside it."""
    marked = {path.parent for path in paths if path.name in _MANIFESTS}
    if len(outermost := [folder for folder in marked if marked.isdisjoint(folder.parents)]) == 1:
        return outermost[0]
    root = PurePosixPath(os.path.commonpath([path.parent for path in paths]))
    return next((each.parent for each in [*reversed(root.parents), root] if each.name in _FOLDERS_OF_A_PROBLEM), root)


def _extract(opened: zipfile.ZipFile, entries: dict[PurePosixPath, zipfile.ZipInfo], folder: Path) -> None:
    """Every folder is made first, so nothing is ever written through a link."""
    links = []
    try:
        for path in entries:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
        for path, entry in entries.items():
            mode = entry.external_attr >> 16
            with opened.open(entry) as packed:
                if stat.S_ISLNK(mode):
                    (folder / path).symlink_to(os.fsdecode(packed.read(_LONGEST_LINK)))
                    links.append(path)
                    continue
                with (folder / path).open("xb") as file:
                    shutil.copyfileobj(packed, file)
            (folder / path).chmod(0o700 if mode & stat.S_IXUSR else 0o600)
    except (FileExistsError, NotADirectoryError) as error:
        raise ValueError(f"it has two entries for {str(path)!r}") from error
    for path in links:
        if not Path(os.path.realpath(folder / path)).is_relative_to(folder.resolve()):
            raise ValueError(f"{str(path)!r} is a link to something outside it")
