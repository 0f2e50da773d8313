"""A picture for the page: the grid as SVG, and its route as data for the script that steps through it."""

from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element

from markupsafe import Markup

from harness.model import Picture
from harness.report.page import svg
from harness.report.text import one_line
from harness.report.wording.findings.route import ground

CELL = 20
"""The side of a cell in the SVG's units; page.js reads it from the data."""


def drawing(picture: Picture) -> Markup:
    """A few elements for each row, so that a 100x100 grid stays light. Shape, not only colour, tells roles apart."""
    width, height = max(map(len, picture.rows), default=0), len(picture.rows)
    root = svg.canvas(width * CELL, height * CELL, f"A grid of {height} rows and {width} columns")
    roles = {symbol: tile.role for symbol, tile in picture.legend.items()}
    shapes: dict[str, list[str]] = {}
    for row, line in enumerate(picture.rows):
        column = 0
        for role, cells in groupby(line, roles.get):
            length = len(list(cells))
            if role and role != "floor":
                shapes.setdefault(role, []).append(_outline(role, column * CELL, row * CELL, length))
            column += length
    rules = [f"M0 {row * CELL}H{width * CELL}" for row in range(1, height)]
    rules += [f"M{column * CELL} 0V{height * CELL}" for column in range(1, width)]
    svg.add(root, "path", "wall", d="".join(shapes.pop("wall", [])))
    svg.add(root, "path", "rules", d="".join(rules))
    svg.add(root, "path", "ahead")
    svg.add(root, "path", "behind")
    for shape, outlines in shapes.items():
        svg.add(root, "path", f"tile {shape}", d="".join(outlines))
    tiled = {symbol for symbol, role in roles.items() if role not in ("wall", "floor")}
    _letter(root, picture, tiled, "")
    bare = {symbol for symbol in set().union(*picture.rows) if roles.get(symbol, "floor") == "floor"}
    _letter(root, picture, bare - {" ", ground(picture) or " "}, "bare")
    if picture.route:
        svg.add(root, "path", "used")
        svg.add(root, "path", "crossed")
        walker = svg.add(root, "g", "walker")
        svg.add(walker, "circle", cx=CELL // 2, cy=CELL // 2, r=CELL * max(width, height) // 32)
        for kind in ("halo", "ring"):
            svg.add(walker, "rect", kind, x=1, y=1, width=CELL - 2, height=CELL - 2, rx=4)
    return svg.markup(root)


def _letter(root: Element, picture: Picture, wanted: set[str], kind: str) -> None:
    for row, line in enumerate(picture.rows):
        if shown := [(column, symbol) for column, symbol in enumerate(line) if symbol in wanted]:
            places = " ".join(str(column * CELL + CELL // 2) for column, _ in shown)
            symbols = "".join(symbol if symbol.isprintable() else "?" for _, symbol in shown)
            svg.add(root, "text", kind, symbols, x=places, y=row * CELL + CELL // 2)


def swatch(role: str) -> Markup:
    root = svg.canvas(CELL, CELL, role)
    if role != "floor":
        svg.add(root, "path", "wall" if role == "wall" else f"tile {role}", d=_outline(role, 0, 0, 1))
    return svg.markup(root)


def _outline(role: str, x: int, y: int, length: int) -> str:
    if role == "wall":
        return f"M{x} {y}h{length * CELL}v{CELL}h{-length * CELL}z"
    left, top, path = {
        "start": (3, 10, "a7 7 0 1 0 14 0a7 7 0 1 0-14 0z"),
        "goal": (3.5, 3.5, "h13v13h-13z"),
        "item": (2.5, 10, "l4-6.5h7l4 6.5-4 6.5h-7z"),
        "hazard": (2, 10, "l8-8 8 8-8 8z"),
    }[role]
    return "".join(f"M{x + index * CELL + left} {y + top}{path}" for index in range(length))


def used_up(picture: Picture) -> list[int]:
    """The steps on which something, such as a key or a snake, leaves the grid."""
    first: dict[tuple[int, int], int] = {}
    for index, step in enumerate(picture.route):
        if step.event and (tile := picture.legend.get(picture.rows[step.row][step.column])) and tile.used_up:
            first.setdefault((step.row, step.column), index)
    return list(first.values())


def route_data(picture: Picture) -> dict[str, Any]:
    """Columns of numbers, with each phrase stored once: a route may have 60,000 steps."""
    phrases: dict[str, int] = {"": 0}
    route = picture.route
    return {
        "cell": CELL,
        "rows": [step.row for step in route],
        "columns": [step.column for step in route],
        "minutes": [step.minute for step in route],
        "states": [phrases.setdefault(step.state, len(phrases)) for step in route],
        "events": [phrases.setdefault(step.event, len(phrases)) for step in route],
        "usedUp": used_up(picture),
        "phrases": [one_line(phrase) for phrase in phrases],
    }
