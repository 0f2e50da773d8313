"""A first look at many edits in one build: which do the quick tests catch, and what small input might catch the rest?

It spares most edits a build of their own. Nothing is called a weakness on its word.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from harness.commands.strength.hunt import ENOUGH_INPUTS, Hunt
from harness.commands.strength.inputs import generated, outputs_of
from harness.commands.strength.programs import whole_input
from harness.execution import Program
from harness.execution.resident.residents import Residents
from harness.explain.edits import Edit
from harness.explain.fixing.pool import Example
from harness.explain.fixing.screen import Run, Screen
from harness.inputs.case import Batch
from harness.judging.judge import Failure, Solution
from harness.judging.tasks import Bench
from harness.problem import StoredTest

_LONGEST_TEST = 50_000
_SECONDS_OF_TESTS = 0.1
"""Of the accepted solution's work. Slower tests are left to the judge's build, which is optimized."""
_LEAST_MILLISECONDS = 4
_ROUNDS = 6
_RUNS_AT_ONCE = 32


@dataclass(eq=False)
class Mutant:
    edit: Edit
    number: int = 0
    """In the shared build; 0 if it is not in that."""
    tests_passed: set[str] = field(default_factory=set)
    is_caught: bool = False
    is_slow: bool = False
    """It took many times as long as the accepted solution, which may still be within the limit."""
    lead: Batch | None = None
    inputs_tried: int = 0
    missed_long_inputs: bool = False
    """The user's generator also makes inputs that are too long for screening."""

    @property
    def is_screened_enough(self) -> bool:
        return self.inputs_tried >= ENOUGH_INPUTS and not self.missed_long_inputs and not self.lead

    @property
    def is_open(self) -> bool:
        return bool(self.number) and not (self.is_caught or self.is_slow or self.lead)


@dataclass
class Screening:
    hunt: Hunt
    accepted: Solution
    program: Program
    residents: Residents
    mutants: Sequence[Mutant]
    _screen: Screen | None = None
    """That of the costliest test so far, whose allowance serves for other inputs."""

    def try_tests(self, tests: Sequence[StoredTest], deadline: float) -> None:
        session, times = self.hunt.session, list[float]()
        for test in tests:
            session.progress("running the edits on the tests", len(times) / len(tests))
            if time.monotonic() > deadline or test.input.stat().st_size > _LONGEST_TEST:
                continue
            trial = session.bench.judge(self.accepted).run(whole_input(session.problem, test))
            times.append(trial.seconds)
            if sum(times) - 1.5 * len(times) * min(times) > _SECONDS_OF_TESTS:  # The least is mostly start-up.
                return
            failure = Failure(self.accepted, trial, None)
            screen = Screen(session.bench, self.residents, self.program, failure, _LEAST_MILLISECONDS)
            if not screen.calibrate().passed:
                continue
            self._screen = max(self._screen or screen, screen, key=lambda each: each.milliseconds)
            for mutant, run in self._runs(screen, Example.of(trial), deadline):
                mutant.is_slow, mutant.is_caught = run.stopped, not run.passed and not run.stopped
                if run.passed:
                    mutant.tests_passed.add(test.name)

    def look_for_leads(self, deadline: float) -> None:
        if (screen := self._screen) is None:
            return
        for examples in self._examples(deadline, lambda: any(mutant.is_open for mutant in self.mutants)):
            self.hunt.session.progress("running the edits that survive on new inputs")
            for example in examples:
                if time.monotonic() > deadline or not screen.run([(0, example)])[0].passed:
                    continue
                for mutant, run in self._runs(screen, example, deadline):
                    mutant.inputs_tried += 1
                    mutant.lead = None if run.passed else example.batch

    def _runs(self, screen: Screen, example: Example, deadline: float) -> Iterator[tuple[Mutant, Run]]:
        waiting = [mutant for mutant in self.mutants if mutant.is_open]
        while waiting and time.monotonic() < deadline:
            some, waiting = waiting[:_RUNS_AT_ONCE], waiting[_RUNS_AT_ONCE:]
            yield from zip(some, screen.run([(mutant.number, example) for mutant in some]), strict=True)

    def _examples(self, deadline: float, are_wanted: Callable[[], bool]) -> Iterator[list[Example]]:
        session, seen = self.hunt.session, set[str]()
        if not self.hunt.generates and are_wanted():
            batches = self.hunt.nearby(deadline)
            yield [Example(batch, batch.texts[0], "".join(batch.answers or ())) for batch in batches]
        for index in range(_ROUNDS if self.hunt.generates else 0):
            if time.monotonic() < deadline and are_wanted():
                sent = session.submit(_examples_of_round, self.accepted, session.options.seed, index)
                examples, has_longer = session.result(sent)
                for mutant in self.mutants:  # A spec has large generators for those.
                    mutant.missed_long_inputs |= has_longer and not session.problem.is_explored
                yield [example for example in examples if example.input not in seen]
                seen.update(example.input for example in examples)


def _examples_of_round(bench: Bench, accepted: Solution, seed: int, index: int) -> tuple[list[Example], bool]:
    """The shortest first, with the accepted solution's own outputs, which come far sooner than a reference's."""
    made, has_longer = generated(bench.problem, seed, index)
    batches = {bench.problem.framing.write(batch): batch for batch in made}
    texts = sorted(batches, key=len)
    pairs = zip(texts, outputs_of(bench, accepted, texts), strict=True)
    return [Example(batches[text], text, output) for text, output in pairs if output is not None], has_longer
