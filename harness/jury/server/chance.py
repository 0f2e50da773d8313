"""Makes every usual source of chance a function of one number, so that a generator's cases can be made again."""

from __future__ import annotations

import datetime
import os
import random
import sys
import time
from typing import Any

_EPOCH = 1_000_000_000
_TICK = 1_000_003
"""Nanoseconds between two readings of the clock, so that a loop that waits for it still ends."""


class Chance:
    """A seed that the generator chooses is honoured, so a case is what `python gen.py SEED` prints."""

    def __init__(self) -> None:
        self._stream = random.Random(0)
        self._real_seed = random.Random.seed
        self._argument = self._entropy = self._nanoseconds = 0
        self._asked_pid = self._stream_is_seeded = False
        self._seeds: set[tuple[int, str]] = set()
        self.rewound = False
        """The generator made a stream repeat itself, so its draws are not independent."""
        self._replace_seeding()
        self._replace_system_source()
        self._replace_clocks()

    def begin(self, argument: int, entropy: int) -> None:
        self._argument, self._entropy = argument, entropy
        self._nanoseconds = (_EPOCH + entropy) * 10**9 + entropy * 7919 % 10**9
        self._asked_pid = self.rewound = False
        self._seeds.clear()
        self._stream_is_seeded = False
        self._real_seed(vars(random)["_inst"], entropy)
        numpy_random = sys.modules.get("numpy.random")
        if numpy_random:
            numpy_random.seed(entropy)

    def _replace_seeding(self) -> None:
        real_setstate, real_getpid = random.Random.setstate, os.getpid

        def seed(instance: random.Random, a: Any = None, version: int = 2) -> None:
            if a is not None:
                self.rewound |= (id(instance), str(a)) in self._seeds
                self._seeds.add((id(instance), str(a)))
            from_pid = self._asked_pid and str(a) != str(self._argument)
            if a is None or from_pid or self._entropy != self._argument:
                a = self._fresh_bits(64)
            self._real_seed(instance, a, version)

        def setstate(instance: random.Random, state: Any) -> None:
            self.rewound = True
            real_setstate(instance, state)

        def getpid() -> int:
            # A false process id could send a signal astray, so the seed made from it is replaced instead.
            self._asked_pid = True
            return real_getpid()

        for name, method in (("seed", seed), ("setstate", setstate)):
            setattr(random.Random, name, method)
            setattr(random, name, getattr(vars(random)["_inst"], name))
        os.getpid = getpid

    def _fresh_bits(self, count: int) -> int:
        """Bits that are never recorded as a draw."""
        if not self._stream_is_seeded:  # Few generators need it, and seeding is slow.
            self._real_seed(self._stream, self._entropy + 2**64)
            self._stream_is_seeded = True
        return super(random.Random, self._stream).getrandbits(count) if count else 0

    def _replace_system_source(self) -> None:
        def urandom(size: int) -> bytes:
            return self._fresh_bits(8 * size).to_bytes(size, "little")

        vars(os)["urandom"] = vars(random)["_urandom"] = urandom

    def _replace_clocks(self) -> None:
        def nanoseconds() -> int:
            self._nanoseconds += _TICK
            return self._nanoseconds

        def seconds() -> float:
            return nanoseconds() / 1e9

        for name in ("time", "perf_counter", "monotonic", "process_time"):
            vars(time).update({name: seconds, f"{name}_ns": nanoseconds})

        class Clocked(datetime.datetime):
            @classmethod
            def now(cls, tz: datetime.tzinfo | None = None) -> Clocked:
                return cls.fromtimestamp(seconds(), tz)

        vars(datetime)["datetime"] = Clocked
