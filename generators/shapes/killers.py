"""Arrays aimed at one algorithm or library. A range too narrow for the attack just gives a harmless array."""

from itertools import cycle, islice, pairwise
from random import Random

from .arrays import ascending

_BUCKET_COUNTS = (1, 13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697)
"""Those through which libstdc++'s tables grow. Each serves until there are more keys than buckets."""


def middle_pivot(rng: Random, count: int, low: int, high: int) -> list[int]:
    """The middle element of each part is its largest."""
    numbers = ascending(rng, count, low, high)
    for place in range(2, count):
        numbers[place], numbers[place // 2] = numbers[place // 2], numbers[place]
    return numbers


def median_of_three(rng: Random, count: int, low: int, high: int) -> list[int]:
    """The first and the middle element of each part are its two smallest."""
    numbers, half = ascending(rng, count, low, high), count // 4 * 2
    ranks = [place if place % 2 == 0 else half + place - 1 for place in range(half)]
    ranks += [*range(1, 2 * half, 2), *range(2 * half, count)]
    return [numbers[rank] for rank in ranks]


def unordered_map(rng: Random, count: int, low: int, high: int) -> list[int]:
    """An integer is its own hash, so multiples of the number of buckets share one. Enough must fit to get there."""
    start, buckets = max(low, 0), 1
    for fewer, more in pairwise(_BUCKET_COUNTS):
        if fewer < min((high - start) // more, count // 2):
            buckets = more
    return _repeated(range(start, high + 1, buckets)[:buckets], count, low)


def hash_map(rng: Random, count: int, low: int, high: int) -> list[int]:
    """Java folds the upper half of a number onto the lower, so numbers with equal halves share a bucket."""
    step = 2**32 + 1 if high >= count << 32 else 2**16 + 1
    return _repeated(range(-(-max(low, 0) // step) * step, high + 1, step)[:count], count, low)


def python_dict(rng: Random, count: int, low: int, high: int) -> list[int]:
    """From slot i, the search for a small key goes on to slot 5i + 1. So fill the way of the key 1, and ask for it."""
    slots = 1 << max(min(count, high - 1), 1).bit_length() - 1
    # The first key takes slot 1, and a third of the slots in use makes the table just this large.
    keys, slot = [slots + 1], 1
    for _ in range(slots // 3 + 1):
        slot = (5 * slot + 1) % slots
        keys.append(slot)
    return [min(max(key, low), high) for key in (keys + [1] * count)[:count]]


def _repeated(keys: range, count: int, otherwise: int) -> list[int]:
    return list(islice(cycle(keys or [otherwise]), count))
