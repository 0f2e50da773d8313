"""A picture for a terminal. Without colour, the arrows alone show the route."""

from collections.abc import Sequence

from rich.console import Group
from rich.text import Text

from harness.model import Picture
from harness.report.terminal import layout
from harness.report.terminal.layout import Block
from harness.report.text import clip
from harness.report.wording.findings import network, route

_STYLES = {"start": "bold cyan", "goal": "bold green", "item": "bold yellow", "hazard": "bold red", "floor": "bold"}
_MOST_VERTICES = 20
_ROUTE = "bold bright_blue"


def draw(picture: Picture, width: int, leading: Sequence[Block] = ()) -> Block | None:
    """The `leading` columns and the grid, side by side as far as they fit."""
    columns = [*leading]
    if picture.values:
        columns.append(_values(picture, width))
    if picture.rows:
        columns.append(_grid(picture, width))
    if picture.network and len(picture.network.vertices) <= _MOST_VERTICES:
        title, lines = network.outline(picture.network)
        columns.append(Group(layout.faint(title), *(layout.line(clip(line, width)) for line in lines)))
    key = [f"{symbol} {meaning}" for symbol, meaning in route.legend(picture)]
    if route.MANY_WAYS in route.departures(picture.route).values():
        key.append(f"{route.MANY_WAYS} several ways out")
    words = f"{picture.caption}\n{', '.join(key)}".strip()
    return layout.stack([layout.beside(columns, width), layout.prose(words, width, "dim")])


def walk(picture: Picture, width: int, steps: int = 10) -> Block | None:
    """At most `steps` rows of the route. The last column wraps in the room that the others leave."""
    if not picture.route:
        return None
    table = route.itinerary(picture.route, steps)
    room = width
    for column, header in enumerate(table.headers[:-1]):
        room -= 2 + max(len(header), *(len(row.cells[column]) for row in table.rows))
    rows = [list(map(layout.faint, table.headers))]
    for row in table.rows:
        rows.append([*map(layout.line, row.cells[:-1]), layout.prose(row.cells[-1], room)])
    grid = layout.grid(rows)
    grid.columns[0].justify = "right"
    return grid


def _values(picture: Picture, width: int) -> Block:
    longest = max(len(name) for name, _ in picture.values)
    lines = [layout.line(clip(f"{name.rjust(longest)} = {words}", width)) for name, words in picture.values]
    return Group(layout.faint("by name"), *lines)


def _grid(picture: Picture, width: int) -> Block:
    """Three columns a cell where they fit, then two, then one, in which an arrow hides plain floor."""
    span = max(1, min(3, width // max([1, *map(len, picture.rows)])))
    marks = route.departures(picture.route)
    ground = route.ground(picture)
    lines = [layout.faint("best route" if picture.route else "grid")]
    for row, symbols in enumerate(picture.rows):
        line = Text()
        for column, symbol in enumerate(symbols):
            role = picture.legend[symbol].role if symbol in picture.legend else "floor"
            face = symbol if symbol.isprintable() else "?"
            mark = marks.get((row, column), " ")
            if role == "wall":
                line.append(face.ljust(span), "on bright_black")
            elif span == 1 and symbol == ground and mark != " ":
                line.append(mark, _ROUTE)
            else:
                line.append(face, "dim" if symbol == ground else _STYLES[role])
                line.append(f"{mark} "[: span - 1], _ROUTE)
        lines.append(line)
    return Group(*lines)
