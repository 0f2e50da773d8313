"""Plots of the timing pass. Time is on a logarithmic axis, so that a microsecond and the limit fit one picture."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil, floor, log10
from xml.etree.ElementTree import Element

from markupsafe import Markup

from harness.record import Timing
from harness.report.page import svg
from harness.report.text import clip, one_line
from harness.report.wording.units import duration

_WIDTH = 400
_SHORTEST_TIME = 1e-6
_ROW = 20


class _Axis:
    """Whole powers of ten that hold the values, laid between two coordinates."""

    def __init__(self, values: Iterable[float], least: float, start: float, end: float) -> None:
        powers = [log10(max(value, least)) for value in values]
        self._low = floor(min(powers))
        self._high = max(ceil(max(powers)), self._low + 1)
        self._start, self._end = start, end

    def __call__(self, value: float) -> float:
        share = (log10(max(value, 10.0**self._low)) - self._low) / (self._high - self._low)
        return self._start + share * (self._end - self._start)

    def ticks(self, most: int) -> list[float]:
        return [10.0**power for power in range(self._high, self._low - 1, -ceil((self._high - self._low + 1) / most))]


def time_against_size(timings: Sequence[Timing], limit: float | None, size_unit: str) -> Markup:
    left, right, top, bottom = 62, _WIDTH - 30, 20, 210
    root = svg.canvas(_WIDTH, bottom + 38, f"CPU time against size in {size_unit}, for {len(timings)} cases")
    x = _Axis((timing.size for timing in timings), 1, left, right)
    y = _time_axis(timings, [limit], bottom, top)
    for tick in y.ticks(8):
        svg.add(root, "path", "rule", d=f"M{left} {y(tick):.1f}H{right}")
        svg.add(root, "text", "end", duration(tick), x=left - 8, y=y(tick) + 4)
    for tick in x.ticks(5):
        svg.add(root, "path", "rule", d=f"M{x(tick):.1f} {top}V{bottom}")
        svg.add(root, "text", "middle", f"{tick:,.0f}", x=x(tick), y=bottom + 17)
    svg.add(root, "text", "middle", f"size in {clip(size_unit, 30)}", x=(left + right) / 2, y=bottom + 34)
    if limit:
        svg.add(root, "path", "limit", d=f"M{left} {y(limit):.1f}H{right}")
        svg.add(root, "text", "limit-label", f"limit {duration(limit)}", x=left + 4, y=y(limit) - 5)
    _dots(root, [(x(timing.size), y(timing.cpu_seconds), timing) for timing in timings])
    return svg.markup(root)


def time_by(rows: Mapping[str, Sequence[Timing]], limits: Mapping[str, float | None], noun: str) -> Markup:
    """A row of dots for each name, the slowest first, with its limit, and its worst time at the end."""
    left, right, top = 128, _WIDTH - 58, 20
    bottom = top + _ROW * len(rows)
    root = svg.canvas(_WIDTH, bottom + 22, f"CPU time by {noun}")
    x = _time_axis([timing for timings in rows.values() for timing in timings], limits.values(), left, right)
    for tick in x.ticks(4):
        svg.add(root, "path", "rule", d=f"M{x(tick):.1f} {top}V{bottom}")
        svg.add(root, "text", "middle", duration(tick), x=x(tick), y=bottom + 16)
    if distinct := set(filter(None, limits.values())):
        label = f"limit {duration(max(distinct))}" if len(distinct) == 1 else "limits"
        svg.add(root, "text", "limit-label middle", label, x=x(max(distinct)), y=top - 6)
    worst = {name: max(timing.cpu_seconds for timing in timings) for name, timings in rows.items()}
    points = []
    for index, name in enumerate(sorted(rows, key=worst.__getitem__, reverse=True)):
        y = top + _ROW * (index + 0.5)
        svg.add(root, "path", "rule", d=f"M{left} {y}H{right}")
        if limit := limits[name]:
            svg.add(root, "path", "limit", d=f"M{x(limit):.1f} {y - _ROW / 2}v{_ROW}")
        svg.add(svg.add(root, "text", "end", clip(one_line(name), 19), x=left - 8, y=y + 4), "title", text=name)
        svg.add(root, "text", "end", duration(worst[name]), x=_WIDTH - 1, y=y + 4)
        points += [(x(timing.cpu_seconds), y, timing) for timing in rows[name]]
    _dots(root, points)
    return svg.markup(root)


def time_by_generator(timings: Sequence[Timing], limit: float | None) -> Markup:
    rows: dict[str, list[Timing]] = {}
    for timing in timings:
        rows.setdefault(timing.generator, []).append(timing)
    return time_by(rows, dict.fromkeys(rows, limit), "generator")


def _time_axis(timings: Sequence[Timing], limits: Iterable[float | None], start: float, end: float) -> _Axis:
    """A time too short to measure sits on the axis's end, and does not stretch it."""
    times = [time for time in (*limits, *(timing.cpu_seconds for timing in timings)) if time and time >= _SHORTEST_TIME]
    return _Axis(times or [_SHORTEST_TIME], min(times, default=_SHORTEST_TIME), start, end)


def _dots(root: Element, points: Sequence[tuple[float, float, Timing]]) -> None:
    svg.add(root, "path", "dots", d="".join(f"M{x:.1f} {y:.1f}h0" for x, y, timing in points if not timing.outlier))
    for x, y, timing in points:
        if timing.outlier:
            mark = svg.add(root, "path", "outlier", d=f"M{x:.1f} {y - 7:.1f}l7 12h-14z")
            svg.add(mark, "title", text=f"{timing.generator}, size {timing.size:,}: {duration(timing.cpu_seconds)}")
