"""From the steps of a guess to a layout with names."""

from collections.abc import Sequence
from itertools import chain, count

from harness.statements.layout.shape import RUNNING, Choice, Layout, Part, Repeat, Row, Variable
from harness.statements.samples.steps import Block, Kinds, Line, Step, ToTheEnd


def named(steps: Sequence[Step]) -> Layout:
    """Sizes and values get their usual letters."""
    namer = _Namer()
    namer.layout.parts = namer.parts(steps, None, [])
    return namer.layout


def _counted(steps: Sequence[Step]) -> set[int]:
    places: set[int] = set()
    for step in steps:
        if isinstance(step, Line) and step.array:
            places |= {step.array.first, step.array.second}
        elif isinstance(step, Block):
            places |= {step.count.first, step.count.second} | _counted(step.body)
    return places


class _Namer:
    def __init__(self) -> None:
        self.layout = Layout()
        self._sizes = chain("nmkq", (f"n{number}" for number in count(2)))
        self._values = chain("abcdefghpuvwxyz", (f"a{number}" for number in count(2)))

    def parts(self, steps: Sequence[Step], block: Repeat | None, singles: list[str]) -> list[Part]:
        parts: list[Part] = []
        singles = list(singles)
        for index, step in enumerate(steps):
            if isinstance(step, Line):
                parts.append(self._row(step, block, singles, _counted(steps[index:])))
            elif isinstance(step, Kinds):
                parts.append(Choice([self._branch(word, width, block) for word, width in step.widths]))
            else:
                repeat = _repeat(step, singles, is_whole=block is None and len(steps) == 2 == len(singles) + 1)
                repeat.body = self.parts(step.body, repeat, singles)
                parts.append(repeat)
        return parts

    def _row(self, line: Line, block: Repeat | None, singles: list[str], counted: set[int]) -> Row:
        row = Row([])
        for _ in range(line.singles):
            row.items.append(self._variable(block, is_size=len(singles) in counted))
            singles.append(row.items[-1].name)
        if line.array:
            row.items.append(self._variable(block))
            row.items[-1].count = line.array.written(singles)
            row.items[-1].subscripts = (RUNNING,) * max(len(row.items[-1].subscripts), 1)
        return row

    def _branch(self, word: str, width: int, block: Repeat | None) -> Row:
        row = Row([self._variable(block) for _ in range(width)], word)
        for each in row.items:
            each.branch = word
        return row

    def _variable(self, block: Repeat | None, *, is_size: bool = False) -> Variable:
        variable = Variable(next(self._sizes if is_size else self._values))
        return self.layout.add(variable, block)


def _repeat(step: Block | ToTheEnd, singles: list[str], *, is_whole: bool) -> Repeat:
    """Only passes of several lines are taken for cases: single lines may well depend on each other."""
    if isinstance(step, ToTheEnd):
        return Repeat(f"until {' '.join(step.closer) or 'eof'}", holds_cases=True)
    return Repeat(step.count.written(singles), holds_cases=is_whole and len(step.body) > 1)
