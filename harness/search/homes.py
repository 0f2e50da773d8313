"""Which folders of `cases/` hold a problem's findings.

Findings must follow a problem through edits, moves and clones, and yet never be replayed on another problem, whose
inputs they may not be valid for. So a folder keeps the *marks* of its problem, such as the digests of its generator and
its reference, and belongs to any problem that shares one. Each run adds its own, so a chain of edits is followed.

Version 1 kept no marks. Such a folder is replayed if it is named like the problem and the reference gives all its
answers, but it is claimed only by the problem whose very id it has.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from harness.files import read_text, write_atomically
from harness.judging.session import Session
from harness.judging.tasks import Bench
from harness.model import HarnessError
from harness.problem import digest, tests_under

_MARKS_FILE = "problem.json"
_MOST_NAMED = 3


class _Marks(msgspec.Struct):
    marks: list[str]


def find_homes(session: Session) -> None:
    """Enters them in the ledger, first the one that new findings go to."""
    problem, root = session.problem, session.options.out / "cases"
    own, unmarked, strangers = [], [], []
    marks = _marks_of(session)
    for folder in sorted(root.glob("*/")) if marks else []:
        known, is_namesake = _read_marks(folder), folder.name.rpartition("-")[0] == problem.id.rpartition("-")[0]
        if folder.name == problem.id or marks & known:
            own.append(folder)
        elif not known and "-" in folder.name and (is_namesake or _lies_in_problem(session)):
            unmarked.append(folder)
        elif is_namesake:
            strangers.append(folder)
    agreed = session.results(session.submit(_reference_agrees, folder) for folder in unmarked)
    adopted = [folder for folder, agrees in zip(unmarked, agreed, strict=True) if agrees]
    session.ledger.homes = [*(own or [root / problem.id]), *adopted]
    for folder in own:
        with suppress(HarnessError):  # A checkout that is read-only can still be replayed.
            claim(session, folder)
    _name_strangers(session, [folder for folder in (*unmarked, *strangers) if folder not in adopted])


def claim(session: Session, folder: Path) -> None:
    known, marks = _read_marks(folder), _marks_of(session)
    if not marks <= known:
        text = msgspec.json.format(msgspec.json.encode(_Marks(sorted(known | marks)))).decode()
        write_atomically(folder / _MARKS_FILE, text + "\n")


def _marks_of(session: Session) -> set[str]:
    problem = session.problem
    marks = set(problem.marks)
    if problem.folder:
        # The way from the findings to the problem is the same in every clone, whatever the clone is called.
        way = os.path.relpath(problem.folder.resolve(), session.options.out.resolve())
        marks.add(f"place {way} {problem.title if problem.title != problem.folder.resolve().name else ''}")
    return {digest(mark)[:16] for mark in marks}


def _read_marks(folder: Path) -> set[str]:
    try:
        return set(msgspec.json.decode(read_text(folder / _MARKS_FILE), type=_Marks).marks)
    except (HarnessError, msgspec.DecodeError, UnicodeError):
        return set()


def _lies_in_problem(session: Session) -> bool:
    """Then the problem's folder may be a clone's top, whose own name changes."""
    folder = session.problem.folder
    return folder is not None and session.options.out.resolve().is_relative_to(folder.resolve())


def _reference_agrees(bench: Bench, folder: Path) -> bool:
    problem, compared = bench.problem, False
    for test in tests_under(folder) if problem.grader.has_reference else []:
        try:
            if test.answer and "/" not in test.name and (answer := read_text(test.answer)):
                text, compared = read_text(test.input), True
                expected = problem.grader.expected(problem.solve(problem.framing.split(text))) or ""
                if problem.grader.rule.objection(text, expected, answer) is not None:
                    return False
        except HarnessError:
            return False
    return compared


def _name_strangers(session: Session, folders: Sequence[Path]) -> None:
    if names := [str(folder) for folder in folders if tests_under(folder)]:
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        session.ledger.notes[
            f"Not replayed, as they seem to be another problem's: the findings in {', '.join(names[:_MOST_NAMED])}"
            f"{more}. If they are this one's, move them to {session.ledger.homes[0]}."
        ] = None
