"""HDU 5025 as text."""

import re
from collections.abc import Sequence

from harness.inputs.grid.grid import KEYS, Grid, Rules
from harness.inputs.grid.reading import Lines, quoted, require_count

WALL, FLOOR, START, GOAL, SNAKE = "#.KTS"
SIDE = 100
MAX_KEYS = len(KEYS)
MAX_SNAKES = 5
END = "0 0\n"
RULES = Rules(WALL, FLOOR, START, GOAL, SNAKE, max_side=SIDE, square=True, max_keys=MAX_KEYS, caps={SNAKE: MAX_SNAKES})


def parse(case: str) -> Grid:
    """The grid of a clean case."""
    side, keys, *rows = case.split()
    return Grid("".join(rows), int(side), int(keys))


def render(grid: Grid) -> str:
    return f"{grid.width} {grid.keys}\n" + "\n".join(grid.rows) + "\n"


def join(cases: Sequence[str]) -> str:
    return "".join(cases) + END


def split(text: str) -> list[str]:
    lines = Lines(text)
    cases: list[str] = []
    while lines:
        name = f"case {len(cases) + 1}"
        side, keys = lines.take_numbers(2, f"`N M` of {name}, or `0 0`")
        if side == keys == 0:
            lines.require_end("`0 0` ends the input, but more text follows it")
        else:
            cases.append(render(_read_case(lines, name, side, keys)))
    return cases


def _read_case(lines: Lines, name: str, side: int, keys: int) -> Grid:
    if side == 1:
        raise lines.broken("N must be at least 2, since one cell cannot hold both K and T")
    lines.require_range("N", side, 2, SIDE)
    lines.require_range("M", keys, 0, MAX_KEYS)
    header = lines.number
    rows = []
    for index in range(side):
        row = lines.take(f"row {index + 1} of {name}")
        if foreign := re.search(r"[^#.KTS1-9]", row):
            raise lines.broken(
                f"row {index + 1} of {name} may hold only . # K T S and 1 to 9, not {quoted(foreign.group())}"
            )
        if len(row) != side:
            raise lines.broken(f"a row must have N = {side} characters, and this one has {len(row)}")
        rows.append((lines.number, row))
    require_count(rows, header, START, "start", 1, 1)
    require_count(rows, header, GOAL, "goal", 1, 1)
    require_count(rows, header, SNAKE, "snakes", 0, MAX_SNAKES)
    return Grid.of([row for _, row in rows], keys)
