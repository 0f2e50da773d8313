"""A problem's own tests as a judge runs them: in order, and for each solution only as far as they can matter.

A sweep sends one test to all solutions at once, well ahead of the results. Here whether a test is wanted hangs on the
solution's last result, and one too many may cost a whole time limit. So a task is one test for one solution, and a
solution runs ahead only when there would be idle cores.
"""

import math
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from copy import deepcopy
from dataclasses import dataclass, field, replace

from harness.demands import Demand, Timed
from harness.inputs.case import SAVED
from harness.judging.checking import Checked
from harness.judging.judge import Solution
from harness.judging.ledger import Standing
from harness.judging.session import Session
from harness.judging.tasks import Bench, Outcome
from harness.model import Verdict
from harness.record import Coverage
from harness.scoring import Scorecard, TestResult
from harness.search.stored import Stored
from harness.search.sweep import Entrant, Sweep, check_recipe


def postpone_time_limit(session: Session) -> None:
    """Before solutions are built. It spares running a package's submissions once to time them, and again to judge."""
    rule, options = session.problem.time_rule, session.options
    names = {file.name for file in session.ledger.files if file.packaged}
    if rule and (options.time_limit or (names and names >= set(rule.bounds) and options.shipped)):
        rule.is_postponed = bool(options.time_limit) or not options.generator


def mark(session: Session, stored: Sequence[Stored]) -> None:
    """After saved findings, the tests that a judge would run, and then others on which a solution's demands hang."""
    tests = [recipe for recipe in stored if recipe.origin.source != SAVED]
    candidates = [_Candidate(session, standing) for standing in session.ledger.standings]
    if (rule := session.problem.time_rule) and rule.is_postponed and not session.options.time_limit:
        _go_through(session, candidates, tests, _Candidate.bounds_time_limit)
        rule.settle([timed for candidate in candidates for timed in candidate.times])
        for standing in session.ledger.standings:
            seconds = rule.limits().seconds * standing.solution.program.time_factor
            standing.solution = standing.solution.limited(seconds=seconds)
    saved = [recipe for recipe in stored if recipe.origin.source == SAVED]
    Sweep(session, session.ledger.standings, "replaying stored tests").run(saved)
    _go_through(session, candidates, tests, _Candidate.is_reached)
    _go_through(session, candidates, tests, _Candidate.is_demanded)
    _check_margins(session, tests)


def _go_through(
    session: Session, going: list["_Candidate"], tests: Sequence[Stored], wants: Callable[["_Candidate", str], bool]
) -> None:
    total = max(len(tests) * len(going), 1)
    for candidate in going:
        candidate.waiting = deque(recipe for recipe in tests if recipe.test.name not in candidate.results)
    while going:
        session.progress("judging on the tests", 1 - sum(len(each.waiting) for each in going) / total)
        for candidate in going:
            candidate.send(wants, math.ceil(session.lanes / len(going)))
        going = [candidate for candidate in going if candidate.sent]
        wait([candidate.sent[0][1] for candidate in going], 0.1, FIRST_COMPLETED)
        for candidate in going:
            candidate.receive(wants)
        session.on_news()


@dataclass
class _Candidate:
    session: Session
    standing: Standing
    waiting: deque[Stored] = field(default_factory=deque)
    sent: deque[tuple[Stored, Future[Outcome[list[Checked]]]]] = field(default_factory=deque)
    results: dict[str, TestResult] = field(default_factory=dict)
    """On these tests, and not on saved findings."""
    times: list[Timed] = field(default_factory=list)
    _by_twin: dict[str, TestResult] = field(default_factory=dict)

    def is_reached(self, test: str) -> bool:
        standing = self.standing
        if standing.thorough or standing.is_graded:
            return True
        if self.session.problem.scoring:
            return standing.card is None or test in standing.card.reached
        return not standing.failed

    def is_demanded(self, test: str) -> bool:
        demands = self.standing.solution.file.demands
        return any(each.covers(test) and each.is_open(self.results, self.standing.card) for each in demands)

    def bounds_time_limit(self, test: str) -> bool:
        rule, file = self.session.problem.time_rule, self.standing.solution.file
        bounds = rule.bounds.get(file.name, ()) if rule and file.packaged else ()
        return any(each.covers(test) for each in bounds) and (self.is_reached(test) or self.is_demanded(test))

    def send(self, wants: Callable[["_Candidate", str], bool], most: int) -> None:
        standing = self.standing
        while self.waiting and len(self.sent) < most:
            recipe = self.waiting[0]
            if not wants(self, recipe.test.name):
                self.waiting.popleft()
            elif known := self._by_twin.get(recipe.test.twin):
                if self.sent:  # Results are entered in order.
                    return
                standing.coverage.setdefault(recipe.origin.source, Coverage(recipe.origin.source)).checked += 1
                self._enter(self.waiting.popleft(), known)
            else:
                entrant = Entrant(standing.number, self._solution(), deepcopy(standing.pace), math.inf, None, math.inf)
                self.sent.append((self.waiting.popleft(), self.session.submit(check_recipe, recipe, [entrant], False)))
        if not self.waiting and not self.sent:
            self._rescore()

    def receive(self, wants: Callable[["_Candidate", str], bool]) -> None:
        standing, ledger = self.standing, self.session.ledger
        while self.sent and self.sent[0][1].done():
            recipe, future = self.sent.popleft()
            if not wants(self, recipe.test.name):
                continue
            (checked,) = self.session.result(future)
            result = checked.as_result()
            if not standing.thorough:  # One finding for each verdict is enough: the marks tell the rest.
                seen = {failure.verdict for failure in standing.decisive}
                checked.failures = [failure for failure in checked.failures if failure.verdict not in seen]
            ledger.enter(standing, checked)
            standing.spent += checked.seconds * min(len(ledger.standings) / self.session.lanes, 1)
            if result and result.verdict is not Verdict.TLE:
                seconds = sum(each.cpu_seconds for each in checked.coverage.values())
                self.times.append((seconds, standing.solution.name, recipe.test.name))
            if result:
                self._enter(recipe, result)

    def _solution(self) -> Solution:
        """Confirming a TLE idles the other cores, and a second one matters only to scores and rules for groups."""
        solution = self.standing.solution
        is_moot = not self.session.problem.scoring and not any(each.where for each in solution.file.demands)
        is_slow = any(failure.verdict is Verdict.TLE for failure in self.standing.decisive)
        is_marked = self.standing.thorough or self.standing.is_graded
        return replace(solution, is_known_slow=True) if is_moot and is_slow and not is_marked else solution

    def _enter(self, recipe: Stored, result: TestResult) -> None:
        self.results[recipe.test.name] = self._by_twin[recipe.test.twin or recipe.test.name] = result
        self.standing.enter_test(recipe.test.name, result)
        if result.verdict is not Verdict.AC:  # Only a failure spares tests, so a pass waits for the end.
            self._rescore()

    def _rescore(self) -> None:
        if scoring := self.session.problem.scoring:
            self.standing.card = Scorecard(scoring, self.results)


def _check_margins(session: Session, tests: Sequence[Stored]) -> None:
    sent: list[tuple[Standing, Demand, Future[Outcome[bool]]]] = []
    for standing in session.ledger.standings if len(tests) == len(session.problem.tests) else ():
        slow = {name for name, result in standing.results.items() if result.verdict is Verdict.TLE}
        for demand in standing.solution.file.demands:
            own = [recipe for recipe in tests if demand.margin > 1 and demand.covers(recipe.test.name)]
            if suspects := [recipe for recipe in own if recipe.test.name in slow]:
                suspects.sort(key=lambda recipe: -recipe.test.input.stat().st_size)
                suspects += [recipe for recipe in own if recipe.test.name not in standing.results]
                patient = standing.solution.limited(seconds=demand.margin * standing.solution.limits.seconds)
                sent.append((standing, demand, session.submit(_overruns_any, patient, suspects)))
    for standing, demand, future in sent:
        if not session.result(future):
            standing.near_misses.append(demand)


def _overruns_any(bench: Bench, solution: Solution, tests: Sequence[Stored]) -> bool:
    batches = (batch for recipe in tests for batch in recipe.batches(bench.problem))
    return any(bench.judge(solution).run(batch).verdict is Verdict.TLE for batch in batches)
