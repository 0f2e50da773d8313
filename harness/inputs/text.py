"""The format of a user's input about which nothing is known."""

from collections.abc import Iterator, Mapping

from harness.inputs.case import Case
from harness.inputs.edits.cut_generator import CutGenerator
from harness.inputs.edits.cutting import Cutter
from harness.inputs.edits.draws import Replayable, edit_draws
from harness.inputs.edits.text import edit_text
from harness.inputs.format import Format
from harness.inputs.framing import Framing


class TextFormat(Format):
    """A smaller case is some of its own test cases, the generator's output on other draws, or a validated edit."""

    def __init__(self, framing: Framing, generators: Mapping[str, Replayable], cutter: Cutter | None = None) -> None:
        self._cutter = cutter
        self._last_cut: CutGenerator | None = None
        self._framing = framing
        self._generators = generators

    def is_valid(self, text: str) -> bool:
        return self._framing.validation.accepts(text) and not self._framing.broken_rule(text)

    def smaller(self, case: Case) -> Iterator[Case | None]:
        rank = self.rank(case.text)
        for candidate in self._edits(case):
            if candidate and self.rank(candidate.text) < rank and self.is_valid(candidate.text):
                yield candidate
            else:
                yield None

    def _edits(self, case: Case) -> Iterator[Case | None]:
        if self._cutter:
            yield from self._cutter.parts(case)
        if case.origin.seeds and (generator := self._generators.get(case.origin.source)):
            if self._cutter and case.origin.span:
                cut = CutGenerator(generator, self._cutter, case.origin.seeds, case.origin.span)
                if self._last_cut is None or cut != self._last_cut:  # Each takes some runs to find its draws.
                    self._last_cut = cut
                generator = self._last_cut
            yield from edit_draws(case, generator)
        if self._framing.validation.trusted:
            yield from edit_text(case)
