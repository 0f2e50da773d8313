"""How far a reference keeps up.

A brute force is slow either because an input holds many values or because they are large. So an input is weighed in
both ways, and one that weighs at least as much in both as an input that was too slow is not tried. That is only a
guess, and a safe one: where it is wrong, an input has only its limits checked, and is counted so.

It takes a wait to learn each bound, so forked workers share them. A lost update only repeats a wait.
"""

import math
from ctypes import c_bool, c_double
from multiprocessing.sharedctypes import RawArray, RawValue
from typing import NamedTuple

_SAMPLE = 2000
"""The characters that are looked at. A longer input is taken to go on alike."""
_LONGEST_NUMBER = 19
_STEPS = 4
"""Of magnitude, from one power of two to the next."""
_TOP = 64 * _STEPS
FEW_VALUES, _SMALL_NUMBER = 16, 256
_TINY_VALUES, _TINY_NUMBER = 4, 4
_HOPELESS = 8
"""With this many times the values of an input that was too slow, their magnitude no longer matters."""
_SECONDS_A_CHARACTER, _MOST_SECONDS = 1.5e-6, 3
"""Enough for a reference that is right and fast, even in Python."""
_STARTS = 4
_ROUGHLY = 0.9


class Weight(NamedTuple):
    values: float
    """A word counts by its letters."""
    magnitude: int

    @property
    def is_trivial(self) -> bool:
        """Any reference must cope with it."""
        return self.is_short and self.magnitude < _magnitude(_SMALL_NUMBER)

    @property
    def is_short(self) -> bool:
        return self.values <= FEW_VALUES

    @property
    def is_tiny(self) -> bool:
        """No method is slow on it, so a reference that is has hung."""
        return self.values <= _TINY_VALUES and self.magnitude < _magnitude(_TINY_NUMBER)


def weigh(text: str) -> Weight:
    values = largest = 0
    for word in text[:_SAMPLE].split():
        digits = word.removeprefix("-").partition(".")[0]
        if digits.isascii() and digits.isdigit() and len(digits) <= _LONGEST_NUMBER:
            values, largest = values + 1, max(largest, int(digits))
        else:
            values += len(word)
    return Weight(values * max(len(text) / _SAMPLE, 1), _magnitude(largest))


def _magnitude(number: int) -> int:
    return min(int(_STEPS * math.log2(number + 1)), _TOP)


class Stamina:
    def __init__(self) -> None:
        self._too_many = RawArray(c_double, [math.inf] * (_TOP + 1))
        """For each magnitude, the fewest values that are too many."""
        self._quickest = RawValue(c_double, math.inf)
        self.was_waited_for = RawValue(c_bool, False)
        """It has had its full time on a generated input, in vain."""

    @property
    def has_answered(self) -> bool:
        return self._quickest.value < math.inf

    @property
    def startup(self) -> float:
        return self._quickest.value if self.has_answered else 0

    @property
    def has_given_out(self) -> bool:
        return bool(self._too_many[_TOP] < math.inf)

    def is_beyond(self, text: str) -> bool:
        if len(text) < self._too_many[_TOP]:  # No text has more values than characters.
            return False
        weight = weigh(text)
        return bool(weight.values >= self._too_many[weight.magnitude])

    def patience(self, characters: int, least_seconds: float) -> float:
        """A reference may spend long on every input, as on a sieve, so its quickest run is allowed for."""
        return least_seconds + _STARTS * self.startup + min(_SECONDS_A_CHARACTER * characters, _MOST_SECONDS)

    def answered_in(self, seconds: float) -> None:
        self._quickest.value = min(self._quickest.value, seconds)

    def gave_out_on(self, text: str) -> None:
        values, magnitude = weigh(text)
        if len(text) > _SAMPLE:  # Its weight is an estimate, and a like input that weighs a little less is as slow.
            values, magnitude = _ROUGHLY * values, magnitude - _STEPS
        hopeless = _HOPELESS * values if values > FEW_VALUES else math.inf
        for step in range(_TOP + 1):
            self._too_many[step] = min(self._too_many[step], values if step >= magnitude else hopeless)
