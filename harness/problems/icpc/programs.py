"""A package's programs, each of which is one file or a folder of several."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from harness.execution import Builder
from harness.execution.build.caching.cache import BuildCache, Manifest, digest
from harness.execution.build.reach.own_sources import HEADER_SUFFIXES, modules
from harness.execution.build.scripts import SCRIPTS
from harness.files import encode, read_bytes, read_text
from harness.jury.program import Sources
from harness.model import HarnessError
from harness.problem import SolutionFile
from harness.problems.icpc import languages, manifest
from harness.problems.icpc.data import package_listing

_COMPILED_TOGETHER = ("c", "cpp", "java")
_OTHER_VALIDATORS = (".ctd", ".viva")
_DEEPEST = 8
_JAVA_MAIN = re.compile(r"\bvoid\s+main\s*\(")

Files = Mapping[Path, Path]
"""Where each file of a program is, by its path within the program."""


@dataclass(frozen=True)
class PackageProgram:
    path: Path
    """Its file or folder in the package."""
    files: tuple[Path, ...] = ()
    """What the compiler is given, the main file first."""
    obstacle: str = ""
    """Why it cannot be run, when it has no such files."""
    data: tuple[tuple[str, Path], ...] = ()
    """The other files of its folder, by name."""
    is_scripted: bool = False

    def sources(self, role: str) -> Sources:
        return Sources(role, self.files[0], self.files[1:], "script" if self.is_scripted else "judge", self.data)


class Programs:
    """Finds programs. One that needs constants, included files or another suffix is copied into the build cache."""

    def __init__(self, folder: Path, settings: manifest.Manifest, builder: Builder) -> None:
        self._folder, self._manifest, self._builder = folder, settings, builder

    def within(self, folder: Path) -> list[PackageProgram]:
        return [self.at(path) for path in package_listing(folder) if self.is_program(path)]

    def is_program(self, path: Path) -> bool:
        """As for problemtools, files of no known language are none."""
        if path.suffix in _OTHER_VALIDATORS or self._script_of(path):
            return True
        return any(languages.code_of(name, self._builder) for name in _files_of(path))

    def at(self, path: Path) -> PackageProgram:
        """A validator or a grader."""
        files = _files_of(path)
        if script := self._script_of(path):
            files = {name: file for name, file in files.items() if self._is_source(name) or self._is_own(file)}
            program = PackageProgram(path, (self._placed(files, {})[Path(script)],), is_scripted=True)
        else:
            program = self._assembled(path, files, self._language(files), {}, "")
        data = [(name.as_posix(), file) for name, file in files.items() if not self._is_source(name)]
        return replace(program, data=tuple((name, file) for name, file in data if self._is_own(file)))

    def submission(self, path: Path, entry_point: str = "", language: str = "") -> PackageProgram:
        files = _files_of(path)
        code = languages.plain(language) or self._language(files)
        return self._assembled(path, files, code, self._included(code), entry_point)

    def with_included(self, file: SolutionFile) -> SolutionFile:
        """A user's solution, with the files that the judge would add to it."""
        code = languages.code_of(file.path, self._builder)
        if file.packaged or not (included := self._included(code or "")):
            return file
        files = {Path(path.name): path for path in (file.path, *file.extra_sources)}
        if code == "python3":
            files |= {path.relative_to(file.path.absolute().parent): path for path in self._modules(file.path)}
        program = self._assembled(file.path, files, code or "", included, file.path.name)
        if program.obstacle:
            return replace(file, obstacle=program.obstacle)
        return replace(file, path=program.files[0], extra_sources=program.files[1:], copy_of=file.path)

    @staticmethod
    def _modules(source: Path) -> list[Path]:
        found, _ = modules({source.absolute(): read_text(source)}, [".py"])
        return [path for path in found if path.is_relative_to(source.absolute().parent)]

    def _included(self, code: str) -> Files:
        own, default = (self._folder / "include" / name for name in (code, "default"))
        folders = [folder for folder in (default, own) if code and package_listing(folder)]
        # The legacy format has no default, but problemtools adds it to every language's own.
        chosen = folders if self._manifest.legacy else folders[-1:]
        return {name: file for folder in chosen for name, file in _files_of(folder).items()}

    def _language(self, files: Files) -> str:
        codes = {name: code for name in files if (code := languages.code_of(name, self._builder))}
        code = languages.commonest(list(codes.values())) if codes else ""
        if code == "python3" and any(languages.is_python_2(files[name]) for name in files if name.suffix == ".py"):
            return "python2"
        return code

    def _assembled(self, path: Path, own: Files, code: str, included: Files, entry_point: str) -> PackageProgram:
        files = {**own, **included}
        sources = [name for name in files if languages.code_of(name, self._builder) == code]
        if not any(name in own for name in sources):  # Its suffix names another language than it is said to be in.
            is_lone = len(own) == 1 and code
            sources += [name for name in own if is_lone or languages.code_of(name, self._builder)]
        if not sources:
            return PackageProgram(path, obstacle="its language is unknown")
        if not self._builder.language_of(languages.as_built(sources[0], code)):
            return PackageProgram(path, obstacle=f"it is in {code.replace('python2', 'Python 2')}")
        for name in included:
            if not self._is_source(name) and any(name.name in read_text(files[each]) for each in sources):
                return PackageProgram(path, obstacle=f"it needs the included file {name} in its working folder")
        starters = sources
        if code == "java":  # A public class with no main method is otherwise taken to inherit one.
            starters = [name for name in sources if _JAVA_MAIN.search(read_text(files[name]))] or sources
        main = _driver(starters, own, included) or _named_main(starters, Path(entry_point).stem, path.stem)
        if main is None and code == "java":
            main = max(starters, key=included.__contains__)
        if main is None and len(not_included := [name for name in sources if name in own]) == 1:
            main = not_included[0]
        if code in _COMPILED_TOGETHER or len(sources) == 1:
            sources.sort(key=lambda name: name != main)
        elif code.startswith("python") and main:
            sources = [main]  # It imports the others from where they lie.
        else:
            reason = (
                "none of its files is named main.py" if code.startswith("python") else "it has several source files"
            )
            return PackageProgram(path, obstacle=reason)
        wanted = {name: file for name, file in files.items() if self._is_source(name) or name in sources}
        placed = self._placed(wanted, {name: languages.as_built(name, code) for name in sources}, always=bool(included))
        return PackageProgram(path, tuple(placed[name] for name in sources))

    def _placed(self, files: Files, new_names: Files, *, always: bool = False) -> Files:
        """The files themselves if they will do as they are, and else copies."""
        filled = {}
        for name, file in files.items() if self._manifest.constants else ():
            with suppress(HarnessError):  # A binary file has no constants.
                if (text := self._manifest.substitute(original := read_text(file))) != original:
                    filled[name] = encode(text)
        if not always and not filled and all(old == new for old, new in new_names.items()):
            return files
        contents = {new_names.get(name, name): filled.get(name) or read_bytes(file) for name, file in files.items()}
        cache, key = BuildCache(), f"program-{digest(contents)}"
        if cache.find(key) is None:
            with cache.draft() as draft:
                for name, content in contents.items():
                    (copy := draft / "whole" / "files" / name).parent.mkdir(parents=True, exist_ok=True)
                    copy.write_bytes(content)
                cache.publish(key, draft / "whole", Manifest(b"", {}))
        return {name: cache.folder(key) / "files" / new_names.get(name, name) for name in files}

    def _is_source(self, name: Path) -> bool:
        return name.suffix.lower() in HEADER_SUFFIXES or bool(languages.code_of(name, self._builder))

    def _is_own(self, file: Path) -> bool:
        """A link must not hand a program one of the user's private files."""
        return file.resolve().is_relative_to(self._folder.resolve())

    def _script_of(self, path: Path) -> str:
        """A file named `run` may also be a binary that someone's compiler left beside the source."""
        for name in SCRIPTS:
            if (script := path / name).is_file() and self._is_own(script) and b"\0" not in read_bytes(script):
                return name
        return ""


def _driver(sources: list[Path], own: Files, included: Files) -> Path | None:
    """The included file that starts the program: it is named so or, in Python, it imports the submission."""
    theirs = [name for name in sources if name in included]
    modules = "|".join(re.escape(name.stem) for name in own if name not in included)
    for name in theirs:
        if modules and re.search(rf"(?m)^\s*(?:from|import)\s+(?:{modules})\b", read_text(included[name])):
            return name
    return _named_main(theirs)


def _named_main(sources: list[Path], entry_point: str = "", folder: str = "") -> Path | None:
    stems = (entry_point.lower(), "__main__", "main", folder.lower())
    return next((name for stem in stems for name in sources if name.stem.lower() == stem), None)


def _files_of(path: Path) -> Files:
    if not path.is_dir():
        return {Path(path.name): path}
    return {file.relative_to(path): file for file in _walk(path, _DEEPEST)}


def _walk(folder: Path, depth: int) -> Iterator[Path]:
    for path in package_listing(folder):
        if path.is_file():
            yield path
        elif depth:
            yield from _walk(path, depth - 1)
