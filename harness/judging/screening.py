"""Clearing cases on programs that stay loaded, which is some hundred times faster than a process for each.

Why it changes no verdict: screening can only clear a case, by an output that the reference's own bears out. Any other
case is made, answered and run again in fresh processes, and only that run can be a failure. So is a steady sample of
the cleared ones. Each of these fresh runs is compared with the resident one, and a program that differs is moved to a
slower way of running.
"""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress

from harness.execution import Cases
from harness.graders.grader import UNASKED
from harness.inputs.case import Batch, Case
from harness.inputs.framing import MOST_JOINED
from harness.judging.checking import Checking
from harness.judging.judge import Judge
from harness.judging.tasks import Bench
from harness.model import JuryFault
from harness.problem import Problem
from harness.record import Fallback

_FIRST_GROUPS, _FIRST_CASES, _GROWTH, _SLICE_SECONDS = 8, 128, 16, 0.1
_FIRST_SECONDS, _LEAST_STARTUP = 1.5, 0.001
"""A task begins with as many cases as would take this long afresh, since a program may be as slow when resident."""
_SAMPLED_SHARE = 0.05
"""Fresh runs of cleared cases get this much of the time that a solution spends resident."""
_LEAST_PATIENCE, _PATIENCE = 0.03, 4
"""A case this much slower than any before it runs fresh, where it is timed."""


@dataclass
class Inputs:
    """Whole inputs and the resident reference's answers, by columns. They serve every solution."""

    problem: Problem
    cases: Sequence[Sequence[Case]]
    texts: Sequence[str]
    _confirmed: dict[int, Batch] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.answers = self.problem.grader.foresee(self.texts, [group[0] for group in self.cases])

    def screen(self, judge: Judge, span: slice) -> tuple[list[str | None], list[bool]]:
        """A resident solution's outputs, and which of them are right."""
        texts, answers = self.texts[span], self.answers[span]
        outputs = judge.runner.residents.outputs(judge.solution.program, judge.limits, Cases(texts))
        clear, unequal = [], []
        for index, (answer, output) in enumerate(zip(answers, outputs, strict=True)):
            clear.append(output is not None and (output == answer or answer is UNASKED))
            if not clear[-1] and output is not None and answer is not None:
                unequal.append((index, texts[index], answer, output))
        if unequal:
            indices, *columns = zip(*unequal, strict=True)
            for index in compress(indices, self.problem.grader.rule.screen(*columns)):
                clear[index] = True
        return outputs, clear

    def confirmed(self, index: int) -> Batch:
        """As fresh runs of the generator and the reference give it. Raises JuryFault."""
        if index not in self._confirmed:
            cases = list(map(self.problem.remade, self.cases[index]))
            self._confirmed[index] = self.problem.grader.solve([case for case in cases if case.text])
        return self._confirmed[index]


@dataclass
class CaseQueue:
    """Groups of cases, made a slice at a time, since a generator may be slow too."""

    total: int
    groups_of: Callable[[slice], Sequence[Sequence[Case]]]
    width: int
    _made: int = 0
    _waiting: deque[Sequence[Case]] = field(default_factory=deque)

    @property
    def is_used_up(self) -> bool:
        return self._made >= self.total and not self._waiting

    def take(self, most_cases: int) -> list[Sequence[Case]]:
        """A group is cut only if it is too many by itself."""
        if not self._waiting:
            began = time.monotonic()
            self._waiting.extend(self.groups_of(slice(self._made, self._made + self.width)))
            self._made, self.width = self._made + self.width, _next_width(self.width, time.monotonic() - began)
        first = self._waiting.popleft()
        if len(first) > most_cases:
            self._waiting.appendleft(first[most_cases:])
            return [first[:most_cases]]
        taken, room = [first], most_cases - len(first)
        while self._waiting and len(self._waiting[0]) <= room:
            taken.append(self._waiting.popleft())
            room -= len(taken[-1])
        return taken


def screen(
    bench: Bench, total: int, groups_of: Callable[[slice], Sequence[Sequence[Case]]], checkings: Sequence[Checking]
) -> list[Checking]:
    """Screen `total` groups of cases, which are made as they are needed. Those not returned need fresh runs."""
    able = [checking for checking in checkings if checking.may_go_on and can_be_screened(checking.judge)]
    queue = CaseQueue(total, groups_of, _FIRST_GROUPS * len(able))
    startup = bench.problem.grader.startup + max([_LEAST_STARTUP, *(checking.pace.startup for checking in able)])
    width = max(int(_FIRST_SECONDS / startup), 1)
    while not queue.is_used_up and (going := [checking for checking in able if checking.may_go_on]):
        began = time.monotonic()
        with bench.runner.busy():
            groups = queue.take(width)
            alone, joined = _alone_and_joined(bench.problem, groups, min(each.pace.ceiling for each in going))
        making = (time.monotonic() - began) / len(going)
        for checking in going:
            Screening(bench, checking, alone, counts=True).run()
            Screening(bench, checking, joined, counts=False).run()
            checking.result.seconds += making
        width = _next_width(max(len(alone.texts), 1), (time.monotonic() - began) / len(going))
    for checking in able:
        checking.result.complete &= queue.is_used_up
    slower = bench.runner.residents.slower_ways()
    checkings[0].result.fallbacks = [Fallback(program.source.name, *way) for program, way in slower.items()]
    return able


def _next_width(width: int, seconds: float) -> int:
    """Work goes in slices of about equal time, so that a slow program overshoots its budget by little."""
    return max(int(width * min(_SLICE_SECONDS / seconds, _GROWTH)), 1)


def uncleared(judge: Judge, candidates: Sequence[Sequence[Case]]) -> list[Sequence[Case]]:
    """Those on which a resident run goes wrong, each as one input."""
    problem = judge.problem
    inputs = Inputs(problem, candidates, [problem.framing.join([case.text for case in each]) for each in candidates])
    _, clear = inputs.screen(judge, slice(None))
    return [candidate for candidate, is_clear in zip(candidates, clear, strict=True) if not is_clear]


def can_be_screened(judge: Judge) -> bool:
    if not judge.problem.grader.screens or judge.solution.build or judge.solution.file.max_size:
        return False
    programs = filter(None, [judge.problem.grader.oracle, judge.solution.program])
    return all(map(judge.runner.residents.holds, programs))


def _alone_and_joined(problem: Problem, groups: Sequence[Sequence[Case]], ceiling: int) -> tuple[Inputs, Inputs]:
    """Each case as an input of its own; and, where inputs can be joined, those of each group together."""
    cases, framing, joined = list(chain.from_iterable(groups)), problem.framing, []
    for group in groups if framing.batches and ceiling > 1 else ():
        rest = Batch(sorted(group, key=problem.grader.is_beyond))
        while len(rest) > 1:
            room = problem.grader.room(rest[: min(ceiling, MOST_JOINED)])
            joined += [rest.cases[:room]] if room > 1 else []
            rest = rest[room:]
    return (
        Inputs(problem, [(case,) for case in cases], [case.text for case in cases]),
        Inputs(problem, joined, [framing.join([case.text for case in group]) for group in joined]),
    )


class Screening:
    """One solution's way through some inputs."""

    def __init__(self, bench: Bench, checking: Checking, inputs: Inputs, *, counts: bool) -> None:
        self._bench, self._checking, self._inputs, self._counts = bench, checking, inputs, counts
        self._problem, self._program = bench.problem, checking.judge.solution.program
        self._residents = bench.runner.residents
        self._outputs: list[str | None] = []
        self._cleared: list[int] = []
        self._seconds = 0.0
        self._is_borne_out = True

    def run(self) -> None:
        total, width = len(self._inputs.texts), _FIRST_CASES
        while (start := len(self._outputs)) < total and self._checking.may_go_on:
            before = self._seconds
            self._settle(start, self._screen(start, min(start + width, total)))
            width = _next_width(width, self._seconds - before)
        self._checking.result.complete &= len(self._outputs) == total
        if self._counts:
            self._sample()
            self._credit()

    def _screen(self, start: int, stop: int) -> list[bool]:
        began = time.monotonic()
        outputs, clear = self._inputs.screen(self._checking.judge.within(self._patience), slice(start, stop))
        self._outputs += outputs
        self._seconds += time.monotonic() - began
        self._checking.result.seconds += time.monotonic() - began
        return clear

    @property
    def _patience(self) -> float:
        costliest = self._checking.pace.costliest
        usual = [costliest.get(generator.name, 0) for generator in self._problem.small_generators]
        return max(_LEAST_PATIENCE, _PATIENCE * max([self._checking.pace.startup, *usual]))

    def _settle(self, start: int, clear: list[bool]) -> None:
        """In order, so that nothing after the first failure counts."""
        if all(clear):
            self._cleared += range(start, start + len(clear))
            return
        for index, is_clear in enumerate(clear, start):
            if is_clear:
                self._cleared.append(index)
            elif self._checking.may_go_on:
                self._run_fresh(index)
            if not is_clear and not self._checking.may_go_on:
                self._checking.result.complete = False
                return

    def _sample(self) -> None:
        """From the end, where the most state has had time to gather. After a difference, no case is taken on trust."""
        checking, earned = self._checking, self._bench.sampling_seconds
        earned[self._program] += _SAMPLED_SHARE * self._seconds
        while self._cleared and not checking.stopped and (earned[self._program] > 0 or not self._is_borne_out):
            began = time.monotonic()
            self._run_fresh(self._cleared.pop())
            earned[self._program] -= time.monotonic() - began
            if not self._is_borne_out and not checking.may_go_on:
                self._cleared, checking.result.complete = [], False

    def _run_fresh(self, index: int) -> None:
        checking, inputs, grader, began = self._checking, self._inputs, self._problem.grader, time.monotonic()
        if len(inputs.cases[index]) > checking.pace.ceiling:
            return
        batch = inputs.confirmed(index)
        checking.result.seconds += time.monotonic() - began
        if not self._counts:
            checking.check_again(batch)
            return
        checking.check(batch)
        text, printed = inputs.texts[index], {self._program: self._outputs[index], grader.oracle: inputs.answers[index]}
        if batch.texts != [text]:
            self._is_borne_out = False
        elif not checking.stopped and (expected := grader.expected(batch)) is not None:
            for program, output in printed.items():
                if program and output and output is not UNASKED and self._is_wrong(text, expected, output):
                    self._residents.distrust(program)
                    self._is_borne_out = False

    def _is_wrong(self, text: str, expected: str, printed: str) -> bool:
        try:
            return self._problem.grader.rule.objection(text, expected, printed) is not None
        except JuryFault:  # It was no fresh run that the checker choked on.
            return True

    def _credit(self) -> None:
        compared, unasked, inputs = list[Case](), list[Case](), self._inputs
        for index in self._cleared:
            (unasked if inputs.answers[index] is UNASKED else compared).append(inputs.cases[index][0])
        for cases in filter(None, (compared, unasked)):
            seconds = self._seconds * len(cases) / len(self._cleared)
            self._checking.credit(cases, seconds, is_compared=cases is compared)
