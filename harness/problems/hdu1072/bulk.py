"""HDU 1072 for thousands of cases at once."""

from collections.abc import Sequence

import numpy as np

from harness.problems.hdu1072.notation import EXIT, RESET, START, TIMER, WALL
from harness.problems.mazes.bitboards import Batch, Terrain, Words


def advance(terrain: Terrain, ahead: Words, resets: Words) -> None:
    """Let a minute pass.

    Only the first arrival at a reset matters, and a place is worth holding only with more time left than ever before.
    So `ahead[t]` is the set of places reached so far with more than t minutes left, and each of them only grows.
    """
    ahead[:-1] = terrain.spread(ahead[1:])
    ahead |= ahead[0] & resets


def solve(cases: Sequence[str]) -> list[int]:
    """The fewest minutes for each case, or -1."""
    batch = Batch(cases)
    terrain = Terrain.of(batch.m, batch.lacking(WALL))
    exits, resets = batch.holding(EXIT), batch.holding(RESET)
    ahead = np.tile(batch.holding(START), (TIMER, 1))
    answers = np.full(len(cases), -1)
    unsolved = np.arange(len(cases))
    minute = 0
    while len(unsolved):
        minute += 1
        before = ahead.copy()
        advance(terrain, ahead, resets)
        changed = (ahead != before).any(axis=0)
        escaped = (ahead[0] & exits) != 0
        answers[unsolved[escaped]] = minute
        going = np.flatnonzero(changed & ~escaped)
        terrain, ahead = terrain.pick(going), ahead.take(going, axis=1)
        unsolved, exits, resets = unsolved[going], exits[going], resets[going]
    return list(answers.tolist())
