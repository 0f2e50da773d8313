"""`harness strength`: what gets past a problem's tests, and the inputs that would stop it."""

import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.commands.strength.bounds import check_bounds
from harness.commands.strength.edits import try_edits
from harness.commands.strength.generators import chosen_generators, rate_generators
from harness.commands.strength.hunt import Hunt, Suspect
from harness.commands.strength.new_tests import add_new_tests, save_new_tests
from harness.commands.strength.programs import build_wrong, choose_accepted, failed_test
from harness.judging.judge import Solution
from harness.judging.session import Session
from harness.model import HarnessError, Verdict
from harness.record import Strength

DEFAULT_SECONDS = 25.0
_HUNTING_SHARE = 0.6
"""Of the time, the most that goes to inputs for the wrong solutions while there are edits to come."""


def measure_strength(session: Session, names: Sequence[str], accepted: Path | None = None) -> Strength:
    """With the names of some generators, only those are rated."""
    problem = session.problem
    generators, rates_tests = chosen_generators(session, names), bool(problem.tests) and not names
    if not generators and not rates_tests:
        raise HarnessError(f"problem {problem.id} has no tests to rate; --generator or --cases rates generators")
    wrong = build_wrong(session, are_needed=not rates_tests)
    strength = Strength(
        problem=problem.id, title=problem.title, seed=session.options.seed, solutions=[each.name for each in wrong]
    )
    if generators and wrong:
        rate_generators(session, generators, wrong, strength)
    if rates_tests:
        with TemporaryDirectory(prefix="harness-edits-") as scratch:
            _rate_tests(session, wrong, accepted, strength, Path(scratch))
    elif not problem.tests:
        strength.notes.append("There are no tests, so only the generators were rated.")
    strength.notes = list(dict.fromkeys([*strength.notes, *session.ledger.notes, *problem.notes]))
    return strength


def _rate_tests(
    session: Session, wrong: Sequence[Solution], named: Path | None, strength: Strength, scratch: Path
) -> None:
    tests, survivors = session.problem.tests, list[Suspect]()
    strength.tests = len(tests)
    sent = [session.submit(failed_test, solution, tests) for solution in wrong]
    for index, (solution, future) in enumerate(zip(wrong, sent, strict=True)):
        session.progress("running the wrong solutions on the tests", index / len(wrong))
        if failed := session.result(future):
            strength.caught[solution.name] = failed.test
        else:
            survivors.append(Suspect(solution))
    if session.problem.scoring:
        strength.notes.append("Scores were not compared: a test catches a program only by its verdict.")
    strength.unreached_bounds = check_bounds(session)
    accepted = choose_accepted(session, named)
    # Solutions that the user names stand in for all of the problem's own, the accepted one too.
    is_edited = named or not session.options.solutions or not session.problem.solutions
    if not wrong and accepted is None and strength.unreached_bounds is None:
        raise HarnessError(" ".join(["there is no solution to run on the tests.", *session.ledger.notes]))

    seconds, hunt = session.options.seconds or DEFAULT_SECONDS, Hunt(session, accepted)
    deadline = time.monotonic() + seconds
    share = _HUNTING_SHARE if accepted and is_edited else 1
    for each in survivors:
        is_only_costly = set(each.solution.file.verdicts) in ({Verdict.TLE}, {Verdict.MLE})
        each.needs_large = is_only_costly and bool(hunt.large_generators)
    hunt.run(survivors, time.monotonic() + share * seconds)
    if accepted and is_edited:
        strength.edits, edited = try_edits(hunt, accepted, scratch, deadline)
        survivors += edited
    add_new_tests(hunt, survivors, strength, deadline)
    save_new_tests(session, strength)
