"""From the words after `--solution` to built contestants."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec import structs

from harness.engine.contestant import Contestant
from harness.engine.judge import Judge
from harness.engine.session import Session
from harness.execution import Builder, CompileError
from harness.files import as_unicode
from harness.model import HarnessError, Limits
from harness.problem import Declared

_MOST_FILES = 2000


@dataclass
class Entry:
    name: str
    path: Path
    declared: Declared | None = None
    contestant: Contestant | None = None
    compile_error: CompileError | None = None
    obstacle: HarnessError | None = None
    """Why it cannot be judged on this machine."""


def find_entries(session: Session) -> tuple[list[Entry], list[str]]:
    """The solutions to judge, and notes on the files that were passed over."""
    known = {declared.name: declared for declared in session.problem.solutions}
    words = session.options.solutions
    if not words:
        entries = [Entry(each.name, each.path, each) for each in known.values() if not each.library]
        if not entries:
            raise HarnessError("this problem has no solutions of its own: name one with --solution")
        return entries, []
    found: dict[Path, Entry] = {}
    notes = []
    for word in words:
        path = Path(word)
        if not os.path.exists(word):  # noqa: PTH110 - unlike Path.exists, it takes any word
            if (declared := known.get(word.removeprefix("wrong/"))) is None:
                others = f", nor a solution of this problem ({', '.join(known)})" if known and not path.suffix else ""
                raise HarnessError(f"{word} is not a file or a folder{others}")
            found.setdefault(declared.path, Entry(declared.name, declared.path, declared))
            continue
        sources, passed_over = sources_in(session.builder, path)
        for source in sources:
            found.setdefault(source.resolve(), Entry(source.name, source))
        if passed_over:
            files = "1 file that is" if passed_over == 1 else f"{passed_over} files that are"
            notes.append(f"Passed over {files} not source code in {path}.")
    entries = list(found.values())
    _tell_apart(entries)
    return entries, notes


def build_entries(session: Session, entries: Sequence[Entry]) -> list[Contestant]:
    """Build in parallel. One that cannot be built does not stop the others."""
    built = 0

    def build(entry: Entry) -> None:
        nonlocal built
        session.progress("building", built / len(entries), 0)
        try:
            if entry.declared and entry.declared.obstacle:
                raise HarnessError(f"{entry.name} cannot be run here: {entry.declared.obstacle}")
            program = session.builder.build(
                entry.path, extra_sources=entry.declared.extra_sources if entry.declared else ()
            )
        except CompileError as error:
            entry.compile_error = error
        except HarnessError as error:
            entry.obstacle = error
        else:
            judge = Judge(session.problem, session.runner, program, _limits(session, program.language, entry.declared))
            thorough = bool(entry.declared and entry.declared.tolerated)
            entry.contestant = Contestant(entry.name, judge, entry.declared, thorough=thorough, notes=[*program.notes])
        built += 1

    session.each(build, entries)
    if entries[0].obstacle and all(entry.obstacle for entry in entries):
        raise entries[0].obstacle
    return [entry.contestant for entry in entries if entry.contestant]


def _limits(session: Session, language: str, declared: Declared | None) -> Limits:
    limits, options = session.problem.limits_for(language), session.options
    return structs.replace(
        limits,
        seconds=options.time_limit or (declared and declared.seconds) or limits.seconds,
        megabytes=options.memory_limit or (declared and declared.megabytes) or limits.megabytes,
    )


def sources_in(builder: Builder, path: Path) -> tuple[list[Path], int]:
    """The source files at or under a path, and how many other files there are."""
    if not path.is_dir():
        if builder.language_of(path) is None:
            raise HarnessError(f"{path} is not a source file of a known language; `harness list` shows them")
        return [path], 0
    sources, passed_over = [], 0
    for file in _files_under(path):
        if file.name.startswith(".") or not file.is_file() or builder.language_of(file) is None:
            passed_over += 1
        else:
            sources.append(file)
        if len(sources) > _MOST_FILES:
            raise HarnessError(f"{path} holds more than the limit of {_MOST_FILES} source files")
    if not sources:
        raise HarnessError(f"{path} holds no source file of a known language")
    return sources, passed_over


def _files_under(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise HarnessError(f"cannot read {error.filename}: {error.strerror}")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "__pycache__")
        yield from (Path(parent, name) for name in sorted(files))


def _tell_apart(entries: Sequence[Entry]) -> None:
    """Give each name as many of its folders as it takes to be unique."""
    depth = 1
    while clashes := {name for name, count in Counter(entry.name for entry in entries).items() if count > 1}:
        depth += 1
        for entry in entries:
            if entry.name in clashes and entry.declared is None:
                entry.name = Path(*entry.path.resolve().parts[-depth:]).as_posix()
    for entry in entries:
        entry.name = as_unicode(entry.name)
