"""Lowering the draws behind a few of the many test cases that a generator writes at once."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from harness.inputs.case import Draw, Seeds
from harness.inputs.edits.cutting import Cutter, joined
from harness.inputs.edits.draws import Replayable
from harness.inputs.edits.tape import Tape


class _Window(NamedTuple):
    """A run's draws, parted around those that make the kept cases."""

    seed: Draw
    before: list[Draw]
    own: list[Draw]
    after: list[Draw]


@dataclass(frozen=True)
class CutGenerator:
    """It shows only the kept cases' draws. If their borders are missed, a result is still the generator's own work."""

    whole: Replayable
    cutter: Cutter
    seeds: Seeds
    span: tuple[int, int]

    def record(self, seeds: Seeds) -> Tape | None:
        return self.replay(seeds, [self._window.seed, *self._window.own]) if self._window else None

    def replay(self, seeds: Seeds, draws: Sequence[Draw]) -> Tape | None:
        if (window := self._window) is None:
            return None
        tape = self.whole.replay(seeds, [window.seed, *window.before, *draws[1:], *window.after])
        if tape is None or not (kept := self.cutter.cases(tape.text)[slice(*self.span)]):
            return None
        return Tape(joined(kept), [window.seed, *tape.draws[1 + len(window.before) :][: len(draws) - 1]])

    @cached_property
    def _window(self) -> _Window | None:
        if (tape := self.whole.record(self.seeds)) is None:
            return None
        cases, (seed, *draws) = self.cutter.cases(tape.text), tape.draws
        lowest = [(site, low, low, high) for site, _, low, high in draws]

        def draws_behind(count: int) -> int:
            """How many must keep their values for the first `count` cases to stay as they are."""

            def suffice(length: int) -> bool:
                result = self.whole.replay(self.seeds, [seed, *draws[:length], *lowest[length:]])
                return result is not None and self.cutter.cases(result.text)[:count] == cases[:count]

            return bisect_left(range(len(draws)), True, key=suffice)

        start, stop = map(draws_behind, self.span)
        return _Window(seed, draws[:start], draws[start:stop], lowest[stop:])
