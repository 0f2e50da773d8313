"""The cases on which all solutions were timed: a table of sizes against solutions, and where each gives out."""

from typing import NamedTuple

from harness.record import Ladder, Reach, RunRecord
from harness.report.attachments import rung_stem
from harness.report.wording.document import Card, Fact, Listing, Row, Table
from harness.report.wording.units import count, duration, limit, names, sized, source

_SAME_SIZE = 1.3
"""Shapes cannot all have one size exactly, so sizes within this ratio share a column."""


class Point(NamedTuple):
    """A solution's worst case of one size. The table and the plot both show just these."""

    column: int
    size: int
    seconds: float
    stopped: bool
    words: str
    anchor: str


def columns(ladder: Ladder) -> list[list[int]]:
    """The rungs' indices, by rising size. Two sizes of one shape never share a column."""
    rungs = ladder.rungs
    found: list[list[int]] = []
    for index in sorted(
        (index for index, rung in enumerate(rungs) if rung.seconds), key=lambda index: rungs[index].size
    ):
        rung = rungs[index]
        last = [rungs[other] for other in found[-1]] if found else []
        near = bool(last) and rung.size <= last[0].size * _SAME_SIZE and all(rung.shape != each.shape for each in last)
        if near or (last and rung.size == last[-1].size):
            found[-1].append(index)
        else:
            found.append([index])
    return found


def worst_points(record: RunRecord) -> dict[str, list[Point]]:
    """For each solution that was timed, the slowest first."""
    if record.ladder is None:
        return {}
    by_size = columns(record.ladder)
    points = {}
    for solution in record.solutions:
        if own := _climb(record.ladder, by_size, solution.name):
            points[solution.name] = own
    return dict(sorted(points.items(), key=lambda item: _height(item[1])))


def _climb(ladder: Ladder, by_size: list[list[int]], name: str) -> list[Point]:
    """They end where it was first stopped: its later times, on easier shapes, are not its worst."""
    points = []
    for column, indices in enumerate(by_size):
        timed = [index for index in indices if name in ladder.rungs[index].seconds]
        if not timed:
            continue
        worst = max(timed, key=lambda index: (name in ladder.rungs[index].stopped, ladder.rungs[index].seconds[name]))
        rung = ladder.rungs[worst]
        stopped = name in rung.stopped
        words = _time(ladder, worst, name)
        points.append(Point(column, rung.size, rung.seconds[name], stopped, words, rung_stem(worst, rung)))
        if stopped:
            break
    return points


def _height(points: list[Point]) -> tuple[int, float]:
    """The largest size that it finished, and how quickly."""
    finished = [point for point in points if not point.stopped]
    return (finished[-1].column, -finished[-1].seconds) if finished else (-1, 0)


def _time(ladder: Ladder, index: int, name: str) -> str:
    rung = ladder.rungs[index]
    return f"> {limit(rung.seconds[name])}" if name in rung.stopped else duration(rung.seconds[name])


def table(record: RunRecord, skip: int = 0) -> Table:
    """Without the `skip` smallest sizes."""
    if record.ladder is None:
        return Table([], [])
    headers = []
    for indices in columns(record.ladder):
        sizes = {record.ladder.rungs[index].size for index in indices}
        headers.append(f"{'~' if len(sizes) > 1 else ''}{max(sizes):,}")
    rows = []
    for name, points in worst_points(record).items():
        cells = [""] * len(headers)
        for point in points:
            cells[point.column] = point.words
        rows.append(Row([name, *cells[skip:]], links={headers[point.column]: point.anchor for point in points}))
    return Table(["solution", *headers[skip:]], rows)


def caption(record: RunRecord) -> str:
    rungs = record.ladder.rungs if record.ladder else []
    shapes = count(len({rung.shape for rung in rungs}), "shape")
    words = f"CPU time by size in {record.size_unit}, less start-up: the worst of {shapes} of input."
    if any(rung.stopped for rung in rungs):
        words += ' A row ends where the solution was first stopped (">").'
    return words


def slowest(record: RunRecord) -> list[Fact]:
    """The first row of the table."""
    points = worst_points(record)
    if len(points) < 2:
        return []
    name, own = next(iter(points.items()))
    last = max(own, key=lambda point: (point.stopped, point.seconds))
    how = "stopped" if last.stopped else last.words
    return [Fact("slowest", f"{name}: {how} at {sized(last.size, record.size_unit)}", stressed=True)]


def reach_heading(record: RunRecord) -> str:
    if record.ladder and record.ladder.limit_seconds:
        return f"Within the problem's limit of {limit(record.ladder.limit_seconds)}"
    return "Within the problem's time limit"


def reaches(record: RunRecord) -> list[Fact]:
    """How large a case each solution handles, the least first. An estimate is given to two figures."""
    found = [(solution.reach, solution.name) for solution in record.solutions if solution.reach]
    found.sort(key=lambda pair: (pair[0].everything, pair[0].size))
    return [_reach(reach, name, record) for reach, name in found]


def _reach(reach: Reach, name: str, record: RunRecord) -> Fact:
    size = sized(reach.size, record.size_unit)
    if reach.everything:
        words = f"handles the largest cases timed, {size}"
    elif not reach.size:
        words = "handles none of the timed sizes"
    elif reach.estimated:
        rounded = round(reach.size, 2 - len(str(reach.size)))
        words = f"handles about {sized(rounded, record.size_unit)}"
    else:
        words = f"handles {size}"
    if reach.estimated:
        words += " (estimate)"
    if record.ladder is None or reach.rung is None:
        return Fact(name, words if reach.everything else f"{words} of {source(reach.shape)}")
    rung = record.ladder.rungs[reach.rung]
    stem = rung_stem(reach.rung, rung)
    ending = f"stopped at {limit(rung.seconds[name])}" if name in rung.stopped else "gives out"
    words += f"; {ending} on {source(rung.shape)}, {sized(rung.size, record.size_unit)}"
    return Fact(name, words, file=rung.input and f"{stem}.in", link=stem)


def cards(record: RunRecord) -> list[Card]:
    """One for each timed case, by rising size."""
    if (ladder := record.ladder) is None:
        return []
    found = []
    for index, rung in sorted(enumerate(ladder.rungs), key=lambda pair: pair[1].size):
        stem = rung_stem(index, rung)
        title = f"{source(rung.shape)}, {sized(rung.size, record.size_unit)}"
        card = Card(badge="TIMED", tone="plain", title=title, anchor=stem, minor=True, repeat=True)
        for name in sorted(rung.seconds, key=rung.seconds.__getitem__, reverse=True):
            card.reasons.append(Fact(name, _time(ladder, index, name)))
        if rung.input:
            card.listings = [Listing("input", rung.input, file=f"{stem}.in")]
        else:
            card.facts = [Fact("input", f"the test {rung.test}" if rung.test else "too large to keep")]
        if rung.stopped:
            card.gist = f"stopped: {names(rung.stopped, 3)}"
        if rung.picture:
            card.pictures = [rung.picture]
        found.append(card)
    return found
