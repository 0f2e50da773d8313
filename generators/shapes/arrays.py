"""Arrays. Each function gives `count` numbers from `low` to `high`."""

from collections.abc import Callable
from random import Random

from .numbers import Number

Array = Callable[[Random, int, int, int], list[int]]

WORTH_NUMPY = 2000
_MOST_PICKED = 64
_EVEN_BY_FLOAT = 2**40
"""A range of up to this width is drawn from evenly enough by a float, at a quarter of the cost of `randint`."""


def uniform(rng: Random, count: int, low: int, high: int) -> list[int]:
    if count < WORTH_NUMPY and high - low < _EVEN_BY_FLOAT:
        draw, width = rng.random, high - low + 1
        return [low + int(draw() * width) for _ in range(count)]
    if count < WORTH_NUMPY or max(-low, high) >= 2**63:
        return [rng.randint(low, high) for _ in range(count)]
    import numpy as np

    numbers: list[int] = np.random.default_rng(rng.getrandbits(64)).integers(low, high, count, endpoint=True).tolist()
    return numbers


def chosen_from(rng: Random, count: int, options: list[int]) -> list[int]:
    return list(map(options.__getitem__, uniform(rng, count, 0, len(options) - 1)))


def shuffled(rng: Random, numbers: list[int]) -> list[int]:
    if len(numbers) < WORTH_NUMPY:
        return rng.sample(numbers, len(numbers))
    import numpy as np

    return list(map(numbers.__getitem__, np.random.default_rng(rng.getrandbits(64)).permutation(len(numbers)).tolist()))


def made_of(number: Number) -> Array:
    """Such numbers are costly to find, so a long array repeats them."""

    def array(rng: Random, count: int, low: int, high: int) -> list[int]:
        picked = [number(rng, low, high) for _ in range(min(count, _MOST_PICKED))]
        return picked if count == len(picked) else chosen_from(rng, count, picked)

    return array


def few_of(number: Number) -> Array:
    """One such number or a few, repeated and often in order: for a condition that all the values must meet."""

    def array(rng: Random, count: int, low: int, high: int) -> list[int]:
        numbers = chosen_from(rng, count, [number(rng, low, high) for _ in range(rng.randint(1, 3))])
        return sorted(numbers) if rng.random() < 0.5 else numbers

    return array


def largest(rng: Random, count: int, low: int, high: int) -> list[int]:
    """Sums and products overflow."""
    return [high] * count


def smallest(rng: Random, count: int, low: int, high: int) -> list[int]:
    return [low] * count


def equal(rng: Random, count: int, low: int, high: int) -> list[int]:
    """Every comparison ties, and the number of equal pairs overflows."""
    return [rng.randint(low, high)] * count


def few_values(rng: Random, count: int, low: int, high: int) -> list[int]:
    return chosen_from(rng, count, uniform(rng, rng.randint(2, 4), low, high))


def ascending(rng: Random, count: int, low: int, high: int) -> list[int]:
    """A search tree becomes a list, and a quicksort on the first or last element quadratic."""
    if 0 < count <= high - low + 1:
        step = (high - low + 1) // count
        offsets = uniform(rng, count, 0, step - 1)
        return [start + offset for start, offset in zip(range(low, high + 1, step), offsets, strict=False)]
    return sorted(uniform(rng, count, low, high))


def descending(rng: Random, count: int, low: int, high: int) -> list[int]:
    """The most inversions."""
    return ascending(rng, count, low, high)[::-1]


def alternating(rng: Random, count: int, low: int, high: int) -> list[int]:
    """The largest differences between neighbours."""
    return (rng.choice([[low, high], [high, low]]) * count)[:count]


def one_outlier(rng: Random, count: int, low: int, high: int) -> list[int]:
    """The answer hangs on one place, which is often the first or the last."""
    usual, odd = rng.choice([(low, high), (high, low)])
    numbers = [usual] * count
    if count:
        numbers[rng.choice([0, count - 1, rng.randrange(count)])] = odd
    return numbers


def mountain(rng: Random, count: int, low: int, high: int) -> list[int]:
    """A monotonic stack fills, and then empties."""
    numbers = ascending(rng, count, low, high)
    return numbers[::2] + numbers[1::2][::-1]


def progression(rng: Random, count: int, low: int, high: int) -> list[int]:
    """Arithmetic or geometric, in either direction, and sometimes with one term that is slightly off."""
    first = min(max(rng.choice([rng.randint(1, 9), rng.randint(low, high)]), low), high)
    step, ratio = rng.choice([(rng.randint(1, 9), 1), (rng.randint(0, (high - first) // max(count, 1)), 1), (0, 0)])
    ratio, numbers = ratio or rng.choice([2, 2, 3, 5, 10]), [first]
    while len(numbers) < count:
        numbers.append(max(min(numbers[-1] * ratio + step, high), low))
    if rng.random() < 0.3:
        place = rng.randrange(len(numbers))
        numbers[place] = max(min(numbers[place] + rng.choice((-1, 1)), high), low)
    return numbers[:count][:: rng.choice([1, 1, -1])]
