"""Which small edits of the accepted solution pass every test.

Most fall in screening. The rest are built as a judge would build them, the likeliest weaknesses first, for as long as
there is time.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Literal

from harness.commands.strength.hunt import Hunt, Suspect
from harness.commands.strength.inputs import answered
from harness.commands.strength.programs import OutOfTime, failed_test
from harness.commands.strength.screening import Mutant, Screening
from harness.execution.build.drafts import QUICK, Drafts
from harness.execution.resident.residents import Residents
from harness.explain.edits import LANGUAGES, SLIPS, Edit, Source, edits_of
from harness.explain.fixing.patches import patch_of
from harness.explain.fixing.proof import mended_solution
from harness.explain.fixing.shared_build import build_shared, can_share
from harness.files import encode
from harness.inputs.case import Batch
from harness.judging.judge import Solution
from harness.judging.tasks import Bench
from harness.model import JuryFault
from harness.problem import StoredTest
from harness.record import Edits, Hunk

_LONGEST_SOURCE = 100_000
_MOST_SHARED = 900
_TESTING, _LEADS, _BUILDING = 0.25, 0.4, 0.75
"""The shares of the time by which these steps end."""

Fate = Suspect | Literal["caught", "untried", "broken"]


def try_edits(hunt: Hunt, accepted: Solution, scratch: Path, deadline: float) -> tuple[Edits | None, list[Suspect]]:
    """The counts so far, and the edits that survive."""
    session, language, began = hunt.session, accepted.program.language, time.monotonic()
    drafts = Drafts(accepted.program, accepted.file.extra_sources, session.options.config)
    if language not in LANGUAGES or len(drafts.text) > _LONGEST_SOURCE:
        kinds = f"C, C++, Java and Python of up to {_LONGEST_SOURCE:,} characters"
        session.ledger.notes[f"{accepted.name} was not edited: that works on {kinds}."] = None
        return None, []

    def by(share: float) -> float:
        return began + share * (deadline - began)

    source, tests = Source(drafts.text, language), session.problem.tests
    mutants = {edit: Mutant(edit) for edit in edits_of(source, SLIPS) if not _drops_docstring(source, edit)}
    session.progress("building the edits")
    shareable = [edit for edit in mutants if can_share(source, edit)][:_MOST_SHARED]
    if session.problem.grader.compares:  # A screen cannot talk to an interactor.
        shareable = []
    if shareable and (shared := build_shared(drafts, source, shareable, QUICK, accepted.file.path.name, by(_LEADS))):
        for number, edit in enumerate(shared.edits, 1):
            mutants[edit].number = number
        began = time.monotonic()  # However slow that build was, it must be put to use.
        with Residents(session.bench.runner) as residents:
            screening = Screening(hunt, accepted, shared.program, residents, list(mutants.values()))
            screening.try_tests(tests, by(_TESTING))
            screening.look_for_leads(by(_LEADS))

    fates: dict[Mutant, Fate] = {mutant: "caught" for mutant in mutants.values() if mutant.is_caught}
    sent = {}
    for mutant in _in_order([mutant for mutant in mutants.values() if not mutant.is_caught]):
        # One that will be shown as a weakness meets every test again, in its own build.
        owed = [test for test in tests if mutant.lead or test.name not in mutant.tests_passed]
        if not owed and mutant.is_screened_enough and not hunt.large_generators:
            fates[mutant] = Suspect(accepted, is_finished=True)
        else:
            text = source.edited(mutant.edit)
            sent[mutant] = session.submit(_judge_edit, accepted, text, scratch, owed, mutant.lead, by(_BUILDING))
    for index, (mutant, future) in enumerate(sent.items()):
        session.progress("judging the remaining edits one by one", index / len(sent))
        fates[mutant] = session.result(future)

    survivors = _survivors(source, accepted, fates)
    hunt.run([each for each in survivors if not each.is_finished], deadline)
    words = list(fates.values())
    counts = Edits(solution=accepted.name, total=len(words) - words.count("broken"))
    counts.caught, counts.untried = words.count("caught"), words.count("untried")
    return counts, survivors


def _drops_docstring(source: Source, edit: Edit) -> bool:
    return source.is_python and source.between(edit.start, edit.stop).startswith(('"""', "'''"))


def _in_order(mutants: Sequence[Mutant]) -> list[Mutant]:
    """Those with a lead come first. A slow one mostly never ends, and costs the whole time limit to tell."""
    led = [mutant for mutant in mutants if mutant.lead]
    slow = [mutant for mutant in mutants if mutant.is_slow]
    apart = [mutant for mutant in mutants if not mutant.number]
    still_open = [mutant for mutant in mutants if mutant.is_open]
    return [*led, *(mutant for pair in zip_longest(apart, still_open) for mutant in pair if mutant), *slow]


def _judge_edit(
    bench: Bench,
    accepted: Solution,
    text: str,
    scratch: Path,
    tests: Sequence[StoredTest],
    lead: Batch | None,
    deadline: float,
) -> Fate:
    if time.monotonic() > deadline:
        return "untried"
    if (solution := mended_solution(bench, accepted, encode(text), scratch)) is None:
        return "broken"
    try:
        if failed_test(bench, solution, tests, deadline):
            return "caught"
    except (OutOfTime, JuryFault):
        return "untried"
    suspect = Suspect(solution)
    with suppress(JuryFault):  # The hunt will meet that fault again, and name it.
        batch = lead and answered(bench, accepted, list(map(bench.problem.remade, lead.cases)))
        if batch and all(batch.texts) and (trial := bench.judge(solution).run(batch)).failed:
            suspect.catch = trial
    return suspect


def _survivors(source: Source, accepted: Solution, fates: dict[Mutant, Fate]) -> list[Suspect]:
    survivors = []
    for mutant, fate in sorted(fates.items(), key=lambda pair: pair[0].edit.start):
        if isinstance(fate, Suspect):
            patch = patch_of(accepted.file.path, source.data, source.text, source.edited(mutant.edit))
            fate.edit = [Hunk(line, list(before), list(after)) for line, before, after in patch.hunks]
            fate.inputs_tried = mutant.inputs_tried
            fate.needs_large = mutant.is_screened_enough
            survivors.append(fate)
    return survivors
