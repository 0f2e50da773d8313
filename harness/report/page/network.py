"""A tree or a graph as SVG: a tree hangs from its first vertex, and a graph stands on a circle."""

import cmath
import math
from collections import Counter
from xml.etree.ElementTree import Element

from markupsafe import Markup

from harness.model import Network
from harness.report.page import svg
from harness.report.text import clip
from harness.report.wording.findings.network import neighbours_in

_RADIUS, _MARGIN, _STEP = 13, 56, 64
_BOW = 36
"""Between edges that join the same two vertices."""
_LETTER, _LONGEST_LABEL = 6.2, 24


def drawing(network: Network) -> Markup:
    """Points are complex numbers."""
    labels = [clip(label, _LONGEST_LABEL) for _, _, label in network.edges]
    step = max(_STEP, _LETTER * max(map(len, labels), default=0) + 2 * _RADIUS)
    points = _hanging(network, step) if network.is_tree else _circle(len(network.vertices), step)
    corner = complex(min(point.real for point in points), min(point.imag for point in points))
    points = [point - corner + complex(_MARGIN, _MARGIN) for point in points]
    width = round(max(point.real for point in points) + _MARGIN)
    height = round(max(point.imag for point in points) + _MARGIN)
    kind = "tree" if network.is_tree else "graph"
    root = svg.canvas(width, height, f"A {kind} of {len(points)} vertices and {len(labels)} edges")
    root.set("width", str(width))
    between = Counter(frozenset(edge[:2]) for edge in network.edges)
    drawn, middles = Counter[frozenset[int]](), []
    for tail, head, _ in network.edges:
        pair = frozenset((tail, head))
        if tail == head:
            middles.append(_loop(root, points[tail], points[tail] - complex(width, height) / 2, drawn[pair]))
        else:
            bow = _BOW * (2 * drawn[pair] - between[pair] + 1) / 2 * (1 if tail < head else -1)
            middles.append(_edge(root, points[tail], points[head], bow, network.directed))
        drawn[pair] += 1
    for middle, label in zip(middles, labels, strict=True):
        if label:
            svg.add(root, "text", "weight", label, x=middle.real, y=middle.imag)
    for point, name in zip(points, network.vertices, strict=True):
        svg.add(root, "circle", cx=point.real, cy=point.imag, r=_RADIUS)
        svg.add(root, "text", "", name, x=point.real, y=point.imag)
    return svg.markup(root)


def _hanging(network: Network, step: float) -> list[complex]:
    """Leaves stand side by side, and a parent above the middle of its children."""
    neighbours, points, leaves = neighbours_in(network), [0j] * len(network.vertices), 0

    def place(vertex: int, parent: int, depth: int) -> float:
        nonlocal leaves
        columns = [place(child, vertex, depth + 1) for child, _ in sorted(neighbours[vertex]) if child != parent]
        if not columns:
            columns, leaves = [leaves * step], leaves + 1
        points[vertex] = complex((columns[0] + columns[-1]) / 2, depth * _STEP)
        return points[vertex].real

    place(0, 0, 0)
    return points


def _circle(count: int, step: float) -> list[complex]:
    radius = max(count * step / math.tau, step)
    return [cmath.rect(radius, math.pi + math.tau * vertex / count) for vertex in range(count)]


def _edge(root: Element, tail: complex, head: complex, bow: float, directed: bool) -> complex:
    """Returns the place for its label, which is off the middle, where the edges of a circle would all cross."""
    control = (tail + head) / 2 + 2j * bow * _unit(head - tail)
    inward = _unit(head - control)
    tip = head - _RADIUS * inward
    svg.add(root, "path", "edge", d=f"M{_at(tail)}Q{_at(control)} {_at(tip)}")
    if directed:
        svg.add(root, "path", "tip", d=f"M{_at(tip)}L{_at(tip - inward * (10 + 4j))}L{_at(tip - inward * (10 - 4j))}z")
    along = 0.44 if abs(head - tail) > 2 * _STEP else 0.55
    return (1 - along) ** 2 * tail + 2 * along * (1 - along) * control + along**2 * tip


def _loop(root: Element, vertex: complex, outward: complex, earlier: int) -> complex:
    reach = 50 * _unit(outward) * cmath.rect(1, earlier)
    sides = (vertex + reach * (1 + 0.6j), vertex + reach * (1 - 0.6j))
    svg.add(root, "path", "edge", d=f"M{_at(vertex)}C{_at(sides[0])} {_at(sides[1])} {_at(vertex)}")
    return vertex + 0.75 * reach


def _unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else -1j


def _at(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"
