"""A problem whose hooks let the harness see inside its inputs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from harness.custom.batched import BatchedProblem, Joined
from harness.custom.hooks import Hooks
from harness.custom.problem import Jury
from harness.custom.shrinking.schedule import widths, windows
from harness.model import InvalidInput, JuryFault, Limits, Picture
from harness.problem import Block


class HookedProblem(BatchedProblem):
    """`most` is the number of test cases that a valid input may hold."""

    def __init__(
        self, id: str, title: str, arguments: Sequence[str], limits: Limits, jury: Jury, hooks: Hooks, most: int
    ) -> None:
        super().__init__(id, title, arguments, limits, replace(jury, validators=[hooks, *jury.validators]))
        self._hooks = hooks
        self.max_cases = most
        self.batchable = most > 1
        self.can_mutate = hooks.has("mutate")
        # That an input parses does not make it valid, and a `smaller` of its own does better than edits of the text.
        if hooks.has("smaller") or not (hooks.has("validate") or jury.validators):
            self.trusts_validators = False

    def count(self, text: str) -> int:
        return len(self._hooks.parse(text))

    def merge(self, cases: Sequence[str]) -> str:
        return self._hooks.render([value for case in cases for value in self._hooks.parse(case)], cases[0])

    def broken_rule(self, text: str) -> str:
        if rule := super().broken_rule(text):
            return rule
        count = self.count(text)
        return f"`max_cases` = {self.max_cases} rejects: it holds {count} cases" if count > self.max_cases else ""

    def split(self, text: str) -> list[str]:
        (whole,) = super().split(text)
        return [self._hooks.render([value], whole) for value in self._hooks.parse(whole)]

    def solve(self, cases: Sequence[str]) -> Block:
        return Block(cases) if self.batchable else Block(cases, [self.answer(case) for case in cases])

    def open_point(self, text: str) -> str:
        invalid = isinstance(text, Joined) and not self.is_valid(text)
        return "joined inputs that break a rule on the whole input" if invalid else ""

    def audit(self, cases: Sequence[str]) -> None:
        """What `render` writes must mean what `parse` read, or joining and shrinking would change the problem."""
        for case in cases[:2]:
            again = self._hooks.render(self._hooks.parse(case), case)
            if again != case and self.objection(case, self.answer(case), self.answer(again)) is not None:
                raise JuryFault(self._hooks.name, "changes an input's answer by parsing and rendering it", str(case))
        super().audit(cases if self.batchable else cases[:1])

    def size(self, case: str) -> int:
        if not self._hooks.has("size"):
            return len(case)
        return sum(self._hooks.size(value, case) for value in self._hooks.parse(case))

    def rank(self, case: str) -> tuple[int, ...]:
        return (self.size(case), *super().rank(case)) if self._hooks.has("size") else super().rank(case)

    def _candidates(self, case: str) -> Iterator[str | None]:
        if not self._hooks.has("smaller"):
            yield from super()._candidates(case)
        for text in self._edits(case):
            yield text if self.is_valid(text) else None

    def _edits(self, case: str) -> Iterator[str]:
        hooks = self._hooks
        values = hooks.parse(case)
        for width in widths(len(values) // 2):
            for first in windows(len(values), width):
                yield hooks.render(values[:first] + values[first + width :], case)
        for index in range(len(values) if hooks.has("smaller") else 0):
            for value in hooks.smaller(hooks.parse(case)[index], case):
                yield hooks.render([*values[:index], value, *values[index + 1 :]], case)

    def mutate(self, case: str, rng: Random) -> str:
        if not self.can_mutate:
            return case
        values = self._hooks.parse(case)
        index = rng.randrange(len(values))
        values[index] = self._hooks.mutate(values[index], rng, case)
        mutant = self._hooks.render(values, case)
        return mutant if self.is_valid(mutant) else case

    def draw(self, case: str) -> Picture | None:
        try:
            values = self._hooks.parse(case) if self._hooks.has("draw") else []
        except InvalidInput:
            return None
        return self._hooks.draw(values[0], case) if len(values) == 1 else None
