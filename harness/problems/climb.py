"""Guided search: mutate cases toward a higher score. It knows nothing of a problem but the contract.

No search looks at its budget but to stop. So one that was cut short after N cases is repeated by asking for N.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import isqrt
from random import Random

from harness.model import HarnessError
from harness.problem import Problem

Score = Callable[[Sequence[str]], Sequence[float]]
Scored = tuple[float, str]
Round = tuple[int, list[Scored]]
"""How many cases a round of a search scored, and some of them, the best included."""

KEPT = 50
SLACK = 0.0055
"""The mean share of its score that a walker may give up in one step, to get off a local peak."""
ROUNDS_BETWEEN_CULLS = 64


@dataclass(frozen=True)
class ScoreWithSearch:
    """A goal that brings a faster search than mutating text."""

    score: Score
    search: Callable[[int, int], Iterable[Round]]
    """(seed, evaluations) -> its rounds."""

    def __call__(self, cases: Sequence[str]) -> Sequence[float]:
        return self.score(cases)


def climb(
    problem: Problem,
    score: Score,
    seed: int,
    evaluations: int,
    starts: Sequence[str] | None = None,
    go_on: Callable[[int], bool] = lambda _: True,
) -> list[str]:
    """Up to 50 distinct cases, the best first, of the `evaluations` that were scored. The seed fixes the result.

    After each round, `go_on` is told how many cases that round scored, and may end the climb.
    """
    if isinstance(score, ScoreWithSearch) and not starts:
        rounds = score.search(seed, evaluations)
    else:
        rounds = ((len(scored), scored) for scored in explore(problem, score, seed, evaluations, starts))
    best: list[Scored] = []
    for spent, scored in rounds:
        if entrants := {entry for entry in scored if len(best) < KEPT or entry[0] > best[-1][0]}:
            best = sorted(entrants.union(best), key=lambda entry: (-entry[0], len(entry[1]), entry[1]))[:KEPT]
        if not go_on(spent):
            break
    return list(dict.fromkeys(case for _, case in best))


def explore(
    problem: Problem, score: Score, seed: int, evaluations: int, starts: Sequence[str] | None = None
) -> Iterator[list[Scored]]:
    """Every case that a climb scores, a round at a time. With no `starts`, it sets out from the first generator.

    Walkers step side by side, so that a round is scored as one batch. Each takes any step that is not much worse,
    and now and then the worst of them jumps to where the best is.
    """
    if not problem.can_mutate or not (starts or problem.generators):
        raise HarnessError(f"problem {problem.id} needs a generator and a way to mutate cases before it can climb")
    rng = Random(seed)
    cases = list(starts or problem.generators[0].make(rng.getrandbits(63), 32))[:evaluations]
    scored = list(zip(score(cases), cases, strict=True))
    yield scored
    walkers = (sorted(scored, reverse=True) * 2)[:2]
    spent = len(cases)
    for round_number in count(1):
        if spent >= evaluations:
            return
        cases = [problem.mutate(case, rng) for _, case in walkers[: evaluations - spent]]
        spent += len(cases)
        scored = list(zip(score(cases), cases, strict=True))
        yield scored
        for index, (value, case) in enumerate(scored):
            if value >= walkers[index][0] - abs(walkers[index][0]) * SLACK * rng.expovariate(1):
                walkers[index] = (value, case)
        if round_number % ROUNDS_BETWEEN_CULLS == 0:
            walkers.sort(key=lambda walker: walker[0], reverse=True)
            # A few walkers that go far get higher than many that do not, so only a long climb gains more.
            walkers = [*walkers[: 1 + isqrt(spent) // 128], walkers[0]]
