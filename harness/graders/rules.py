"""Whether one output is as good as another."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from harness.compare import EXACT, Comparison
from harness.graders.grader import WRONG_ANYWAY, OutputRule
from harness.graders.shapes import Shapes
from harness.jury.checker import Checker
from harness.jury.points import Ruling

_LONGEST_SORTED = 10_000
_ROUNDED = Comparison(case_sensitive=True, absolute=1e-4, relative=1e-4)


@dataclass(frozen=True)
class ByTokens:
    comparison: Comparison = EXACT
    may_ignore_case: bool = False
    """No statement has told us that it matters, so the user can say that it does not."""

    def objection(self, text: str, expected: str, actual: str) -> str | None:
        reason = self.comparison.objection(expected, actual)
        is_exact = self.comparison.absolute is None
        if reason is not None and is_exact and "." in expected and _ROUNDED.difference(expected, actual) is None:
            return "If rounding is allowed, give a tolerance, such as --tolerance 1e-6"
        if reason is not None and self.may_ignore_case:
            lenient = replace(self.comparison, case_sensitive=False)
            if lenient.objection(expected, actual) is None:
                return "Only letter case differs: if any case is allowed, give --ignore-case"
            if len(expected) < _LONGEST_SORTED and sorted(expected.split()) == sorted(actual.split()):
                return "Only the order differs: if any order is allowed, give a --checker"
        return reason

    def screen(self, texts: Sequence[str], expected: Sequence[str], actual: Sequence[str]) -> list[bool]:
        return [reason is None for reason in map(self.comparison.objection, expected, actual)]

    def confirm(self, text: str, expected: str) -> None:
        """Any output matches itself."""


class AnyOutput:
    """Where several outputs are right and there is no checker, none can be called wrong."""

    def objection(self, text: str, expected: str, actual: str) -> str | None:
        return None

    def screen(self, texts: Sequence[str], expected: Sequence[str], actual: Sequence[str]) -> list[bool]:
        return [True] * len(texts)

    def confirm(self, text: str, expected: str) -> None:
        """Nor can the reference's."""


@dataclass(frozen=True)
class ByOutline:
    """Where several outputs are right and there is no checker, what all of them share can still be compared."""

    refusal: str
    """The line that says that there is no answer, in any letter case. It may be empty."""
    begins_alike: bool
    shapes: Shapes = field(default_factory=Shapes)

    def objection(self, text: str, expected: str, actual: str) -> str | None:
        if self._refusals(expected) != self._refusals(actual):
            return "They differ on whether there is an answer"
        if (
            self.refusal
            and expected.strip().lower() == self.refusal.lower()
            and actual.split()[len(expected.split()) :]
        ):
            return "There is no answer, and it prints more than that"
        if self.begins_alike and expected.lower().split()[:1] != actual.lower().split()[:1]:
            return "They differ in their first value"
        return self.shapes.objection(text, expected, actual)

    def _refusals(self, output: str) -> int:
        lines = [line.strip() for line in output.lower().splitlines() if line.strip()]
        # Among other lines, a number could be a part of an answer.
        return lines.count(self.refusal.lower()) if self.refusal[:1].isalpha() else int(lines == [self.refusal])

    def screen(self, texts: Sequence[str], expected: Sequence[str], actual: Sequence[str]) -> list[bool]:
        return [reason is None for reason in map(self.objection, texts, expected, actual)]

    def confirm(self, text: str, expected: str) -> None:
        """Any output matches itself."""


@dataclass(frozen=True)
class PerhapsSeveral:
    """Where several outputs may be right, any difference is reported, but one of outline is known to be a fault."""

    exact: OutputRule
    outline: ByOutline

    def objection(self, text: str, expected: str, actual: str) -> str | None:
        reason = self.exact.objection(text, expected, actual)
        if reason is not None and (certain := self.outline.objection(text, expected, actual)):
            return f"{certain}. {WRONG_ANYWAY}"
        return reason

    def screen(self, texts: Sequence[str], expected: Sequence[str], actual: Sequence[str]) -> list[bool]:
        return self.exact.screen(texts, expected, actual)

    def confirm(self, text: str, expected: str) -> None:
        """Any output matches itself."""


@dataclass(frozen=True)
class ByChecker:
    checker: Checker

    def objection(self, text: str, expected: str, actual: str) -> str | None:
        if actual == expected and self.checker.has_confirmed(text, expected):
            return None
        return self.ruling(text, expected, actual, "").objection

    def ruling(self, text: str, expected: str, actual: str, test: str) -> Ruling:
        ruling = self.checker.ruling(text, expected, actual)
        if ruling.objection is not None:
            self.confirm(text, expected)  # An answer from a file has not met the checker yet.
        return ruling

    def screen(self, texts: Sequence[str], expected: Sequence[str], actual: Sequence[str]) -> list[bool]:
        return self.checker.screen(texts, expected, actual)

    def confirm(self, text: str, expected: str) -> None:
        self.checker.confirm(text, expected)


@dataclass(frozen=True)
class EitherWay:
    """For two outputs of which neither is known to be right. A checker may take the jury's on trust."""

    checker: Checker

    def objection(self, text: str, expected: str, actual: str) -> str | None:
        if EXACT.difference(expected, actual) is None:
            return None
        reason = self.checker.difference(text, expected, actual)
        return self.checker.difference(text, actual, expected) if reason is None else reason

    def screen(self, texts: Sequence[str], expected: Sequence[str], actual: Sequence[str]) -> list[bool]:
        one_way, other_way = self.checker.screen(texts, expected, actual), self.checker.screen(texts, actual, expected)
        return list(map(operator.and_, one_way, other_way))

    def confirm(self, text: str, expected: str) -> None:
        """A rival's output may well be wrong."""
