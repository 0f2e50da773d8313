"""The climb toward one solution's slowest case, by measured time alone.

Each step is a task that sifts some cases for the slowest. It enters the evolver in the niche of its size, since a small
case may hold a costly pattern that a large one should.
"""

import math
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import cycle
from random import Random

from harness.inputs.case import Batch
from harness.inputs.evolver import Evolver
from harness.judging.checking import Checked, Checking
from harness.judging.judge import Failure, Solution
from harness.judging.ledger import Standing
from harness.judging.pace import Pace
from harness.judging.session import Session
from harness.judging.tasks import Bench, Outcome
from harness.model import Verdict
from harness.search.order import SHORT_CASE, solved
from harness.search.recipes import Chunk, Mutants, Recipe, Walks, derive_seed
from harness.search.stored import LeftOut
from harness.timing.sieve import sift
from harness.timing.stopwatch import Stopwatch, Timed

_STARTS_UNTIL, _SCOUTING_UNTIL = 0.4, 0.7
"""The fractions of the budget after which a new case would have too little time left to be climbed."""
_GROUP_WORK = (3, 1 / 2, 3, 1 / 16)
"""In units of the stopwatch's signal. Large groups find what is rare, and small ones what is faint."""
_GROUPS = 12
_COSTLY_SECONDS = 0.02
"""A case this slow is timed well enough by one run, and a second would cost as much as a new case."""
_LEAP = 1.5


@dataclass(frozen=True)
class Step:
    recipe: Recipe
    groups: int = _GROUPS
    guess: float = math.inf
    """The time of one of its cases."""


@dataclass(frozen=True)
class Sifted:
    checked: Checked
    slowest: Timed | None
    size: int
    typical: float
    seconds: float


def take_step(
    bench: Bench, solution: Solution, pace: Pace, explained: set[Verdict], startup: float, step: Step, seconds: float
) -> Sifted:
    began = time.monotonic()
    checking = Checking(bench.judge(solution), pace)
    checking.explained = set(explained)
    watch, batch = Stopwatch(checking, startup), checking.takes(solved(bench, step.recipe))
    apart = not bench.problem.framing.batches or (
        math.isinf(step.guess) and max(map(len, batch.texts), default=0) > SHORT_CASE
    )

    def go_on() -> bool:
        return time.monotonic() < began + seconds and Verdict.TLE not in checking.explained

    singles, typical = sift(watch, batch, len(batch) if apart else step.groups, step.guess, go_on)
    slowest = singles[0] if singles else None
    if slowest and slowest.seconds < _COSTLY_SECONDS and go_on():
        # The slowest of many is often just unlucky.
        slowest = min(slowest, watch.time(slowest.batch, slowest.seconds), key=lambda timed: timed.seconds)
    size = bench.problem.format.size(slowest.batch.texts[0]) if slowest else 0
    return Sifted(checking.result, slowest, size, typical, time.monotonic() - began)


class Ascent:
    def __init__(
        self, session: Session, standing: Standing, starts: Sequence[Recipe], startup: float, seconds: float
    ) -> None:
        self.starts = deque(starts)
        """Those that are still to be timed."""
        self._session, self._standing, self._startup = session, standing, startup
        self._began, self._seconds = time.monotonic(), seconds
        self._rng = Random(derive_seed(session.options.seed, "slowest"))
        self._evolver = Evolver(self._rng, kept=3)
        self._found: dict[str, tuple[Batch, int]] = {}
        self._attempts: Counter[str] = Counter()
        self._typical: dict[str, float] = {}
        self._spent: dict[Callable[[], Step], float] = dict.fromkeys(
            (self._start, self._scout, self._climb, self._grow), 0
        )
        self._group_work = cycle(_GROUP_WORK)
        self._signal = Stopwatch(Checking(session.bench.judge(standing.solution), standing.pace), startup).signal
        self._trivial_seconds = 0.0

    @property
    def past_limit(self) -> Failure | None:
        """The case that ran past the time limit with nothing else running."""
        slow = (failure for failure in self._standing.decisive if failure.verdict is Verdict.TLE)
        return next((failure for failure in slow if len(failure.trial.batch) == 1), None)

    def leaders(self) -> list[Timed]:
        return [Timed(self._found[text][0], seconds) for text, seconds in self._evolver.ranked()]

    def size_of(self, leader: Timed) -> int:
        return self._found[leader.batch.texts[0]][1]

    def admit(self, timed: Timed, size: int) -> None:
        self._trivial_seconds = self._trivial_seconds or timed.seconds
        if (leaders := self._evolver.ranked()) and timed.seconds > _LEAP * leaders[0][1]:
            self._spent[self._climb] = 0  # New ground is climbed at once.
        (text,) = timed.batch.texts
        self._found.setdefault(text, (timed.batch, size))
        self._evolver.tell([(text, timed.seconds)], size.bit_length())
        self._found = {text: self._found[text] for text, _ in self._evolver.ranked()}

    def run(self) -> None:
        """Keep every core on a step of the kind that is furthest behind its share of the time."""
        session, standing = self._session, self._standing
        running: dict[Future[Outcome[Sifted]], tuple[Callable[[], Step], Step]] = {}
        while True:
            while len(running) < session.lanes and self._fraction < 1 and (shares := self._shares()):
                kind = min(shares, key=lambda kind: self._spent[kind] / shares[kind])
                self._spent[kind] += 0.1  # Paying in advance keeps the other cores from all choosing the same.
                step, left = kind(), self._seconds * (1 - self._fraction)
                explained = {failure.verdict for failure in standing.decisive} - {Verdict.TLE}
                pace = deepcopy(standing.pace)
                future = session.submit(take_step, standing.solution, pace, explained, self._startup, step, left)
                running[future] = kind, step
            if not running or self.past_limit:
                return
            session.progress(f"seeking the slowest case of {standing.solution.name}", self._fraction)
            for future in wait(running, 0.2, FIRST_COMPLETED).done:
                self._enter(future, *running.pop(future))

    def _enter(self, future: Future[Outcome[Sifted]], kind: Callable[[], Step], step: Step) -> None:
        try:
            sifted = self._session.result(future)
        except LeftOut as complaint:
            self._session.ledger.notes[str(complaint)] = None
            return
        self._spent[kind] += sifted.seconds - 0.1
        # One finding of each verdict is enough.
        known = {failure.verdict for failure in self._standing.decisive if len(failure.trial.batch) == 1}
        news = [failure for failure in sifted.checked.failures if failure.doubt or failure.verdict not in known]
        self._session.ledger.enter(self._standing, replace(sifted.checked, failures=news))
        if isinstance(step.recipe, Chunk | Walks):
            self._typical[step.recipe.generator] = sifted.typical
        if sifted.slowest and not self._session.problem.doubt(sifted.slowest.batch):
            self.admit(sifted.slowest, sifted.size)

    @property
    def _fraction(self) -> float:
        return min((time.monotonic() - self._began) / self._seconds, 1)

    def _shares(self) -> dict[Callable[[], Step], float]:
        problem, shares = self._session.problem, dict[Callable[[], Step], float]()
        can_climb = problem.format.can_mutate
        if self.past_limit:
            return {}
        if self.starts and self._fraction < _STARTS_UNTIL:
            return {self._start: 1}
        if self.starts and not can_climb:
            shares[self._start] = 12
        if problem.small_generators and (self._fraction < _SCOUTING_UNTIL or not can_climb):
            shares[self._scout] = 4
        if can_climb:
            shares[self._climb] = 3
            if promises := self._promises():
                shares[self._grow] = 3 if max(promises.values()) > _LEAP * self._evolver.ranked()[0][1] else 0.5
        return shares

    def _start(self) -> Step:
        return Step(self.starts.popleft())

    def _scout(self) -> Step:
        """Fresh cases, of which one may be far slower than the rest."""
        problem, rng = self._session.problem, self._rng
        generators = problem.small_generators
        # The first round goes to the cheapest cases, as a slow program may get few rounds.
        generator = max(generators, key=lambda each: each.chunk)
        if self._typical:
            (generator,) = rng.choices(generators, [each.chunk for each in generators])
        typical = self._typical.get(generator.name, min(self._typical.values(), default=2 * self._trivial_seconds))
        group = max(int(next(self._group_work) * self._signal / typical), 1)
        count = min(_GROUPS * group, generator.chunk) if problem.framing.batches else 1
        if problem.format.can_mutate and self._typical and rng.random() < 0.25:
            return Step(Walks(generator.name, rng.getrandbits(63), min(count, 4096)), guess=typical)
        return Step(Chunk(generator.name, rng.getrandbits(63), count, count), guess=typical)

    def _climb(self) -> Step:
        """Mutants of the slowest case, or of one that is close behind."""
        ranked = self._evolver.ranked()
        close = [text for text, seconds in ranked[:3] if seconds >= 0.8 * ranked[0][1]]
        return self._breed(self._rng.choice([close[0], self._rng.choice(close)]), self._rng.choice((0.5, 1, 1)))

    def _grow(self) -> Step:
        """Mutants that make a case that is slow for its size slower still, or larger."""
        promises = self._promises()
        (text,) = self._rng.choices(list(promises), [promise**3 for promise in promises.values()])
        self._attempts[text] += 1
        return self._breed(text, self._rng.choice((0, 1.25)))

    def _promises(self) -> dict[str, float]:
        """For the slowest case of each size but the largest, about how slow it would be if it grew to that size."""
        *smaller, (largest, _) = self._evolver.champions()
        promises = {}
        for text, seconds in smaller:
            if seconds > 1.5 * self._trivial_seconds:
                growth = self._found[largest][1] / max(self._found[text][1], 1)
                promises[text] = (seconds - self._trivial_seconds) * growth / (1 + self._attempts[text] / 12)
        return promises

    def _breed(self, text: str, least_growth: float) -> Step:
        (batch, size), seconds = self._found[text], dict(self._evolver.ranked())[text]
        groups = 1 if seconds > _COSTLY_SECONDS else 6
        # Where a run has room for several mutants, a group shows a leap as well as a single case would.
        room = min(int(self._signal / seconds), 16) if self._session.problem.framing.batches else 1
        count = groups * self._rng.choice((1, max(room, 1)))
        return Step(Mutants(batch.cases[0], self._rng.getrandbits(63), count, least_growth * size), groups, seconds)
