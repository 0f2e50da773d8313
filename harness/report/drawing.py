"""A picture as lines of a terminal. Without colour, the arrows alone show the route."""

from collections.abc import Sequence

import click

from harness.model import Picture
from harness.report import layout, route
from harness.report.text import one_line

_COLOURS = {"start": "cyan", "goal": "green", "item": "yellow", "hazard": "red"}
_ROUTE = "bright_blue"


def picture_lines(picture: Picture, width: int, steps: int, leading: Sequence[list[str]] = ()) -> list[str]:
    """The `leading` columns, the grid and at most `steps` rows of its route, side by side as far as they fit."""
    grid = [layout.faint("best route" if picture.route else "grid"), *_grid(picture, width)]
    walk = layout.compact_lines(route.itinerary(picture.route, steps), width) if picture.route else []
    key = [f"{symbol} {meaning}" for symbol, meaning in route.legend(picture)]
    if route.MANY_WAYS in route.departures(picture.route).values():
        key.append(f"{route.MANY_WAYS} several ways out")
    words = layout.wrap(f"{picture.caption}\n{', '.join(key)}", width)
    return [*layout.beside([*leading, grid, walk], width), *map(layout.faint, words)]


def _grid(picture: Picture, width: int) -> list[str]:
    """Three columns a cell where they fit, then two, then one, in which an arrow hides plain floor."""
    columns = max(map(len, picture.rows), default=1)
    span = max(1, min(3, width // max(1, columns)))
    marks = route.departures(picture.route)
    return [
        "".join(_cell(picture, symbol, marks.get((row, column)), span) for column, symbol in enumerate(line))
        for row, line in enumerate(picture.rows)
    ]


def _cell(picture: Picture, symbol: str, mark: str | None, span: int) -> str:
    role = picture.legend[symbol].role if symbol in picture.legend else "floor"
    symbol = symbol if one_line(symbol) == symbol else "?"
    plain = symbol == route.ground(picture)
    if span == 1 and mark and plain:
        return click.style(mark, fg=_ROUTE, bold=True)
    if role == "wall":
        return click.style(symbol.ljust(span), bg="bright_black")
    face = click.style(symbol, fg=_COLOURS.get(role), bold=not plain, dim=plain and not mark)
    return face + (
        click.style(mark, fg=_ROUTE, bold=True) + " " * (span - 2) if mark and span > 1 else " " * (span - 1)
    )
