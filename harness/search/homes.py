"""Which folders of `cases/` hold a problem's findings.

Findings must follow a problem through edits, moves and clones, and yet never be replayed on another problem, whose
inputs they may not be valid for. So a folder keeps the *marks* of its problem, such as the digests of its generator and
its reference, and belongs to any problem that shares one. Each run adds its own, so a chain of edits is followed. New
findings go to the folder of the problem as it is now, so they do not reach back along that chain.

Where no mark is shared, but the folder has this problem's id or place, the reference decides: it must give all the
saved answers. The same holds for a namesake from version 1, which kept no marks. Any other that has the problem's name
or title is only named.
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
from harness.problem import digest, problem_id, tests_under

_MARKS_FILE = "problem.json"
_MOST_NAMED = 3


class _Marks(msgspec.Struct):
    """Digests, since the file is committed and a place may be private."""

    marks: set[str] = set()
    places: set[str] = set()
    titles: set[str] = set()


def find_homes(session: Session) -> None:
    """Enters them in the ledger, first the one that new findings go to."""
    problem, root, mine = session.problem, session.options.out / "cases", _marks_of(session)
    home, name = root / problem.id, problem.id.rpartition("-")[0]
    own, likely, strangers = [], [], []
    for folder in sorted(root.glob("*/")) if mine.marks else []:
        known, is_namesake = _read_marks(folder), folder.name.rpartition("-")[0] == name
        is_old = not known.marks and "-" in folder.name
        if mine.marks & known.marks or (is_old and folder == home):
            own.append(folder)
        elif folder == home or mine.places & known.places or (is_old and (is_namesake or _lies_in_problem(session))):
            likely.append(folder)
        elif is_namesake or mine.titles & known.titles:
            strangers.append(folder)
    agreed = session.results(session.submit(_reference_agrees, folder) for folder in likely)
    adopted = [folder for folder, agrees in zip(likely, agreed, strict=True) if agrees]
    strangers += [folder for folder in likely if folder not in adopted]
    if home in strangers:
        home = root / problem_id(name, " ".join(problem.marks))
    session.ledger.homes = list(dict.fromkeys([home, *own, *adopted]))
    for folder in own:
        with suppress(HarnessError):  # A checkout that is read-only can still be replayed.
            claim(session, folder)
    _name_strangers(session, strangers)


def claim(session: Session, folder: Path) -> None:
    known, mine = _read_marks(folder), _marks_of(session)
    both = _Marks(known.marks | mine.marks, known.places | mine.places, known.titles | mine.titles)
    if both != known:
        text = msgspec.json.format(msgspec.json.encode(both, order="deterministic")).decode()
        write_atomically(folder / _MARKS_FILE, text + "\n")


def _marks_of(session: Session) -> _Marks:
    problem, places = session.problem, []
    if problem.folder:
        # The way from the findings to the problem is the same in every clone, whatever the clone is called.
        places.append(os.path.relpath(problem.folder.resolve(), session.options.out.resolve()))
    marks = list(problem.marks)
    for where in (problem.id, *places):
        marks += [f"{where} {mark}" for mark in problem.local_marks]
    return _Marks(*({digest(text)[:16] for text in texts} for texts in (marks, places, [problem.title])))


def _read_marks(folder: Path) -> _Marks:
    try:
        return msgspec.json.decode(read_text(folder / _MARKS_FILE), type=_Marks)
    except (HarnessError, msgspec.DecodeError, UnicodeError):
        return _Marks()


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
