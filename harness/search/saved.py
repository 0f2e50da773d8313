"""Findings as regression tests on disk: a `.in`, its `.ans`, and a `.json` that says where the input came from."""

from contextlib import suppress
from datetime import date
from pathlib import Path

import msgspec
from msgspec import structs

from harness.files import encode, read_text, write_atomically
from harness.inputs.case import SAMPLES, SAVED, SHIPPED, Batch, Doubt, Origin
from harness.judging.judge import Provenance
from harness.judging.session import Session
from harness.model import HarnessError, Scope
from harness.problem import StoredTest, digest, tests_under
from harness.record import with_escapes
from harness.search.homes import claim
from harness.search.stored import Stored

UNSPECIFIED = "unspecified"
"""Inputs in this subfolder are fed byte for byte. One named after a special build is replayed in that build too."""
_MANY = 32
_SAVED_DOUBT = Doubt(Scope.UNSPECIFIED, "a saved input that is not known to be valid")


def stored_tests(session: Session) -> list[Stored]:
    """The saved findings first, since they are small and have broken a solution before."""
    recipes, saved = [], _saved_tests(session)
    for test in saved.values():
        subfolder = test.name.removeprefix(f"{SAVED}/").rpartition("/")[0]
        doubtful = subfolder.partition("/")[0] == UNSPECIFIED
        origin = Origin(SAVED, test.name, _SAVED_DOUBT if doubtful else None)
        recipes.append(
            Stored(StoredTest(test.name, test.input, test.answer, doubtful), origin, subfolder, len(saved) > _MANY)
        )
    for test in session.problem.tests:
        if session.options.shipped or test.is_sample:
            recipes.append(Stored(test, Origin(SAMPLES if test.is_sample else SHIPPED, test.name)))
    return recipes


def _saved_tests(session: Session) -> dict[str, StoredTest]:
    tests: dict[str, StoredTest] = {}
    for number, folder in enumerate(session.ledger.homes):
        for test in tests_under(folder, f"{SAVED}/"):
            if test.name not in tests:
                tests[test.name] = test
            elif test.input.read_bytes() != tests[test.name].input.read_bytes():
                tests[f"{test.name}-{number}"] = StoredTest(f"{test.name}-{number}", test.input, test.answer)
    return tests


def provenance_of(session: Session, batch: Batch) -> Provenance:
    """For the cases of a saved test, what was noted as it was saved."""
    origin, versions = batch.cases[-1].origin, {each.name: each.version for each in session.problem.generators}
    if origin.source != SAVED:
        version = versions.get(origin.source.removeprefix("mutating "), "")
        return Provenance(origin.source, date.today().isoformat(), version)
    if (test := _saved_tests(session).get(origin.test)) is None:
        return Provenance()
    noted = Provenance()
    with suppress(HarnessError, msgspec.DecodeError, UnicodeError):
        noted = msgspec.json.decode(read_text(test.input.with_suffix(".json")), type=Provenance)
    # A run with another generator says nothing of the one that found it.
    is_in_use = noted.source.removeprefix("mutating ") in versions
    outdated = is_in_use and bool(noted.version) and noted.version not in versions.values()
    return structs.replace(noted, outdated=outdated, file=str(test.input))


def save_test(session: Session, batch: Batch, text: str, answer: str | None, subfolder: str = "") -> StoredTest:
    """Its name comes from its content, so it is never saved twice. A new answer replaces an old one."""
    home, content = session.ledger.homes[0], encode(text)
    path = home / subfolder / f"{digest(text)[:12]}.in"
    for folder in session.ledger.homes:
        for existing in (folder / subfolder).glob("*.in"):
            if existing.is_file() and existing.stat().st_size == len(content) and existing.read_bytes() == content:
                path = existing
    if answer is not None:
        write_atomically(path.with_suffix(".ans"), answer)
    if not path.exists():
        claim(session, home)
        noted = structs.replace(provenance_of(session, batch), outdated=False, file="")
        write_atomically(path.with_suffix(".json"), msgspec.json.encode(with_escapes(noted)).decode() + "\n")
        write_atomically(path, text)
    return StoredTest(Path(SAVED, subfolder, path.stem).as_posix(), path, None)
