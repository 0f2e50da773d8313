"""New starts for the reducer, when no smaller neighbour of the best case fails."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from harness.inputs.case import Case
from harness.inputs.evolver import Evolver, mutants
from harness.problem import Generator
from harness.search.recipes import Bundle, chunk_of, derive_seed
from harness.shrink.reducer import Reducer

_RUNS_WHEN_SMALL = 150
_MOST_STARTS = 4
_GENERATIONS, _PARENTS, _CHILDREN = 25, 32, 256
_OTHER_SEEDS = 2000


def get_past_dead_ends(reducer: Reducer, followers: Sequence[Case], seed: int) -> None:
    if reducer.format.can_mutate:
        rng = Random(derive_seed(seed, "shrink"))
        _restart_from(reducer, followers)
        _squeeze(reducer, rng)
        _wander(reducer, rng)
        reducer.stopped_early |= reducer.out_of_time
        return
    for generator in reducer.problem.generators:
        if generator.name == reducer.start.batch.source:
            _try_other_seeds(reducer, generator, seed)


def _best_size(reducer: Reducer) -> int:
    return max(map(reducer.format.size, reducer.best.batch.texts))


def _patience(reducer: Reducer) -> int:
    """How many fruitless tries a minimum deserves: most when it is just too large to take in at a glance."""
    size, glance = _best_size(reducer), reducer.format.glance_size
    if len(reducer.best.batch) > 1 or size > 4 * glance or reducer.out_of_time:
        return 0
    if size > glance:
        return reducer.format.patience
    return reducer.format.patience * size // (4 * glance) if reducer.runs < _RUNS_WHEN_SMALL else 0


def _restart_from(reducer: Reducer, cases: Sequence[Case]) -> None:
    if starts := min(_patience(reducer), _MOST_STARTS):
        source = reducer.best.batch.cases[0]
        texts = sorted((case.text for case in cases), key=reducer.format.rank)
        for trial in islice(
            reducer.failing([(source.edited(text),) for text in texts], reducer.best, _CHILDREN), starts
        ):
            reducer.descend(trial)
            if not _patience(reducer):
                return


def _squeeze(reducer: Reducer, rng: Random) -> None:
    """Cut the case down though it then passes, and climb toward the format's first goal until it fails again."""
    format = reducer.format
    goal = next(iter(format.goals.values()), None)
    while goal and _patience(reducer) == format.patience:
        size, (best,), found = _best_size(reducer), reducer.best.batch.cases, None

        def fits(text: str, size: int = size) -> bool:
            return format.size(text) < size

        evolver = Evolver(rng, _PARENTS)
        brood = [case.text for case in format.smaller(best) if case and fits(case.text)]
        for _ in range(_GENERATIONS):
            if found or not brood or reducer.out_of_time:
                break
            evolver.tell(zip(brood, goal(brood), strict=True))
            brood = evolver.ask(format, _CHILDREN, fits)
            found = next(reducer.failing([(best.edited(text),) for text in brood], reducer.best, _CHILDREN), None)
        if found is None:
            return
        reducer.descend(found)


def _wander(reducer: Reducer, rng: Random) -> None:
    """Shrink failing mutants. Going on from where that ends, even if it is no better, walks along a plateau."""
    format, here, misses = reducer.format, reducer.best, 0
    while misses < _patience(reducer):
        size, (case,) = _best_size(reducer), here.batch.cases
        near = [text for text in mutants(format, [case.text], 3 * _PARENTS, rng) if format.size(text) <= 2 * size]
        if found := list(reducer.failing([(case.edited(text),) for text in near], here, len(near))):
            ended = reducer.descend(rng.choice(found))
            if format.size(ended.batch.texts[0]) <= 1.25 * size:
                here = ended
        misses = 0 if _best_size(reducer) < size else misses + 1


def _try_other_seeds(reducer: Reducer, generator: Generator, seed: int) -> None:
    """Where cases cannot be mutated, the generator's smaller outputs are the only other starts."""
    problem, rank, tried = reducer.problem, reducer.format.rank, 0
    # A case that did shrink needs only a few other starts.
    most = _OTHER_SEEDS // (20 if len(reducer.path) > 1 else 1)
    while tried < most and len(reducer.best.batch) == 1 and not reducer.out_of_time:
        chunk = chunk_of(generator, derive_seed(seed, "shrink", tried))
        tried += chunk.count
        (screened,) = Bundle([chunk]).groups(problem, slice(None))
        cases = sorted(screened, key=lambda case: rank(case.text))
        smaller = ((case,) for case in cases if rank(case.text) < rank(reducer.best.batch.texts[0]))
        for trial in reducer.failing(smaller, reducer.best):
            # A resident generator may print what no fresh one would, and so what is not valid.
            if [problem.remade(case).text for case in trial.batch.cases] == trial.batch.texts:
                reducer.descend(trial)
