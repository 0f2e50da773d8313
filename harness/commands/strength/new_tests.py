"""From the inputs that catch survivors to a few small tests, in files that can be copied beside the others."""

import re
import time
from collections.abc import Sequence
from typing import NamedTuple

from harness.commands.strength.hunt import ENOUGH_INPUTS, Hunt, Suspect
from harness.commands.strength.inputs import answered
from harness.graders.grader import Trial
from harness.graders.interactive import InteractiveGrader
from harness.inputs.case import Batch
from harness.judging.judge import Solution
from harness.judging.session import Session
from harness.judging.tasks import Bench
from harness.model import Scope, Verdict
from harness.problem import StoredTest, digest
from harness.record import NewTest, Strength, Survivor
from harness.report import store
from harness.shrink.reducer import Reducer

_SHRINKING_SECONDS, _SECONDS_WHEN_LATE = 1.5, 0.5
_SHORT = 200
_LAST_NUMBER = re.compile(r"\d{1,30}(?=\D*$)")
_INPUT_WORD = re.compile(r"(?i)in(?:put)?(?=[_.-]?\d+(?:\.txt)?$)")


class Confirmed(NamedTuple):
    trial: Trial
    is_reference_answer: bool
    accepted_fails: bool


def add_new_tests(hunt: Hunt, suspects: Sequence[Suspect], strength: Strength, deadline: float) -> None:
    """An input is added only for a survivor that none of the earlier ones catches."""
    session, accepted, batches = hunt.session, hunt.accepted, list[Batch]()
    in_order = sorted(suspects, key=lambda each: (bool(each.edit), len(each.catch.input) if each.catch else 1e99))
    for index, suspect in enumerate(in_order):
        session.progress("shrinking the new tests", index / len(suspects))
        file = (accepted if suspect.edit and accepted else suspect.solution).file
        survivor = Survivor(solution=file.name, path=str(file.path), edit=suspect.edit)
        found, seconds = (
            None,
            _SECONDS_WHEN_LATE if suspect.edit and time.monotonic() > deadline else _SHRINKING_SECONDS,
        )
        if suspect.solution is not accepted:  # as it is for an edit that was only screened
            found = session.result(session.submit(_confirm, suspect, batches, accepted, seconds))
        if found and found.accepted_fails and accepted:
            note = f"{accepted.name} passes the tests, but fails on another input: `harness run` will show it."
            session.ledger.notes[note] = None
        if found and not (found.accepted_fails and suspect.edit):
            survivor.verdict = found.trial.verdict
            _test_for(found, hunt, strength, batches).catches.append(survivor)
            continue
        survivor.inputs_tried = suspect.inputs_tried
        if not suspect.edit:
            strength.uncaught.append(survivor)
        elif strength.edits and suspect.is_finished and suspect.inputs_tried >= ENOUGH_INPUTS and not suspect.catch:
            strength.edits.possibly_equivalent.append(survivor)
        elif strength.edits:
            strength.edits.unsettled.append(survivor)


def _test_for(found: Confirmed, hunt: Hunt, strength: Strength, batches: list[Batch]) -> NewTest:
    for test in strength.new_tests:
        if test.input == found.trial.input:
            return test
    test = NewTest(input=found.trial.input, answer=found.trial.expected)
    test.scope = Scope.ASSUMED if hunt.is_guessing else Scope.VALID
    if isinstance(grader := hunt.session.problem.grader, InteractiveGrader):
        test.answer = grader.answer(test.input) or ""
    elif hunt.accepted and not found.is_reference_answer:
        test.answered_by = hunt.accepted.name
    strength.new_tests.append(test)
    batches.append(found.trial.batch)
    return test


def _confirm(
    bench: Bench, suspect: Suspect, known: Sequence[Batch], accepted: Solution | None, seconds: float
) -> Confirmed | None:
    """A failing run on a known input, or else a second one on its own input at its smallest."""
    judge, grader, catch = bench.judge(suspect.solution), bench.problem.grader, suspect.catch
    for batch in known:
        if catch and sum(map(len, batch.texts)) > 2 * len(catch.input) + _SHORT:
            continue  # A small input is what shows the setter the gap.
        # A time-out is costly, so it is waited for only where it is expected.
        is_same = catch is not None and batch.texts == catch.batch.texts
        trial = judge.run(batch) if is_same else judge.within(_SHRINKING_SECONDS).run(batch)
        if trial.failed and (is_same or trial.verdict is not Verdict.TLE):
            return Confirmed(trial, True, bool(accepted and bench.judge(accepted).run(batch).failed))
    if catch is None:
        return None
    if grader.has_reference and not catch.overran:
        catch = Reducer(judge, catch, time.monotonic() + seconds).descend(catch)
    cases = catch.batch.cases
    if not grader.has_reference and bench.problem.framing.validation.broken_rule(catch.input):
        return None  # So far it was only screened.
    if not (fresh := answered(bench, accepted, cases)) or not (trial := judge.run(fresh)).failed:
        return None
    if is_reference_answer := grader.expected(grader.solve(cases)) is not None:
        grader.audit(Batch(cases))
    return Confirmed(trial, is_reference_answer, bool(accepted and bench.judge(accepted).run(fresh).failed))


def save_new_tests(session: Session, strength: Strength) -> None:
    """In a new folder beside the reports. The tests' own folder is never written to."""
    files = {}
    for number, test in enumerate(strength.new_tests, 1):
        test.input_file, answer_file = _names(session.problem.tests, test.input, number)
        files[test.input_file] = test.input
        if test.answer is not None:
            test.answer_file, files[answer_file] = answer_file, test.answer
    if files:
        folder = store.save_files(files.items(), session.options.out, "new-tests")
        for test in strength.new_tests:
            test.input_file = str(folder / test.input_file)
            test.answer_file = test.answer_file and str(folder / test.answer_file)


def _names(tests: Sequence[StoredTest], text: str, number: int) -> tuple[str, str]:
    """In the manner of the tests there are, and unlike any of them. An `.in` file would hide those of other manners."""
    model = next((test for test in reversed(tests) if test.answer), tests[-1])
    if model.input.suffix.lower() == ".in":
        stem = f"strength-{digest(text)[:8]}"
        return f"{stem}.in", stem + (model.answer.suffix if model.answer else ".ans")
    last = max(int(found[0]) for test in tests if (found := _LAST_NUMBER.search(test.input.name)))

    def renumbered(name: str) -> str:
        return _LAST_NUMBER.sub(lambda found: str(last + number).zfill(len(found[0])), name)

    answer = model.answer.name if model.answer else _INPUT_WORD.sub("ans", model.input.name)
    return renumbered(model.input.name), renumbered(answer)
