"""HDU 1072 as text."""

from collections.abc import Sequence

from harness.inputs.grid.grid import Grid, Rules
from harness.inputs.grid.reading import Lines, quoted, require_count

WALL, FLOOR, START, EXIT, RESET = "01234"
SIDE = 8
TIMER = 6
RULES = Rules(wall=WALL, floor=FLOOR, start=START, goal=EXIT, feature=RESET, max_side=SIDE)


def parse(case: str) -> Grid:
    """The grid of a clean case, in which every other character is a space or a newline."""
    return Grid(case[4::2], int(case[2]))


def render(grid: Grid) -> str:
    return f"{grid.height} {grid.width}\n" + "\n".join(map(" ".join, grid.rows)) + "\n"


def join(cases: Sequence[str]) -> str:
    return f"{len(cases)}\n" + "".join(cases)


def split(text: str) -> list[str]:
    lines = Lines(text)
    (count,) = lines.take_numbers(1, "the number of cases")
    if count < 0:
        raise lines.broken("the number of cases must not be negative")
    cases = [render(_read_case(lines, f"case {index + 1} of {count}")) for index in range(count)]
    lines.require_end(f"the first line gives {count} as the number of cases, but more text follows them")
    return cases


def _read_case(lines: Lines, name: str) -> Grid:
    height, width = lines.take_numbers(2, f"`N M` of {name}")
    lines.require_range("N", height, 1, SIDE)
    lines.require_range("M", width, 1, SIDE)
    header = lines.number
    rows = []
    for index in range(height):
        cells = lines.take(f"row {index + 1} of {name}").split()
        if len(cells) != width:
            raise lines.broken(
                f"a row must have M = {width} numbers with spaces between, and this one has {len(cells)}"
            )
        for cell in cells:
            if cell not in (WALL, FLOOR, START, EXIT, RESET):
                raise lines.broken(f"a cell must be a number from 0 to 4, not {quoted(cell)}")
        rows.append((lines.number, "".join(cells)))
    require_count(rows, header, START, "start", 1, 1)
    require_count(rows, header, EXIT, "exit", 1, 1)
    return Grid.of([row for _, row in rows])
