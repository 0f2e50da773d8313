"""Filling a grid whose symbols mean nothing to us: which is the wall, and which the floor, is a guess."""

from collections.abc import Sequence
from random import Random

from harness.inputs.spec.making.draft import Draft, Quota

from ..shapes import arrays
from .style import Style

_USUAL_FLOORS, _USUAL_WALLS = ".", "#*X"


def paint(draft: Draft, height: int, width: int, quotas: Sequence[Quota], style: Style, rng: Random) -> list[int]:
    area, codes = height * width, range(draft.low, draft.high + 1)
    most = dict.fromkeys(codes, area)
    needed: list[int] = []
    for quota in quotas:
        allowed = sorted(quota.codes.intersection(codes))
        for code in allowed:
            most[code] = int(min(most[code], quota.most))
        needed += allowed[:1] * int(min(quota.least, area))
    free = [code for code in codes if most[code] >= area - len(needed)] or list(codes)
    floor = _usual(draft, free, _USUAL_FLOORS, rng)
    wall = _usual(draft, [code for code in free if code != floor] or free, _USUAL_WALLS, rng)
    way = rng.choice(style.grid)(rng, height, width) or range(area)
    cells = [wall] * area
    for cell in way:
        cells[cell] = floor
    others = [code for code in codes if code not in (floor, wall, *needed) and most[code] > 0]
    if not style.plain:
        _furnish(cells, way, {code: most[code] for code in others}, rng)
    # What there must be, such as a start and a goal, goes to the two ends of the way or else anywhere on it.
    ends = [way[0], way[-1]] if style.plain or rng.random() < 0.4 else []
    places = [*ends, *rng.sample(way, min(len(needed), len(way)))]
    for cell, code in zip(places, arrays.shuffled(rng, needed), strict=False):
        cells[cell] = code
    return cells


def _usual(draft: Draft, codes: list[int], symbols: str, rng: Random) -> int:
    members = draft.field.members
    return rng.choice([code for code in codes if members and str(members[code]) in symbols] or codes)


def _furnish(cells: list[int], way: Sequence[int], most: dict[int, int], rng: Random) -> None:
    """One of each other symbol, a few of each, or a good share of the cells."""
    usual = rng.choice([1, 2, 3, 1 + len(way) // (2 * len(most) + 2)])
    at_the_ends = rng.random() < 0.2
    for number, (code, limit) in enumerate(most.items()):
        count = min(limit, len(way), rng.choice([usual, usual, rng.randint(0, 2 * usual)]))
        # Things that lie at the two ends by turns make the longest walk.
        reach = min(len(way), count + 2 * len(most))
        stretch = (way[-reach:] if number % 2 == 0 else way[:reach]) if at_the_ends else way
        for cell in rng.sample(stretch, count):
            cells[cell] = code
