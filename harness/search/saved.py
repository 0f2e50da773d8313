"""Findings as regression tests on disk, under `cases/ID/`."""

from pathlib import Path

from harness.files import encode, write_atomically
from harness.inputs.case import SAMPLES, SAVED, SHIPPED, Doubt, Origin
from harness.judging.judge import Failure
from harness.judging.session import Session
from harness.model import Scope
from harness.problem import StoredTest, digest, tests_under
from harness.search.stored import Stored

_UNSPECIFIED = "unspecified"
"""Inputs in this subfolder are fed byte for byte. Others are tidied first, as git may have changed their line ends."""
_SAVED_DOUBT = Doubt(Scope.UNSPECIFIED, "a saved input that is not known to be valid")


def cases_folder(session: Session) -> Path:
    return session.options.out / "cases" / session.problem.id


def stored_tests(session: Session) -> list[Stored]:
    """The saved findings first, since they are small and have broken a solution before."""
    recipes = []
    for test in tests_under(cases_folder(session)):
        name, subfolder = f"{SAVED}/{test.name}", test.name.rpartition("/")[0]
        doubtful = subfolder == _UNSPECIFIED
        origin = Origin(SAVED, name, _SAVED_DOUBT if doubtful else None)
        recipes.append(Stored(StoredTest(name, test.input, test.answer, doubtful), origin, subfolder))
    for test in session.problem.tests:
        if session.options.shipped or test.is_sample:
            recipes.append(Stored(test, Origin(SAMPLES if test.is_sample else SHIPPED, test.name)))
    return recipes


def save_failure(session: Session, failure: Failure) -> StoredTest:
    """One that only a special build shows goes into a subfolder of that build's name."""
    subfolder = _UNSPECIFIED if failure.doubt else failure.solution.build
    return save_test(session, failure.trial.input, failure.trial.expected, subfolder)


def save_test(session: Session, text: str, answer: str | None, subfolder: str = "") -> StoredTest:
    """Its name comes from its content, so it is never saved twice. A new answer replaces an old one."""
    folder, content = cases_folder(session) / subfolder, encode(text)
    path = folder / f"{digest(text)[:12]}.in"
    for existing in folder.glob("*.in"):
        if existing.is_file() and existing.stat().st_size == len(content) and existing.read_bytes() == content:
            path = existing
    if answer is not None:
        write_atomically(path.with_suffix(".ans"), answer)
    write_atomically(path, text)
    return StoredTest(Path(SAVED, subfolder, path.stem).as_posix(), path, None)
