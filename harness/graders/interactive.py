"""Grading by an interactor, which reads the input in the solution's place and talks to it."""

from collections.abc import Sequence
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
from harness.jury.points import Ruling
from harness.jury.program import JuryProgram
from harness.model import Execution, JuryFault, Limits, Points, Verdict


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
        scene = Scene(text, self._answers.get(memo_key(text), ""))
        return self.interactor.execute(program, limits, scene, alone=alone)

    def grade(self, runner: Runner, program: Program, limits: Limits, batch: Batch, *, alone: bool = False) -> Trial:
        text = self.framing.write(batch)
        answer = "".join(batch.answers) if batch.answers else self.answer(text)
        self._remember(text, answer)
        scene = Scene(text, answer or "", batch.cases[-1].origin.test)
        hearing = self.interactor.hear(program, limits, scene, alone=alone, most_turns=self.most_turns)
        verdict, ruling = hearing.verdict, hearing.ruling
        if verdict is Verdict.AC and self.interactor.style == "testlib":
            ruling = self._by_points(text, ruling.points) if ruling.points else self._by_checker(text, answer, hearing)
            verdict = Verdict.AC if ruling.objection is None else Verdict.WA
        said = hearing.conversation.dialogue
        execution = structs.replace(hearing.solution, stdout=solutions_part(said or ""))
        dialogue = Dialogue(said, hearing.conversation.stalled)
        return Trial(
            batch, text, None, execution, verdict, ruling.objection or "", ruling.points, ruling.remark, dialogue
        )

    def answer(self, text: str) -> str | None:
        """The answer file for an input that comes with none. Raises JuryFault."""
        if self.reference is None:
            return None
        if (known := self._answers.get(memo_key(text))) is not None:
            return known
        report = self._hear_reference(self.reference, text).report
        if self.checker:
            self.checker.confirm(text, report)
        self._remember(text, report)
        return report

    def _hear_reference(self, reference: JuryProgram, text: str) -> Hearing:
        scene = Scene(text, self._answers.get(memo_key(text), ""))
        hearing = self.interactor.hear(reference.program, reference.limits, scene, most_turns=self.most_turns)
        if hearing.verdict is Verdict.WA:
            raise JuryFault(self.interactor.jury.name, f"rejects {reference.name}: {hearing.ruling.objection}", text)
        if hearing.conversation.stalled:
            raise JuryFault(reference.name, "and the interactor wait for each other: does each flush its output?", text)
        if hearing.verdict is not Verdict.AC:
            raise reference.fault(hearing.solution, text)
        return hearing

    def _remember(self, text: str, answer: str | None) -> None:
        if answer is not None and self._answers.getsizeof(answer) < self._answers.maxsize:
            self._answers[memo_key(text)] = answer

    def _by_points(self, text: str, points: Points) -> Ruling:
        """A solution is right if it earns as many as the reference."""
        if self.reference is None:
            reason = f"gives {points.value:g} points: to tell how many are enough, add --reference"
            raise JuryFault(self.interactor.jury.name, reason, text)
        best = self._hear_reference(self.reference, text).ruling.points
        if best and points.value >= best.value:
            return Ruling(None, points)
        earns = f"earns {best.value:g}" if best else "is accepted in full"
        return Ruling(f"The interactor gives {points.value:g} points, where {self.reference.name} {earns}", points)

    def _by_checker(self, text: str, answer: str | None, hearing: Hearing) -> Ruling:
        if self.checker is None:
            note = f"{self.interactor.jury.name} writes an output file: if that is to be judged, add --checker"
            if hearing.report.strip() and note not in self.notes:
                self.notes.append(note)
            return Ruling(None)
        if answer is not None:
            return self.checker.ruling(text, answer, hearing.report)
        try:
            ruling = self.checker.ruling(text, "", hearing.report)
        except JuryFault as fault:
            raise JuryFault(fault.culprit, f"{fault.reason} (if it needs an answer, add --reference)", text) from fault
        # One that compares with the answer rejects anything against an empty one, and accepts it against itself.
        if ruling.objection is not None and self.checker.difference(text, hearing.report, hearing.report) is None:
            raise JuryFault(self.checker.name, "needs the jury's answer: add --reference", text)
        return ruling
