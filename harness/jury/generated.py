"""The inputs of a user's generator, as far as they are valid."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from harness.inputs.case import Seeds
from harness.inputs.framing import Framing
from harness.jury.generator import GeneratorProgram
from harness.model import JuryFault


class Specified(Protocol):
    """A spec. What breaks it is a fault, but what only a validator beside it refuses is dropped."""

    def broken_rule(self, text: str) -> str: ...

    def vouched(self, texts: Sequence[str]) -> list[str]: ...


@dataclass(frozen=True)
class Generated:
    """Each method raises JuryFault for an invalid input, and gives an empty text for one that is dropped."""

    program: GeneratorProgram
    framing: Framing
    spec: Specified | None = None

    def make(self, seed: int, count: int) -> list[str]:
        return self.inputs(self.program.seeds(seed, count))

    def inputs(self, seeds: Sequence[Seeds]) -> list[str]:
        return self._validated(seeds, self.program.outputs(seeds))

    def screened(self, seeds: Sequence[Seeds]) -> list[str]:
        """From resident programs. Such an input must be `remade` before anyone is faulted on it."""
        texts = self.program.screened(seeds)
        for index, is_valid in enumerate(self.framing.validation.screen(texts)):
            if not is_valid:
                texts[index] = self.remade(seeds[index], texts[index])
        return texts

    def remade(self, seeds: Seeds, screened: str) -> str:
        return self._validated([seeds], [self.program.remade(seeds, screened)])[0]

    def _validated(self, seeds: Sequence[Seeds], texts: list[str]) -> list[str]:
        for (argument, _), text in zip(seeds, texts, strict=True):
            if text and (rule := (self.spec or self.framing).broken_rule(text)):
                raise JuryFault(self.program.name, f"wrote an input with the seed {argument} that {rule}", text)
        if self.spec is None:
            return texts
        kept = set(self.spec.vouched(list(filter(None, texts))))
        return [text if text in kept else "" for text in texts]
