"""Grading by a program whose answers are taken to be right.

The right output for joined inputs is that of each of them run alone, with the cases numbered throughout. One run of
the reference on the joined input is only a short cut: before a solution is faulted by it, the long way is taken.
"""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from ctypes import c_double
from dataclasses import dataclass, field
from functools import cached_property
from multiprocessing.sharedctypes import RawValue

from harness.graders.grader import Grader, OutputRule
from harness.inputs.case import Batch, Case
from harness.inputs.framing import MOST_JOINED, Framing
from harness.inputs.validation import NONSENSE
from harness.jury.reference import Reference, TooSlow
from harness.model import HarnessError, JuryFault

_BATCH_SECONDS = 2
_FIRST_LABEL = re.compile(r"\s*([^\d\n]*)1(?!\d)")
_CASES_TRIED = 4
_LARGE_INPUT = 20_000

Audit = Callable[["ReferenceGrader", str], None]
"""A second opinion on the answer to one input. It raises JuryFault."""


@dataclass
class ReferenceGrader(Grader):
    framing: Framing
    rule: OutputRule
    reference: Reference
    notes: list[str]
    examples: Callable[[], Iterable[str]] = tuple
    """Inputs on some of which a working reference prints something."""
    audits: Sequence[Audit] = ()
    has_reference = True
    _most_joined: int = field(default=MOST_JOINED, init=False)
    _too_long: c_double = field(default_factory=lambda: RawValue(c_double, math.inf), init=False)
    """The length from which the reference is too slow. It takes long to learn, so forked workers share it."""
    _joining_tried: bool = field(default=False, init=False)
    _joining_fault: JuryFault | None = field(default=None, init=False)
    _label: str | None = field(default=None, init=False)
    """A pattern for what precedes the number of a case in the output. Empty if there is none; None until known."""

    def answer(self, text: str, seconds: float | None = None) -> str:
        """The reference's output for a whole input. Raises JuryFault, also if a checker rejects it."""
        answer = self.reference.answer(text, seconds)
        if not answer.strip() and self._is_mute:
            raise JuryFault(self.reference.name, "prints nothing: it must write its answer to stdout", text)
        self.rule.confirm(text, answer)
        return answer

    @cached_property
    def _is_mute(self) -> bool:
        """Such a reference would pass a solution that, like it, writes to a file or only defines a function."""
        tried = False
        for text in self.examples():
            if self.reference.answer(text).strip():
                return False
            tried = True
        return tried

    def solve(self, cases: Sequence[Case]) -> Batch:
        if self.framing.batches and len(cases) > 1:
            return Batch(cases)
        answers = [self._answer_if_able(case.text) for case in cases]
        return Batch(cases, list(filter(None, answers)) if all(answers) else None)

    def _answer_if_able(self, text: str) -> str | None:
        """A brute force is not at fault for being too slow on a large input. Only the limits are then checked."""
        if len(text) >= self._too_long.value:
            return None
        try:
            return self.answer(text)
        except TooSlow:
            if len(text) < _LARGE_INPUT:
                raise
        self._too_long.value = max(len(text) // 2, _LARGE_INPUT)
        self.notes.append(
            f"{self.reference.name} is too slow for the largest inputs, so only limits were checked there"
        )
        return None

    def expected(self, batch: Batch) -> str | None:
        texts = batch.texts
        if len(texts) == 1:
            return batch.answers[0] if batch.answers else self._answer_if_able(texts[0])
        longest = max(texts, key=len)
        if len(longest) >= _LARGE_INPUT and self._answer_if_able(longest) is None:
            raise TooSlow(self.reference.name, "is too slow for one of these inputs")
        self._try_joining(texts[:_CASES_TRIED])
        while self._most_joined > 1:
            try:
                return self._in_groups(texts, self._most_joined)
            except JuryFault:  # It may be too slow for so many, or have arrays that are too small.
                self._most_joined = min(self._most_joined, len(texts)) // 2
        return self._in_groups(texts, 1)

    def objection(self, batch: Batch, text: str, expected: str, actual: str) -> str | None:
        reason = self.rule.objection(text, expected, actual)
        if reason is None or len(batch) == 1 or self._joins_soundly(batch.texts, expected):
            return reason
        # It may be the reference that keeps state between cases, or the output that has a frame of its own.
        return self.rule.objection(text, self._in_groups(batch.texts, 1), actual)

    def audit(self, batch: Batch) -> None:
        for text in filter(self._answer_if_able, batch.texts[-2:]):
            if self.rule.objection(text, self.answer(text), self.reference.answer_again(text)) is not None:
                raise JuryFault(self.reference.name, "gave two different answers to the same input", text)
            for audit in self.audits:
                audit(self, text)

    def _joins_soundly(self, texts: Sequence[str], joined_answer: str) -> bool:
        if self.rule.objection(self.framing.join(texts), self._in_groups(texts, 1), joined_answer) is None:
            return True
        self._most_joined = 1
        self.notes.append(f"{self.reference.name} answers differently when inputs are joined, so it ran on each alone")
        return False

    def _try_joining(self, texts: Sequence[str]) -> None:
        """Make sure that the later cases of a joined input are read at all, or they would pass unchecked."""
        if not self._joining_tried:
            lengths = [len(self.answer(text).split()) for text in texts]
            joined = self.framing.join(texts)
            with suppress(JuryFault):
                answer = self.answer(joined, _BATCH_SECONDS)
                if all(lengths) and len(answer.split()) <= max(lengths):
                    raise HarnessError(
                        "the first number of an input does not count its cases: the reference prints no more for "
                        "joined inputs than for one. Leave out the multi-case option"
                    )
                self._joins_soundly(texts, answer)
                if self.rule.objection(joined, answer, self.answer(texts[0]) + NONSENSE) is None:
                    self._joining_fault = JuryFault("the checker", "reads only the first case of an input", joined)
                    self.notes.append(f"{self._joining_fault}, so no inputs were joined")
            self._joining_tried = True
        if self._joining_fault:
            raise self._joining_fault

    def _in_groups(self, texts: Sequence[str], width: int) -> str:
        """The outputs for so many inputs at a time, as that for one input."""
        outputs, before = [], 0
        for start in range(0, len(texts), width):
            group = texts[start : start + width]
            output = self.answer(self.framing.join(group), _BATCH_SECONDS if len(group) > 1 else None)
            if before and self._label is None:
                self._label = self._find_label(texts[0])
            outputs.append(_renumbered(output, self._label, before))
            before += sum(map(self.framing.count, group))
        return "".join(outputs)

    def _find_label(self, text: str) -> str | None:
        """A label is believed only if the reference numbers it on when the input is given twice."""
        alone, count = self.answer(text), self.framing.count(text)
        if not (match := _FIRST_LABEL.match(alone)):
            return "" if alone.strip() else None
        label = "^" + re.escape(match[1])
        try:
            twice = self.answer(self.framing.join([text, text]), _BATCH_SECONDS)
        except JuryFault:
            return label if "case" in match[1].lower() else ""
        if re.search("[A-Za-z#]", match[1]):
            return label if f"{match[1]}{count + 1}" in twice else ""
        # A bare number may be the answer itself, so an answer must follow it and all must match exactly.
        renumbered = alone + _renumbered(alone, label, count)
        return label if len(alone.split()) > count and twice.split() == renumbered.split() else ""


def _renumbered(output: str, label: str | None, offset: int) -> str:
    if not label or not offset:
        return output
    return re.sub(rf"(?m)({label})(\d+)", lambda match: f"{match[1]}{int(match[2]) + offset}", output)
