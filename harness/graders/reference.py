"""Grading by a program whose answers are taken to be right.

The right output for joined inputs is that of each of them run alone, with the cases numbered throughout. One run of
the reference on the joined input is only a short cut: before a solution is faulted by it, the long way is taken.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress, groupby, islice

from msgspec import structs

from harness.execution import Cases, Program, Runner
from harness.graders.grader import UNASKED, Grader, OutputRule, Trial
from harness.graders.shapes import Answered
from harness.graders.stamina import FEW_VALUES, Stamina, Weight, weigh
from harness.inputs.case import SAMPLES, SAVED, SHIPPED, Batch, Case, Origin
from harness.inputs.framing import MOST_JOINED, Framing
from harness.inputs.validation import NONSENSE
from harness.jury.reference import Reference, TooSlow
from harness.model import HarnessError, JuryFault, Limits, Verdict

_BATCH_SECONDS = 2
_EXPLORING_SECONDS, _GENERATED_SECONDS = 0.25, 1.0
"""The least wait for an answer. A user's generator was written with the reference in mind, and a spec was not."""
_SECONDS_A_CASE = 0.005
_FIRST_LABEL = re.compile(r"\s*([^\d\n]*)1(?!\d)")
_CASES_TRIED = 4
_LARGE_INPUT, _SMALL_INPUT = 20_000, 2000
_EXAMPLES_TRIED, _MOST_UNANSWERED = 48, 8
_STEP, _STEP_CHOICES, _STEP_RATIO = Origin("steps"), 1000, 1.1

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
    explores: bool = False
    """The inputs are a spec's, and so go as far as the bounds do, whatever the reference was written for."""
    guesses: bool = False
    """The inputs are only assumed to be valid, so one that breaks the reference is most likely not."""
    soundness: Audit | None = None
    """The audit that finds undefined behaviour."""
    samples: Sequence[str] = ()
    """Inputs on which its answers are held against known ones."""
    has_reference = True
    _most_joined: int = field(default=MOST_JOINED, init=False)
    _stamina: Stamina = field(default_factory=Stamina, init=False)
    _has_explained: bool = field(default=False, init=False)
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
            try:
                if self.reference.answer(text, self._patience([text])).strip():
                    return False
            except TooSlow:
                return False
            tried = True
        return tried

    def answered_examples(self) -> Iterator[Answered]:
        unanswered = 0
        for text in islice(self.examples(), _EXAMPLES_TRIED):
            try:
                yield Answered(text, self.reference.answer(text, self._patience([text])))
            except JuryFault:
                if (unanswered := unanswered + 1) == _MOST_UNANSWERED:
                    return

    def solve(self, cases: Sequence[Case]) -> Batch:
        if self.framing.batches and len(cases) > 1:
            return Batch(cases)
        answers = list(map(self._answer_if_able, cases))
        return Batch(cases, list(filter(None, answers)) if all(answers) else None)

    @property
    def oracle(self) -> Program:
        return self.reference.jury.program

    @property
    def startup(self) -> float:
        return self._stamina.startup

    def foresee(self, texts: Sequence[str], cases: Sequence[Case]) -> Sequence[str | None]:
        asked = [not self.is_beyond(case) for case in cases] if self._stamina.has_given_out else [True] * len(cases)
        jury, inputs = self.reference.jury, Cases(list(compress(texts, asked)))
        limits = structs.replace(jury.limits, seconds=self._patience([]))
        answers = iter(jury.runner.residents.outputs(jury.program, limits, inputs))
        return [next(answers) if is_asked else UNASKED for is_asked in asked]

    def is_beyond(self, case: Case) -> bool:
        return self._stamina.is_beyond(case.text)

    def room(self, batch: Batch) -> int:
        """The reference must be able to answer all of them, or none."""
        room = super().room(batch)
        if batch.answers or batch.answerable or room < 2 or not self._stamina.has_given_out:
            return room
        _, alike = next(groupby(batch.cases[:room], self.is_beyond))
        return len(list(alike))

    def _answer_if_able(self, case: Case) -> str | None:
        """A brute force is not at fault for being slow. Only the limits are then checked."""
        if self.is_beyond(case):
            return None
        try:
            self._ask(case)
        except TooSlow:
            weight = weigh(case.text)
            if self.guesses and weight.is_trivial and self._stamina.has_answered and not _is_chosen(case):
                self._doubt_some_inputs()
                return None
            if weight.is_tiny or (weight.is_trivial and not self._stamina.has_answered):
                raise
            why = f"{self.reference.name} is too slow for some inputs"
            if weight.is_short:
                why += f" as short as `{' / '.join(case.text.strip().splitlines())}`"
            # On a spec's long inputs that goes without saying, and the report gives the reach.
            self._give_up(case, why if weight.is_short or not self.explores else "")
            return None
        except JuryFault as fault:
            if self.guesses and not _is_chosen(case):
                self._doubt_some_inputs()
                return None
            if not self._is_excused(case):
                raise
            self._give_up(case, f"on a larger input {fault}")
            return None
        self._stamina.answered_in(self.reference.least_seconds)
        return self.answer(case.text)

    def _ask(self, case: Case) -> None:
        """It has its full time for a test that someone chose, and once in case it is slow on every input."""
        seconds, stamina = self.reference.jury.limits.seconds, self._stamina
        if not _is_chosen(case) and (patience := self._patience([case.text])) < seconds:
            try:
                self.reference.answer(case.text, patience)
            except TooSlow:
                # A finding may well have been saved for being large, and is replayed before anything is known.
                may_be_heavy = case.origin.source == SAVED and not weigh(case.text).is_trivial
                if stamina.has_answered or stamina.was_waited_for.value or may_be_heavy:
                    raise
        try:
            self.reference.answer(case.text)
        except TooSlow:
            stamina.was_waited_for.value |= not _is_chosen(case)
            raise

    def _patience(self, texts: Sequence[str]) -> float:
        least = _EXPLORING_SECONDS if self.explores else _GENERATED_SECONDS
        return self._stamina.patience(sum(map(len, texts)), least + _SECONDS_A_CASE * len(texts))

    def _is_excused(self, case: Case) -> bool:
        """Nobody promised that a brute force has arrays, a stack and types for all that the spec allows."""
        return self.explores and not _is_chosen(case) and not weigh(case.text).is_trivial

    def _give_up(self, case: Case, why: str) -> None:
        self._stamina.gave_out_on(case.text)
        self._explain(why)

    def _doubt_some_inputs(self) -> None:
        note = f"{self.reference.name} fails on some inputs, which may not be valid, so they were left out"
        if note not in self.notes:
            self.notes.append(note)

    def _explain(self, why: str) -> None:
        if why and not self._has_explained:
            self.notes.append(f"{why}, so only limits were checked there")
            self._has_explained = True

    def expected(self, batch: Batch) -> str | None:
        """Raises TooSlow if it can answer only some of the cases."""
        texts = batch.texts
        if len(texts) == 1:
            if batch.answers:
                return batch.answers[0]
            return self.answer(texts[0]) if batch.answerable else self._answer_if_able(batch.cases[0])
        if not batch.answerable and all(map(self.is_beyond, batch.cases)):
            return None
        doubtful = [case for case in batch.cases if self.is_beyond(case) or len(case.text) >= _LARGE_INPUT]
        self._require_answers(batch, [*doubtful, *(() if self._joining_tried else batch.cases[:_CASES_TRIED])])
        self._try_joining(texts[:_CASES_TRIED])
        while self._most_joined > 1:
            try:
                return self._in_groups(texts, self._most_joined)
            except JuryFault:
                self._require_answers(batch, batch.cases)
                # It is too slow for so many, or has arrays that are too small.
                self._most_joined = min(self._most_joined, len(texts)) // 2
        self._require_answers(batch, batch.cases)
        return self._in_groups(texts, 1)

    def _require_answers(self, batch: Batch, cases: Sequence[Case]) -> None:
        if not batch.answerable and not all(map(self._answer_if_able, cases)):
            raise TooSlow(self.reference.name, "cannot answer one of these inputs")

    def grade(self, runner: Runner, program: Program, limits: Limits, batch: Batch, *, alone: bool = False) -> Trial:
        trial = super().grade(runner, program, limits, batch, alone=alone)
        if not trial.failed or batch.answerable:
            return trial
        seems_invalid = self.guesses and self._seems_invalid(trial)
        if trial.expected is None and not seems_invalid:
            return trial
        if seems_invalid or (trial.verdict is Verdict.WA and self._is_out_of_its_depth(trial)):
            if len(batch) > 1:
                raise TooSlow(self.reference.name, "cannot answer one of these inputs")
            return Trial(Batch(batch.cases), trial.input, None, trial.execution, Verdict.AC)
        # A failure is run again, cut down and audited, and must not lose its answer on the way.
        return replace(trial, batch=replace(batch, answerable=True))

    def _seems_invalid(self, trial: Trial) -> bool:
        """An input that breaks the reference too. A brute force that copes with small ones may just be too small."""
        if any(_is_chosen(case) or self.is_beyond(case) for case in trial.batch.cases):
            return False
        if not self._is_broken_by(trial.input) or (len(trial.input) > _SMALL_INPUT and self._copes_with_small_inputs):
            return False
        self._doubt_some_inputs()
        return True

    @cached_property
    def _copes_with_small_inputs(self) -> bool:
        return not any(map(self._is_broken_by, islice(self.examples(), _EXAMPLES_TRIED)))

    def _is_broken_by(self, text: str) -> bool:
        try:
            self.reference.answer(text, self._patience([text]))
        except TooSlow:
            return weigh(text).is_trivial
        except JuryFault:
            return True
        return self._unsoundness(text) is not None and self._is_sound_on_samples

    @cached_property
    def _is_sound_on_samples(self) -> bool:
        """If not, undefined behaviour is no sign of an invalid input."""
        return not any(map(self._unsoundness, self.samples))

    def _is_out_of_its_depth(self, trial: Trial) -> bool:
        """Whether it is the reference that goes wrong, silently, on a case for which it is excused."""
        if not (excused := list(filter(self._is_excused, trial.batch.cases))):
            return False
        answer, output = (trial.expected or "").split(), trial.output.split()
        stops_short = len(answer) < len(output) and output[: len(answer)] == answer
        if stops_short and len(answer) < self.framing.count(trial.input):  # as after `except: break`
            if len(trial.batch) == 1:
                self._give_up(excused[0], f"on a larger input {self.reference.name} leaves a case unanswered")
            return len(trial.batch) == 1 or not all(self.answer(case.text).strip() for case in excused)
        self._climb_to(max(weigh(case.text).values for case in excused))
        if any(map(self.is_beyond, excused)):
            return True
        for case in excused if self._unsoundness(trial.input) else ():
            if fault := self._unsoundness(case.text):
                self._give_up(case, f"on a larger input {fault}".replace(" on this input", ""))
                return True
        return False

    def _climb_to(self, values: float) -> None:
        """Try it on the lighter inputs. Past the size where a loop to `1 << n` is slow, it is quick and wrong."""
        for weight, text in self._steps if values > FEW_VALUES else ():
            if weight.values < values:
                self._answer_if_able(Case(text, _STEP))

    @cached_property
    def _steps(self) -> list[tuple[Weight, str]]:
        """Inputs of ever more values, each with numbers as small as can be found."""
        weighed = [(weigh(text), text) for text in islice(self.examples(), _STEP_CHOICES)]
        steps = {}
        for weight, text in sorted(weighed, key=lambda pair: -pair[0].magnitude):
            if weight.values > FEW_VALUES:
                steps[round(math.log(weight.values, _STEP_RATIO))] = weight, text
        return sorted(steps.values())

    def _unsoundness(self, text: str) -> JuryFault | None:
        try:
            if self.soundness:
                self.soundness(self, text)
        except JuryFault as fault:
            return fault
        return None

    def objection(self, batch: Batch, text: str, expected: str, actual: str) -> str | None:
        reason = self.rule.objection(text, expected, actual)
        if reason is None or len(batch) == 1 or self._joins_soundly(batch.texts, expected):
            return reason
        # It may be the reference that keeps state between cases, or the output that has a frame of its own.
        return self.rule.objection(text, self._in_groups(batch.texts, 1), actual)

    def audit(self, batch: Batch) -> None:
        for case in batch.cases[-2:]:
            if not batch.answerable and self._answer_if_able(case) is None:
                continue
            text = case.text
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
                        "joined inputs than for one. Leave out the multi-case option, or a spec's `cases`"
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
            seconds = self._patience(group) if self.explores else _BATCH_SECONDS
            output = self.answer(self.framing.join(group), seconds if len(group) > 1 else None)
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
        twice = None
        if self.framing.room([text, text]) == 2:
            with suppress(JuryFault):
                twice = self.answer(self.framing.join([text, text]), _BATCH_SECONDS)
        if twice is None:
            return label if "case" in match[1].lower() else ""
        if re.search("[A-Za-z#]", match[1]):
            return label if f"{match[1]}{count + 1}" in twice else ""
        # A bare number may be the answer itself, so an answer must follow it and all must match exactly.
        renumbered = alone + _renumbered(alone, label, count)
        return label if len(alone.split()) > count and twice.split() == renumbered.split() else ""


def _is_chosen(case: Case) -> bool:
    """It is one of the problem's own tests, or an input given to `solve`."""
    return case.origin.source in (SAMPLES, SHIPPED, "")


def _renumbered(output: str, label: str | None, offset: int) -> str:
    if not label or not offset:
        return output
    return re.sub(rf"(?m)({label})(\d+)", lambda match: f"{match[1]}{int(match[2]) + offset}", output)
