"""Simpler grids like a given one. Each pass proposes freely, and `smaller` keeps what is valid and ranks lower."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, product, zip_longest

from harness.inputs.grid.grid import KEYS, Grid, Rules

SMALL = 64
"""Up to this many cells, there is time to try two edits at once."""
MOST_DOUBLE_EDITS = 2500


def rank(rules: Rules, grid: Grid) -> tuple[int, ...]:
    """Fewer cells, then fewer things, then a plainer background of floor or of wall, then things closer together."""
    things = _things(rules, grid)
    walls, floors = grid.cells.count(rules.wall), grid.cells.count(rules.floor)
    top, left = divmod(grid.cells.index(rules.start), grid.width)
    scatter = sum(abs(place // grid.width - top) + abs(place % grid.width - left) for place in things)
    symbols = sum(ord(grid.cells[place]) for place in things)
    return (len(grid.cells), grid.keys, len(things), min(walls, floors), walls, scatter, symbols)


def smaller(rules: Rules, grid: Grid, route: Callable[[Grid], Iterable[int]]) -> Iterator[Grid]:
    """Valid grids of lower rank, each once, the boldest first."""
    limit = rank(rules, grid)
    tried = set()
    for candidate in _proposals(rules, grid, route):
        if (mark := hash(candidate)) not in tried and rules.allows(candidate):
            tried.add(mark)
            if len(candidate.cells) < len(grid.cells) or rank(rules, candidate) < limit:
                yield candidate


def _proposals(rules: Rules, grid: Grid, route: Callable[[Grid], Iterable[int]]) -> Iterator[Grid]:
    yield from crop(rules, grid)
    span = max(grid.height, grid.width)
    for share in (2, 4):
        yield from drop_bands(rules, grid, max(span // share, 1))
    yield from clear_kinds(rules, grid)
    yield from drop_keys(rules, grid)
    yield from clear_places(rules, grid, set(range(len(grid.cells))).difference(route(grid)))
    while span > 1:
        span //= 2
        yield from drop_bands(rules, grid, span)
        if span > 1:
            yield from thin_out(rules, grid, span)
            yield from clear_blocks(rules, grid, span)
        yield from slide(rules, grid, span)
    yield from simplify_cells(rules, grid)
    if len(grid.cells) <= SMALL:
        yield from islice(edit_twice(rules, grid), MOST_DOUBLE_EDITS)


def crop(rules: Rules, grid: Grid) -> Iterator[Grid]:
    """Keep a window: the box round what matters, then ever larger squares at the start, the goal and the corners."""
    ends = [grid.cells.index(rules.start), grid.cells.index(rules.goal)]
    for places in (ends, _things(rules, grid), [*grid.distances(ends[0], rules.wall), ends[1]]):
        rows, columns = sorted({p // grid.width for p in places}), sorted({p % grid.width for p in places})
        yield _keep(rules, grid, rows, columns)
        yield _keep(rules, grid, range(rows[0], rows[-1] + 1), range(columns[0], columns[-1] + 1))
    longest = max(grid.height, grid.width)
    for side in (side for side in (2, 3, 5, 8, 16, 32, 64) if side < longest):
        for centre in (*ends, 0, grid.width - 1, len(grid.cells) - grid.width, len(grid.cells) - 1):
            row, column = divmod(centre, grid.width)
            yield _keep(rules, grid, _window(row, side, grid.height), _window(column, side, grid.width))


def drop_bands(rules: Rules, grid: Grid, span: int) -> Iterator[Grid]:
    """Drop `span` neighbouring rows or columns or, from a square, both."""
    rows, columns = _cuts(grid.height, span), _cuts(grid.width, span)
    pairs: Iterable[tuple[Sequence[int], Sequence[int]]]
    if not rules.square:
        pairs = chain(product(rows, [range(grid.width)]), product([range(grid.height)], columns))
    elif len(rows) <= 12:
        pairs = product(rows, columns)
    else:
        pairs = chain(zip(rows, columns, strict=True), product(rows, columns[:1]), product(rows[:1], columns))
    return (_keep(rules, grid, *pair) for pair in pairs)


def clear_kinds(rules: Rules, grid: Grid) -> Iterator[Grid]:
    """Clear everything, then every cell of one kind, then every copy of a key but one."""
    yield from clear_places(rules, grid, range(len(grid.cells)))
    for symbol in sorted(set(grid.cells) - {rules.start, rules.goal}):
        yield grid.substitute(symbol, rules.floor)
        yield grid.substitute(symbol, rules.wall)
    for find in (grid.cells.find, grid.cells.rfind):
        spare = set(grid.places(KEYS[: grid.keys])).difference(map(find, KEYS[: grid.keys]))
        yield from clear_places(rules, grid, spare)


def drop_keys(rules: Rules, grid: Grid) -> Iterator[Grid]:
    """Drop a run of kinds, the longest first, and renumber the rest."""
    for count in range(grid.keys, 0, -1):
        last = grid.keys - count + 1
        for lowest in range(1, last + 1) if count == 1 or len(grid.cells) <= SMALL else (1, last):
            fewer = grid
            for _ in range(count):
                fewer = rules.without_key(fewer, lowest)
            yield fewer
            if len(grid.cells) <= SMALL:
                yield fewer.paint(grid.places(KEYS[lowest - 1 : lowest - 1 + count]), rules.wall)


def thin_out(rules: Rules, grid: Grid, span: int) -> Iterator[Grid]:
    """Clear a share of the things, wherever they lie."""
    things = _things(rules, grid)
    shares = max(grid.height, grid.width) // span
    for share in range(min(shares, len(things))):
        yield from clear_places(rules, grid, things[share::shares])


def clear_blocks(rules: Rules, grid: Grid, span: int) -> Iterator[Grid]:
    background = {max(rules.floor, rules.wall, key=grid.cells.count), rules.start, rules.goal}
    for top, left in product(range(0, grid.height, span), range(0, grid.width, span)):
        block = grid.block(top, left, span, span)
        if any(grid.cells[place] not in background for place in block):
            yield from clear_places(rules, grid, block)


def clear_places(rules: Rules, grid: Grid, places: Iterable[int]) -> Iterator[Grid]:
    ends = rules.start + rules.goal
    cleared = [place for place in places if grid.cells[place] not in ends]
    yield grid.paint(cleared, rules.floor)
    yield grid.paint(cleared, rules.wall)


def slide(rules: Rules, grid: Grid, span: int) -> Iterator[Grid]:
    """Move the start, the goal or, where they are few, another thing by `span` cells, leaving floor or wall behind."""
    things = _things(rules, grid)
    for place in things if len(things) <= 20 else grid.places(rules.start + rules.goal):
        row, column = divmod(place, grid.width)
        for r, c in product((row - span, row, row + span), (column - span, column, column + span)):
            if 0 <= r < grid.height and 0 <= c < grid.width:
                moved = grid.swap(place, r * grid.width + c)
                yield from (moved, moved.put(place, rules.floor), moved.put(place, rules.wall))


def simplify_cells(rules: Rules, grid: Grid) -> Iterator[Grid]:
    things = _things(rules, grid)
    for place in things:
        yield grid.put(place, rules.floor)
        yield grid.put(place, rules.wall)
        if rules.max_keys and grid.cells[place] in KEYS[grid.keys + 1 :]:
            yield grid.put(place, KEYS[grid.keys])
    rare, common = sorted((rules.wall, rules.floor), key=grid.cells.count)
    yield from (grid.put(place, common) for place in grid.places(rare))


def edit_twice(rules: Rules, grid: Grid) -> Iterator[Grid]:
    """Make the grid smaller and mend it in one step, which gets past most dead ends of the single edits."""
    reduced = [other for other in dict.fromkeys(drop_bands(rules, grid, 1)) if rules.allows(other)]
    reduced += [rules.without_key(grid, key) for key in range(1, grid.keys + 1)]
    yield from (other.turned(symmetry) for other in reduced for symmetry in range(1, 8))
    # Take turns, so that a cap on their number leaves no reduction untried.
    for edits in zip_longest(*(_single_edits(rules, other) for other in reduced)):
        yield from filter(None, edits)


def _single_edits(rules: Rules, grid: Grid) -> Iterator[Grid]:
    for place in grid.places(rules.start + rules.goal + rules.items(grid)):
        yield from (grid.swap(place, near) for near in grid.neighbours[place])
    for place, symbol in enumerate(grid.cells):
        yield from (grid.put(place, other) for other in (rules.floor, rules.wall, rules.feature) if other != symbol)
    for end, place in product(grid.places(rules.start + rules.goal), range(len(grid.cells))):
        yield grid.swap(end, place)


def _things(rules: Rules, grid: Grid) -> list[int]:
    """The places that hold neither floor nor wall."""
    return [match.start() for match in re.finditer(f"[^{rules.wall}{rules.floor}]", grid.cells)]


def _window(centre: int, side: int, length: int) -> range:
    first = max(0, min(centre - side // 2, length - side))
    return range(first, min(first + side, length))


def _cuts(length: int, span: int) -> list[list[int]]:
    """The indices that remain when a run of `span` is dropped, for runs that cover the length."""
    firsts = dict.fromkeys([length - span, *range(0, length - span, span)]) if span < length else {}
    return [[*range(first), *range(first + span, length)] for first in firsts]


def _keep(rules: Rules, grid: Grid, rows: Sequence[int], columns: Sequence[int]) -> Grid:
    """These rows and columns, walled out to a square if need be. A start or goal that is cut off moves in."""
    kept = grid.select(rows, columns)
    for symbol in (rules.start, rules.goal):
        if symbol not in kept.cells:
            row, column = divmod(grid.cells.index(symbol), grid.width)
            place = _nearest(rows, row) * kept.width + _nearest(columns, column)
            if kept.cells[place] in (rules.start, rules.goal):
                place = next(iter(kept.neighbours[place]), place)
            kept = kept.put(place, symbol)
    side = max(kept.height, kept.width)
    return kept.padded(side, side, rules.wall) if rules.square else kept


def _nearest(indices: Sequence[int], wanted: int) -> int:
    return min(range(len(indices)), key=lambda position: abs(indices[position] - wanted))
