"""What an answer looks like, where several answers are right.

A shape is believed only if the samples' answers all have it, and the reference's too on dozens of other inputs.
"""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_COUNT = re.compile(r"[0-9]{1,9}")
_REFUSAL = re.compile(r"(?i)\s*(?:no(?: solution| answer)?|impossible)[.!]?\s*")
_WIDTHS = (1, 2, 3, 4)
_LEAST_CONFIRMING = 8

Lines = list[list[str]]


class Answered(NamedTuple):
    input: str
    answer: str


class Shape(Protocol):
    def misfit(self, text: str, lines: Lines) -> str | None:
        """Why the output for this input does not have the shape."""


class Counted(NamedTuple):
    """A count on a line of its own, and then so many things."""

    width: int

    def misfit(self, text: str, lines: Lines) -> str | None:
        words = [word for line in lines for word in line]
        # Things of another width are as good, if each has a line.
        if words and _COUNT.fullmatch(words[0]) and int(words[0]) in ((len(words) - 1) / self.width, len(lines) - 1):
            return None
        return "Its first number does not count what follows, as it does in the samples' and the reference's answers"


class Sized(NamedTuple):
    """So many numbers: a factor times some of the input's first ones, as 2 * (n - 1) or n * m."""

    factor: int
    places: tuple[int, ...] = ()
    fewer: int = 0

    def misfit(self, text: str, lines: Lines) -> str | None:
        sizes = [int(word) if _COUNT.fullmatch(word) else -1 for word in [*text.split(maxsplit=3)[:3], "", "", ""]]
        wanted = self.factor * math.prod(sizes[place] - self.fewer for place in self.places)
        printed = sum(map(len, lines))
        return None if printed == wanted else f"The number of values is {printed:,}, where an answer has {wanted:,}"


class Numeric:
    """It begins with a number, whatever follows."""

    def misfit(self, text: str, lines: Lines) -> str | None:
        return (
            None if lines and _NUMBER.fullmatch(lines[0][0]) else "It does not begin with a number, as an answer does"
        )


def _lines(output: str) -> Lines:
    """Without an opening word, such as YES."""
    lines = [line.split() for line in output.splitlines() if line.strip()]
    if lines and lines[0][0].isalpha():
        lines[0] = lines[0][1:]
    return [line for line in lines if line]


def _may_refuse(lines: Lines) -> bool:
    return not lines or lines in ([["-1"]], [["0"]])


def _has(shape: Shape, answered: Answered) -> bool:
    """Stricter than `misfit`, which must allow for any right way to print."""
    lines = _lines(answered.answer)
    if isinstance(shape, Numeric):  # A list that nothing counts may be empty.
        is_headed = len(lines[0]) == 1 or _count_themselves([lines[:1]])
        return is_headed and not shape.misfit(answered.input, lines)
    if not all(_NUMBER.fullmatch(word) for line in lines for word in line):
        return False
    if isinstance(shape, Counted):
        return len(lines[0]) == 1 and not shape.misfit(answered.input, [[word for line in lines for word in line]])
    return len(set(map(len, lines))) == 1 and not shape.misfit(answered.input, lines)


def _telling(answered: Iterable[Answered]) -> list[Answered]:
    return [each for each in answered if not _may_refuse(_lines(each.answer))]


def shapes_of(samples: Sequence[Answered]) -> list[Shape]:
    if not (telling := _telling(samples)):
        return []
    shapes: list[Shape] = [Counted(width) for width in _WIDTHS]
    tables = [_lines(each.answer) for each in telling]
    # An answer that begins with its own length need not be as long as another. One value may be one of many.
    if not _count_themselves(tables) and (most := max(sum(map(len, lines)) for lines in tables)) > 1:
        shapes += [Sized(most), Sized(1, (0, 0)), Sized(1, (0, 1))]
        shapes += [Sized(width, (place,), fewer) for width in _WIDTHS for place in range(3) for fewer in (0, 1)]
    return [shape for shape in [*shapes, Numeric()] if all(_has(shape, each) for each in telling)]


def refusal_in(samples: Sequence[Answered]) -> str:
    """How the samples say that there is no answer, if they do."""
    answers = [each.answer.strip() for each in samples]
    words = {line.strip().lower() for answer in answers for line in answer.splitlines() if _REFUSAL.fullmatch(line)}
    others = [answer for answer in answers if answer != "-1"]
    if len(others) < len(answers) and any(len(each.split()) > 1 for each in others) and "-" not in "".join(others):
        words.add("-1")
    return words.pop() if len(words) == 1 else ""


def _count_themselves(answers: Sequence[Lines]) -> bool:
    for width in _WIDTHS:
        if all(str(len(lines) - 1) in lines[0] or not Counted(width).misfit("", lines) for lines in answers):
            return True
    return False


@dataclass
class Shapes:
    candidates: Sequence[Shape] = ()
    """Those of the samples."""
    others: Callable[[], Iterable[Answered]] = tuple
    """The reference's answers to other inputs. They are asked for only when an output is suspect."""

    def objection(self, text: str, expected: str, actual: str) -> str | None:
        if not self.candidates or expected == actual or _may_refuse(_lines(expected)):
            return None
        lines, right = _lines(actual), Answered(text, expected)
        for shape in self.candidates:
            if (reason := shape.misfit(text, lines)) and _has(shape, right) and shape in self._confirmed:
                return reason
        return None

    @cached_property
    def _confirmed(self) -> list[Shape]:
        telling = _telling(self.others())
        if len(telling) < _LEAST_CONFIRMING:
            return []
        return [shape for shape in self.candidates if all(_has(shape, each) for each in telling)]
