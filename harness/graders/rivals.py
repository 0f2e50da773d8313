"""Grading with no reference. The first solution that ends well on an input sets the answer for the others.

So a disagreement is searched for and shrunk just as a wrong answer is, and only the report tells them apart.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from cachetools import LRUCache

from harness.execution import Cases, Program, Runner
from harness.graders.grader import Grader, Trial
from harness.inputs.case import Batch, Case
from harness.model import Execution, JuryFault, Limits, Verdict

_EXAMPLES = 48

Rival = tuple[Program, Limits]


class RivalGrader(Grader):
    compares = True

    def __init__(
        self, plain: Grader, runner: Runner, rivals: Sequence[Rival], examples: Callable[[], Iterable[str]]
    ) -> None:
        super().__init__(plain.framing, plain.rule)
        self._runner, self._rivals, self._examples = runner, rivals, examples
        self._latest: LRUCache[str, Execution | None] = LRUCache(4)
        self._has_spoken = False

    @property
    def oracle(self) -> Program:
        return self._rivals[0][0]

    def foresee(self, texts: Sequence[str], cases: Sequence[Case]) -> Sequence[str | None]:
        return self._runner.residents.outputs(*self._rivals[0], Cases(texts))

    def expected(self, batch: Batch) -> str | None:
        if batch.answers:
            return super().expected(batch)
        text = self.framing.write(batch)
        if text not in self._latest:
            self._latest[text] = self._first_to_end_well(text)
        execution = self._latest[text]
        return execution.stdout if execution else None

    def grade(self, runner: Runner, program: Program, limits: Limits, batch: Batch, *, alone: bool = False) -> Trial:
        if program != self._rivals[0][0] or batch.answers:
            return super().grade(runner, program, limits, batch, alone=alone)
        # The first rival's own run is the answer, which spares a second.
        text = self.framing.write(batch)
        execution = runner.run(program, text, limits, alone=alone)
        if execution.verdict is Verdict.AC:
            self._latest[text] = execution
            self._refuse_silence(execution, text)
        return Trial(batch, text, None, execution, execution.verdict)

    def _first_to_end_well(self, text: str) -> Execution | None:
        for program, limits in self._rivals:
            if (execution := self._runner.run(program, text, limits)).verdict is Verdict.AC:
                return execution
        return None

    def _refuse_silence(self, execution: Execution, text: str) -> None:
        """Programs that print nothing agree on everything."""
        self._has_spoken = self._has_spoken or bool(execution.stdout.strip())
        if self._has_spoken:
            return
        for example in islice(self._examples(), _EXAMPLES):
            for program, limits in self._rivals:
                run = self._runner.run(program, example, limits)
                if run.stdout.strip() or run.verdict is not Verdict.AC:
                    self._has_spoken = True
                    return
        raise JuryFault("each solution", "prints nothing: it must read stdin and write its answer to stdout", text)
