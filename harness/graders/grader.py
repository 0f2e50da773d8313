"""Running a program on some cases, and judging what it did."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, runtime_checkable

from msgspec import structs

from harness.execution import Program, Runner
from harness.inputs.case import Batch, Case
from harness.inputs.framing import Framing
from harness.jury.points import Ruling
from harness.model import Execution, JuryFault, Limits, Points, Verdict

_SURPLUS_KEPT = 100_000
WRONG_ANYWAY = "That is wrong even if several answers are right"
"""It ends an objection that assumes no single right output."""
UNASKED = "\0unasked"
"""In place of an answer, where only the limits are checked."""


@dataclass(frozen=True)
class Dialogue:
    text: str | None
    """None if it was too long to record."""
    stalled: bool = False
    """Each side waited for the other."""


@dataclass(frozen=True)
class Trial:
    """One run of one program on one input, and its verdict."""

    batch: Batch
    input: str
    expected: str | None
    """None where nothing says what is right, so that only the limits were checked."""
    execution: Execution
    verdict: Verdict
    objection: str = ""
    points: Points | None = None
    """What a checker or an interactor gave."""
    remark: str = ""
    """All that it wrote for the judges."""
    dialogue: Dialogue | None = None
    """On an interactive or multi-pass problem."""

    @property
    def failed(self) -> bool:
        return self.verdict is not Verdict.AC

    @property
    def overran(self) -> bool:
        """These are the verdicts that a batch can earn just by being long."""
        return self.verdict in (Verdict.TLE, Verdict.MLE, Verdict.OLE)

    @property
    def stalled(self) -> bool:
        return self.dialogue is not None and self.dialogue.stalled

    @property
    def output(self) -> str:
        return self.execution.stdout

    @property
    def seconds(self) -> float:
        """The time that counts toward the limit: a program that sleeps uses it up too."""
        return self.execution.cpu_seconds + self.execution.idle_seconds

    @cached_property
    def outputs(self) -> list[str] | None:
        """The output cut into one answer for each case, or None when it does not line up with the cases."""
        if self.execution.verdict is not Verdict.AC:
            return None
        if self.dialogue:  # Two right programs need not ask the same questions.
            return [self.verdict]
        tokens = self.output.split()
        if len(self.batch) == 1:
            return [" ".join(tokens)]
        if self.batch.answers is None:
            return None
        outputs, start = [], 0
        for answer in self.batch.answers:
            stop = start + len(answer.split())
            outputs.append(" ".join(tokens[start:stop]))
            start = stop
        return outputs if start == len(tokens) else None

    def suspects(self) -> list[int]:
        """The cases that seem to be answered wrong. Only a run of the case alone can tell."""
        if self.outputs is None or self.batch.answers is None:
            return []
        pairs = zip(self.outputs, self.batch.answers, strict=True)
        return [index for index, (output, answer) in enumerate(pairs) if output.split() != answer.split()]


class OutputRule(Protocol):
    def objection(self, text: str, expected: str, actual: str) -> str | None:
        """None when `actual` is a right output for the input `text`; else the reason, or "" if there is none."""

    def screen(self, texts: Sequence[str], expected: Sequence[str], actual: Sequence[str]) -> list[bool]:
        """Which outputs are right, by the quickest means. False says only that `objection` must be asked."""

    def confirm(self, text: str, expected: str) -> None:
        """Raise JuryFault unless a reference's own output is a right one."""


@runtime_checkable
class ScoringRule(Protocol):
    """An `OutputRule` that may give points too."""

    def ruling(self, text: str, expected: str, actual: str, test: str) -> Ruling:
        """`test` names the stored test that the input is, or was shrunk from."""


class Grader:
    """This one judges by the answers that come with the cases, and by the limits alone where none do."""

    has_reference = False
    """It knows the right answer to any valid case."""
    compares = False
    """A run that has nothing to be compared with sets the answer for the others, so it counts as checked."""
    audits_cheaply = False
    """Every run can afford to audit a few cases, whether or not anyone is accused."""
    screens = True
    """Resident programs are the quickest way to check many of its cases."""

    def __init__(self, framing: Framing, rule: OutputRule) -> None:
        self.framing = framing
        self.rule = rule

    def solve(self, cases: Sequence[Case]) -> Batch:
        """The cases, with whatever is best worked out once for all solutions. Raises JuryFault."""
        return Batch(cases)

    @property
    def oracle(self) -> Program | None:
        """The program whose answers `foresee` gives."""
        return None

    @property
    def startup(self) -> float:
        """The least time in which that program has answered, or 0."""
        return 0

    def foresee(self, texts: Sequence[str], cases: Sequence[Case]) -> Sequence[str | None]:
        """Resident runs' answers to whole inputs, each given with one of its cases. None where there is no result."""
        return [UNASKED] * len(texts)

    def is_beyond(self, case: Case) -> bool:
        """The reference will not be asked about it."""
        return False

    def room(self, batch: Batch) -> int:
        """How many of the cases, from the first, can be graded in one run."""
        return self.framing.room(batch.texts)

    def expected(self, batch: Batch) -> str | None:
        """The right output for the batch's input. Raises JuryFault."""
        return None if batch.answers is None else "".join(batch.answers)

    def objection(self, batch: Batch, text: str, expected: str, actual: str) -> str | None:
        return self.rule.objection(text, expected, actual)

    def audit(self, batch: Batch) -> None:
        """Raise JuryFault if a second opinion does not bear out the answers. It comes before anyone is accused."""

    def execute(self, runner: Runner, program: Program, limits: Limits, text: str, *, alone: bool = False) -> Execution:
        """A run that is not judged."""
        return runner.run(program, text, limits, alone=alone)

    def grade(self, runner: Runner, program: Program, limits: Limits, batch: Batch, *, alone: bool = False) -> Trial:
        """Run a fresh process on the batch."""
        if len(batch) > 1 and self.framing.room(batch.texts) < len(batch):
            raise JuryFault("the spec", "has no room for all of these cases in one input")
        text, expected = self.framing.write(batch), self.expected(batch)
        length = len(expected or "")
        # A right answer always fits. A long batch that prints far too much is cut off early, to be split.
        megabytes = 2 * length / 2**20 + 1
        if len(batch) <= self.framing.most_cases:
            megabytes = max(megabytes, limits.output_megabytes)
        execution = runner.run(program, text, structs.replace(limits, output_megabytes=megabytes), alone=alone)
        objection, points, remark = Ruling(None)
        if execution.verdict is Verdict.AC and expected is not None:
            objection, points, remark = self._ruling(batch, text, expected, execution.stdout)
        kept = structs.replace(execution, stdout=execution.stdout[: 2 * length + _SURPLUS_KEPT])
        verdict = execution.verdict if objection is None else Verdict.WA
        return Trial(batch, text, expected, kept, verdict, objection or "", points, remark)

    def _ruling(self, batch: Batch, text: str, expected: str, actual: str) -> Ruling:
        if not (test := batch.cases[0].origin.test) or not isinstance(self.rule, ScoringRule):
            return Ruling(self.objection(batch, text, expected, actual))
        ruling = self.rule.ruling(text, expected, actual, test)
        if len(batch) > 1 and ruling.objection is not None:  # The fault may lie in how the answers were joined.
            return ruling._replace(objection=self.objection(batch, text, expected, actual))
        return ruling
