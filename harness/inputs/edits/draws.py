"""Runs a generator again on fewer and lower draws, so that each candidate is the generator's own output."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, islice, pairwise
from typing import Protocol

from msgspec import structs

from harness.inputs.case import Case, Draw, Seeds
from harness.inputs.edits.schedule import resumed
from harness.inputs.edits.tape import Tape, TapeEditor

_HUGE_RANGE = 10**8
_MOST_COORDINATES = 32
"""A shrunk input seldom has more, and the cost is cubic."""


class Replayable(Protocol):
    def record(self, seeds: Seeds) -> Tape | None:
        """The draws of a run, where they can be known."""

    def replay(self, seeds: Seeds, draws: Sequence[Draw]) -> Tape | None:
        """A run on these draws. None when it crashes or would not end."""


def edit_draws(case: Case, generator: Replayable) -> Iterator[Case | None]:
    """Yields None for each replay that gave no candidate."""
    origin = case.origin
    assert origin.seeds
    tape = generator.record(origin.seeds) if origin.draws is None else Tape(case.text, list(origin.draws))
    if tape is None or tape.text != case.text:
        return
    replay, start = partial(generator.replay, origin.seeds), origin.cursor
    scattered = not _in_line(tape.draws)
    while True:
        for cursor, script in resumed(TapeEditor(tape.draws, replay).passes(), start):
            if script == tape.draws or (result := replay(script)) is None or (scattered and _in_line(result.draws)):
                yield None
            elif result.text == case.text and len(result.draws) < len(tape.draws):
                tape, start = result, cursor  # The draws that went were ones that the generator threw away.
                break
            else:
                yield Case(result.text, structs.replace(origin, draws=result.draws, cursor=cursor))
        else:
            return


def _in_line(draws: Sequence[Draw]) -> bool:
    """Whether three points lie on a line. Authors rely on chance to rule that out, and lowered draws bring it about.

    A point is two neighbouring draws from huge ranges, made at two places in the source.
    """
    huge = (draw for draw in draws if draw[3] - draw[2] + 1 >= _HUGE_RANGE)
    points = defaultdict(list)
    for (x_site, x, _, _), (y_site, y, _, _) in pairwise(islice(huge, _MOST_COORDINATES)):
        if x_site != y_site:
            points[x_site, y_site].append((x, y))
    for alike in points.values():
        for (ax, ay), (bx, by), (cx, cy) in combinations(alike, 3):
            if (bx - ax) * (cy - ay) == (by - ay) * (cx - ax):
                return True
    return False
