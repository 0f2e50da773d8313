"""Grading by an interactor, which reads the input in the solution's place and talks to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from cachetools import LRUCache
from msgspec import structs

from harness.execution import Program, Runner, solutions_part
from harness.graders.grader import Dialogue, Grader, OutputRule, Trial
from harness.graders.rules import AnyOutput
from harness.inputs.case import Batch, Case
from harness.inputs.framing import Framing
from harness.jury.checker import Checker
from harness.jury.interactor import Hearing, Interactor, Scene
from harness.jury.memo import memo_key, new_memo
from harness.jury.program import JuryProgram
from harness.model import Execution, JuryFault, Limits, Verdict


@dataclass
class InteractiveGrader(Grader):
    framing: Framing
    interactor: Interactor
    notes: list[str]
    checker: Checker | None = None
    """For what testlib's interactor writes to its output file."""
    reference: JuryProgram | None = None
    """A right solution. It must pass on each input that has no answer file, and its output file is the answer."""
    has_reference: bool = True
    flags_for: Callable[[str], Sequence[str]] = lambda text: ()
    most_turns: float = 2000
    """A dialogue with more goes unrecorded, which is faster."""
    rule: OutputRule = field(default_factory=AnyOutput)
    compares = True
    screens = False
    _answers: LRUCache[bytes, str] = field(default_factory=new_memo)

    def foresee(self, texts: Sequence[str], cases: Sequence[Case]) -> Sequence[str | None]:
        return [None] * len(texts)

    def expected(self, batch: Batch) -> str | None:
        """An answer file is for the interactor, and no solution is meant to print it."""
        return None

    def execute(self, runner: Runner, program: Program, limits: Limits, text: str, *, alone: bool = False) -> Execution:
        scene = Scene(text, self._answers.get(memo_key(text), ""), self.flags_for(text))
        return self.interactor.execute(program, limits, scene, alone=alone)

    def grade(self, runner: Runner, program: Program, limits: Limits, batch: Batch, *, alone: bool = False) -> Trial:
        text = self.framing.write(batch)
        answer = "".join(batch.answers) if batch.answers else self.answer(text)
        self._remember(text, answer)
        scene = Scene(text, answer or "", self.flags_for(text))
        hearing = self.interactor.hear(program, limits, scene, alone=alone, most_turns=self.most_turns)
        verdict, objection = hearing.verdict, hearing.objection
        if verdict is Verdict.AC and (reason := self._checkers_objection(text, answer, hearing)) is not None:
            verdict, objection = Verdict.WA, reason
        said = hearing.conversation.dialogue
        execution = structs.replace(hearing.solution, stdout=solutions_part(said or ""))
        dialogue = Dialogue(said, hearing.conversation.stalled)
        return Trial(batch, text, None, execution, verdict, objection, dialogue=dialogue)

    def answer(self, text: str) -> str | None:
        """The answer file for an input that comes with none. Raises JuryFault."""
        if self.reference is None:
            return None
        if (known := self._answers.get(memo_key(text))) is not None:
            return known
        reference, scene = self.reference, Scene(text, "", self.flags_for(text))
        hearing = self.interactor.hear(reference.program, reference.limits, scene, most_turns=self.most_turns)
        if hearing.verdict is Verdict.WA:
            raise JuryFault(self.interactor.jury.name, f"rejects {reference.name}: {hearing.objection}", text)
        if hearing.conversation.stalled:
            raise JuryFault(reference.name, "and the interactor wait for each other: does each flush its output?", text)
        if hearing.verdict is not Verdict.AC:
            raise reference.fault(hearing.solution, text)
        if self.checker:
            self.checker.confirm(text, hearing.report)
        self._remember(text, hearing.report)
        return hearing.report

    def _remember(self, text: str, answer: str | None) -> None:
        if answer is not None and self._answers.getsizeof(answer) < self._answers.maxsize:
            self._answers[memo_key(text)] = answer

    def _checkers_objection(self, text: str, answer: str | None, hearing: Hearing) -> str | None:
        if self.checker is None:
            note = f"{self.interactor.jury.name} writes an output file: if that is to be judged, add --checker"
            if hearing.report.strip() and note not in self.notes:
                self.notes.append(note)
            return None
        if answer is not None:
            return self.checker.objection(text, answer, hearing.report)
        try:
            reason = self.checker.objection(text, "", hearing.report)
        except JuryFault as fault:
            raise JuryFault(fault.culprit, f"{fault.reason} (if it needs an answer, add --reference)", text) from fault
        # One that compares with the answer rejects anything against an empty one, and accepts it against itself.
        if reason is not None and self.checker.difference(text, hearing.report, hearing.report) is None:
            raise JuryFault(self.checker.name, "needs the jury's answer: add --reference", text)
        return reason
