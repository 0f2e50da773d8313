"""Problems whose inputs can be joined, so that one process answers many."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from harness.custom.generator import CaseSource
from harness.custom.problem import Jury, ProgramProblem
from harness.files import read_text
from harness.model import HarnessError, JuryFault, Limits
from harness.problem import Block

_BATCH_SECONDS = 2
_FIRST_LABEL = re.compile(r"\s*([^\d\n]*)1(?!\d)")
_COUNT = re.compile(r"\s*(\d{1,9})(?!\S)[ \t\r]*\n?")
_SEEDS_SEARCHED = 20
_CASES_TRIED = 4


class Joined(str):
    """An input made of several."""

    cases: Sequence[str]


class BatchedProblem(ProgramProblem):
    """The right output for a joined input is that of each part run alone; one run on all of them is a short cut."""

    batchable = True
    chunk = 64

    def __init__(self, id: str, title: str, arguments: Sequence[str], limits: Limits, jury: Jury) -> None:
        super().__init__(id, title, arguments, limits, jury)
        self._reference_batch = self.chunk
        self._label: str | None = None
        """A pattern for what precedes the number of a case in the output. Empty if there is none; None until known."""

    @abstractmethod
    def count(self, text: str) -> int:
        """How many test cases a whole input holds."""

    @abstractmethod
    def merge(self, cases: Sequence[str]) -> str:
        """One input with the test cases of them all."""

    def join(self, cases: Sequence[str]) -> str:
        if len(cases) == 1:
            return cases[0]
        joined = Joined(self.merge(cases))
        joined.cases = cases
        return joined

    def solve(self, cases: Sequence[str]) -> Block:
        return Block(cases)

    def expected(self, block: Block) -> str:
        cases = block.cases
        if len(cases) == 1:
            return self.answer(cases[0])
        if len(cases) <= self._reference_batch:
            try:
                return self.answer(self.join(cases), _BATCH_SECONDS)
            except JuryFault:
                self._reference_batch = len(cases) // 2
        half = len(cases) // 2
        return self._concatenated([(part.cases, self.expected(part)) for part in (block[:half], block[half:])])

    def objection(self, text: str, expected: str, actual: str) -> str | None:
        reason = super().objection(text, expected, actual)
        if reason is None or not isinstance(text, Joined) or not self.has_reference:
            return reason
        apart = self._apart(text.cases)
        if super().objection(text, apart, expected) is None:
            return reason
        self._distrust_batches()
        # It may be the reference that keeps state between cases, or the output that has a frame of its own.
        return super().objection(text, apart, actual)

    def audit(self, cases: Sequence[str]) -> None:
        super().audit(cases)
        if len(cases) > 1 and self.has_reference:
            with suppress(JuryFault):
                if super().objection(self.join(cases), self._apart(cases), self.expected(Block(cases))) is not None:
                    self._distrust_batches()

    def _defeats_reference(self, text: str) -> bool:
        """Whether the reference fails on this joined input too. The joining itself may then be what is wrong."""
        if not isinstance(text, Joined) or not self.has_reference or len(text.cases) <= self._reference_batch:
            return False
        with suppress(JuryFault):
            return super().objection(text, self._apart(text.cases), self.answer(text, _BATCH_SECONDS)) is not None
        return True

    def _distrust_batches(self) -> None:
        assert self.jury.reference
        self._reference_batch = 1
        self.note(f"{self.jury.reference.name} answers differently when inputs are joined, so it ran on each alone")

    def _apart(self, cases: Sequence[str]) -> str:
        return self._concatenated([([case], self.answer(case)) for case in cases])

    def _concatenated(self, parts: Sequence[tuple[Sequence[str], str]]) -> str:
        """The outputs of several inputs as that of one, with cases numbered throughout."""
        if self._label is None:
            self._label = self._find_label(parts[0][0][0])
        outputs, before = [], 0
        for cases, output in parts:
            outputs.append(_renumbered(output, self._label, before))
            before += sum(map(self.count, cases))
        return "".join(outputs)

    def _find_label(self, case: str) -> str | None:
        """A label is believed only if the reference numbers it on when the input is given twice."""
        alone = self.answer(case)
        if not (match := _FIRST_LABEL.match(alone)):
            return "" if alone.strip() else None
        label = "^" + re.escape(match[1])
        with suppress(JuryFault):
            twice = self.answer(self.join([case, case]), _BATCH_SECONDS)
            if re.search("[A-Za-z#]", match[1]):
                return label if f"{match[1]}{self.count(case) + 1}" in twice else ""
            # A bare number may be the answer itself, so an answer must follow it and all must match exactly.
            renumbered = alone + _renumbered(alone, label, self.count(case))
            return label if len(alone.split()) > self.count(case) and twice.split() == renumbered.split() else ""
        return label if "case" in match[1].lower() else ""


def _renumbered(output: str, label: str | None, offset: int) -> str:
    if not label:
        return output
    return re.sub(rf"(?m)({label})(\d+)", lambda match: f"{match[1]}{int(match[2]) + offset}", output)


class CountedProblem(BatchedProblem):
    """Each input begins with its number of test cases. Nothing says how many a valid input may hold."""

    max_cases = BatchedProblem.chunk
    _most_counted = 1
    _longest = 0
    _count_believed = False

    def count(self, text: str) -> int:
        return int(match[1]) if (match := _COUNT.match(text)) else 0

    def merge(self, cases: Sequence[str]) -> str:
        bodies = (_COUNT.sub("", case, count=1) for case in cases)
        return f"{sum(map(self.count, cases))}\n" + "".join(body.removesuffix("\n") + "\n" for body in bodies if body)

    def broken_rule(self, text: str) -> str:
        if not _COUNT.match(text):
            return "the multi-case option rejects: it does not begin with a count of cases"
        return super().broken_rule(text)

    def _make(self, source: CaseSource, seed: int, count: int) -> list[str]:
        cases = super()._make(source, seed, count)
        self._most_counted = max([self._most_counted, *map(self.count, cases)])
        self._longest = max([self._longest, *map(len, cases)])
        return cases

    def expected(self, block: Block) -> str:
        if len(block) > 1 and not self._count_believed:
            self._check_count(block.cases[:_CASES_TRIED])
        return super().expected(block)

    def _check_count(self, cases: Sequence[str]) -> None:
        """If the first number is a size, a joined input is read as one case, and the rest would pass unchecked."""
        lengths = [len(self.answer(case).split()) for case in cases]
        with suppress(JuryFault):
            if all(lengths) and len(self.answer(self.join(cases), _BATCH_SECONDS).split()) <= max(lengths):
                raise HarnessError(
                    "the first number of an input does not count its cases: the reference prints no more for "
                    "joined inputs than for one. Leave out the multi-case option"
                )
        self._count_believed = True

    def open_point(self, text: str) -> str:
        if self._defeats_reference(text):
            return "joined inputs that the reference too cannot answer as it does apart"
        if self.trusts_validators:
            return "" if self.is_valid(text) else "joined inputs that the validator rejects"
        # Plain text comes from a file, and may be a joined input that an earlier run saved.
        if type(text) not in (str, Joined) or self.count(text) <= 1 or hash(text) in self._stored:
            return ""
        for seed in range(_SEEDS_SEARCHED if type(text) is str else 0):
            for generator in self.generators:
                if not generator.large and self._exceeds_the_known(text):
                    generator.make(seed, ProgramProblem.chunk)
        return "more cases or data in one input than the generator writes" if self._exceeds_the_known(text) else ""

    def _exceeds_the_known(self, text: str) -> bool:
        return self.count(text) > self._most_counted or len(text) > self._longest

    @cached_property
    def _stored(self) -> set[int]:
        texts = [read_text(test.input) for test in self.tests]
        return {hash(form) for text in texts for form in (text, text.replace("\r\n", "\n"))}
