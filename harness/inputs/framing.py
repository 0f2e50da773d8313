"""How cases join into one input and split again, and which sequences of them are valid."""

import re
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from harness.inputs.case import Batch, Doubt
from harness.inputs.hooks import Hooks
from harness.inputs.validation import Validation
from harness.model import InvalidInput, Scope

_COUNT = re.compile(r"\s*(\d{1,9})(?!\S)[ \t\r]*\n?")
MOST_JOINED = 64
NOT_VALID = Doubt(Scope.UNSPECIFIED, "joined inputs that break a rule on the whole input")


class Framing:
    """Here an input is one case, and is never joined to another."""

    most_cases = 1
    """In one valid input. Above 1, cases are batched."""
    joins_whole_inputs = False
    """A case is itself an input, and the only one known to be valid, so it must also be run just as it is."""
    layouts: Mapping[str, Callable[[Sequence[str]], str]] = MappingProxyType({})
    """Other ways to write an input, which the statement leaves open."""

    def __init__(self, validation: Validation) -> None:
        self.validation = validation

    @property
    def batches(self) -> bool:
        return self.most_cases > 1

    def join(self, texts: Sequence[str]) -> str:
        (text,) = texts
        return text

    def count(self, text: str) -> int:
        """How many test cases one of its cases holds."""
        return 1

    def room(self, texts: Sequence[str]) -> int:
        """How many of these, from the first, a program may be given as one input. Here a long input only screens."""
        return len(texts) if self.batches else min(len(texts), 1)

    def most_repeats(self, texts: Sequence[str], wanted: int) -> int:
        """How many times over there is room for them all."""
        return wanted

    def broken_rule(self, text: str) -> str:
        return self.validation.broken_rule(text)

    def split(self, text: str) -> list[str]:
        """The cases of an input as people save it. Raises InvalidInput."""
        # A strict validator refuses the spaces that editors leave, but spaces may be part of an input.
        stripped = re.sub(r"(?m)[ \t]+$", "", text).rstrip("\n") + "\n"
        for candidate in (text, stripped):
            if not (rule := self.broken_rule(candidate)):
                return [candidate]
        raise InvalidInput(rule)

    def write(self, batch: Batch) -> str:
        if batch.verbatim is not None:
            return batch.verbatim
        return self.layouts.get(batch.layout, self.join)(batch.texts)

    def doubt(self, batch: Batch) -> Doubt | None:
        """Why the input of these cases, each of them valid, might not be."""
        tests = {case.origin.test for case in batch.cases}
        if len(batch) == 1 or (len(tests) == 1 and all(tests)):
            return None  # They were never joined, or stood together in a stored test.
        text = self.write(batch)
        if not self.validation.accepts(text) or self.broken_rule(text):
            return NOT_VALID
        if self.validation.trusted:
            return None
        return Doubt(Scope.ASSUMED, self._assumption(text))

    def _assumption(self, text: str) -> str:
        return f"One input may hold these {self.count(text)} cases, within any bound on their number or total size."


class CountedFraming(Framing):
    """Each input begins with its number of test cases. Nothing says how many a valid input may hold."""

    most_cases = MOST_JOINED
    joins_whole_inputs = True

    def count(self, text: str) -> int:
        match = _COUNT.match(text)
        return int(match[1]) if match else 0

    def join(self, texts: Sequence[str]) -> str:
        if len(texts) == 1:
            return texts[0]
        lines = [str(sum(map(self.count, texts)))]
        for text in texts:
            if body := _COUNT.sub("", text, count=1):
                lines.append(body.removesuffix("\n"))
        return "\n".join(lines) + "\n"

    def broken_rule(self, text: str) -> str:
        if not _COUNT.match(text):
            return "the multi-case option rejects: it does not begin with a count of cases"
        return super().broken_rule(text)

    def _assumption(self, text: str) -> str:
        return f"{super()._assumption(text)[:-1]}, and only their count comes before the first."


class HookedFraming(Framing):
    """A problem folder's `parse` and `render` split and join its inputs."""

    joins_whole_inputs = True

    def __init__(self, validation: Validation, hooks: Hooks, most_cases: int) -> None:
        super().__init__(validation)
        self._hooks = hooks
        self.most_cases = most_cases

    def count(self, text: str) -> int:
        return len(self._hooks.parse(text))

    def join(self, texts: Sequence[str]) -> str:
        if len(texts) == 1:
            return texts[0]
        values = []
        for text in texts:
            values += self._hooks.parse(text)
        return self._hooks.render(values, texts[0])

    def broken_rule(self, text: str) -> str:
        if rule := super().broken_rule(text):
            return rule
        if (count := self.count(text)) > self.most_cases:
            return f"`max_cases` = {self.most_cases} rejects: it holds {count} cases"
        return ""

    def split(self, text: str) -> list[str]:
        (whole,) = super().split(text)
        return [self._hooks.render([value], whole) for value in self._hooks.parse(whole)]
