"""What each stored test did when a solution last met it, for telling what is newly broken and newly fixed."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from harness.engine.contestant import Contestant
from harness.files import as_unicode, write_atomically
from harness.record import Regression


def update_history(contestant: Contestant, out: Path) -> Regression:
    judge = contestant.judge
    key = hashlib.sha256(os.fsencode(judge.program.source.resolve())).hexdigest()[:16]
    path = out / "history" / judge.problem.id / f"{key}.json"
    before: dict[str, bool] = {}
    # With no readable history this counts as the first run, and the report says so.
    with suppress(OSError, msgspec.DecodeError):
        before = msgspec.json.decode(path.read_bytes(), type=dict[str, bool])
    now = {as_unicode(name): passed for name, passed in contestant.stored_results.items()}
    write_atomically(path, msgspec.json.encode(before | now).decode())
    return Regression(
        passed=sum(now.values()),
        failing=[name for name, passed in now.items() if not passed],
        newly_broken=[name for name, passed in now.items() if not passed and before.get(name) is True],
        newly_fixed=[name for name, passed in now.items() if passed and before.get(name) is False],
        first_run=not before,
    )
