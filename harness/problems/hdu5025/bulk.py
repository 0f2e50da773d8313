"""HDU 5025 for thousands of cases up to 8x8 at once.

A route costs its moves plus the number of snakes that it meets. So the answer is the least, over the sets X of snakes,
of |X| plus the fewest moves when the other snakes are walls; and that search needs no snakes in its state.
"""

from collections.abc import Sequence

import numpy as np

from harness.inputs.grid.grid import KEYS
from harness.problems.hdu5025.notation import GOAL, MAX_SNAKES, SNAKE, START, WALL
from harness.problems.mazes.bitboards import Batch, Numbers, Terrain, Words

NEVER = 10_000
_SUBSETS = np.arange(1 << MAX_SNAKES)
_MEMBERS = (_SUBSETS[:, None] >> np.arange(MAX_SNAKES) & 1).astype(np.uint64)
_SIZES = np.bitwise_count(_SUBSETS)
_MOVES_BETWEEN_SWEEPS = 4


def solve(cases: Sequence[str]) -> list[int]:
    """The fewest minutes for each case, or -1."""
    maps = _Maps(Batch(cases))
    everyone = np.arange(len(cases))
    snake_count = np.bitwise_count(maps.snakes).astype(np.intp)
    least_moves = maps.fewest_moves(everyone, maps.snakes, np.full(len(cases), NEVER))
    best = least_moves + snake_count
    single_snakes = _single_places(maps.snakes)
    for size in range(MAX_SNAKES):
        hopeful = np.flatnonzero((least_moves < NEVER) & (least_moves + size < best))
        subsets = _SUBSETS[size == _SIZES]
        case_index, subset_index = np.nonzero(subsets < 1 << snake_count[hopeful, None])
        tried = hopeful[case_index]
        allowed = (single_snakes[tried] * _MEMBERS[subsets[subset_index]]).sum(axis=1)
        np.minimum.at(best, tried, maps.fewest_moves(tried, allowed, best[tried] - size) + size)
    return list(np.where(best < NEVER, best, -1).tolist())


def _single_places(snakes: Words) -> Words:
    """For each case, a word for each snake, then zeros."""
    singles = []
    for _ in range(MAX_SNAKES):
        singles.append(snakes & -snakes)
        snakes = snakes ^ singles[-1]
    return np.stack(singles, axis=1)


class _Maps:
    def __init__(self, batch: Batch) -> None:
        self.snakes = batch.holding(SNAKE)
        self._safe = Terrain.of(batch.n, batch.lacking(WALL) ^ self.snakes)
        self._start = batch.holding(START)
        self._legs = batch.m + 1
        # Where each leg of the journey ends: at key 1, ..., at key M, at the goal.
        self._targets = np.stack([batch.holding(symbol) for symbol in KEYS + GOAL], axis=1)
        self._targets[np.arange(len(batch.m)), batch.m] = batch.holding(GOAL)
        self._unused = np.arange(len(KEYS) + 1) > batch.m[:, None]

    def fewest_moves(self, cases: Numbers, snakes: Words, bound: Numbers) -> Numbers:
        """For each listed case, the fewest moves when only those snakes can be passed. May be NEVER from `bound` on."""
        terrain = self._safe.pick(cases)
        terrain = terrain._replace(passable=terrain.passable | snakes)
        within_reach = self._targets[cases] & terrain.flood(self._start[cases])[:, None]
        possible = np.flatnonzero(((within_reach != 0) | self._unused[cases]).all(axis=1))
        moves = np.full(len(cases), NEVER)
        moves[possible] = self._race(cases[possible], terrain.pick(possible), bound[possible])
        return moves

    def _race(self, cases: Numbers, terrain: Terrain, bound: Numbers) -> Numbers:
        """Search every leg of every case side by side: each has a lane, and hands its arrivals to the next lane."""
        moves = np.full(len(cases), NEVER)
        racing, legs = np.arange(len(cases)), self._legs[cases]
        terrain = terrain.pick(np.repeat(racing, legs))
        handover = self._targets[cases][~self._unused[cases]]
        last = np.cumsum(legs) - 1
        goal = handover[last]
        handover[last] = 0
        reached = np.zeros_like(handover)
        reached[last - legs + 1] = self._start[cases]
        made = 0
        while len(racing):
            # Sweeping out finished cases costs more than a move, so count the moves that each has spent at its goal.
            at_goal = np.zeros(len(racing), np.intp)
            for _ in range(_MOVES_BETWEEN_SWEEPS):
                reached = terrain.spread(reached)
                reached[1:] |= (reached & handover)[:-1]
                at_goal += (reached[last] & goal) != 0
            made += _MOVES_BETWEEN_SWEEPS
            arrived = at_goal > 0
            moves[racing[arrived]] = made + 1 - at_goal[arrived]
            going = ~arrived & (made + 1 < bound[racing])
            lanes = np.flatnonzero(np.repeat(going, legs))
            terrain, reached, handover = terrain.pick(lanes), reached[lanes], handover[lanes]
            racing, legs, goal = racing[going], legs[going], goal[going]
            last = np.cumsum(legs) - 1
        return moves
