"""Random edits of a grid, from one cell to the whole of it. An edit may break a count; `mutate` mends that."""

from collections.abc import Callable
from random import Random

from harness.inputs.grid.grid import KEYS, Grid, Rules
from harness.inputs.grid.patterns import far_apart, maze, scattered, serpentine, settled, staircases


def mutate(rules: Rules, grid: Grid, rng: Random) -> Grid:
    """A valid grid near this one, and seldom the same. It has a stray key only if this one has."""
    # Where every grid is small, a cell makes a difference and a coarse edit mostly wrecks what was there.
    fine_share = 0.85 if rules.max_side <= 8 else 0.5
    edited = grid
    for _ in range(8):
        edit = rng.choice(_FINE_EDITS if rng.random() < fine_share else _COARSE_EDITS)
        edited = settled(rules, rng, edit(rules, edited, rng))
        if edited != grid and rng.random() < 0.7:
            break
    return edited


def set_cell(rules: Rules, grid: Grid, rng: Random) -> Grid:
    return grid.put(rng.randrange(len(grid.cells)), _any_symbol(rules, grid, rng))


def sprinkle(rules: Rules, grid: Grid, rng: Random) -> Grid:
    places = rng.choices(range(len(grid.cells)), k=_any_scale(len(grid.cells) // 2, rng))
    return _paint_around_ends(rules, grid, places, _any_symbol(rules, grid, rng))


def swap_neighbours(rules: Rules, grid: Grid, rng: Random) -> Grid:
    place = rng.randrange(len(grid.cells))
    return grid.swap(place, rng.choice(grid.neighbours[place]))


def move_thing(rules: Rules, grid: Grid, rng: Random) -> Grid:
    present = [symbol for symbol in rules.start + rules.goal + rules.items(grid) if symbol in grid.cells]
    symbol = rng.choice(present)
    place = grid.cells.find(symbol, rng.randint(0, grid.cells.rindex(symbol)))
    corners = (0, grid.width - 1, len(grid.cells) - grid.width, len(grid.cells) - 1)
    anywhere = range(len(grid.cells))
    return grid.swap(place, rng.choice(rng.choice((grid.neighbours[place], anywhere, anywhere, corners))))


def wall_in_goal(rules: Rules, grid: Grid, rng: Random) -> Grid:
    """Makes a search visit everything before it gives up."""
    return _paint_around_ends(rules, grid, list(grid.neighbours[grid.cells.index(rules.goal)]), rules.wall)


def fill_block(rules: Rules, grid: Grid, rng: Random) -> Grid:
    height, width = _any_shape(grid, rng)
    block = grid.block(*_any_corner(grid, height, width, rng), height, width)
    return _paint_around_ends(rules, grid, block, _any_symbol(rules, grid, rng))


def copy_block(rules: Rules, grid: Grid, rng: Random) -> Grid:
    return _stamp(rules, grid, _any_piece(grid, *_any_shape(grid, rng), rng), rng)


def tile_block(rules: Rules, grid: Grid, rng: Random) -> Grid:
    """Repeat a small piece over a region or the whole grid, so that a costly local pattern multiplies."""
    piece = _any_piece(grid, rng.randint(1, min(5, grid.height)), rng.randint(1, min(5, grid.width)), rng)
    height, width = _any_shape(grid, rng) if rng.random() < 0.5 else (grid.height, grid.width)
    return _stamp(rules, grid, _tiled(piece, height, width), rng)


def carve(rules: Rules, grid: Grid, rng: Random) -> Grid:
    """Lay corridors over a region or, with the things spread along them, over the whole grid."""
    whole = rng.random() < 0.5
    height, width = (grid.height, grid.width) if whole else _any_shape(grid, rng)
    if rng.random() < 1 / 3:
        corridors = maze(rules, rng, height, width)
    else:
        corridors = rng.choice((serpentine, staircases))(rules, height, width)
    if whole:
        return spread_out(rules, corridors._replace(keys=grid.keys), rng)
    return _stamp(rules, grid, corridors, rng)


def spread_out(rules: Rules, grid: Grid, rng: Random) -> Grid:
    return far_apart(rules, grid, rng.randrange(len(grid.cells)))


def resize(rules: Rules, grid: Grid, rng: Random) -> Grid:
    """Grow by tiling, stretching or new cells, or shrink, at any scale up to the largest grid."""
    height = _other_side(rules, grid.height, rng)
    width = height if rules.square else _other_side(rules, grid.width, rng)
    if height * width < 2:
        return grid
    if rng.random() < 0.7:
        return grid.select(_resampled(grid.height, height, rng), _resampled(grid.width, width, rng))
    kept = grid.select(range(min(height, grid.height)), range(min(width, grid.width)))
    return kept.padded(height, width, rng.choice((rules.floor, rules.floor, rules.wall)))


def redraw_block(rules: Rules, grid: Grid, rng: Random) -> Grid:
    """New cells in a region, with new densities."""
    shares = {symbol: rng.random() ** 3 for symbol in rules.wall + rules.items(grid)} | {rules.floor: rng.random()}
    return _stamp(rules, grid, scattered(rng, *_any_shape(grid, rng), shares), rng)


def shift(rules: Rules, grid: Grid, rng: Random) -> Grid:
    """Roll the grid by a cell, which makes room at a border, or turn it."""
    if rng.random() < 0.3:
        return grid.turned(rng.randrange(1, 8))
    down, right = rng.choice(((0, 1), (0, -1), (1, 0), (-1, 0)))
    rows = [(row + down) % grid.height for row in range(grid.height)]
    return grid.select(rows, [(column + right) % grid.width for column in range(grid.width)])


def change_keys(rules: Rules, grid: Grid, rng: Random) -> Grid:
    """Add a kind of key, drop one, or let two change places in the order."""
    if grid.keys < rules.max_keys and rng.random() < 0.6:
        return grid._replace(keys=grid.keys + 1).put(rng.randrange(len(grid.cells)), KEYS[grid.keys])
    if grid.keys >= 2 and rng.random() < 0.6:
        pair = "".join(rng.sample(KEYS[: grid.keys], 2))
        return grid.substitute(pair, pair[::-1])
    return rules.without_key(grid, rng.randint(1, grid.keys)) if grid.keys else set_cell(rules, grid, rng)


Edit = Callable[[Rules, Grid, Random], Grid]
_FINE_EDITS: list[Edit] = [*[set_cell] * 5, *[swap_neighbours] * 3, *[move_thing] * 2]
_COARSE_EDITS: list[Edit] = [
    *[resize] * 10,
    *[change_keys] * 7,
    *[copy_block, tile_block] * 5,
    *[sprinkle, fill_block, shift] * 4,
    *[redraw_block, carve] * 3,
    spread_out,
    wall_in_goal,
]


def _any_symbol(rules: Rules, grid: Grid, rng: Random) -> str:
    return rng.choice(rng.choice((rules.floor, rules.wall, rules.items(grid))))


def _any_scale(most: int, rng: Random) -> int:
    """From 1 to `most`, with each order of magnitude equally likely."""
    return min(most, int((most + 1) ** rng.random()))


def _any_shape(grid: Grid, rng: Random) -> tuple[int, int]:
    return _any_scale(grid.height, rng), _any_scale(grid.width, rng)


def _any_corner(grid: Grid, height: int, width: int, rng: Random) -> tuple[int, int]:
    return rng.randint(0, grid.height - height), rng.randint(0, grid.width - width)


def _any_piece(grid: Grid, height: int, width: int, rng: Random) -> Grid:
    top, left = _any_corner(grid, height, width, rng)
    return grid.select(range(top, top + height), range(left, left + width))


def _tiled(piece: Grid, height: int, width: int) -> Grid:
    return piece.select([row % piece.height for row in range(height)], [col % piece.width for col in range(width)])


def _other_side(rules: Rules, side: int, rng: Random) -> int:
    wanted = rng.choice((side - 1, side + 1, side + 1, side * 2, side * 2 // 3, side + _any_scale(rules.max_side, rng)))
    return max(1, min(wanted, rules.max_side))


def _resampled(length: int, wanted: int, rng: Random) -> list[int]:
    """Indices that make `wanted` lines of `length`: a run is dropped, one line repeats, or all of them do."""
    at = rng.randrange(min(length, wanted))
    if wanted <= length:
        return [*range(at), *range(at + length - wanted, length)]
    if rng.random() < 0.4:
        return [*range(at), *[at] * (wanted - length), *range(at, length)]
    return [index % length for index in range(wanted)]


def _paint_around_ends(rules: Rules, grid: Grid, places: list[int], symbol: str) -> Grid:
    return grid.paint((place for place in places if grid.cells[place] not in (rules.start, rules.goal)), symbol)


def _stamp(rules: Rules, grid: Grid, piece: Grid, rng: Random) -> Grid:
    """The piece laid somewhere on the grid, whose start and goal stay where they are."""
    ends = rules.start + rules.goal
    block = grid.block(*_any_corner(grid, piece.height, piece.width, rng), piece.height, piece.width)
    cells = list(grid.cells)
    for place, symbol in zip(block, piece.substitute(ends, rules.floor * 2).cells, strict=True):
        if cells[place] not in ends:
            cells[place] = symbol
    return grid._replace(cells="".join(cells))
