"""A problem's own tests as a judge runs them: in order, and for each solution only as far as they can matter.

A sweep sends one test to all solutions at once, well ahead of the results. Here whether a test is wanted hangs on the
solution's last result, and one too many may cost a whole time limit. So a task is one test for one solution, and a
solution runs ahead only when there would be idle cores.
"""

import math
from collections import deque
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from copy import deepcopy
from dataclasses import dataclass, field

from harness.judging.checking import Checked
from harness.judging.ledger import Standing
from harness.judging.session import Session
from harness.judging.tasks import Outcome
from harness.model import Verdict
from harness.scoring import Scorecard
from harness.search.stored import Stored
from harness.search.sweep import Entrant, check_recipe


def mark(session: Session, tests: Sequence[Stored]) -> None:
    going = [_Candidate(session, standing, deque(tests)) for standing in session.ledger.standings]
    total = len(tests) * len(going)
    while going:
        session.progress("judging on the tests", 1 - sum(len(each.waiting) for each in going) / max(total, 1))
        for candidate in going:
            candidate.send(math.ceil(session.lanes / len(going)))
        going = [candidate for candidate in going if candidate.sent]
        wait([candidate.sent[0][1] for candidate in going], 0.1, FIRST_COMPLETED)
        for candidate in going:
            candidate.enter()
        session.on_news()


@dataclass
class _Candidate:
    session: Session
    standing: Standing
    waiting: deque[Stored]
    sent: deque[tuple[Stored, Future[Outcome[list[Checked]]]]] = field(default_factory=deque)

    def send(self, most: int) -> None:
        standing = self.standing
        while self.waiting and len(self.sent) < most:
            recipe = self.waiting[0]
            if not self._wants(recipe):
                self.waiting.popleft()
            elif known := standing.results.get(recipe.test.twin):
                if self.sent:  # Results are entered in order.
                    return
                standing.results[self.waiting.popleft().test.name] = known
                standing.test_results[recipe.test.name] = known.verdict is Verdict.AC
                self._rescore(known.verdict)
            else:
                entrant = Entrant(standing.number, standing.solution, deepcopy(standing.pace), math.inf, None, math.inf)
                self.sent.append((self.waiting.popleft(), self.session.submit(check_recipe, recipe, [entrant], False)))
        if not self.waiting and not self.sent:
            self._rescore(None)

    def enter(self) -> None:
        standing, ledger = self.standing, self.session.ledger
        while self.sent and self.sent[0][1].done():
            recipe, future = self.sent.popleft()
            if not self._wants(recipe):
                continue
            (checked,) = self.session.result(future)
            standing.enter_test(recipe.test.name, checked)
            if not standing.thorough:  # One finding for each verdict is enough: the marks tell the rest.
                seen = {failure.verdict for failure in standing.decisive}
                checked.failures = [failure for failure in checked.failures if failure.verdict not in seen]
            ledger.enter(standing, checked)
            standing.spent += checked.seconds * min(len(ledger.standings) / self.session.lanes, 1)
            if result := standing.results.get(recipe.test.name):
                self._rescore(result.verdict)

    def _rescore(self, verdict: Verdict | None) -> None:
        """Only a failure spares tests, so a pass waits for the end."""
        if verdict is not Verdict.AC and (scoring := self.session.problem.scoring):
            self.standing.card = Scorecard(scoring, self.standing.results)

    def _wants(self, recipe: Stored) -> bool:
        standing, name = self.standing, recipe.test.name
        if self.session.problem.scoring:
            is_reached = standing.card is None or name in standing.card.reached
        else:
            is_reached = not standing.failed
        if is_reached or standing.thorough or standing.is_graded:
            return True
        return any(each.covers(name) and each.is_open(standing.results) for each in standing.solution.file.demands)
