"""A package's programs, each of which is one file or a folder of several."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from harness.execution import Builder
from harness.files import read_text, write_atomically
from harness.jury.program import Sources
from harness.problems.icpc.data import listing
from harness.problems.icpc.manifest import Manifest

_NOT_PROGRAMS = (".h", ".hh", ".hpp", ".inc", ".md", ".txt", ".yaml", ".json", ".pyc", ".class", ".o", ".bak", ".orig")
_COMPILED_TOGETHER = ("c", "cpp", "java")
_DEEPEST = 8


@dataclass(frozen=True)
class PackageProgram:
    path: Path
    """Its file or folder in the package."""
    files: tuple[Path, ...] = ()
    """What the compiler is given, the main file first."""
    obstacle: str = ""
    """Why it cannot be run, when it has no such files."""

    def sources(self, role: str) -> Sources:
        return Sources(role, self.files[0], self.files[1:])


class Programs:
    """Finds programs. One that uses the package's constants is copied, and the copy lives as long as this object."""

    def __init__(self, folder: Path, manifest: Manifest, builder: Builder) -> None:
        self._folder, self._manifest, self._builder = folder, manifest, builder

    def within(self, folder: Path) -> list[PackageProgram]:
        return list(map(self.at, self.paths_within(folder)))

    @staticmethod
    def paths_within(folder: Path) -> list[Path]:
        return [
            path
            for path in listing(folder)
            if (listing(path) if path.is_dir() else path.suffix.lower() not in _NOT_PROGRAMS)
            and not path.name.endswith("~")
            and path.name != "README"
        ]

    def at(self, path: Path, entry_point: str = "") -> PackageProgram:
        files = list(_files_of(path))
        if any((path / script).is_file() for script in ("build", "run")):
            return PackageProgram(path, obstacle="it has a build or run script of its own")
        languages = {language for file in files if (language := self._builder.language_of(file))}
        if len(languages) != 1:
            return PackageProgram(path, obstacle="it mixes languages" if languages else "its language is unknown")
        (language,) = languages
        names = (Path(entry_point).stem.lower(), "__main__", "main", path.stem.lower())
        sources = [file for file in files if self._builder.language_of(file)]
        main = next((file for name in names for file in sources if file.stem.lower() == name), None)
        if language == "python" and "python2" in _shebang(main or sources[0]):
            return PackageProgram(path, obstacle="it is in Python 2")
        if language in _COMPILED_TOGETHER or len(sources) == 1:
            sources.sort(key=lambda file: file != main)
        elif language == "python" and main:
            sources = [main]  # It imports the others from where they lie.
        else:
            reason = "none of its files is named main.py" if language == "python" else "it has several source files"
            return PackageProgram(path, obstacle=reason)
        if self._manifest.constants:
            sources = self._with_constants(files, sources)
        return PackageProgram(path, tuple(sources))

    def _with_constants(self, files: list[Path], sources: list[Path]) -> list[Path]:
        texts = {file: read_text(file) for file in files}
        if all(self._manifest.substitute(text) == text for text in texts.values()):
            return sources
        copies = {file: Path(self._copies.name, file.relative_to(self._folder)) for file in files}
        for file, copy in copies.items():
            write_atomically(copy, self._manifest.substitute(texts[file]))
        return [copies[source] for source in sources]

    @cached_property
    def _copies(self) -> tempfile.TemporaryDirectory[str]:
        return tempfile.TemporaryDirectory(prefix="harness-package-")


def _files_of(path: Path, depth: int = 0) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    elif depth < _DEEPEST:
        for entry in listing(path):
            yield from _files_of(entry, depth + 1)


def _shebang(source: Path) -> str:
    first = read_text(source).partition("\n")[0]
    return first if first.startswith("#!") else ""
