"""The climb toward one solution's slowest case. Each core takes steps of its own on one shared leaderboard."""

import math
import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from itertools import cycle
from random import Random

from harness.engine.contestant import Contestant
from harness.engine.leaderboard import Candidate, Leaderboard
from harness.engine.referee import Referee
from harness.engine.session import Session
from harness.engine.sieve import LEAST_SECONDS, Sieve, Timed
from harness.engine.stopwatch import Stopwatch
from harness.engine.stream import Chunk, streamed_generators
from harness.engine.supply import Mutants, Start, Walks, make
from harness.problem import Block

_STARTS_UNTIL = 0.4
_SCOUTING_UNTIL = 0.7
"""The fractions of the budget after which a new case would have too little time left to be climbed."""
_GROUP_WORK = (4, 1 / 2, 4, 1 / 16)
"""In units of the sieve's aim. Large groups find what is rare, and small ones what is faint."""
_GROUPS = 12
_WALK_SHARE = 0.25
_MOST_WALKED = 4096
_MOST_IN_MUTANT_GROUP = 16
_COSTLY_SECONDS = 0.02
"""A case this slow is timed well enough by one run, and a second would cost as much as a new case."""
_LEAP = 1.5
_ADVANCE_SECONDS = 0.1

Step = Callable[[Random], None]


class Ascent:
    def __init__(self, session: Session, contestant: Contestant, starts: Sequence[Start], seconds: float) -> None:
        self.board = Leaderboard()
        self.referee = Referee(contestant)
        self.starts = deque(starts)
        """Those that are still to be timed."""
        self._session, self._contestant = session, contestant
        self._began, self._seconds = time.monotonic(), seconds
        self._generators = streamed_generators(session.problem, None)
        self._typical: dict[str, float] = {}
        self._spent: defaultdict[Step, float] = defaultdict(float)
        self._group_work = cycle(_GROUP_WORK)
        self._startup = 0.0

    def begin(self, source: str, trivial: Block) -> Stopwatch:
        """Learn the program's start-up from a trivial case, which leads until a slower one is found."""
        watch = Stopwatch(self._contestant, self.referee.inspector(source))  # It is counted among the starts.
        watch.calibrate(trivial)
        self._startup = watch.startup
        if self.referee.past_limit is None:
            self.board.fixed_seconds = seconds = max(watch.time(trivial), LEAST_SECONDS)
            self.board.add(Candidate(source, trivial, self._session.problem.size(trivial.cases[0]), [seconds]))
        return watch

    @property
    def fraction(self) -> float:
        return min((time.monotonic() - self._began) / self._seconds, 1)

    def stopped(self) -> bool:
        return self.fraction >= 1 or self.referee.past_limit is not None

    def work(self, seed: int) -> None:
        """Take steps until time is up, each of the kind that is furthest behind its share of the time."""
        rng = Random(seed)
        while not self.stopped() and (shares := self._shares()):
            step = min(shares, key=lambda step: self._spent[step] / shares[step])
            # Paying in advance keeps the other cores from all choosing the same step.
            self._spent[step] += _ADVANCE_SECONDS
            began = time.monotonic()
            step(rng)
            self._spent[step] += time.monotonic() - began - _ADVANCE_SECONDS

    def _shares(self) -> dict[Step, float]:
        can_climb = self._contestant.judge.problem.can_mutate
        shares: dict[Step, float] = {}
        if self.starts and (self.fraction < _STARTS_UNTIL or not can_climb):
            shares[self._start] = 12
        if self._generators and (self.fraction < _SCOUTING_UNTIL or not can_climb):
            shares[self._scout] = 4
        if can_climb and self._start not in shares:
            shares[self._climb] = 3
            if promises := self.board.promises():
                shares[self._grow] = 3 if max(promises.values()) > _LEAP * self.board.ranked()[0].seconds else 0.5
        return shares

    def _start(self, rng: Random) -> None:
        try:
            source, solve = self.starts.popleft()
        except IndexError:  # Another core took the last.
            return
        self._sift(source, solve(), _GROUPS, math.inf)

    def _scout(self, rng: Random) -> None:
        """Sift fresh cases for one that is far slower than the rest."""
        problem = self._contestant.judge.problem
        weights = [each.chunk for each in self._generators]
        # The first round goes to the cheapest cases, as a slow program may get few rounds.
        first = not self._typical
        generator = (
            self._generators[weights.index(max(weights))] if first else rng.choices(self._generators, weights)[0]
        )
        walking = problem.can_mutate and not first and rng.random() < _WALK_SHARE
        source = f"mutating {generator.name}" if walking else generator.name
        usual = min(list(self._typical.values()), default=2 * self.board.fixed_seconds)
        typical = self._typical.setdefault(source, usual)
        group = next(self._group_work) * self._sieve(source).aim / typical
        count = _GROUPS * max(int(group), 1) if problem.batchable else 1
        count = min(count, generator.chunk, _MOST_WALKED if walking else count)
        chunk = Chunk(generator.name, rng.getrandbits(63), count, count)
        block = make(self._session, Walks(chunk) if walking else chunk)
        self._typical[source] = self._sift(source, block, _GROUPS, typical)

    def _climb(self, rng: Random) -> None:
        parent = self.board.slow_one(rng)
        self._breed(parent, rng.choice((0.5, 1, 1)) * parent.size, rng)

    def _grow(self, rng: Random) -> None:
        """Make a case that is slow for its size slower still, or larger."""
        if promises := self.board.promises():
            (parent,) = rng.choices(list(promises), [promise**3 for promise in promises.values()])
            parent.attempts += 1
            self._breed(parent, rng.choice((0, 1.25)) * parent.size, rng)

    def _breed(self, parent: Candidate, least_size: float, rng: Random) -> None:
        source = f"mutating {parent.source.removeprefix('mutating ')}"
        sieve, seconds = self._sieve(source), parent.seconds
        groups = 1 if seconds > _COSTLY_SECONDS else 6
        # Where a run has room for several mutants, a group shows a leap as well as a single case would.
        room = min(int(sieve.aim / seconds), _MOST_IN_MUTANT_GROUP) if self._contestant.judge.problem.batchable else 1
        count = groups * rng.choice((1, max(room, 1)))
        mutants = make(self._session, Mutants(parent.block.cases[0], rng.getrandbits(63), count, least_size))
        self._sift(source, mutants, groups, seconds)
        if seconds < _COSTLY_SECONDS and not self.stopped():
            parent.times.append(sieve.time(parent.block, seconds).seconds)

    def _sieve(self, source: str, fresh: Sequence[str] = ()) -> Sieve:
        return Sieve(self._contestant, self._startup, self.stopped, self.referee.inspector(source, fresh))

    def _sift(self, source: str, block: Block, groups: int, guess: float) -> float:
        taken = self._contestant.takes(block)
        self._contestant.count(source, 0, len(block) - len(taken))
        singles, typical = self._sieve(source, taken.cases).sift(taken, groups, guess)
        if singles:
            self._consider(source, singles[0])
        return typical

    def _consider(self, source: str, timed: Timed) -> None:
        """A case enters the board on the lesser of two times, since the slowest of many is often just unlucky."""
        size = self._session.problem.size(timed.block.cases[0])
        candidate, sieve = Candidate(source, timed.block, size, [timed.seconds]), self._sieve(source)
        if candidate.seconds < _COSTLY_SECONDS and self.board.wants(candidate) and not self.stopped():
            candidate.times.append(sieve.time(timed.block, candidate.seconds).seconds)
        if candidate.seconds > _LEAP * self.board.ranked()[0].seconds:
            self._spent[self._climb] = 0  # New ground is climbed at once.
        self.board.add(candidate)
