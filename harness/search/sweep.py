"""Giving recipes to every solution on all cores, with results that do not depend on the number of cores.

Each recipe is one task, or on a cluster one for each team: its cases are made and solved once, and then run on each
solution. Tasks run side by side, but they enter the ledger in order, and none counts after a solution's failure.
"""

import math
import time
from collections import deque
from collections.abc import Iterable, Sequence, Sized
from concurrent.futures import Future, wait
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby

from harness.inputs.case import SAVED
from harness.judging.checking import Checked, Checking
from harness.judging.judge import Solution
from harness.judging.ledger import Standing
from harness.judging.pace import Pace
from harness.judging.screening import screen
from harness.judging.session import Session, ended_well
from harness.judging.tasks import Bench, Outcome, Signal
from harness.model import Cancelled
from harness.search.recipes import Bundle, Enumerated, Mixed, Recipe
from harness.search.stored import LeftOut, Stored

_TICK_SECONDS = 0.05
_BRIEF_SECONDS = 0.25
_CHARACTERS_A_SECOND = 400_000
"""Once a special build has used its time, a costly case is cut short: a read past a border shows early."""


@dataclass(frozen=True)
class Entrant:
    """A solution's part in one task."""

    number: int
    solution: Solution
    pace: Pace
    seconds: float
    stops_at: Signal | None
    budget_left: float


def check_recipe(bench: Bench, recipe: Recipe, entrants: Sequence[Entrant], each_alone: bool) -> list[Checked]:
    checkings = {_checking(bench, entrant): entrant for entrant in entrants}
    batches, unscreened = recipe.batches(bench.problem), list(checkings)
    with suppress(Cancelled):  # What was found before an interrupt is still reported.
        if isinstance(recipe, Bundle):
            screened = screen(bench, len(recipe.parts), partial(recipe.groups, bench.problem), unscreened)
            unscreened = [checking for checking in checkings if checking not in screened]
        while going := [checking for checking in unscreened if checking.may_go_on]:
            began = time.monotonic()
            with bench.runner.busy():
                batch = next(batches, None)
            for checking in going:
                checking.result.seconds += (time.monotonic() - began) / len(going)
            if batch is None:
                return [checking.result for checking in checkings]
            for checking in unscreened:
                checking.result.complete &= checking in going
            for checking in going:
                if checking.judge.solution.build and not (isinstance(recipe, Stored) and recipe.build):
                    brief = _BRIEF_SECONDS + max(map(len, batch.texts)) / _CHARACTERS_A_SECOND
                    left = checkings[checking].budget_left - checking.spent
                    checking.judge = checking.judge.limited(seconds=max(brief, left))
                checking.check(batch, len(batch) if isinstance(recipe, Stored) else recipe.width, each_alone=each_alone)
    for checking in unscreened:
        checking.result.complete = False
    return [checking.result for checking in checkings]


def _checking(bench: Bench, entrant: Entrant) -> Checking:
    def go_on() -> bool:
        if entrant.stops_at is not None and bench.signals[entrant.number] >= entrant.stops_at:
            return False
        return checking.spent < entrant.seconds or not checking.result.coverage

    checking = Checking(bench.judge(entrant.solution), entrant.pace, go_on)
    return checking


Sent = tuple[Recipe, list[Standing], list[Future[Outcome[list[Checked]]]]]


@dataclass
class Sweep:
    session: Session
    standings: Sequence[Standing]
    title: str
    stops_at_any_failure: bool = False
    _gaps: set[Standing] = field(default_factory=set)
    """Those that left part of an enumeration unchecked."""
    _charged_at: float = 0

    def run(self, recipes: Iterable[Recipe]) -> None:
        sent: deque[Sent] = deque()
        total, entered = len(recipes) if isinstance(recipes, Sized) else None, 0
        waiting, self._charged_at = iter(recipes), time.monotonic()
        try:
            while True:
                self._signal()
                self.session.progress(self.title, entered / total if total else self._budget_used)
                while self._has_room(sent) and (recipe := next(waiting, None)) and self._send(recipe, sent):
                    pass
                # Tasks that are only out of budget end at once, and must not hear the next sweep's signal.
                if not any(self._awaits(each, recipe) for recipe, standings, _ in sent for each in standings):
                    return
                while wait(sent[0][2], timeout=_TICK_SECONDS).not_done:
                    self._signal()
                    self.session.on_news()
                self._enter(*sent[0])
                sent.popleft()
                entered += 1
        except KeyboardInterrupt:
            self.session.stop()
            for recipe, standings, futures in sent:
                if all(map(ended_well, futures)):
                    self._enter(recipe, standings, futures)
            raise

    def _has_room(self, sent: deque[Sent]) -> bool:
        return sum(len(futures) for _, _, futures in sent) < 3 * self.session.lanes

    def _send(self, recipe: Recipe, sent: deque[Sent]) -> bool:
        """False when no solution wants it."""
        options = self.session.options
        standings = [standing for standing in self.standings if self._wants(standing, recipe)]
        standings.sort(key=lambda standing: self.session.team_of(standing.solution))
        entrants = []
        for standing in standings:
            left = standing.budget - standing.spent
            seconds, stops_at = math.inf, None if self._is_owed(standing, recipe) else Signal.FAILED
            if recipe.optional:
                # The tasks that run side by side share what is left. The first small cases may take all of it.
                sharers = 1 if isinstance(recipe, Mixed) else min(len(standings), self.session.lanes)
                seconds, stops_at = left / sharers, Signal.OUT_OF_BUDGET
            pace = deepcopy(standing.pace)
            entrants.append(Entrant(standing.number, standing.solution, pace, seconds, stops_at, left))
        if entrants:
            each_alone = bool(options.cases) and not options.seconds and not standings[0].solution.build
            teams = groupby(entrants, lambda entrant: self.session.team_of(entrant.solution))
            futures = [self.session.submit(check_recipe, recipe, list(team), each_alone) for _, team in teams]
            sent.append((recipe, standings, futures))
        return bool(entrants)

    def _enter(self, recipe: Recipe, standings: list[Standing], futures: list[Future[Outcome[list[Checked]]]]) -> None:
        ledger = self.session.ledger
        try:
            results = list(chain.from_iterable(self.session.results(futures)))
        except LeftOut as complaint:
            ledger.notes[str(complaint)] = None
            return
        for standing, checked in zip(standings, results, strict=True):
            if self._is_beaten(standing) and not self._is_owed(standing, recipe):
                continue
            ledger.enter(standing, checked)
            if len(self.standings) > 1:  # A budget is time by the clock, on the solution's share of the cores.
                standing.spent += checked.seconds * min(len(standings) / self.session.lanes, 1)
            if isinstance(recipe, Stored) and (result := checked.as_result()):
                standing.enter_test(recipe.test.name, result)
        for part in recipe.parts if isinstance(recipe, Bundle) else [recipe]:
            if isinstance(part, Enumerated):
                self._note_exhausted(part, dict(zip(standings, results, strict=True)))
        self.session.on_news()

    def _note_exhausted(self, recipe: Enumerated, results: dict[Standing, Checked]) -> None:
        enumeration = self.session.problem.enumeration(recipe.tier)
        assert enumeration is not None
        has_answers = self.session.ledger.has_answers
        for standing in self.standings:
            checked = results.get(standing)
            is_unanswered = checked and any(each.limits_only for each in checked.coverage.values())
            if not checked or not checked.complete or standing.failed or (is_unanswered and has_answers):
                self._gaps.add(standing)
            if standing not in self._gaps and recipe.stop == enumeration.count:
                standing.exhausted = enumeration.claim

    def _signal(self) -> None:
        if len(self.standings) == 1:  # It has all of the cores, busy or not, so no task need end to tell the time.
            before, self._charged_at = self._charged_at, time.monotonic()
            self.standings[0].spent += self._charged_at - before
        for standing in self.standings:
            signal = Signal.GO_ON if standing.in_budget else Signal.OUT_OF_BUDGET
            self.session.bench.signals[standing.number] = Signal.FAILED if self._is_beaten(standing) else signal

    def _awaits(self, standing: Standing, recipe: Recipe) -> bool:
        return self._is_owed(standing, recipe) or not self._is_beaten(standing)

    def _wants(self, standing: Standing, recipe: Recipe) -> bool:
        if self._is_owed(standing, recipe):
            return True
        return not self._is_beaten(standing) and (standing.in_budget or not recipe.optional)

    def _is_beaten(self, standing: Standing) -> bool:
        ledger = self.session.ledger
        if self.session.setup.rivals and (ledger.disputed or len(ledger.unbeaten) < 2):
            return True  # There is nothing more to compare.
        return bool(standing.failures) if self.stops_at_any_failure else standing.failed

    @staticmethod
    def _is_owed(standing: Standing, recipe: Recipe) -> bool:
        if not isinstance(recipe, Stored):
            return False
        return standing.thorough or (standing.is_graded and recipe.origin.source != SAVED)

    @property
    def _budget_used(self) -> float | None:
        used = [
            min(each.spent / each.budget, 1) for each in self.standings if not each.failed and each.budget < math.inf
        ]
        return min(used, default=None)
