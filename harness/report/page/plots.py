"""The plot of time against size. Both axes are logarithmic, so that a microsecond and the cut-off fit one picture."""

from collections.abc import Sequence
from math import ceil, dist, floor, log10
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markupsafe import Markup

from harness.record import RunRecord
from harness.report.page import svg
from harness.report.text import clip
from harness.report.wording.runs import ladder
from harness.report.wording.units import duration, limit, sized

_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 410, 44, 320
_RADIUS = 6.5
_COLOURS = 8


class Plot(NamedTuple):
    drawing: Markup
    names: list[str]
    """In the order of their numbers and colours."""
    left_out: int


class _Axis:
    """The range of the values, laid between two coordinates. What is below `least` sits on its end."""

    def __init__(self, values: Sequence[float], least: float, start: float, end: float) -> None:
        self._low = log10(max(min(values), least))
        self._high = max(log10(max(*values, least)), self._low + 1)
        self._start, self._end = start, end

    def __call__(self, value: float) -> float:
        share = (log10(max(value, 10**self._low)) - self._low) / (self._high - self._low)
        return self._start + share * (self._end - self._start)

    def ticks(self) -> list[float]:
        powers = range(ceil(self._low), floor(self._high) + 1)
        return [10.0**power for power in powers[:: ceil(len(powers) / 7)]]


def time_against_size(record: RunRecord) -> Plot | None:
    """A line for each solution; where there are more than colours, for the slowest ones and the fastest."""
    series = ladder.worst_points(record)
    if record.ladder is None or not series:
        return None
    names = list(series)
    del names[_COLOURS - 1 : -1]
    points = [point for name in names for point in series[name]]
    x = _Axis([point.size for point in points], 1, _LEFT + 16, _RIGHT - 16)
    y = _Axis([point.seconds for point in points], 1e-6, _BOTTOM - 12, _TOP)
    root = svg.canvas(440, _BOTTOM + 38, f"CPU time against size in {record.size_unit}")
    root.set("role", "group")  # An image's links are hidden from a screen reader.
    _frame(root, x, y, record.size_unit)
    if any(point.stopped for point in points):
        cutoff = record.ladder.cutoff_seconds
        svg.add(root, "path", "limit", d=f"M{_LEFT} {y(cutoff):.1f}H{_RIGHT}")
        svg.add(root, "text", "limit-label", f"stopped at {limit(cutoff)}", x=_LEFT + 2, y=y(cutoff) - 12)
    lines = svg.add(root, "g")
    taken: list[tuple[float, float]] = []
    for number, name in enumerate(names, 1):
        path = []
        for point in series[name]:
            place = _free_place(x(point.size), y(point.seconds), taken)
            taken.append(place)
            path.append(f"{place[0]:.1f} {place[1]:.1f}")
            _mark(root, place, number, point, f"{name}, {sized(point.size, record.size_unit)}: {point.words}")
        svg.add(lines, "path", f"line series-{number}", d="M" + "L".join(path))
    return Plot(svg.markup(root), names, len(series) - len(names))


def _frame(root: Element, x: _Axis, y: _Axis, size_unit: str) -> None:
    for tick in y.ticks():
        svg.add(root, "path", "rule", d=f"M{_LEFT} {y(tick):.1f}H{_RIGHT}")
        svg.add(root, "text", "end", duration(tick), x=_LEFT - 4, y=y(tick) + 4)
    for tick in x.ticks():
        svg.add(root, "path", "rule", d=f"M{x(tick):.1f} {_TOP}V{_BOTTOM}")
        svg.add(root, "text", "middle", f"{tick:,.0f}", x=x(tick), y=_BOTTOM + 15)
    svg.add(root, "text", "middle", f"size in {clip(size_unit, 30)}", x=(_LEFT + _RIGHT) / 2, y=_BOTTOM + 32)


def _free_place(x: float, y: float, taken: list[tuple[float, float]]) -> tuple[float, float]:
    """A point that would hide another steps aside, so that each can be clicked. Its height is never changed."""
    for steps in (0, 1, -1, 2, -2, 3, -3, -4):
        place = (x + steps * _RADIUS * 1.6, y)
        if all(dist(place, other) > _RADIUS * 1.5 for other in taken):
            return place
    return x, y


def _mark(root: Element, place: tuple[float, float], number: int, point: ladder.Point, words: str) -> None:
    x, y = place
    link = svg.add(root, "a", f"point series-{number}", href=f"#{point.anchor}")
    svg.add(link, "title", text=words)
    if point.stopped:
        svg.add(link, "path", "stopped", d=f"M{x:.1f} {y - 11:.1f}l9 17h-18z")
    else:
        svg.add(link, "circle", cx=x, cy=y, r=_RADIUS)
    svg.add(link, "text", "", str(number), x=x, y=y)
