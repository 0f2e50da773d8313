"""The format that a problem folder's hooks describe. A case is a whole input, and `parse` gives its test cases."""

from collections.abc import Iterator, Mapping
from random import Random

from harness.inputs.case import Case
from harness.inputs.edits.draws import Replayable
from harness.inputs.edits.schedule import widths, windows
from harness.inputs.framing import Framing
from harness.inputs.hooks import Hooks
from harness.inputs.text import TextFormat
from harness.model import InvalidInput, Picture


class HookedFormat(TextFormat):
    def __init__(self, framing: Framing, generators: Mapping[str, Replayable], hooks: Hooks, size_unit: str) -> None:
        super().__init__(framing, generators)
        self._hooks = hooks
        self.can_mutate = hooks.has("mutate")
        self.size_unit = size_unit if hooks.has("size") else "bytes"

    def size(self, text: str) -> int:
        if not self._hooks.has("size"):
            return len(text)
        return sum(self._hooks.size(value, text) for value in self._hooks.parse(text))

    def rank(self, text: str) -> tuple[int, ...]:
        if not self._hooks.has("size"):
            return super().rank(text)
        try:
            return self.size(text), *super().rank(text)
        except InvalidInput:  # An edit of the text may not parse, and is then dropped as invalid.
            return ()

    def _edits(self, case: Case) -> Iterator[Case | None]:
        hooks, text = self._hooks, case.text
        if not hooks.has("smaller"):
            yield from super()._edits(case)
        values = hooks.parse(text)
        for width in widths(len(values) // 2):
            for first in windows(len(values), width):
                yield case.edited(hooks.render(values[:first] + values[first + width :], text))
        if hooks.has("smaller"):
            for index in range(len(values)):
                # Hooks may change the values that they are given, so each gets its own.
                for value in hooks.smaller(hooks.parse(text)[index], text):
                    yield case.edited(hooks.render([*values[:index], value, *values[index + 1 :]], text))

    def mutate(self, text: str, rng: Random) -> str:
        if not self.can_mutate:
            return text
        values = self._hooks.parse(text)
        index = rng.randrange(len(values))
        values[index] = self._hooks.mutate(values[index], rng, text)
        mutant = self._hooks.render(values, text)
        return mutant if self.is_valid(mutant) else text

    def twins(self, text: str) -> list[str]:
        """What `render` writes must mean what `parse` read, or joining and shrinking would change the problem."""
        again = self._hooks.render(self._hooks.parse(text), text)
        return [] if again == text else [again]

    def draw(self, text: str) -> Picture | None:
        if not self._hooks.has("draw"):
            return None
        try:
            values = self._hooks.parse(text)
        except InvalidInput:
            return None
        return self._hooks.draw(values[0], text) if len(values) == 1 else None
