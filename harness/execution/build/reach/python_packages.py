"""The installed packages that users' Python programs see: the harness's own, and then those of the active `python3`."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

_IMPORT = re.compile(r"\bfrom\s+(\w+)[\w.]*\s+import\b|\bimport\s+([\w., \t]+)")
_PRINT_PATH = "import sys; sys.stdout.write('\\0'.join([''] + sys.path))"
_SECONDS = 20


class Packages(NamedTuple):
    search_path: tuple[str, ...] = ()
    readable: tuple[Path, ...] = ()
    listable: tuple[str, ...] = ()


@cache
def own_packages() -> Packages:
    return _packages_in(sys.path)


def imports_of(texts: Iterable[str]) -> set[str]:
    imported = set()
    for text in texts:
        for package, modules in _IMPORT.findall(text):
            imported.update([package] if package else re.findall(r"(?:^|,)\s*(\w+)", modules))
    return imported


def active_packages(texts: Iterable[str]) -> Packages:
    """Asking takes a process, which a program that keeps to the standard library is spared."""
    imported, python = imports_of(texts), shutil.which("python3")
    # A relative entry of PATH would run whatever a downloaded folder calls python3.
    if imported <= sys.stdlib_module_names or python is None or not Path(python).is_absolute():
        return Packages()
    return _packages_of(python)


def search_path(active: Packages) -> list[str]:
    return list(dict.fromkeys([*(path for path in sys.path if path.endswith("-packages")), *active.search_path]))


def installed_imports(texts: Sequence[str]) -> tuple[str, ...]:
    """The packages that the texts import, of those that are installed here."""
    path, names = search_path(active_packages(texts)), imports_of(texts) - sys.stdlib_module_names
    return tuple(name for name in sorted(names) if PathFinder.find_spec(name, path))


@cache
def _packages_of(python: str) -> Packages:
    try:
        said = subprocess.check_output(
            [python, "-E", "-c", _PRINT_PATH], stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=_SECONDS
        )
    except (OSError, subprocess.SubprocessError):
        return Packages()
    return _packages_in(os.fsdecode(said).split("\0")[1:])


def _packages_in(search_path: Iterable[str]) -> Packages:
    """An editable install opens its packages, and not the rest of its project."""
    folders = [Path(entry) for entry in search_path if entry.endswith("-packages")]
    projects: list[Path] = []
    for folder in folders:
        for pointer in folder.glob("*.pth"):
            with suppress(OSError, ValueError):
                projects += [Path(line) for line in pointer.read_text().splitlines() if line.startswith("/")]
    readable = list(folders)
    for project in projects:
        readable += [*project.glob("*.py"), *(file.parent for file in project.glob("*/__init__.py"))]
    return Packages(tuple(map(str, folders + projects)), tuple(readable), tuple(map(str, projects)))
