"""Running a shared build on examples, many runs to a round trip. What it sees is a lead, and never a verdict."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.execution import Program
from harness.execution.resident.exchange import Cases
from harness.execution.resident.residents import Residents
from harness.execution.resident.ways import FRESH
from harness.explain.fixing.pool import Example
from harness.explain.fixing.weaving import STOPPED, switch_word
from harness.judging.judge import Failure
from harness.judging.tasks import Bench
from harness.model import JuryFault, Limits, Verdict

_SLACK = 4
"""An edit may take this many times the steps of the program itself."""
_MOST_SECONDS = 2
_MILLISECONDS_OF_A_HANG = 100
"""The allowance where the program itself does not end."""


class Run(NamedTuple):
    passed: bool
    stopped: bool
    """It used up its allowance."""
    crashed: bool
    """It did not end well, for that reason or another."""
    stderr: str

    @property
    def lines(self) -> Counter[int]:
        """Those that edit 0 reached, the hot ones many times."""
        return Counter(map(int, re.findall(r"@(\d{1,7})\n", self.stderr)))


@dataclass
class Screen:
    bench: Bench
    residents: Residents
    program: Program
    failure: Failure
    milliseconds: int = 2
    _judged: dict[tuple[str, str], bool] = field(default_factory=dict)

    def calibrate(self, seconds: float = _MOST_SECONDS) -> Run:
        """Sets the allowance by the run of the program itself on the failure, and returns that. It gets `seconds`."""
        most = _MILLISECONDS_OF_A_HANG if self.failure.trial.overran else int(1000 * min(seconds, _MOST_SECONDS))
        while True:
            (run,) = self.run([(0, Example.of(self.failure.trial))])
            if run.stopped and self.milliseconds >= most:
                return run
            self.milliseconds = min(self.milliseconds * _SLACK, most if run.stopped else _SLACK * most)
            if not run.stopped:
                return run

    def run(self, pairs: Sequence[tuple[int, Example]]) -> list[Run]:
        """Each is the number of an edit, and what to run it on."""
        inputs, words = [each.input for _, each in pairs], []
        for edit, example in pairs:
            # On another example the program itself may have failed early, and so tells nothing of the work needed.
            is_further = edit and example.input != self.failure.trial.input
            words.append(switch_word(edit, self.milliseconds * (_SLACK if is_further else 1)))
        results = self.residents.run(self.program, self.limits, Cases(inputs, seeds=words), len(pairs))
        is_fresh, runs = self.residents.way(self.program).name == FRESH, []
        for index, (edit, example) in enumerate(pairs):
            ending = results.stdout[index], results.exit_codes[index], results.stderr[index]
            # A crash leaves no result, and the lines that led to the failure's own are needed.
            if is_fresh or (ending[0] is None and not edit and example.input == self.failure.trial.input):
                ending = self._afresh(example, words[index])
            output = ending[0] if ending[1] == 0 else None
            runs.append(Run(self._is_right(example, output), ending[1] == STOPPED, output is None, ending[2]))
        return runs

    @property
    def limits(self) -> Limits:
        """For what the count of steps misses, such as a loop inside a macro."""
        limits, trial = self.failure.solution.limits, self.failure.trial
        seconds = 0.05 + _SLACK * self.milliseconds / 400 + _SLACK * min(trial.seconds, 0.1 if trial.overran else 1)
        room = 1024 * (self.program.variant == "sanitized")
        return Limits(seconds, limits.megabytes + room, 2 * len(trial.expected or "") / 2**20 + 0.25)

    def _afresh(self, example: Example, word: int) -> tuple[str | None, int, str]:
        environment = {"HARNESS_SEED": str(word)}
        execution = self.bench.runner.run(self.program, example.input, self.limits, environment=environment)
        return execution.stdout, 0 if execution.verdict is Verdict.AC else execution.exit_code or -1, execution.stderr

    def _is_right(self, example: Example, output: str | None) -> bool:
        if output is None or example.expected is None or output == example.expected:
            return output is not None
        key = example.input, output
        if key not in self._judged:
            try:
                self._judged[key] = self.bench.problem.grader.rule.objection(key[0], example.expected, output) is None
            except JuryFault:  # A checker may choke on what no submission would print.
                self._judged[key] = False
        return self._judged[key]
