"""The one evolver: keep the best few cases, mutate them, and keep the best of those.

The caller scores the cases, so it may do that in bulk, on other cores, or by a stopwatch. A newcomer wins a tie, and
with some `slack` it may be a little worse, which is how a search crosses a plateau and leaves a local peak.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from harness.inputs.format import Format, Goal

_DEPTHS = (1, 1, 1, 1, 2, 2, 3, 5)
"""How many mutations make one mutant."""
_TRIES = 8
_WALKERS, _SLACK = 2, 0.0055


def mutants(
    format: Format, parents: Sequence[str], count: int, rng: Random, fits: Callable[[str], bool] = bool
) -> list[str]:
    """Up to `count` different cases near the parents, none of them a parent."""
    found = dict.fromkeys(parents)
    known = len(found)
    for _ in range(_TRIES * count if parents else 0):
        text = rng.choice(parents)
        for _ in range(rng.choice(_DEPTHS)):
            text = format.mutate(text, rng)
        if text not in found and fits(text):
            found[text] = None
            if len(found) == known + count:
                break
    return format.vouched(list(found)[known:])


@dataclass
class Evolver:
    rng: Random
    kept: int
    """In each niche."""
    slack: float = 0
    """The mean share of its score by which a newcomer may fall short."""
    _niches: dict[int, dict[str, float]] = field(default_factory=dict)

    def tell(self, scores: Iterable[tuple[str, float]], niche: int = 0) -> None:
        """Cases compete only within their niche. A case that is told again takes its new score."""
        old, new = self._niches.get(niche, {}), dict(scores)
        standing = {text: score + abs(score) * self.slack * self.rng.expovariate(1) for text, score in new.items()}
        standing |= {text: score for text, score in old.items() if text not in new}
        survivors = sorted(standing, key=standing.__getitem__, reverse=True)[: self.kept]
        known = old | new
        self._niches[niche] = {text: known[text] for text in survivors}

    def ranked(self) -> list[tuple[str, float]]:
        """The cases that are kept, with their scores, the best first."""
        everything = [entry for niche in self._niches.values() for entry in niche.items()]
        return sorted(everything, key=lambda entry: entry[1], reverse=True)

    def champions(self) -> list[tuple[str, float]]:
        """The best of each niche, in the order of the niches."""
        return [max(self._niches[niche].items(), key=lambda entry: entry[1]) for niche in sorted(self._niches)]

    def ask(self, format: Format, count: int, fits: Callable[[str], bool] = bool) -> list[str]:
        return mutants(format, [text for text, _ in self.ranked()], count, self.rng, fits)


def climb(
    format: Format, goal: Goal, starts: Sequence[str], rng: Random, fits: Callable[[str], bool] = bool
) -> Iterator[tuple[str, float]]:
    """Every case of a climb toward the goal, with its score. The caller ends it, whenever it likes."""
    evolver, brood, scored = Evolver(rng, _WALKERS, _SLACK), list(starts), 0
    while brood:
        scores = list(zip(brood, goal(brood), strict=True))
        yield from scores
        evolver.tell(scores)
        scored += len(brood)
        # A few walkers that go far get higher than many that do not, so only a long climb gains more.
        evolver.kept = _WALKERS + math.isqrt(scored) // 128
        brood = evolver.ask(format, evolver.kept, fits)
