"""The cheapest layout that fits every sample, by best-first search."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, count
from typing import NamedTuple

from harness.statements.samples.costs import CASES, TO_THE_END, cost_of
from harness.statements.samples.steps import FORMS, Block, Count, Cursor, Kinds, Line, Step, ToTheEnd, start_of

_MOST_TRIES = 30_000
"""Steps tried, counting each sample. It bounds the time, and is the same on every machine."""
_MOST_WAYS = 4
"""Of reading up to one place. The dearer ones are given up."""
_MOST_SINGLES = 12
_MOST_KINDS = 6
_MOST_COUNTS = 10
"""Only so many of the single values are tried as counts."""


class _Partial(NamedTuple):
    steps: tuple[Step, ...]
    cursors: tuple[Cursor, ...]
    head: tuple[Step, ...] | None = None
    """If the steps are those of one case: what stands before the cases."""


def cheapest(samples: Sequence[str]) -> tuple[Step, ...] | None:
    starts = tuple(map(start_of, samples))
    order = count()
    heap = [(0.0, next(order), _Partial((), starts)), (TO_THE_END, next(order), _Partial((), starts, ()))]
    tries, arrivals = 0, Counter[tuple[object, ...]]()
    while heap and tries < _MOST_TRIES:
        cost, _, partial = heapq.heappop(heap)
        if (whole := _whole(partial, starts)) is not None:
            return whole
        place = (partial.head, *(cursor.at for cursor in partial.cursors))
        arrivals[place] += 1
        if arrivals[place] > _MOST_WAYS:
            continue
        if partial.head is None and partial.steps == (Line(1),):
            # Nothing within a case is counted by the number of cases.
            inside = tuple(Cursor(cursor.lines, cursor.at, (None,)) for cursor in partial.cursors)
            heapq.heappush(heap, (cost + CASES, next(order), _Partial((), inside, partial.steps)))
        for step in _steps(partial.cursors):
            tries += len(starts)
            cursors = tuple(filter(None, (cursor.after((step,)) for cursor in partial.cursors)))
            if len(cursors) == len(starts) and cursors != partial.cursors:
                longer = _Partial((*partial.steps, step), cursors, partial.head)
                heapq.heappush(heap, (cost + cost_of(step, partial.steps, partial.cursors), next(order), longer))
    return None


def _whole(partial: _Partial, starts: tuple[Cursor, ...]) -> tuple[Step, ...] | None:
    steps = partial.steps
    if not steps:
        return None
    if partial.head:
        steps = (*partial.head, Block(Count("{0}", 0), steps))
    elif partial.head is not None:
        lasts = {tuple(start.lines[-1]) for start in starts}
        is_closed = len(lasts) == 1 and set(*lasts) <= {"0", "-1"}
        steps = (ToTheEnd(steps, lasts.pop() if is_closed else ()),)
    for start in starts:
        if (end := start.after(steps)) is None or end.rest:
            return None
    return steps


def counts_at(cursor: Cursor) -> Iterator[Count]:
    usable = [place for place, value in enumerate(cursor.values) if value is not None][:_MOST_COUNTS]
    for form in FORMS:
        for places in combinations(usable, 2 if "{1}" in form else 1):
            yield Count(form, *places)


def _lines(cursor: Cursor) -> Iterator[Line]:
    """Each way to read its next line."""
    width = len(cursor.lines[cursor.at])
    if width <= _MOST_SINGLES:
        yield Line(width)
    else:
        yield Line(0, Count(str(width)))
    for singles in range(min(width, 3) + 1):
        inner = cursor.with_singles(singles)
        for each in counts_at(inner):
            is_on_this_line = each.first >= len(cursor.values)
            if inner.count(each) == width - singles and (is_on_this_line or not singles):
                yield Line(singles, each)


def _steps(cursors: Sequence[Cursor]) -> Iterator[Step]:
    lead = max(cursors, key=lambda cursor: len(cursor.lines) - cursor.at)
    if not lead.rest:
        return
    lines = list(_lines(lead))
    yield from lines
    for each in counts_at(lead):
        if 0 < (lead.count(each) or 0) <= len(lead.rest):
            for line in lines:
                yield Block(each, (line,))
            yield from _kinds(each, cursors)
            if each.form == "{0}" and (second := lead.after((lines[0],))) and second.rest:
                for line in _lines(second):
                    yield Block(each, (lines[0], line))
    if len(lead.rest) > 3:
        yield Block(Count(str(len(lead.rest))), (lines[0],))


def _kinds(count: Count, cursors: Sequence[Cursor]) -> Iterator[Block]:
    widths: set[tuple[str, int]] = set()
    for cursor in cursors:
        widths.update((words[0], len(words) - 1) for words in cursor.rest[: cursor.count(count) or 0])
    firsts = {first for first, _ in widths}
    is_telling = len(firsts) == len(widths) <= _MOST_KINDS and len({width for _, width in widths}) > 1
    if is_telling and all(first in "01234567" or not first.isdigit() for first in firsts):
        yield Block(count, (Kinds(tuple(sorted(widths))),))
