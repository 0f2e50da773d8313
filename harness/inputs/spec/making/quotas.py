"""Meeting `count` rules: first surplus values go, and then missing ones take places that no quota needs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from harness.inputs.spec.making.draft import Draft, Quota
from harness.inputs.spec.values.table import pick

_LUCKY_TRIES = 16


def fill(draft: Draft, rows: Sequence[int], quotas: list[Quota]) -> None:
    """Each step passes over the rows once, however many quotas there are."""
    column, tally = draft.column, Counter(pick(draft.column, rows))
    held = {quota: sum(map(tally.__getitem__, quota.codes)) for quota in quotas}
    covering: defaultdict[int, list[Quota]] = defaultdict(list)
    for quota in quotas:
        for code in quota.codes:
            covering[code].append(quota)

    def change(row: int, code: int) -> None:
        for quota in covering[column[row]]:
            held[quota] -= 1
        for quota in covering[code]:
            held[quota] += 1
        column[row] = code

    def has_room(code: int) -> bool:
        return draft.low <= code <= draft.high and all(held[quota] < quota.most for quota in covering[code])

    if surplus := sum(max(held[quota] - quota.most, 0) for quota in quotas):
        # The last is tried first: the commonest value, so that the column keeps its look.
        spare = [*range(draft.low, draft.high + 1)[: len(covering) + 1][::-1], *sorted(tally, key=tally.__getitem__)]
        crowded = {code for quota in quotas if held[quota] > quota.most for code in quota.codes}
        for row in _in_any_order([row for row in rows if column[row] in crowded], draft.rng):
            while spare and not has_room(spare[-1]):
                spare.pop()
            if not spare or not surplus:
                break
            if any(held[quota] > quota.most for quota in covering[column[row]]):
                change(row, spare[-1])
                surplus -= 1
    places = _in_any_order(rows, draft.rng)
    for quota in quotas:
        codes = sorted(code for code in quota.codes if draft.low <= code <= draft.high)
        while codes and held[quota] < quota.least and (place := next(places, None)) is not None:
            if all(held[other] > other.least for other in covering[column[place]]):
                change(place, draft.rng.choice(codes))


def _in_any_order(rows: Sequence[int], rng: Random) -> Iterator[int]:
    """A few at random before all, since a few usually do and a grid may have a million. Some come twice."""
    yield from rng.sample(rows, min(len(rows), _LUCKY_TRIES))
    yield from rng.sample(rows, len(rows))
