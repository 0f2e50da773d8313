"""What the operators of a spec do to single values.

Numbers are exact. What has no value, such as a division by zero, is NaN: no comparison but != holds for it, so
`b = 0 or a % b = 0` means what it says without an order of evaluation.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from harness.inputs.spec.language.syntax import MOST_DIGITS

_MOST_BITS = math.ceil(MOST_DIGITS * math.log2(10))
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)


@lru_cache(maxsize=1 << 16)
def is_prime(number: Any) -> bool:
    """Miller-Rabin, which with these witnesses is exact below 3 * 10^24."""
    if not isinstance(number, int) or number < 2:
        return False
    for small in _WITNESSES:
        if number % small == 0:
            return number == small
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for witness in _WITNESSES[:4] if number < 3_215_031_751 else _WITNESSES:
        residue = pow(witness, (number - 1) >> twos, number)
        if residue == 1:
            continue
        for _ in range(twos):
            if residue == number - 1:
                break
            residue = residue * residue % number
        else:
            return False
    return True


def is_too_long(number: Any) -> bool:
    return math.isinf(number) if isinstance(number, float) else _bits(number) > _MOST_BITS


def _bits(number: int | Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def power(base: Any, exponent: Any) -> Any:
    """Infinite where it would be too long to work out."""
    if isinstance(base, float) or isinstance(exponent, float) or exponent % 1 or (exponent < 0 and not base):
        return math.nan
    if (_bits(base) - 1) * abs(exponent) > _MOST_BITS:
        return 0 if (abs(base) < 1) == (exponent > 0) else -math.inf if base < 0 and exponent % 2 else math.inf
    return (base if exponent >= 0 else Fraction(base)) ** int(exponent)


def gcd(*numbers: Any) -> Any:
    return math.gcd(*numbers) if all(isinstance(number, int) for number in numbers) else math.nan


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda top, bottom: top // bottom if bottom else math.nan,
    "%": lambda top, bottom: top % bottom if bottom else math.nan,
    "^": power,
    "abs": abs,
    "min": min,
    "max": max,
    "gcd": gcd,
    "prime": is_prime,
    "len": len,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    "not": operator.not_,
    "and": lambda *conditions: all(conditions),
    "or": lambda *conditions: any(conditions),
    "in": lambda value, members: value in members,
    "spelt": lambda text, characters: characters.issuperset(text),
    "set": lambda *members: frozenset(members),
}
