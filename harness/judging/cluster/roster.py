"""Which workers may take a task.

A few solutions run anywhere. But if every worker built a whole class, more workers would save no time, so the workers
are split into teams, and a solution stays with the team of the worker that first built it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from harness.judging.cluster.wire import Obstacles

TEAM_SOLUTIONS = 8
"""The fewest solutions for a team, which makes and solves each case for itself."""


class Roster:
    def __init__(self) -> None:
        self.threads = 0
        self.seats: dict[str, int] = {}
        """By address. A worker that joins takes the seat of one that has gone, and so its solutions."""
        self._size = 0
        self._homes: dict[Path, int] = {}
        self._unable: defaultdict[str, set[Path | None]] = defaultdict(set)

    def update(self, threads: Mapping[str, int]) -> None:
        seats = {worker: seat for worker, seat in self.seats.items() if worker in threads}
        free = sorted(set(range(len(threads))) - set(seats.values()))
        self.seats = seats | dict(zip(sorted(threads.keys() - seats.keys()), free, strict=False))
        self.threads, self._size = sum(threads.values()), self._size or len(threads)

    def team_of(self, source: Path) -> int:
        return self._homes.get(source, 0) % self._teams

    def settle(self, source: Path, worker: str) -> None:
        if worker in self.seats:
            self._homes.setdefault(source, self.seats[worker])

    def learn(self, worker: str, obstacles: Obstacles) -> None:
        self._unable[worker].update(obstacles)

    def can(self, worker: str, sources: Sequence[Path]) -> bool:
        unable = self._unable[worker]
        return not unable or unable.isdisjoint([None, *sources])

    def choose(self, sources: Sequence[Path]) -> list[str]:
        """If no worker can build them all, any may say so."""
        able = [worker for worker in self.seats if self.can(worker, sources)] or list(self.seats)
        if sources and sources[0] in self._homes:
            teams, home = self._teams, self.team_of(sources[0])
            distances = {worker: (self.seats[worker] - home) % teams for worker in able}
            nearest = min(distances.values(), default=0)
            return [worker for worker in able if distances[worker] == nearest]
        return able

    @property
    def _teams(self) -> int:
        return max(min(self._size, len(self._homes) // TEAM_SOLUTIONS), 1)
