"""Shrinks a case by running its generator again on fewer and lower draws: each candidate is the generator's output."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from harness.custom.shrinking import numbers
from harness.custom.shrinking.numbers import Changes, Number
from harness.custom.shrinking.schedule import Candidate, Cursor, Offers, Pass, resumed, widths, windows

_PROBES = 3
"""A site is taken to count nothing once this many of its draws were lowered and no other draw went away."""
_LONG_LOOP = 200

Loop = list[list[int]]
"""The indices of the draws made in each turn of a loop."""
Scripts = Iterator[tuple[Cursor, list[Number]]]


@dataclass(frozen=True)
class Tape:
    """A run of a generator. The first draw is its seed argument, from which it may take a size."""

    text: str
    draws: list[Number]


Replay = Callable[[list[Number]], Tape | None]
"""Runs the generator on these draws. None when it crashes or would not end."""


class Drawn(Candidate):
    tape: Tape
    replay: Replay


def shrink_draws(case: str, tape: Tape, replay: Replay) -> Iterator[Drawn | None]:
    """Yields None for each replay that gave no candidate, so that the caller can watch the time."""
    offers = Offers(case)
    start = case.progress.cursor if isinstance(case, Drawn) else ()
    while True:
        for cursor, script in resumed(_Editor(tape.draws, replay).passes(), start):
            if script == tape.draws or (result := replay(script)) is None:
                yield None
                continue
            if result.text == case and len(result.draws) < len(tape.draws):
                tape, start = result, cursor  # The draws that went were ones that the generator threw away.
                break
            if progress := offers.admit(result.text, cursor):
                candidate = Drawn.at(result.text, progress)
                candidate.tape, candidate.replay = result, replay
                yield candidate
            else:
                yield None
        else:
            return


class _Editor:
    def __init__(self, draws: list[Number], replay: Replay) -> None:
        self._draws = draws
        self._replay = replay

    def passes(self) -> list[Pass[list[Number]]]:
        lowering = [partial(self._lower, change) for change in numbers.PASSES]
        return [self._cut_short, self._delete_counted, *lowering[:2], self._delete_turns, *lowering[2:]]

    def _edited(self, changes: Changes, gone: Sequence[list[int]] = ()) -> list[Number]:
        draws = list(self._draws)
        for index, value in changes.items():
            site, _, low, high = draws[index]
            draws[index] = (site, value, low, high)
        dropped = {index for turn in gone for index in turn}
        return [draw for index, draw in enumerate(draws) if index not in dropped] if dropped else draws

    def _lower(self, change: Callable[[Sequence[Number], Cursor], numbers.Edits], start: Cursor) -> Scripts:
        for cursor, changes in change(self._draws, start):
            if cursor >= start:
                yield cursor, self._edited(changes)

    def _cut_short(self, start: Cursor) -> Scripts:
        """Make the first draws small, whatever that cuts off: such runs are cheap even when the case is huge."""
        for index, (_, value, low, _) in enumerate(self._draws[:4] if len(self._draws) > _LONG_LOOP else ()):
            for kept in (3, 30, 300, 3000)[: 4 if index else 0]:
                if max(low, 0) + 2 * kept < value and (index, kept) >= start:
                    yield (index, kept), self._edited({index: max(low, 0) + kept})

    def _delete_counted(self, start: Cursor) -> Scripts:
        """Lower a count and delete what it counted, from any place. A replay shows what that is."""
        idle: Counter[int] = Counter()
        for index in range(start[0] if start else 0, len(self._draws) - 1):
            site, value, low, _ = self._draws[index]
            if idle[site] >= _PROBES or value <= max(low, 0):
                continue
            scope = self._scope(index)
            # A count far above the number of draws is used through a remainder or a ratio.
            spare = min(value - max(low, 0), len(scope))
            drops = {*widths(spare // 2), min(spare, 1), *([spare] if spare < _LONG_LOOP else [])} - {0}
            counts_something = False
            for drop in sorted(drops, reverse=True):
                if (index, -drop) < start[:2] and drop > 1:
                    continue
                shed = self._shed(index, value - drop)
                if shed is not None and not shed and drop == spare == value - max(low, 0):
                    break
                if shed is not None and not shed and index and spare >= _LONG_LOOP:
                    break
                counts_something |= bool(shed)
                for cursor, script in self._deletions(index, drop, self._loops(scope, shed), shed) if shed else ():
                    yield (index, -drop, *cursor), script
            idle[site] += -len(self._draws) if counts_something else bool(scope)

    def _scope(self, index: int) -> range:
        """The draws that this one may count: those before the next one from its site."""
        site, draws = self._draws[index][0], self._draws
        return range(index + 1, next((i for i in range(index + 1, len(draws)) if draws[i][0] == site), len(draws)))

    def _shed(self, index: int, value: int) -> Counter[int] | None:
        """How many draws each site loses when this draw is lowered."""
        result = self._replay(self._edited({index: value}))
        if result is None:
            return None
        return Counter(draw[0] for draw in self._draws) - Counter(draw[0] for draw in result.draws)

    def _loops(self, scope: range, sites: Counter[int]) -> list[Loop]:
        """The loops that begin with one of these sites. A turn runs from one draw of that site to the next."""
        last = {self._draws[index][0]: index for index in scope}
        loops: list[Loop] = []
        leader: int | None = None
        body: set[int] = set()
        for index in scope:
            site = self._draws[index][0]
            if leader is not None and index > last[leader] and site not in body:
                leader = None
            if leader is None and site in sites:
                leader, body = site, set()
                loops.append([])
            if leader is not None:
                if site == leader:
                    loops[-1].append([])
                body.add(site)
                loops[-1][-1].append(index)
        return loops

    def _deletions(self, index: int, drop: int, loops: list[Loop], shed: Counter[int]) -> Scripts:
        """Take the same share of turns out of each loop, at the same distance from its end."""
        count = self._draws[index][1]
        lowered = {index: count - drop}
        yield (0,), self._edited(lowered)
        cuts = [(loop, min(shed[self._draws[loop[0][0]][0]], len(loop))) for loop in loops]
        places = max((-(-len(loop) // width) for loop, width in cuts), default=0)
        for place in range(places):
            spans = [(loop, max(len(loop) - (place + 1) * width, 0), width) for loop, width in cuts]
            gone = [turn for loop, first, width in spans for turn in loop[first : first + width]]
            yield (1, place, 0), self._edited(lowered, gone)
            first = max(count - (place + 1) * drop, 0)
            if renamed := self._renamed(index, first, drop):
                yield (1, place, 1), self._edited(renamed | lowered, gone)
            if grids := [loop for loop, _ in cuts if len(loop) > count and len(loop) % count == 0]:
                columns = [turn for loop in grids for at, turn in enumerate(loop) if 0 <= at % count - first < drop]
                yield (1, place, 2), self._edited(lowered, columns)

    def _renamed(self, index: int, first: int, drop: int) -> Changes:
        """The later draws that name one of the counted things, as they are once `drop` of those have gone."""
        count = self._draws[index][1]
        later = [(at, self._draws[at]) for at in self._scope(index)]
        too_wide = {site for _, (site, _, _, high) in later if high > count}
        bases: dict[int, int] = {}
        for _, (site, _, low, _) in later:
            bases[site] = min(bases.get(site, 1), low)
        return {
            at: max(value - drop, first + bases[site] - 1)
            for at, (site, value, _, _) in later
            if site not in too_wide and value >= first + bases[site]
        }

    def _delete_turns(self, start: Cursor) -> Scripts:
        """Delete turns of a loop that has no count, or that were rejected. Later turns move up."""
        scope = range(1, len(self._draws))
        for loop in self._all_loops(scope):
            for width in widths(len(loop) // 2):
                for first in reversed(windows(len(loop), width)):
                    if (cursor := (loop[0][0], -width, first)) >= start:
                        yield cursor, self._edited({}, loop[first : first + width])

    def _all_loops(self, scope: range) -> Iterator[Loop]:
        """Outer loops, then the loops inside their turns."""
        for loop in self._loops(scope, Counter(self._draws[index][0] for index in scope)):
            if len(loop) > 1:
                yield loop
            for turn in loop:
                yield from self._all_loops(range(turn[0] + 1, turn[-1] + 1))
