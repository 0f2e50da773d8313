"""Edits to a run's draws. The generator's loops are found by replaying it, not by reading it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from harness.inputs.case import Cursor
from harness.inputs.edits import numbers
from harness.inputs.edits.numbers import Changes, Number
from harness.inputs.edits.schedule import Pass, widths, windows

_PROBES = 3
"""A site is taken to count nothing once this many of its draws were lowered and no other draw went away."""
_SHORT_LOOP = 8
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


class TapeEditor:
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
        for index in range(1, 4) if len(self._draws) > _LONG_LOOP else ():
            _, value, low, _ = self._draws[index]
            for kept in (3, 30, 300, 3000):
                if max(low, 0) + 2 * kept < value and (index, kept) >= start and self._scope(index):
                    yield (index, kept), self._edited({index: max(low, 0) + kept})

    def _delete_counted(self, start: Cursor) -> Scripts:
        """Lower a count and delete what it counted, from any place. A replay shows what that is."""
        counts: set[int] = set()
        probes: Counter[int] = Counter()
        # The seed argument, which seldom counts anything, comes last.
        for turn in range(start[0] if start else 1, len(self._draws) + 1):
            index = turn % len(self._draws)
            site, value, low, _ = self._draws[index]
            if value <= max(low, 0) or (site not in counts and probes[site] >= _PROBES):
                continue
            scope = self._scope(index)
            probes[site] += bool(scope)
            # A count far above the number of draws is used through a remainder or a ratio.
            spare = min(value - max(low, 0), len(scope))
            for drop in sorted({*widths(spare // 2), spare if spare < _LONG_LOOP else 1} - {0}, reverse=True):
                if (turn, -drop) < start[:2]:
                    continue
                yield (turn, -drop), self._draws  # No edit: a replay can be slow, and the caller watches the time.
                if (probe := self._replay(self._edited({index: value - drop}))) is None:
                    continue
                if shed := _sites(self._draws) - _sites(probe.draws):
                    counts.add(site)
                    names = _narrowed(self._draws, probe.draws, value)
                    for cursor, script in self._deletions(index, drop, shed, names):
                        yield (turn, -drop, *cursor), script
                elif drop == value - max(low, 0) or (index and spare >= _LONG_LOOP):
                    break

    def _scope(self, index: int) -> range:
        """The draws that this one may count: those before the next one from its site."""
        site, draws = self._draws[index][0], self._draws
        return range(index + 1, next((i for i in range(index + 1, len(draws)) if draws[i][0] == site), len(draws)))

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

    def _deletions(self, index: int, drop: int, shed: Counter[int], names: dict[int, int]) -> Scripts:
        """Take the same share of turns out of each loop, at the same distance from its end."""
        count, scope = self._draws[index][1], self._scope(index)
        loops = self._loops(scope, shed)
        lowered = {index: count - drop}
        if count - drop <= _SHORT_LOOP:  # Fewer numbers may still overflow a sum, if they are larger.
            counted = [at for loop in loops for turn in loop for at in turn]
            yield (0,), self._edited({at: self._draws[at][3] for at in counted} | lowered)
        cuts = [(loop, min(shed[self._draws[loop[0][0]][0]], len(loop))) for loop in loops]
        places = max((-(-len(loop) // width) for loop, width in cuts), default=0)
        for place in range(places):
            spans = [(loop, max(len(loop) - (place + 1) * width, 0), width) for loop, width in cuts]
            gone = [turn for loop, first, width in spans for turn in loop[first : first + width]]
            yield (1, place, 0), self._edited(lowered, gone)
            first = max(count - (place + 1) * drop, 0)
            if renamed := self._renamed(scope, names, first, drop):
                yield (1, place, 1), self._edited(renamed | lowered, gone)
            if grids := [loop for loop, _ in cuts if len(loop) > count and len(loop) % count == 0]:
                columns = [turn for loop in grids for at, turn in enumerate(loop) if 0 <= at % count - first < drop]
                yield (1, place, 2), self._edited(lowered, columns)

    def _renamed(self, scope: range, names: dict[int, int], first: int, drop: int) -> Changes:
        """The draws that name one of the counted things, as they are once `drop` of those have gone."""
        return {
            at: max(value - drop, first + names[site] - 1)
            for at, (site, value, _, _) in zip(scope, self._draws[scope.start : scope.stop], strict=True)
            if site in names and value >= first + names[site]
        }

    def _delete_turns(self, start: Cursor) -> Scripts:
        """Delete turns of a loop that has no count, or that were rejected. Later turns move up."""
        for loop in self._all_loops(range(1, len(self._draws))):
            for width in widths(len(loop) // 2):
                for first in reversed(windows(len(loop), width)):
                    if (cursor := (loop[0][0], -width, first)) >= start[:3]:
                        gone = loop[first : first + width]
                        yield (*cursor, 0), self._edited({}, gone)
                        if first + width == len(loop) and len(gone[-1]) > 1:
                            # The last draw may be the one that ends the loop, which is then to end sooner.
                            yield (*cursor, 1), self._edited({}, [list(range(gone[0][0] - 1, gone[-1][-1]))])

    def _all_loops(self, scope: range) -> Iterator[Loop]:
        """Outer loops, then the loops inside their turns."""
        for loop in self._loops(scope, Counter(self._draws[index][0] for index in scope)):
            if len(loop) > 1:
                yield loop
            for turn in loop:
                yield from self._all_loops(range(turn[0] + 1, turn[-1] + 1))


def _sites(draws: list[Number]) -> Counter[int]:
    return Counter(draw[0] for draw in draws)


def _narrowed(before: list[Number], after: list[Number], count: int) -> dict[int, int]:
    """The sites whose range shrank with a count, and so name what it counts: whether each begins at 0 or at 1."""
    highs: tuple[dict[int, int], dict[int, int]] = ({}, {})
    for draws, most in zip((before, after), highs, strict=True):
        for site, _, _, high in draws:
            most[site] = max(most.get(site, high), high)
    from_zero = {site for site, _, low, _ in before if low < 1}
    return {
        site: int(site not in from_zero) for site, high in highs[0].items() if highs[1].get(site, 0) < high <= count
    }
