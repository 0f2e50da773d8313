"""Single numbers. Each function gives one from `low` to `high`."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from random import Random

from harness.inputs.spec.values.arithmetic import is_prime

Number = Callable[[Random, int, int], int]

_WORD_BITS = (7, 8, 15, 16, 24, 31, 31, 32, 32, 53, 63, 64)
"""Where an integer type, or the exact part of a float, ends."""
_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43)
_LEADING_BITS = 5
_MOST_DIGITS = 100


def uniform(rng: Random, low: int, high: int) -> int:
    return rng.randint(low, high)


def largest(rng: Random, low: int, high: int) -> int:
    return high


def smallest(rng: Random, low: int, high: int) -> int:
    return low


def middling(rng: Random, low: int, high: int) -> int:
    """Where work such as k * (n - k) is greatest."""
    third = (high - low) // 3
    return rng.randint(low + third, high - third)


def at_a_bound(rng: Random, low: int, high: int) -> int:
    """Overflow, a small infinity, or < for <=."""
    return _within(rng.choice([high, high, high, high - 1, low, low, low + 1, 0, -1, 1]), low, high)


def any_length(rng: Random, low: int, high: int) -> int:
    """Every number of digits is as likely, whereas a uniform number nearly always has the most."""
    most = _bits(low, high)
    bits = rng.randint(min(max(low, -high, 0).bit_length(), most), most)
    return _signed(rng, rng.getrandbits(bits) | (1 << bits >> 1), low, high)


def power_of_two(rng: Random, low: int, high: int) -> int:
    """A type or a table that is one bit short."""
    most = _bits(low, high)
    fitting = _WORD_BITS[: bisect_left(_WORD_BITS, most)]
    bits = rng.choice(fitting) if fitting and rng.random() < 0.5 else rng.randrange(most + 1)
    return _beside(rng, 1 << bits, low, high)


def power_of_ten(rng: Random, low: int, high: int) -> int:
    """A carry, or a digit too few."""
    return _beside(rng, 10 ** int(rng.random() * (_bits(low, high) * math.log10(2) + 1)), low, high)


def digit_pattern(rng: Random, low: int, high: int) -> int:
    """Few different digits, a palindrome, or a round number: runs of carries, and zeros within or at the end."""
    length = 1 + int(rng.random() * min(_bits(low, high) * math.log10(2), _MOST_DIGITS))
    digits = rng.choices([rng.choice("0123456789"), rng.choice("0123456789"), rng.choice("0019")], k=length)
    cut = rng.randint(1, length)
    mirrored = digits[: (length + 1) // 2] + digits[: length // 2][::-1]
    ending = [rng.choice("09")] * (length - cut)
    number = int("".join(rng.choice([digits, digits[:1] * length, mirrored, digits[:cut] + ending])))
    return _signed(rng, number // 10 if number > max(high, -low) else number, low, high)


def prime(rng: Random, low: int, high: int) -> int:
    """The worst case of trial division."""
    start = _magnitude(rng, low, min(high, 2**64))
    return _within(next((number for number in range(start, 1, -1) if is_prime(number)), 2), low, high)


def square(rng: Random, low: int, high: int) -> int:
    """A root counted twice, or rounded by a float. That of a prime has the largest least factor."""
    root = math.isqrt(_magnitude(rng, low, high))
    return _beside(rng, (prime(rng, root // 2, root) if rng.random() < 0.3 else root) ** 2, low, high)


def highly_composite(rng: Random, low: int, high: int) -> int:
    """About the most divisors."""
    most = min(_magnitude(rng, low, high), 2**64)
    ignored = max(most.bit_length() - _LEADING_BITS, 0)
    return _within(_richest_up_to(most >> ignored << ignored), low, high)


@cache
def _richest_up_to(most: int) -> int:
    """It takes the factor that adds the most divisors for its size, while one fits."""
    number, exponents = 1, dict.fromkeys(_SMALL_PRIMES, 0)
    while fitting := [factor for factor in _SMALL_PRIMES if number * factor <= most]:
        best = max(fitting, key=lambda factor: math.log(1 + 1 / (exponents[factor] + 1), factor))
        exponents[best] += 1
        number *= best
    return number


NOTABLE: Sequence[Number] = (any_length, power_of_two, power_of_two, power_of_ten, prime, square, highly_composite)


def beside_one_of(constants: Sequence[int]) -> Number:
    """For the numbers in the programs' sources: a modulus, an infinity, a threshold or the size of an array."""

    def beside_one(rng: Random, low: int, high: int) -> int:
        fitting = [number for number in constants if number <= max(high, -low) + 1]
        if fitting and rng.random() < 0.7:
            return _beside(rng, rng.choice(fitting), low, high)
        # One that is out of range may still be reached by a sum of a few values.
        return _beside(rng, rng.choice(constants) // rng.randint(1, 4), low, high)

    return beside_one


def related(rng: Random, low: int, high: int, earlier: int, goals: Sequence[int]) -> int:
    """Beside an earlier number, a multiple of it, or such that their sum or product lies just beside a goal."""
    goal = rng.choice([high, rng.choice(goals or [high]), 1 << rng.choice(_WORD_BITS)])
    quotient = goal // (earlier or 1)
    number = rng.choice([earlier, earlier * rng.randint(2, 9), goal - earlier, quotient, quotient, quotient])
    return _within(number + rng.choice((-1, 0, 1, 1)), low, high)


def _bits(low: int, high: int) -> int:
    return max(-low, high, 0).bit_length()


def _within(number: int, low: int, high: int) -> int:
    return min(max(number, low), high)


def _signed(rng: Random, number: int, low: int, high: int) -> int:
    is_negative = low < 0 and (high <= 0 or rng.random() < 0.4)
    return _within(-number if is_negative else number, low, high)


def _beside(rng: Random, number: int, low: int, high: int) -> int:
    return _signed(rng, number + rng.choice((-1, 0, 0, 1)), low, high)


def _magnitude(rng: Random, low: int, high: int) -> int:
    return abs(high if rng.random() < 0.4 else any_length(rng, min(low, high), high))
