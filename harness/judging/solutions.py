"""From the words after `--solution` to built solutions, each with its page in the ledger."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from harness.execution import Builder, CompileError, Program, with_named_files
from harness.execution.build.reach.own_sources import HEADER_SUFFIXES
from harness.judging.judge import Solution
from harness.judging.session import Session
from harness.judging.submissions import helpers, one_program
from harness.model import HarnessError
from harness.problem import SolutionFile

_MOST_FILES = 10_000
_TOOLS_FOLDERS = ("__pycache__", "__MACOSX", "CMakeFiles", "site-packages")
_PARTS_OF_A_PROJECT = re.compile(r"(?i)bin|build|data|docs?|include|lib|obj|out|target|tests?|debug|release|reports")
_HANDED_IN = re.compile(r"(?i)\.(?:zip|rar|7z|gz|tgz|tar|jar|docx?|ipynb|go|kt|cs|js|ts|rb|hs|pas|scala|swift)")
"""What a student may send in place of a file that we can build."""
_NEVER_PROGRAMS = ("module-info.java", "package-info.java")
_MOST_NAMED = 5


class Found(NamedTuple):
    files: list[SolutionFile]
    sourceless: list[SolutionFile]
    """The students' folders or files with nothing to judge. The `obstacle` of each says what it holds."""
    notes: list[str]


def find_solutions(session: Session) -> list[SolutionFile]:
    known = {file.name: file for file in session.problem.solutions}
    if not session.options.solutions:
        if own := [file for file in known.values() if not file.library]:
            return own
        raise HarnessError("this problem has no solutions of its own: name one with --solution")
    found: dict[Path, SolutionFile] = {}
    for word in session.options.solutions:
        path = Path(word)
        if not os.path.exists(word):  # noqa: PTH110 - unlike Path.exists, it takes any word
            if (file := known.get(word.removeprefix("wrong/"))) is None:
                others = f", nor a solution of this problem ({', '.join(known)})" if known and not path.suffix else ""
                raise HarnessError(f"{word} is not a file or a folder{others}")
            found.setdefault(file.path, file)
            continue
        files, sourceless, notes = solutions_in(session.bench.builder, path)
        session.ledger.sourceless |= {each.path.resolve(): each for each in sourceless}
        for file in files:
            found.setdefault(file.path.resolve(), file)
        session.ledger.notes.update(dict.fromkeys(notes))
    return _told_apart(list(found.values()))


def build_solutions(session: Session) -> None:
    """Build the ledger's files side by side. One that cannot be built does not stop the others."""
    ledger, options = session.ledger, session.options

    def build(file: SolutionFile) -> Program | CompileError | HarnessError:
        if file.obstacle:
            return HarnessError(f"{file.name} cannot be run here: {file.obstacle}")
        try:
            program = session.bench.builder.build(file.path, extra_sources=file.extra_sources)
            return (
                with_named_files(program, session.bench.runner, if_unsure=True) if session.problem.file_io else program
            )
        except (CompileError, HarnessError) as error:
            return error

    if options.time_limit and session.problem.time_rule:
        session.problem.time_rule.is_postponed = True  # For good: there is no need to infer one.
    programs = {}
    session.progress("building", 0)
    with session.threads() as pool:
        for index, (file, built) in enumerate(zip(ledger.files, pool.map(build, ledger.files), strict=True), 1):
            session.progress("building", index / len(ledger.files))
            if isinstance(built, Exception):
                ledger.unbuilt[file] = built
            else:
                programs[file] = built
    if not programs and all(isinstance(error, HarnessError) for error in ledger.unbuilt.values()):
        raise ledger.unbuilt[ledger.files[0]]
    is_class = len(ledger.files) > 1 or any(map(os.path.isdir, options.solutions))
    for file, program in programs.items():
        limits = file.limits_under(session.problem.limits_for(program.language))
        seconds = (options.time_limit or limits.seconds) * program.time_factor
        megabytes = options.memory_limit or limits.megabytes
        standing = ledger.page_for(
            Solution(file, program, structs.replace(limits, seconds=seconds, megabytes=megabytes))
        )
        standing.thorough = bool(file.tolerated) and not file.demands
        standing.is_graded = is_class and not file.verdicts and not session.problem.scoring
        ledger.standings.append(standing)


def solutions_in(builder: Builder, path: Path) -> Found:
    """The solutions at or under a path."""
    if not path.is_dir():
        if path.suffix.lower() == ".zip":
            raise HarnessError(f"{path} is an archive: unpack it and name the folder, or give a package with --problem")
        if builder.language_of(path) is None:
            raise HarnessError(f"{path} is not a source file of a known language; `harness list` shows them")
        return Found([SolutionFile(path.name, path)], [], [])
    sources, passed_over = [], []
    for file in _files_under(path):
        if file.name in _NEVER_PROGRAMS:
            continue
        if file.name.startswith(".") or not file.is_file() or builder.language_of(file) is None:
            passed_over.append(file)
        else:
            sources.append(file)
        if len(sources) > _MOST_FILES:
            raise HarnessError(f"{path} holds more than the limit of {_MOST_FILES:,} source files")
    if not sources:
        raise HarnessError(f"{path} holds no source file of a known language")
    files = list(_submissions(builder, path, sources))
    is_class = all(source.parent != path for source in sources)  # Then its folders are the students' names.
    for index, each in enumerate(files):
        if each.folder or is_class:
            student = path.resolve().name if each.folder == path else ""
            files[index] = replace(each, name=Path(student, each.path.relative_to(path)).as_posix())
    strays = [each for each in passed_over if each.suffix.lower() not in HEADER_SUFFIXES and each.name[0] != "."]
    sourceless = []
    for place in _sourceless(path, [each.folder or each.path for each in files]):
        own = [each for each in passed_over if each.is_relative_to(place) and each.name[0] != "."]
        reason = f"it holds {_listed(own, place)}, and no source file of a known language" if own else "it is empty"
        reason = reason if place.is_dir() else "it is no source file of a known language"
        sourceless.append(SolutionFile(place.relative_to(path).as_posix(), place, obstacle=reason))
        strays = [each for each in strays if each not in own]
    notes = [f"Passed over in {path}, as not source code of a known language: {_listed(strays, path)}."]
    return Found(files, sourceless, notes if strays else [])


def _submissions(builder: Builder, folder: Path, sources: Sequence[Path]) -> Iterator[SolutionFile]:
    """`sources` are all those under the folder, in the order of a walk."""
    depth = len(folder.parts)
    places = {name: list(group) for name, group in groupby(sources, lambda file: file.parts[depth : depth + 1])}
    # A folder that only wraps another is not the submission.
    if len(places) > 1 and (program := one_program(builder, sources)):
        yield SolutionFile(program[0].name, program[0], extra_sources=tuple(program[1:]), folder=folder)
        return
    linked = helpers(builder, folder, sources) if len(places) > 1 else {}
    for (name,), group in places.items():
        inner = _submissions(builder, folder / name, group) if group[1:] else [SolutionFile(group[0].name, group[0])]
        for file in inner:
            is_helped = len(linked.get(file.path, ())) > len(file.extra_sources) and not _compiles(builder, file)
            yield replace(file, extra_sources=tuple(linked[file.path]), folder=folder) if is_helped else file


def _compiles(builder: Builder, file: SolutionFile) -> bool:
    """Then it needs no other file, whatever names they share."""
    try:
        builder.build(file.path, extra_sources=file.extra_sources)
    except (CompileError, HarnessError):
        return False
    return True


def _sourceless(folder: Path, submissions: Sequence[Path], *, is_top: bool = True) -> Iterator[Path]:
    """What gives no submission, where students' work lies: at the top, or beside several folders that give one."""
    if folder in submissions:
        return
    held: dict[Path, list[Path]] = {}
    for each in submissions:
        held.setdefault(folder / each.relative_to(folder).parts[0], []).append(each)
    inner = [each for each in sorted(folder.iterdir()) if each.is_dir() and not _is_a_tools(each)]
    are_students = is_top or sum(each in held for each in inner) > 1
    for each in inner:
        if each in held:
            yield from _sourceless(each, held[each], is_top=is_top and len(inner) == 1 and len(submissions) > 1)
        elif are_students and not _PARTS_OF_A_PROJECT.fullmatch(each.name):
            yield each
    for each in sorted(folder.iterdir()) if are_students and len(held) > 1 else ():
        is_unpacked = each.with_suffix("") in inner
        if (
            _HANDED_IN.fullmatch(each.suffix)
            and each.is_file()
            and each not in held
            and not is_unpacked
            and each.name[0] != "."
        ):
            yield each


def _listed(files: Sequence[Path], folder: Path) -> str:
    more = f" and {len(files) - _MOST_NAMED:,} more" if len(files) > _MOST_NAMED else ""
    return ", ".join(file.relative_to(folder).as_posix() for file in files[:_MOST_NAMED]) + more


def _files_under(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise HarnessError(f"cannot read {error.filename}: {error.strerror}")

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not _is_a_tools(Path(parent, name)))
        yield from (Path(parent, name) for name in sorted(files))


def _is_a_tools(folder: Path) -> bool:
    """An editor, a build or a virtual environment made it, so its sources are nobody's solutions."""
    return folder.name.startswith(".") or folder.name in _TOOLS_FOLDERS or os.path.lexists(folder / "pyvenv.cfg")


def _told_apart(files: Sequence[SolutionFile]) -> list[SolutionFile]:
    """Give each name as many of its folders as it takes to be unique."""
    named, depth = list(files), 1
    while clashes := {name for name, count in Counter(file.name for file in named).items() if count > 1}:
        depth += 1
        for index, file in enumerate(named):
            if file.name in clashes and not file.verdicts:
                named[index] = replace(file, name=Path(*file.path.resolve().parts[-depth:]).as_posix())
    return named
