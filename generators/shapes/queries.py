"""Queries: which type each line has, and which positions it names."""

from collections.abc import Callable
from random import Random

from . import arrays

Types = Callable[[Random, int, int], list[int]]
"""Gives `count` numbers below `types`."""
Ranges = Callable[[Random, int, int, int, bool], list[int]]
"""Gives one end of `count` ranges. A right end is counted from the least that its left end allows."""


def mixed(rng: Random, count: int, types: int) -> list[int]:
    return arrays.uniform(rng, count, 0, types - 1)


def lopsided(rng: Random, count: int, types: int) -> list[int]:
    """With more insertions than removals, a structure grows."""
    return arrays.chosen_from(rng, count, [*range(types), *[rng.randrange(types)] * 2 * types])


def phases(rng: Random, count: int, types: int) -> list[int]:
    """A structure fills before it is asked anything."""
    order = arrays.shuffled(rng, list(range(types)))
    return [order[place * types // count] for place in range(count)]


def only(chosen: int) -> Types:
    """The slow type, every time."""
    return lambda rng, count, types: [chosen % types] * count


def any_range(rng: Random, count: int, low: int, high: int, is_right_end: bool) -> list[int]:
    return arrays.uniform(rng, count, low, high)


def whole_ranges(rng: Random, count: int, low: int, high: int, is_right_end: bool) -> list[int]:
    """A loop over the range is quadratic, and its sum overflows."""
    return [high if is_right_end else low] * count


def single_points(rng: Random, count: int, low: int, high: int, is_right_end: bool) -> list[int]:
    """The deepest descents, and the most pieces."""
    return [low] * count if is_right_end else arrays.uniform(rng, count, low, high)
