"""A grid as a format, and a list of grids as a framing."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from harness.inputs.case import Batch, Case, Doubt
from harness.inputs.format import Format, Goal
from harness.inputs.framing import Framing
from harness.inputs.grid import mutation, reading, shrinking
from harness.inputs.grid.grid import KEYS, Grid, Rules
from harness.inputs.validation import Validation
from harness.model import Picture, Scope


@dataclass
class GridFormat(Format):
    rules: Rules
    parse: Callable[[str], Grid]
    render: Callable[[Grid], str]
    picture: Callable[[Grid], Picture]
    goals: Mapping[str, Goal] = field(default_factory=dict)
    glance_size: int = Format.glance_size
    size_unit = "cells"
    can_mutate = True

    def size(self, text: str) -> int:
        return len(self.parse(text).cells)

    def rank(self, text: str) -> tuple[int, ...]:
        return shrinking.rank(self.rules, self.parse(text))

    def smaller(self, case: Case) -> Iterator[Case]:
        for grid in shrinking.smaller(self.rules, self.parse(case.text), self._route):
            yield case.edited(self.render(grid))

    def _route(self, grid: Grid) -> list[int]:
        return [step.row * grid.width + step.column for step in self.picture(grid).route]

    def mutate(self, text: str, rng: Random) -> str:
        return self.render(mutation.mutate(self.rules, self.parse(text), rng))

    def twins(self, text: str) -> Sequence[str]:
        grid = self.parse(text)
        return [self.render(twin) for twin in dict.fromkeys(map(grid.turned, range(8))) if twin != grid]

    def doubt(self, text: str) -> Doubt | None:
        grid = self.parse(text)
        if any(key in grid.cells for key in KEYS[grid.keys : self.rules.max_keys]):
            return Doubt(Scope.UNSPECIFIED, "a digit above M on the map")
        return None

    def draw(self, text: str) -> Picture:
        return self.picture(self.parse(text))


class GridFraming(Framing):
    """Reading an input validates it, so no validator is needed."""

    most_cases = 50

    def __init__(self, join: Callable[[Sequence[str]], str], split: Callable[[str], list[str]]) -> None:
        super().__init__(Validation([], []))
        self._join, self._split = join, split
        self.layouts = {
            reading.CRLF: lambda texts: join(texts).replace("\n", "\r\n"),
            reading.TRAILING_SPACES: lambda texts: join(texts).replace("\n", " \n"),
            reading.BLANK_LINES: lambda texts: join([*texts[:1], *("\n" + text for text in texts[1:])]),
        }

    def join(self, texts: Sequence[str]) -> str:
        return self._join(texts)

    def split(self, text: str) -> list[str]:
        return self._split(text)

    def doubt(self, batch: Batch) -> Doubt | None:
        text, texts = self.write(batch), batch.texts
        if len(batch) > self.most_cases:
            point = f"more than {self.most_cases} cases in one input"
        elif text == self.join(texts):
            return None
        elif text == "".join(texts):
            point = "no end mark after the last case"
        else:
            point = reading.departure(text) or "unusual spacing or numerals within a line"
        return Doubt(Scope.UNSPECIFIED, point)
