"""What each stored test did when a solution last met it, for telling what is newly broken and newly fixed."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from harness.files import write_atomically
from harness.judging.ledger import Standing
from harness.judging.session import Session
from harness.record import Regression, with_escapes


def update_history(session: Session, standing: Standing) -> Regression:
    key = hashlib.sha256(os.fsencode(standing.solution.program.source.resolve())).hexdigest()[:16]
    paths = [session.options.out / "history" / home.name / f"{key}.json" for home in session.ledger.homes]
    before: dict[str, bool] = {}
    # With no readable history this counts as the first run, and the report says so.
    for path in sorted(filter(Path.is_file, paths), key=os.path.getmtime):
        with suppress(OSError, msgspec.DecodeError):
            before |= msgspec.json.decode(path.read_bytes(), type=dict[str, bool])
    now = with_escapes(standing.test_results)
    write_atomically(paths[0], msgspec.json.encode(before | now).decode())
    failing = [name for name, passed in now.items() if not passed]
    return Regression(
        passed=len(now) - len(failing),
        failing=failing,
        newly_broken=[name for name in failing if before.get(name) is True],
        newly_fixed=[name for name, passed in now.items() if passed and before.get(name) is False],
        first_run=not before,
    )
