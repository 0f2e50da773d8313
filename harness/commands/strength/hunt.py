"""Searching for an input that catches a program which has passed every test."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from harness.commands.strength.inputs import answered_by, near_the_tests
from harness.commands.strength.programs import OutOfTime
from harness.graders.grader import Trial
from harness.inputs.case import Batch
from harness.judging.judge import Solution
from harness.judging.ledger import Standing
from harness.judging.session import Session
from harness.judging.tasks import Signal
from harness.model import JuryFault
from harness.problem import Generator
from harness.record import Hunk
from harness.search.bundling import bundled
from harness.search.order import large_cases
from harness.search.recipes import Enumerated, Given, Recipe, rounds
from harness.search.sweep import Sweep

_TITLE = "looking for inputs that catch the survivors"
ENOUGH_INPUTS = 100
"""Fewer say too little for an edit to be called possibly equivalent."""
_SECONDS_EACH = 2.0
_MOST_ENUMERATED = 256
_NEARBY_SECONDS = 4.0
_NEARBY_AT_ONCE = 8


@dataclass(eq=False)
class Suspect:
    """A wrong solution or an edit that has passed every test."""

    solution: Solution
    edit: list[Hunk] = field(default_factory=list)
    catch: Trial | None = None
    inputs_tried: int = 0
    needs_large: bool = False
    """Small inputs are not worth its time."""
    is_finished: bool = False
    """The hunt for it was not cut short."""


@dataclass
class Hunt:
    session: Session
    accepted: Solution | None
    _nearby: list[Batch] | None = None
    _large: dict[str, list[Given]] = field(default_factory=dict)

    @property
    def generates(self) -> bool:
        problem = self.session.problem
        return bool(problem.generators) and problem.grader.has_reference

    @property
    def large_generators(self) -> list[Generator]:
        return self.session.problem.large_generators if self.generates else []

    @property
    def is_guessing(self) -> bool:
        """Nothing says that the inputs are valid."""
        return not self.generates and not self.session.problem.framing.validation.trusted

    def nearby(self, deadline: float) -> list[Batch]:
        """The inputs of a problem that does not generate any."""
        session = self.session
        if self._nearby is None:
            session.progress("making inputs like the tests")
            until = time.monotonic() + min(_NEARBY_SECONDS, (deadline - time.monotonic()) / 2)
            self._nearby = session.result(session.submit(near_the_tests, self.accepted, session.options.seed, until))
            made = f"only {len(self._nearby):,}" if self._nearby else "no"
            session.ledger.notes[f"With no --spec or --gen, the search had {made} small inputs like the tests."] = None
        return self._nearby

    def run(self, suspects: Sequence[Suspect], deadline: float) -> None:
        """Small inputs for up to half of the time, and then the large ones."""
        session = self.session
        pages = {session.ledger.page_for(each.solution): each for each in suspects if each.catch is None}
        if not pages:
            return
        unscreened = [page for page, suspect in pages.items() if not suspect.needs_large]
        small = self._small(deadline) if unscreened else []
        for page in unscreened:
            page.budget = min(
                _SECONDS_EACH, (deadline - time.monotonic()) / 2 / max(len(unscreened) / session.lanes, 1)
            )

        def watch_the_clock() -> None:
            if time.monotonic() > deadline:
                raise OutOfTime

        session.ledger.standings, session.on_news, is_finished = unscreened, watch_the_clock, True
        try:
            Sweep(session, unscreened, _TITLE).run(small)
            self._try_large(list(pages))
        except OutOfTime:
            session.ledger.notes["Time ran out in the search for new tests; raise --time."] = None
            is_finished = False
        except JuryFault as fault:
            # A checker may choke on what only an edit would print, and any part on an input that was guessed.
            if self.generates and not all(each.edit for each in suspects):
                raise
            session.ledger.notes[f"The search for new tests ended early: {fault}"] = None
            is_finished = False
        session.on_news = lambda: None
        for page, suspect in pages.items():
            session.bench.signals[page.number] = Signal.FAILED
            suspect.catch = page.decisive[0].trial if page.failed else None
            suspect.inputs_tried += page.cases
            suspect.is_finished = is_finished

    def _small(self, deadline: float) -> Iterable[Recipe]:
        if self.generates:
            return bundled(self.session, self._generated())
        nearby = self.nearby(deadline)
        parts = [nearby[start : start + _NEARBY_AT_ONCE] for start in range(0, len(nearby), _NEARBY_AT_ONCE)]
        return [Given(Batch.chain(part), optional=True, width=1) for part in parts]

    def _generated(self) -> Iterator[Recipe]:
        problem = self.session.problem
        if (tiniest := problem.enumeration(0)) is not None:
            yield Enumerated(0, 0, min(tiniest.count, _MOST_ENUMERATED), optional=True)
        yield from chain.from_iterable(rounds(problem.small_generators, self.session.options.seed, None))

    def _try_large(self, pages: Sequence[Standing]) -> None:
        session, generators = self.session, self.large_generators
        for start in range(0, len(generators), session.lanes):
            if all(page.failed for page in pages):
                return
            wave = generators[start : start + session.lanes]
            if wave[0].name not in self._large:
                self._large[wave[0].name] = self._answered(large_cases(session, wave, solve=not self.accepted))
            Sweep(session, pages, _TITLE).run(self._large[wave[0].name])

    def _answered(self, recipes: Sequence[Given]) -> list[Given]:
        """By the accepted solution, since a reference is often a brute force. That is asked about a catch."""
        if self.accepted is None or self.session.problem.grader.compares:
            return list(recipes)
        cases = [case for recipe in recipes for case in recipe.batch.cases]
        sent = [self.session.submit(answered_by, self.accepted, case) for case in cases]
        return [Given(batch) for batch in self.session.results(sent) if batch]
