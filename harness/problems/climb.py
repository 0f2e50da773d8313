"""Guided search: mutate cases toward a higher score. It knows nothing of a problem but the contract."""

import heapq
from collections.abc import Callable, Iterator, Sequence
from math import isqrt
from random import Random

from harness.model import HarnessError
from harness.problem import Problem

Score = Callable[[Sequence[str]], Sequence[float]]
Scored = tuple[float, str]

KEPT = 50
MOST_WALKERS = 512
SLACK = 0.012
"""The mean share of its score that a walker may give up in one step, to get off a local peak."""
ROUNDS_BETWEEN_CULLS = 16


def climb(
    problem: Problem, score: Score, seed: int, evaluations: int, starts: Sequence[str] | None = None
) -> list[str]:
    """Up to 50 distinct cases, the best first, of the `evaluations` that were scored. The seed fixes the result.

    With no `starts`, the climb sets out from cases of the problem's first generator.
    """
    best: dict[str, float] = {}
    for scored in explore(problem, score, seed, evaluations, starts):
        best.update((case, value) for value, case in scored)
        best = dict(heapq.nlargest(KEPT, best.items(), key=lambda entry: entry[1]))
    return list(best)


def explore(
    problem: Problem, score: Score, seed: int, evaluations: int, starts: Sequence[str] | None = None
) -> Iterator[list[Scored]]:
    """Every case that a climb scores, a round at a time.

    Walkers step side by side, so that a round is scored as one batch. Each takes any step that is not much worse,
    and now and then the worst eighth of them jump to where the best are.
    """
    if not problem.can_mutate or not (starts or problem.generators):
        raise HarnessError(f"problem {problem.id} needs a generator and a way to mutate cases before it can climb")
    rng = Random(seed)
    count = min(max(isqrt(evaluations) // 2 if evaluations > 10_000 else evaluations // 400, 2), MOST_WALKERS)
    cases = list(starts or problem.generators[0].make(rng.getrandbits(63), count * 2))[:evaluations]
    scored = list(zip(score(cases), cases, strict=True))
    yield scored
    walkers = (sorted(scored, reverse=True) * count)[:count]
    for round_number, spent in enumerate(range(len(cases), evaluations, count), 1):
        cases = [problem.mutate(case, rng) for _, case in walkers[: evaluations - spent]]
        scored = list(zip(score(cases), cases, strict=True))
        yield scored
        for index, (value, case) in enumerate(scored):
            if value >= walkers[index][0] - abs(walkers[index][0]) * SLACK * rng.expovariate(1):
                walkers[index] = (value, case)
        if round_number % ROUNDS_BETWEEN_CULLS == 0:
            walkers.sort(key=lambda walker: walker[0], reverse=True)
            culled = max(1, count // 8)
            walkers[-culled:] = walkers[:culled]
