"""One run of one program on some cases, and its verdict."""

from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import structs

from harness.engine.form import Form, fault_of_form
from harness.execution import Program, Runner
from harness.model import Execution, Limits, Verdict
from harness.problem import Block, Layout, Problem

OVERRUNS = frozenset({Verdict.TLE, Verdict.MLE, Verdict.OLE})
"""The verdicts that a batch can earn just by being long."""

_SURPLUS_KEPT = 100_000


@dataclass(frozen=True)
class Trial:
    block: Block
    input: str
    expected: str
    execution: Execution
    verdict: Verdict
    objection: str = ""

    @property
    def failed(self) -> bool:
        return self.verdict is not Verdict.AC

    @property
    def output(self) -> str:
        return self.execution.stdout

    @property
    def seconds(self) -> float:
        """The time that counts toward the limit: a program that sleeps uses it up too."""
        return self.execution.cpu_seconds + self.execution.idle_seconds

    @cached_property
    def form(self) -> Form | None:
        return fault_of_form(self.expected, self.output) if self.verdict is Verdict.WA else None

    @cached_property
    def outputs(self) -> list[str] | None:
        """The output cut into one answer for each case, or None when it does not line up with the cases."""
        if self.execution.verdict is not Verdict.AC:
            return None
        tokens = self.output.split()
        if len(self.block) == 1:
            return [" ".join(tokens)]
        if self.block.answers is None or len(tokens) != len(self.expected.split()):
            return None
        outputs, start = [], 0
        for answer in self.block.answers:
            stop = start + len(answer.split())
            outputs.append(" ".join(tokens[start:stop]))
            start = stop
        return outputs

    def suspects(self) -> list[int]:
        """The cases that seem to be answered wrong. Only a run of the case alone can tell."""
        if self.outputs is None or self.block.answers is None:
            return []
        pairs = zip(self.outputs, self.block.answers, strict=True)
        return [index for index, (output, answer) in enumerate(pairs) if output.split() != answer.split()]


@dataclass(frozen=True)
class Judge:
    problem: Problem
    runner: Runner
    program: Program
    limits: Limits
    layout: Layout | None = None
    attempts: int = 1
    """How often a passing run is repeated, for a program that fails only sometimes."""

    def limited(self, **changes: float) -> "Judge":
        return replace(self, limits=structs.replace(self.limits, **changes))

    def run(self, block: Block, *, alone: bool = False) -> Trial:
        """A fresh process on these cases. Its TLE may be the fault of a busy machine: see `settle`."""
        text = self.layout.write(block.cases) if self.layout else self.problem.join(block.cases)
        expected = self.problem.expected(block)
        limits = structs.replace(self.limits, output_megabytes=self._output_limit(block, expected))
        for _ in range(self.attempts):
            execution = self.runner.run(self.program, text, limits, alone=alone)
            verdict, objection = execution.verdict, None
            if verdict is Verdict.AC:
                objection = self.problem.objection(text, expected, execution.stdout)
                if objection is not None:
                    verdict = Verdict.WA
            if verdict is not Verdict.AC:
                break
        kept = structs.replace(execution, stdout=execution.stdout[: 2 * len(expected) + _SURPLUS_KEPT])
        return Trial(block, text, expected, kept, verdict, objection or "")

    def settle(self, block: Block) -> Trial:
        """As `run`, but a TLE stands only if it comes again with nothing else running."""
        trial = self.run(block)
        return self.run(block, alone=True) if trial.verdict is Verdict.TLE else trial

    def _output_limit(self, block: Block, expected: str) -> float:
        """A right answer always fits. A long batch that prints far too much is cut off early, to be split."""
        needed = 2 * len(expected) / 2**20 + 1
        return needed if len(block) > self.problem.max_cases else max(needed, self.limits.output_megabytes)
