"""Cases from a user's generator, which gets a seed as its first argument and prints one input."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from random import Random

from harness.custom.distinct import DistinctCounter
from harness.custom.jury import JuryProgram
from harness.custom.shrinking.tape import Replay, Tape
from harness.model import Cancelled, JuryFault, Verdict

LARGEST_SEED = 2**31 - 1

_REMEMBERED = 3
_SMALL_OUTPUT = 1000
_LARGE_OUTPUT = 50_000
_GROWTH = 4
_COMPARED = 5


class Generated(str):
    """A case, with what it takes to make it again."""

    source: "CaseSource"
    argument: int
    entropy: int
    """What stands in for chance. It is the argument too, unless that has to be small."""


class CaseSource(ABC):
    def __init__(self, jury: JuryProgram) -> None:
        self.name = jury.name
        self.stem = jury.program.source.stem
        self._jury = jury
        self._inputs, self._seeds = DistinctCounter(), DistinctCounter()
        self._first: list[Generated] = []
        self._scale: int | None = None
        self._starts_small = False
        self._probing = threading.Lock()

    def make(self, seed: int, count: int) -> list[str]:
        """The same cases every time. Raises JuryFault."""
        rng, scale = Random(seed), self._seed_scale()
        entropies = [rng.randint(1, LARGEST_SEED) for _ in range(count)]
        arguments = entropies
        if scale:  # Early calls ask for few cases, and so get the smallest.
            top = min(max(count, scale * self._reach(count) // 100), LARGEST_SEED)
            arguments = sorted(rng.randint(1, top) for _ in range(count))
        elif self._starts_small:
            arguments = [rng.choice([entropy, rng.randint(1, 2 ** rng.randint(2, 10))]) for entropy in entropies]
        with self._jury.runner.busy():
            cases = list(
                map(self._case, self._outputs(list(zip(arguments, entropies, strict=True))), arguments, entropies)
            )
        self._first += cases[: max(_REMEMBERED - len(self._first), 0)]
        self._inputs.add(cases)
        # A case that is asked for again is no repeat of the generator's.
        self._seeds.add(f"{case.argument} {case.entropy}" for case in cases)
        return list(cases)

    def record(self, case: Generated) -> tuple[Tape, Replay] | None:
        """The draws that made a case, where they can be known."""
        return None

    def notes(self) -> list[str]:
        notes = []
        total, distinct = self._seeds.distinct, self._inputs.distinct
        if distinct <= total / 2 and total >= 8:
            count = f"{'' if self._inputs.exact else 'about '}{distinct:,} distinct input{'s' * (distinct != 1)}"
            notes.append(f"{self.name} repeats itself: {count} in {total:,}")
        if self._scale:
            notes.append(f"{self.name} writes more as its seed grows, so it was given small seeds")
        elif self._starts_small:
            notes.append(f"{self.name} writes less for small seeds, so half of its seeds were small")
        with suppress(Cancelled, JuryFault):
            if any(self._output(case.argument, case.entropy) != case for case in self._first):
                notes.append(f"{self.name} is not reproducible: the same seed gave two different inputs")
        return notes

    def close(self) -> None:  # noqa: B027 - a program that is run afresh holds nothing
        """End any process that it started."""

    @abstractmethod
    def _output(self, argument: int, entropy: int) -> str:
        """Raises JuryFault."""

    def _reach(self, count: int) -> int:
        """How far small seeds go, in hundredths of their scale. Each gives one input, so they must be many."""
        return count**2

    def _outputs(self, seeds: list[tuple[int, int]]) -> list[str]:
        return [self._output(argument, entropy) for argument, entropy in seeds]

    def _case(self, output: str, argument: int, entropy: int) -> Generated:
        case = Generated(output)
        case.source, case.argument, case.entropy = self, argument, entropy
        return case

    def _seed_scale(self) -> int:
        """0 if any seed will do. Else a seed that gives a small input: the generator takes its size from the seed.

        A shell loop counts 1, 2, 3, so such generators exist, and a large seed would swamp them.
        """
        with self._probing:
            if self._scale is None:
                sizes = self._sizes(0)
                if not any(sizes) and not any(self._sizes(1)):
                    raise JuryFault(self.name, "prints nothing: it must write one input to stdout")
                grows = _soaring(sizes) and _soaring(self._sizes(1))
                self._scale = 10 ** max(sum(size <= _SMALL_OUTPUT for size in sizes), 1) if grows else 0
                # Such as `n = min(seed, 1000)`: large seeds do no harm, but never give a small input.
                least = min(sizes[-_COMPARED:])
                firsts = (len(self._output(seed, seed)) for seed in range(1, _COMPARED + 1))
                self._starts_small = not grows and all(_GROWTH * size < least for size in firsts)
            return self._scale

    def _sizes(self, offset: int) -> list[int]:
        sizes: list[int] = []
        for power in range(1, 10):
            sizes.append(len(self._output(10**power + offset, 10**power + offset)))
            if sizes[-1] > _LARGE_OUTPUT:
                break
        return sizes


def _soaring(sizes: Sequence[int]) -> bool:
    steps = list(pairwise(sizes[-3:]))
    factor = _GROWTH if len(steps) > 1 else _GROWTH**3
    return bool(steps) and sizes[-1] > _LARGE_OUTPUT and all(later >= factor * earlier for earlier, later in steps)


class ProgramSource(CaseSource):
    """A generator in any language, run once for each case."""

    def _output(self, argument: int, entropy: int) -> str:
        execution = self._jury.run("", [str(argument)])
        if execution.verdict is not Verdict.AC:
            raise self._jury.fault(execution, execution.stdout[:_LARGE_OUTPUT] or None, f" with the seed {argument}")
        return execution.stdout
