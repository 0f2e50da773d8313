"""A route told in a few lines, however long it is."""

from itertools import groupby, pairwise

from harness.model import Picture, Step
from harness.report.text import ELLIPSIS
from harness.report.wording.document import Row, Table

_ARROWS = {(-1, 0): "↑", (1, 0): "↓", (0, -1): "←", (0, 1): "→"}
_MOVES_WIDTH = 12
MANY_WAYS = "+"


def arrow(origin: Step, target: Step) -> str:
    return _ARROWS.get((target.row - origin.row, target.column - origin.column), "*")


def itinerary(route: list[Step], height: int) -> Table:
    """A row for each step where they fit in `height`; else one for each event, less the middle ones if need be."""
    last = len(route) - 1
    stops = [index for index, step in enumerate(route) if last < height or step.event or index in (0, last)]
    legs = list(pairwise([0, *stops]))
    if len(legs) <= height:
        rows = [_leg(route, *leg) for leg in legs]
    else:
        head, tail = height // 2, (height - 1) // 2
        gap = Row([ELLIPSIS, "", "", "", f"{len(legs) - head - tail:,} more events"])
        rows = [*(_leg(route, *leg) for leg in legs[:head]), gap, *(_leg(route, *leg) for leg in legs[-tail:])]
    headers = ["min", "move", "cell", "state", "event"]
    return Table(headers, rows, tuple(headers[1:])).without_empty_columns()


def _leg(route: list[Step], start: int, stop: int) -> Row:
    moves = "".join(arrow(*pair) for pair in pairwise(route[start : stop + 1]))
    if len(moves) > _MOVES_WIDTH:
        moves = " ".join(f"{symbol}{len(list(run))}" for symbol, run in groupby(moves))
    if len(moves) > _MOVES_WIDTH:
        moves = f"{stop - start:,} moves"
    step = route[stop]
    return Row([f"{step.minute:,}", moves, f"{step.row + 1},{step.column + 1}", step.state, step.event])


def departures(route: list[Step]) -> dict[tuple[int, int], str]:
    """For each cell of the route, the way it is left, or MANY_WAYS."""
    marks: dict[tuple[int, int], str] = {}
    for step, following in pairwise(route):
        cell, way = (step.row, step.column), arrow(step, following)
        marks[cell] = way if marks.get(cell, way) == way else MANY_WAYS
    if route:
        marks.setdefault((route[-1].row, route[-1].column), " ")
    return marks


def ground(picture: Picture) -> str | None:
    """The symbol of plain floor. Another that counts as floor is worth seeing: a solution may not agree."""
    return next((symbol for symbol, tile in picture.legend.items() if tile.role == "floor"), None)


def legend(picture: Picture) -> list[tuple[str, str]]:
    """The symbols that this picture uses, with their meanings."""
    present = set().union(*picture.rows)
    return [(symbol, tile.meaning) for symbol, tile in picture.legend.items() if symbol in present]
