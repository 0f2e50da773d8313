"""The last step of a run that has failed a solution: its faulty line, and a fix."""

from dataclasses import replace
from pathlib import Path

from harness.judging.ledger import Standing
from harness.judging.options import DEFAULT_FIX_SECONDS
from harness.judging.session import Session
from harness.model import Scope
from harness.record import Command


def look_for_fixes(session: Session, command: Command) -> None:
    """For the first finding of each solution. Every finding has been announced by now."""
    for standing in session.ledger.standings:
        seconds = _seconds_for(session, standing, command)
        failures = [each for each in standing.shown if each.scope is not Scope.UNSPECIFIED and each.audited]
        if not seconds or not failures or failures[0].trial.dialogue:  # Edits are screened with no interactor.
            continue
        from harness.explain.fixing.mender import diagnose  # slow to import, and a passing run never needs it

        if diagnosis := diagnose(session, standing.solution, failures[0], seconds):
            standing.revise(failures[0], replace(failures[0], evidence=diagnosis))


def _seconds_for(session: Session, standing: Standing, command: Command) -> float:
    """Unless it is asked for, only one file of the user's own is worth the wait."""
    options, file = session.options, standing.solution.file
    if options.fix_time is not None:
        return options.fix_time
    is_named_alone = list(map(Path, options.solutions)) == [file.path] and not file.verdicts
    return DEFAULT_FIX_SECONDS if command == "run" and is_named_alone else 0
