"""Guided search: mutate cases toward a higher score. It knows nothing of a problem but the contract."""

from collections.abc import Callable, Iterator, Sequence
from math import isqrt
from random import Random

from harness.model import HarnessError
from harness.problem import Problem

Score = Callable[[Sequence[str]], Sequence[float]]
Scored = tuple[float, str]

KEPT = 50
SLACK = 0.0055
"""The mean share of its score that a walker may give up in one step, to get off a local peak."""
CULLS = 64


def climb(
    problem: Problem, score: Score, seed: int, evaluations: int, starts: Sequence[str] | None = None
) -> list[str]:
    """Up to 50 distinct cases, the best first, of the `evaluations` that were scored. The seed fixes the result.

    With no `starts`, the climb sets out from cases of the problem's first generator.
    """
    best: list[Scored] = []
    for scored in explore(problem, score, seed, evaluations, starts):
        if entrants := {entry for entry in scored if len(best) < KEPT or entry[0] > best[-1][0]}:
            best = sorted(entrants.union(best), key=lambda entry: (-entry[0], len(entry[1]), entry[1]))[:KEPT]
    return list(dict.fromkeys(case for _, case in best))


def explore(
    problem: Problem, score: Score, seed: int, evaluations: int, starts: Sequence[str] | None = None
) -> Iterator[list[Scored]]:
    """Every case that a climb scores, a round at a time.

    Walkers step side by side, so that a round is scored as one batch. Each takes any step that is not much worse,
    and now and then the worst of them jumps to where the best is.
    """
    if not problem.can_mutate or not (starts or problem.generators):
        raise HarnessError(f"problem {problem.id} needs a generator and a way to mutate cases before it can climb")
    rng = Random(seed)
    # A few walkers that go far get higher than many that do not.
    count = 2 + isqrt(evaluations) // 128
    rounds_between_culls = max(evaluations // count // CULLS, 8)
    cases = list(starts or problem.generators[0].make(rng.getrandbits(63), 32))[:evaluations]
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
        if round_number % rounds_between_culls == 0:
            walkers.sort(key=lambda walker: walker[0], reverse=True)
            walkers[-1] = walkers[0]
