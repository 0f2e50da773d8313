"""The slowest cases found so far: a few of each size, since a small case may hold what a large one should."""

import statistics
import threading
from dataclasses import dataclass, field
from random import Random

from harness.problem import Block

_KEPT_OF_EACH_SIZE = 3
_RECENT_TIMES = 5


@dataclass(eq=False)
class Candidate:
    source: str
    block: Block
    size: int
    times: list[float]

    @property
    def seconds(self) -> float:
        """Noise mostly adds time, and one unlucky run must not keep a case on top."""
        return statistics.median_low(self.times[-_RECENT_TIMES:])


@dataclass
class Leaderboard:
    _by_size: dict[int, list[Candidate]] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def ranked(self) -> list[Candidate]:
        with self._lock:
            return _slowest_first([each for kept in self._by_size.values() for each in kept])

    def wants(self, candidate: Candidate) -> bool:
        with self._lock:
            return candidate in self._with(candidate)

    def add(self, candidate: Candidate) -> None:
        with self._lock:
            self._by_size[candidate.size.bit_length()] = self._with(candidate)

    def slow_one(self, rng: Random) -> Candidate:
        """Mostly the slowest, else one that is close behind."""
        ranked = self.ranked()[:_KEPT_OF_EACH_SIZE]
        close = [each for each in ranked if each.seconds >= 0.8 * ranked[0].seconds]
        return rng.choice(close) if close and rng.random() < 0.5 else ranked[0]

    def dense_one(self, rng: Random) -> Candidate:
        """One that is slow for its size, which would be the slowest if it could grow."""
        with self._lock:
            champions = [_slowest_first(kept)[0] for kept in self._by_size.values()]
        return rng.choices(champions, [each.seconds / max(each.size, 1) for each in champions])[0]

    def _with(self, candidate: Candidate) -> list[Candidate]:
        kept = self._by_size.get(candidate.size.bit_length(), [])
        if any(each.block.cases[0] == candidate.block.cases[0] for each in kept):
            return kept
        return _slowest_first([*kept, candidate])[:_KEPT_OF_EACH_SIZE]


def _slowest_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: each.seconds, reverse=True)
