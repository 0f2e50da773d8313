"""`harness regress`."""

import os

from harness.commands.findings import Findings
from harness.commands.rivals import describe_dispute, make_rivals
from harness.judging.session import Session
from harness.judging.solutions import build_solutions
from harness.model import HarnessError
from harness.search.crosscheck import Crosscheck
from harness.search.order import replay
from harness.search.saved import stored_tests
from harness.search.stored import Stored


def regress(session: Session, findings: Findings) -> None:
    ledger, stored = session.ledger, stored_tests(session)
    if wanted := session.options.test:
        stored = [recipe for recipe in stored if _is_named(recipe, wanted)]
        if not stored:
            raise HarnessError(
                f"{wanted} is not among this problem's stored tests. A rerun command names its files as they were "
                "given, so use it in the folder of the run that printed it"
            )
    if not stored:
        raise HarnessError(" ".join(["there is no stored test to replay; `harness run` saves them.", *ledger.notes]))
    build_solutions(session)
    answered = (recipe.test.answer and recipe.test.answer.stat().st_size for recipe in stored)
    ledger.has_answers = session.problem.grader.has_reference or not session.problem.generators or any(answered)
    if not ledger.has_answers and len(ledger.standings) > 1:
        make_rivals(session)
    for standing in ledger.standings:
        standing.thorough = True
    replay(session, stored)
    findings.shrinks = False
    findings.finish()
    if disputed := ledger.disputed or ledger.disputed_when_joined:
        describe_dispute(session, disputed)
    elif len(ledger.standings) > 1:
        Crosscheck(session).group_and_answer()


def _is_named(recipe: Stored, wanted: str) -> bool:
    return wanted == recipe.test.name or os.path.realpath(wanted) == os.path.realpath(recipe.test.input)
