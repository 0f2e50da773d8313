"""The layout from a diagram of the input, as AtCoder draws it."""

import re
from collections.abc import Sequence

from harness.statements.document.sentences import Sentence
from harness.statements.document.tex import plain_formula
from harness.statements.layout.alternatives import choice_in, choice_of
from harness.statements.layout.runs import DOTS, PASS_NUMBER, count_of, differing, enter, folded
from harness.statements.layout.shape import RUNNING, Layout, Part, Repeat, Row, Unreadable, Variable
from harness.statements.notation import NAME, Name, name_of, plus

_PIECE = re.compile(rf"\.\.\.|{NAME.pattern}|\S")
_PLACEHOLDER = re.compile(r"(test)?_?(case|query|event|operation|op|test)s?", re.I)
_MOST_LINES = 200
_LONGEST_PERIOD = 3


def from_diagrams(diagrams: Sequence[str], sentences: Sequence[Sentence]) -> Layout:
    """Later diagrams, or else sentences, show what a `case_i` or a `query_i` in the first stands for."""
    if sum(each.count("\n") for each in diagrams) > _MOST_LINES:
        raise Unreadable
    reader = _Reader([_lines(each) for each in diagrams[1:]], sentences)
    layout = reader.layout
    layout.parts = reader.parts(_lines(diagrams[0]), None)
    if reader.later and len(layout.variables) == 1:
        layout.parts.append(reader.expanded(Repeat(layout.variables[0].name, holds_cases=True)))
    return layout


def _lines(diagram: str) -> list[str]:
    lines = []
    if re.search(r"_\{1[A-Za-z]\}", diagram):  # Two subscripts with nothing between them.
        diagram = re.sub(r"_\{(\w)(\w)\}", r"_{\1,\2}", diagram)
    for line in diagram.split("\n"):
        line = re.sub(r"\$+|\\[()]", " ", line)
        line = re.sub(r"(?i)\b(test) (case)", r"\1\2", plain_formula(line)).strip()
        if line:
            lines.append("..." if re.fullmatch(r"[.:\s]+", line) else line)
    # Dots may be drawn over several lines.
    return [line for line, before in zip(lines, ["", *lines], strict=False) if line != "..." or before != "..."]


def _names(line: str) -> list[Name]:
    names = []
    for piece in _PIECE.finditer(line):
        name = DOTS if piece[0] == "..." else name_of(piece[0])
        if name is None:
            raise Unreadable
        names.append(name)
    return names


def _outline(line: str) -> str:
    """What the lines of one block have in common."""
    bases = [match[1] or match[0] for match in _PIECE.finditer(line) if match[0] != "..." or "," not in line]
    return " ".join(dict.fromkeys(bases))


class _Reader:
    def __init__(self, later: list[list[str]], sentences: Sequence[Sentence]) -> None:
        self.layout, self.later, self._sentences = Layout(), later, sentences

    def parts(self, lines: list[str], block: Repeat | None) -> list[Part]:
        if "..." not in lines:
            return [Row(enter(self.layout, folded(_names(line)), block)) for line in lines]
        dots = lines.index("...")
        start, period, end = _extent(lines, dots)
        before = self.parts(lines[:start], block)
        repeat = self._repeat(lines[start : start + period], lines[end - period : end])
        return [*before, repeat, *self.parts(lines[end:], block)]

    def _repeat(self, firsts: list[str], lasts: list[str]) -> Repeat:
        first, last = _names(firsts[0])[0], _names(lasts[0])[0]
        places = differing(first, last)
        if len(first.subscripts) == 2 and 0 in places and (table := self._uneven_table(firsts, lasts)):
            return table
        if len(places) != 1 or not re.fullmatch(r"\d{1,3}", first.subscripts[places[0]]):
            raise Unreadable
        start = int(first.subscripts[places[0]])
        repeat = Repeat(count_of(self.layout, last.subscripts[places[0]], start))
        if placeholder := _PLACEHOLDER.fullmatch(first.base):
            repeat.holds_cases = placeholder[2].lower() in ("case", "test")
            return self.expanded(repeat)
        for top, bottom in zip(firsts, lasts, strict=True):
            variables = folded(_names(top))
            others = folded(_names(bottom))
            if len(others) != len(variables):
                raise Unreadable
            for each, other in zip(variables, others, strict=True):
                _let_run(each, other, start)
            repeat.body.append(Row(enter(self.layout, variables, repeat)))
        return repeat

    def _uneven_table(self, firsts: list[str], lasts: list[str]) -> Repeat | None:
        """A triangle, or a square without its diagonal."""
        top, bottom = _names(firsts[0]), _names(lasts[0])
        if len(firsts) > 1 or len({name.base for name in [*top, *bottom] if name != DOTS}) > 1:
            return None
        if top[0].subscripts[1] == bottom[0].subscripts[1] and (DOTS in top) == (DOTS in bottom):
            return None
        row, column = top[0].subscripts
        if not re.fullmatch(r"\d{1,3},\d{1,3}", f"{row},{column}"):
            raise Unreadable
        repeat = Repeat(count_of(self.layout, bottom[0].subscripts[0], int(row)))
        width = count_of(self.layout, top[-1].subscripts[-1], int(column))
        if len(top) == 1:
            width = PASS_NUMBER
        elif len(bottom) == 1:
            width = f"{plus(width, 1)}-{PASS_NUMBER}"
        repeat.body.append(Row([self.layout.add(Variable(top[0].base, (RUNNING, RUNNING), width), repeat)]))
        return repeat

    def expanded(self, repeat: Repeat) -> Repeat:
        later = [line for diagram in self.later for line in diagram]
        if repeat.holds_cases and self.later:
            repeat.body = self.parts(self.later.pop(0), repeat)
        elif len(later) > 1 and all(re.match(r"\d|`|[-+?!]", line) for line in later):
            repeat.body, self.later = [choice_of(self.layout, [(line, None) for line in later], repeat)], []
        elif len(self.later) == 1:
            repeat.body = self.parts(self.later.pop(), repeat)
        else:
            repeat.body = [choice_in(self.layout, self._sentences, repeat)]
        return repeat


def _let_run(variable: Variable, in_last_line: Variable, start: int) -> None:
    subscripts = list(variable.subscripts)
    for place in differing(Name(variable.base, variable.subscripts), Name(in_last_line.base, in_last_line.subscripts)):
        subscripts[place] = RUNNING
    variable.subscripts = tuple(subscripts)
    if not variable.count:
        variable.first = start
    elif variable.count != in_last_line.count and "_" not in variable.count:
        raise Unreadable  # A triangle.


def _extent(lines: list[str], dots: int) -> tuple[int, int, int]:
    """Where the block around these dots starts, how many lines one pass has, and where it ends."""
    outlines = list(map(_outline, lines))
    for period in range(1, min(dots, _LONGEST_PERIOD) + 1):
        one_pass = outlines[dots - period : dots]
        if one_pass == outlines[dots + 1 : dots + 1 + period]:
            start, end = dots - period, dots + 1 + period
            while start >= period and outlines[start - period : start] == one_pass:
                start -= period
            while outlines[end : end + period] == one_pass and "..." not in lines[end + period : end + 2 * period + 1]:
                end += period
            return start, period, end
    raise Unreadable
