"""Generators made from functions that build one grid, or one pair of grids, from a source of randomness."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from random import Random

from harness.inputs.grid.grid import Grid
from harness.problem import Generator

Build = Callable[[Random], Grid]


@dataclass(frozen=True)
class Seeded:
    """A builder gives its generator its name. Small grids are turned at random, so that no direction is favoured."""

    render: Callable[[Grid], str]

    def small(self, build: Build, purpose: str, chunk: int, *, unspecified: bool = False) -> Generator:
        def make(seed: int, count: int) -> list[str]:
            rng = Random(seed)
            return [self.render(build(rng).turned(rng.randrange(8))) for _ in range(count)]

        return Generator(build.__name__, purpose, make, chunk, unspecified=unspecified)

    def ordered(self, build: Callable[[Random], tuple[Grid, Grid]], purpose: str, chunk: int) -> Generator:
        def make(seed: int, count: int) -> list[str]:
            rng = Random(seed)
            return [self.render(grid) for _ in range(0, count, 2) for grid in build(rng)][:count]

        return Generator(build.__name__, purpose, make, chunk, ordered=True)

    def large(self, name: str, purpose: str, builds: Sequence[Build]) -> Generator:
        """One case from each builder in turn, as it is built: where things lie is the point of these."""

        def make(seed: int, count: int) -> list[str]:
            rng = Random(seed)
            return [self.render(build(rng)) for build in islice(cycle(builds), count)]

        return Generator(name, purpose, make, len(builds), large=True)

    def shape(self, name: str, purpose: str, build: Callable[[int, Random], Grid], sides: Sequence[int]) -> Generator:
        """One kind of grid at each of these sides, for timing."""
        return self.large(name, purpose, [partial(build, side) for side in sides])
