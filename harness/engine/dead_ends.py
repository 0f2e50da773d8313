"""Ways to go on shrinking when no smaller neighbour of the best case fails."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from harness.engine.lead import Lead
from harness.engine.shrink import Shrinker
from harness.engine.stream import chunk_of, derive_seed
from harness.problem import Generator

_MOST_PATIENCE = 20
_RUNS_WHEN_SMALL = 150
_MOST_STARTS = 4
_MUTANTS = 96
_GENERATIONS = 25
_CHILDREN = 256
_PARENTS = 32
_OTHER_SEEDS = 2000


def get_past_dead_ends(shrinker: Shrinker, lead: Lead, seed: int) -> None:
    if shrinker.problem.can_mutate:
        rng = Random(derive_seed(seed, "shrink"))
        _restart_from(shrinker, lead.followers)
        _squeeze(shrinker, rng)
        _wander(shrinker, rng)
        shrinker.stopped_early |= shrinker.out_of_time
    else:
        for generator in shrinker.problem.generators:
            if generator.name == lead.source:
                _try_other_seeds(shrinker, generator, seed)


def _best_size(shrinker: Shrinker) -> int:
    return max(map(shrinker.problem.size, shrinker.best.block.cases))


def _patience(shrinker: Shrinker) -> int:
    """How many fruitless tries a minimum deserves: most when it is just too large to take in at a glance."""
    size, glance = _best_size(shrinker), shrinker.problem.glance_size
    if len(shrinker.best.block) > 1 or size > 4 * glance or shrinker.out_of_time:
        return 0
    if size > glance:
        return _MOST_PATIENCE
    return 5 * size // glance if shrinker.runs < _RUNS_WHEN_SMALL else 0


def _restart_from(shrinker: Shrinker, cases: Sequence[str]) -> None:
    if starts := min(_patience(shrinker), _MOST_STARTS):
        candidates = [(case,) for case in sorted(cases, key=shrinker.problem.rank)]
        for trial in islice(shrinker.failing(candidates, shrinker.best, _CHILDREN), starts):
            shrinker.descend(trial)
            if not _patience(shrinker):
                return


def _squeeze(shrinker: Shrinker, rng: Random) -> None:
    """Cut the case down though it then passes, and climb toward the problem's first goal until it fails again."""
    problem = shrinker.problem
    score = next(iter(problem.goals.values()), None)
    while score and _patience(shrinker) == _MOST_PATIENCE:
        size, found = _best_size(shrinker), None
        parents = [case for case in problem.smaller(shrinker.best.block.cases[0]) if problem.size(case) < size]
        for _ in range(_GENERATIONS if parents else 0):
            children = [problem.mutate(rng.choice(parents), rng) for _ in range(_CHILDREN)]
            children = [case for case in dict.fromkeys(children + parents) if problem.size(case) < size]
            found = next(shrinker.failing([(case,) for case in children], shrinker.best, _CHILDREN), None)
            if found or shrinker.out_of_time:
                break
            ranked = sorted(zip(score(children), children, strict=True), key=lambda pair: -pair[0])
            parents = [case for _, case in ranked[:_PARENTS]]
        if found is None:
            return
        shrinker.descend(found)


def _wander(shrinker: Shrinker, rng: Random) -> None:
    """Shrink failing mutants. Going on from where that ends, even if it is no better, walks along a plateau."""
    problem, here, misses = shrinker.problem, shrinker.best, 0

    def mutant(case: str) -> str:
        for _ in range(rng.randint(1, 3)):
            case = problem.mutate(case, rng)
        return case

    while misses < _patience(shrinker):
        size, (case,) = _best_size(shrinker), here.block.cases
        mutants = (mutant(case) for _ in range(_MUTANTS))
        candidates = [(each,) for each in mutants if each != case and problem.size(each) <= 2 * size]
        if found := next(shrinker.failing(candidates, here, _MUTANTS, by_rank=False), None):
            ended = shrinker.descend(found)
            here = ended if problem.size(ended.block.cases[0]) <= 1.25 * size else here
        misses = 0 if _best_size(shrinker) < size else misses + 1


def _try_other_seeds(shrinker: Shrinker, generator: Generator, seed: int) -> None:
    """Where cases cannot be mutated, the generator's smaller outputs are the only other starts."""
    problem, tried = shrinker.problem, 0
    # A case that did shrink needs only a few other starts.
    most = _OTHER_SEEDS // (20 if len(shrinker.path) > 1 else 1)
    while tried < most and len(shrinker.best.block) == 1 and not shrinker.out_of_time:
        chunk = chunk_of(generator, derive_seed(seed, "shrink", tried), 0)
        tried += chunk.count
        for case in sorted(chunk.cases(problem), key=problem.rank):
            if problem.rank(case) < problem.rank(shrinker.best.block.cases[0]):
                for trial in shrinker.failing([(case,)], shrinker.best):
                    shrinker.descend(trial)
