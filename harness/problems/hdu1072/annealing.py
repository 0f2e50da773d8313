"""The search for the longest answer of HDU 1072: a thousand 8x8 grids annealed side by side as bitboards.

A grid has no exit while it is edited. It scores the minute in which its farthest cell is first reached, and the exit
goes there afterwards, so an edit that cuts a route short loses only the part that was cut off.
"""

from collections.abc import Iterator
from random import Random

import numpy as np

from harness.problems.bitboards import CELLS, Numbers, Terrain, Words
from harness.problems.climb import Round
from harness.problems.grid import Grid
from harness.problems.hdu1072.bulk import advance
from harness.problems.hdu1072.notation import EXIT, FLOOR, RESET, SIDE, START, TIMER, WALL, render

WALKERS = 1024
SLACK = 0.65
"""The mean number of minutes that a walker may give up in one step."""
MOST_EDITS = 5
ROUNDS_BETWEEN_CULLS = 100
ROUNDS_BETWEEN_RESTARTS = 3000
"""By then the culls have left every walker on one peak."""

_BITS = np.uint64(1) << np.arange(CELLS, dtype=np.uint64)
_STEPS = np.array([sign * step for step in (1, SIDE - 1, SIDE, SIDE + 1) for sign in (1, -1)])


def longest(seed: int, evaluations: int) -> Iterator[Round]:
    """A column of `walkers` is one grid, as three words: its walls, its resets and its start."""
    rng = np.random.default_rng(Random(seed).getrandbits(63))
    for round_number, spent in enumerate(range(0, evaluations, WALKERS)):
        if round_number % ROUNDS_BETWEEN_RESTARTS == 0:
            walkers, scores = np.zeros((3, WALKERS), np.uint64), np.zeros(WALKERS, np.intp)
            walkers[2] = rng.choice(_BITS, WALKERS)
        elif round_number % ROUNDS_BETWEEN_CULLS == 0:
            rivals = rng.integers(WALKERS, size=WALKERS)
            winners = np.where(scores[rivals] > scores, rivals, np.arange(WALKERS))
            walkers, scores = walkers.take(winners, axis=1), scores[winners]
        edited = _edited(walkers, rng)
        minutes, farthest = _farthest(edited)
        counted = minutes[: evaluations - spent]
        best = counted.argmax()
        yield len(counted), [(int(minutes[best]), _case(edited[:, best], int(farthest[best])))]
        taken = minutes >= scores - rng.exponential(SLACK, WALKERS)
        walkers, scores = np.where(taken, edited, walkers), np.where(taken, minutes, scores)


def _edited(walkers: Words, rng: np.random.Generator) -> Words:
    """Each grid after a few edits that lie close together, since moving a corridor takes more than one."""
    edited = walkers.copy()
    walls, resets, start = edited
    places = rng.integers(CELLS, size=WALKERS)
    edits = rng.integers(1, MOST_EDITS + 1, WALKERS)
    for number in range(MOST_EDITS):
        cell = _BITS[places] * (number < edits)
        kind = rng.choice(4, WALKERS, p=(0.25, 0.2, 0.5, 0.05))
        new_wall, new_reset, swapped, new_start = (cell * (kind == each) for each in range(4))
        walls[:] = (walls ^ new_wall) & ~new_reset
        resets[:] = (resets ^ new_reset) & ~new_wall
        # The old start becomes a reset, so that a route may go on through it.
        resets |= start * (new_start != 0)
        start[:] = np.where(new_start, new_start, start)
        walls &= ~start
        places = (places + rng.choice(_STEPS, WALKERS)) % CELLS
        pair = (swapped | _BITS[places]) * (swapped != 0)
        held = edited & pair
        edited ^= pair * ((held != 0) & (held != pair))
    return edited


def _farthest(walkers: Words) -> tuple[Numbers, Words]:
    """The last minute in which each grid has a place reached for the first time, and those places."""
    walls, resets, start = walkers
    terrain = Terrain.of(np.array([SIDE]), ~walls)
    ahead = np.tile(start, (TIMER, 1))
    reached = [start]
    # No timer outlasts this many minutes without a new reset.
    while len(reached) < TIMER or (reached[-1] != reached[-TIMER]).any():
        advance(terrain, ahead, resets)
        reached.append(ahead[0].copy())
    history = np.array(reached)
    minutes = (history != history[-1]).sum(axis=0)
    return minutes, history[-1] ^ history[minutes - 1, np.arange(WALKERS)]


def _case(walker: Words, farthest: int) -> str:
    """A start that is walled in has no farthest place, and any other cell will do for its exit."""
    walls, resets, start = walker.tolist()
    exits = farthest or ~start
    layers = ((start, START), (exits & -exits, EXIT), (walls, WALL), (resets, RESET))
    cells = [next((symbol for word, symbol in layers if word >> place & 1), FLOOR) for place in range(CELLS)]
    return render(Grid("".join(cells), SIDE))
