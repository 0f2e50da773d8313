"""The inputs of a user's generator, as far as they are valid."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.inputs.case import Seeds
from harness.inputs.framing import Framing
from harness.jury.generator import GeneratorProgram
from harness.model import JuryFault


@dataclass(frozen=True)
class Generated:
    """Each method raises JuryFault for an invalid input."""

    program: GeneratorProgram
    framing: Framing

    def make(self, seed: int, count: int) -> list[str]:
        seeds = self.program.seeds(seed, count)
        return list(map(self._validated, seeds, self.program.outputs(seeds)))

    def screened(self, seeds: Sequence[Seeds]) -> list[str]:
        """From resident programs. Such an input must be `remade` before anyone is faulted on it."""
        texts = self.program.screened(seeds)
        for index, is_valid in enumerate(self.framing.validation.screen(texts)):
            if not is_valid:
                texts[index] = self.remade(seeds[index], texts[index])
        return texts

    def remade(self, seeds: Seeds, screened: str) -> str:
        return self._validated(seeds, self.program.remade(seeds, screened))

    def _validated(self, seeds: Seeds, text: str) -> str:
        if text and (rule := self.framing.broken_rule(text)):
            raise JuryFault(self.program.name, f"wrote an input with the seed {seeds.argument} that {rule}", text)
        return text
