"""Who may say that an input is valid."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from harness.model import JuryFault

NONSENSE = "@?! -987654321 @?!\n"


class InputRules(Protocol):
    name: str

    @property
    def knows_every_rule(self) -> bool:
        """False where it can reject an input, but its acceptance proves little."""

    def objection(self, text: str) -> str | None:
        """None for a valid input; else the rule that it breaks."""

    def screen(self, texts: Sequence[str]) -> list[bool]:
        """Which are valid, by the quickest means. False says only that `objection` must be asked."""
        return [self.objection(text) is None for text in texts]


@dataclass
class Validation:
    rules: Sequence[InputRules]
    notes: list[str]

    def broken_rule(self, text: str) -> str:
        """Who rejects this input, and why; empty when nobody does. Raises JuryFault."""
        for rules in self.rules:
            if (rule := rules.objection(text)) is not None:
                return f"{rules.name} rejects: {rule}"
        return ""

    def screen(self, texts: Sequence[str]) -> list[bool]:
        accepted = [True] * len(texts)
        for rules in self.rules:
            accepted = list(map(operator.and_, accepted, rules.screen(texts)))
        return accepted

    def accepts(self, text: str) -> bool:
        try:
            return not self.broken_rule(text)
        except JuryFault:
            return False

    @cached_property
    def trusted(self) -> bool:
        """Whether an input that no generator wrote may be called valid."""
        if not any(rules.knows_every_rule for rules in self.rules):
            return False
        if self.accepts("") and self.accepts(NONSENSE):
            names = " and ".join(rules.name for rules in self.rules)
            self.notes.append(f"{names} accepts an empty input and nonsense too, so it was not used to shrink inputs")
            return False
        return True
