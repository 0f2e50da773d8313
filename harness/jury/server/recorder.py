"""Records the draws that a generator makes from `random`, or answers them from a script.

A draw is (site, value, low, high). A site is a place in the generator's source, and each has its own queue in a
script, so deleting the draws of one loop leaves every other loop its values.

A script must not bring about what chance all but rules out, since a generator's author may rely on that: a float at
its bound, or two equal draws from a huge range. How many draws make a repeat likely needs no estimate: whatever the
recorded run really drew may be replayed as it is, as often as it was drawn.
"""

from __future__ import annotations

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from types import FrameType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    Tally = Counter[tuple[int, int]]
    """How often each site drew each value."""

_FLOAT_STEPS = 2**53
_FLOAT_MARGIN = _FLOAT_STEPS // 1000
"""A float comes this near a bound once in a thousand draws, so every search sees what a generator makes of that."""
_FLOAT_GAP = _FLOAT_STEPS // 10**6
"""Floats that are this far apart still differ when printed with six decimals."""
_HUGE_RANGE = 10**8
"""In a smaller range, even two draws may meet in the course of a long search."""
_SITE_DEPTH = 4
_PLAIN_DRAWS = 8
"""So many draws past a script's length are as simple as can be; later ones are random, to let a rejection loop end."""
_NAMES = ("_randbelow", "random", "getrandbits", "randrange", "randint", "choices", "sample", "shuffle")
_REAL = {name: getattr(random.Random, name) for name in _NAMES}
_LIBRARY = {random.Random.choice.__code__.co_filename, __file__}


class Abandoned(BaseException):
    """The run would not end. It is no Exception, so that the generator does not catch it."""


class Spacing:
    """Keeps values apart: each takes a slot of the given width."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._taken: set[int] = set()
        self._searched: dict[tuple[int, int], int] = {}

    def take(self, value: int) -> int:
        self._taken.add(value // self._width)
        return value

    def take_nearest(self, value: int, low: int, high: int) -> int:
        """The first free one on the way to the farther bound."""
        step = self._width if value - low <= high - value else -self._width
        free = self._searched.get((value, step), value)  # or a run of equal values would take quadratic time
        while free // self._width in self._taken:
            free += step
        self._searched[value, step] = free
        return self.take(free if low <= free <= high else value)


class Recorder:
    """Whatever the script holds, each call returns something that the real one could have returned."""

    def __init__(self, script: dict[int, list[int]] | None, most_draws: int, by_chance: Tally) -> None:
        """`by_chance` is the tally of the recorded run."""
        self._by_chance = by_chance
        self._replayed: Tally = Counter()
        self._integers, self._floats = Spacing(1), Spacing(_FLOAT_GAP)
        self.draws: list[tuple[int, int, int, int]] = []
        self._queues = None if script is None else {site: iter(values) for site, values in script.items()}
        self._plain_until = sum(map(len, (script or {}).values())) + _PLAIN_DRAWS
        self._most_draws = most_draws
        self._passing = False
        self._places: dict[tuple[int, int], int] = {}

    @contextmanager
    def installed(self) -> Iterator[None]:
        self._install({name: self._method(name) for name in _NAMES})
        try:
            yield
        finally:
            self._passing = True
            self._install(_REAL)

    @staticmethod
    def _install(methods: dict[str, Any]) -> None:
        for name, method in methods.items():
            setattr(random.Random, name, method)
            if hasattr(random, name):
                setattr(random, name, getattr(vars(random)["_inst"], name))

    def _method(self, name: str) -> Callable[..., Any]:
        real, recorded = _REAL[name], getattr(self, f"_{name.lstrip('_')}")

        def method(source: random.Random, /, *arguments: Any, **keywords: Any) -> Any:
            return (real if self._passing else recorded)(source, *arguments, **keywords)

        return method

    def _real(self, name: str, *arguments: Any, **keywords: Any) -> Any:
        self._passing = True
        try:
            return _REAL[name](*arguments, **keywords)
        finally:
            self._passing = False

    def _draw(self, low: int, high: int, fresh: Callable[[], int], is_float: bool = False) -> int:
        site = self._site()
        margin = _FLOAT_MARGIN if is_float else 0
        least, most = low + margin, high - margin
        if self._queues is None:
            value = fresh()
        else:
            scripted = next(self._queues.get(site, iter(())), None)
            if scripted is None:
                scripted = 0 if len(self.draws) < self._plain_until else fresh()
            value = least if scripted < least else most if scripted > most else scripted
            if high - low + 1 >= _HUGE_RANGE:
                spacing = self._floats if is_float else self._integers
                if low <= scripted <= high and self._came_by_chance(site, scripted):
                    value = spacing.take(scripted)
                else:
                    value = spacing.take_nearest(value, least, most)
        self._keep([(site, value, min(least, value), max(most, value))])
        return value

    def _came_by_chance(self, site: int, value: int) -> bool:
        self._replayed[site, value] += 1
        return self._replayed[site, value] <= self._by_chance[site, value]

    def _keep(self, draws: list[tuple[int, int, int, int]]) -> None:
        self.draws += draws
        if len(self.draws) > self._most_draws:
            raise Abandoned

    def _distinct(self, count: int, size: int, fresh: Callable[[], list[int]]) -> list[int]:
        """Different indices below `size`. They keep the order of the scripted values, which may clash or not fit."""
        site = self._site()
        if self._queues is None:
            indices = fresh()
        else:
            queue = self._queues.get(site, iter(()))
            indices = [next(queue, place) for place in range(count)]
            least = 0
            for rank, place in enumerate(sorted(range(count), key=indices.__getitem__)):
                indices[place] = min(max(indices[place], least), size - count + rank)
                least = indices[place] + 1
        self._keep([(site, index, 0, size - 1) for index in indices])
        return indices

    def _randbelow(self, source: random.Random, n: int) -> int:
        return self._draw(0, n - 1, lambda: self._real("_randbelow", source, n))

    def _random(self, source: random.Random) -> float:
        def fresh() -> int:
            return int(self._real("random", source) * _FLOAT_STEPS)

        return self._draw(0, _FLOAT_STEPS - 1, fresh, is_float=True) / _FLOAT_STEPS

    def _getrandbits(self, source: random.Random, k: int) -> int:
        return self._draw(0, (1 << k) - 1, lambda: self._real("getrandbits", source, k))

    def _randint(self, source: random.Random, a: int, b: int) -> Any:
        return self._randrange(source, a, b + 1)

    def _randrange(self, source: random.Random, start: int, stop: int | None = None, step: int = 1) -> Any:
        if type(start) is int and type(stop) is int and step == 1 and start < stop:
            return self._draw(start, stop - 1, lambda: self._real("randrange", source, start, stop))
        return _REAL["randrange"](source, start, stop, step)

    def _choices(self, source: random.Random, population: Sequence[Any], weights: Any = None, **keywords: Any) -> Any:
        if weights is not None or set(keywords) - {"k"} or not len(population):
            return _REAL["choices"](source, population, weights, **keywords)
        indices = range(len(population))
        return [
            population[self._draw(0, len(indices) - 1, lambda: self._real("choices", source, indices)[0])]
            for _ in range(keywords.get("k", 1))
        ]

    def _sample(self, source: random.Random, population: Any, k: int, **keywords: Any) -> Any:
        if keywords or not isinstance(population, Sequence) or not 0 <= k <= len(population):
            return _REAL["sample"](source, population, k, **keywords)
        size = len(population)
        chosen = self._distinct(k, size, lambda: self._real("sample", source, range(size), k))
        return [population[index] for index in chosen]

    def _shuffle(self, source: random.Random, x: Any, *arguments: Any) -> None:
        def fresh() -> list[int]:
            order = list(range(len(x)))
            self._real("shuffle", source, order, *arguments)
            return order

        for place, item in enumerate([x[index] for index in self._distinct(len(x), len(x), fresh)]):
            x[place] = item

    def _site(self) -> int:
        """The generator's current call and those that led to it: a helper that draws has a site for each use."""
        frame: FrameType | None = sys._getframe(3)
        while frame and frame.f_code.co_filename in _LIBRARY:
            frame = frame.f_back
        site = 0
        for _ in range(_SITE_DEPTH):
            if frame is None:
                break
            key = (id(frame.f_code), frame.f_lasti)
            if key not in self._places:
                self._places[key] = _place(frame)
            site = hash((site, self._places[key]))
            frame = None if frame.f_code.co_name == "<module>" else frame.f_back
        return site


def _place(frame: FrameType) -> int:
    """By line and column where Python knows them, since the instruction of a call changes as the code warms up."""
    if not hasattr(frame.f_code, "co_positions"):
        return hash((frame.f_lineno, frame.f_lasti))
    position = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None), ())
    return hash(tuple(part or 0 for part in position))
