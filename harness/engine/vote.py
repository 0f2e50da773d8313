"""A run with no reference: the solutions are compared with each other, and none of them is called right."""

import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from harness.engine.contestant import Contestant
from harness.engine.job import Job
from harness.engine.judge import Judge
from harness.engine.lead import Lead
from harness.engine.options import DEFAULT_SECONDS
from harness.engine.stream import Chunk, rounds, streamed_generators
from harness.engine.witness import shrink_lead
from harness.files import as_unicode
from harness.model import Execution, HarnessError, JuryFault, Verdict
from harness.problem import Block, Generator, Problem
from harness.record import Answer, Disagreement


class Against(Problem):
    """A problem whose answers are one rival's outputs, so that a disagreement shrinks as a wrong answer does.

    With no rival every output is accepted, and only crashes and overruns remain.
    """

    def __init__(self, problem: Problem, rival: Judge | None) -> None:
        self._problem, self._rival = problem, rival
        self.id, self.title, self.limits = problem.id, problem.title, problem.limits

    @property
    def generators(self) -> Sequence[Generator]:
        return self._problem.generators

    def solve(self, cases: Sequence[str]) -> Block:
        if self._rival is None:
            return Block(cases, [""])
        execution = self._rival.runner.run(self._rival.program, self.join(cases), self._rival.limits)
        if execution.verdict is not Verdict.AC:
            raise JuryFault(self._rival.program.source.name, execution.ending)
        return Block(cases, [execution.stdout])

    def objection(self, text: str, expected: str, actual: str) -> str | None:
        return None if self._rival is None or _agree(self._problem, text, expected, actual) else ""

    def join(self, cases: Sequence[str]) -> str:
        return self._problem.join(cases)

    def size(self, case: str) -> int:
        return self._problem.size(case)

    def rank(self, case: str) -> tuple[int, ...]:
        return self._problem.rank(case)

    def smaller(self, case: str) -> Iterable[str]:
        return self._problem.smaller(case)


def vote(job: Job) -> None:
    session, options = job.session, job.session.options
    if len(job.entries) < 2:
        raise HarnessError(
            "with no --reference there is nothing to check one solution against: add one, or more solutions"
        )
    job.build()
    job.unfinished = "There is no reference, so it is called neither right nor wrong."
    seconds = options.seconds or (math.inf if options.cases else DEFAULT_SECONDS)
    deadline = time.monotonic() + seconds
    stream = rounds(streamed_generators(session.problem, options.generator), options.seed, options.cases)
    chunks = (chunk for chunks in stream for chunk in chunks)
    while len(standing := [each for each in job.contestants if not each.failed]) > 1 and time.monotonic() < deadline:
        wave = [chunk for _, chunk in zip(range(session.lanes), chunks, strict=False)]
        session.progress("comparing", 1 - (deadline - time.monotonic()) / seconds, sum(each.cases for each in standing))
        if not wave:
            break
        for chunk, case in zip(wave, session.each(partial(_first_odd, standing, deadline), wave), strict=True):
            if case is not None and not job.record.disagreements:
                _look_into(job, [each for each in standing if not each.failed], case, chunk.source)
        if job.record.disagreements:
            break
    job.polish(shrink=True)


def _agree(problem: Problem, text: str, one: str, other: str) -> bool:
    return one == other or problem.objection(text, one, other) is None


def _execute(contestant: Contestant, text: str) -> Execution:
    return contestant.judge.runner.run(contestant.judge.program, text, contestant.judge.limits)


def _camps(contestants: Sequence[Contestant], text: str, executions: Sequence[Execution]) -> list[list[int]]:
    """The solutions that ended well, grouped by their output, the largest group first."""
    problem, camps = contestants[0].judge.problem, list[list[int]]()
    for index, execution in enumerate(executions):
        if execution.verdict is Verdict.AC:
            alike = (camp for camp in camps if _agree(problem, text, executions[camp[0]].stdout, execution.stdout))
            if camp := next(alike, None):
                camp.append(index)
            else:
                camps.append([index])
    return sorted(camps, key=len, reverse=True)


def _first_odd(contestants: Sequence[Contestant], deadline: float, chunk: Chunk) -> str | None:
    """The first case on which the solutions do not all end well with the same output."""
    problem = contestants[0].judge.problem
    for case in chunk.cases(problem):
        text = problem.join([case])
        executions = [_execute(each, text) for each in contestants]
        for contestant, execution in zip(contestants, executions, strict=True):
            contestant.count(chunk.source, 1, cpu_seconds=execution.cpu_seconds)
        if [len(camp) for camp in _camps(contestants, text, executions)] != [len(contestants)]:
            return case
        if time.monotonic() > deadline:
            break
    return None


def _look_into(job: Job, contestants: Sequence[Contestant], case: str, source: str) -> None:
    problem = job.session.problem
    text = problem.join([case])
    executions = [_execute(each, text) for each in contestants]
    for contestant, execution in zip(contestants, executions, strict=True):
        if execution.verdict is not Verdict.AC:
            judge = replace(contestant.judge, problem=Against(problem, None))
            if (trial := judge.settle(Block([case], [""]))).failed:
                contestant.add(Lead(judge, trial, source))
    if len(camps := _camps(contestants, text, executions)) < 2:
        return
    job.record.disagreements = [_disagreement(contestants, text, executions)]
    (rival, *_), (dissenter, *_) = camps[:2]
    judge = replace(contestants[dissenter].judge, problem=Against(problem, contestants[rival].judge))
    lead = Lead(judge, judge.run(Block([case], [executions[rival].stdout])), source)
    if lead.trial.verdict is Verdict.WA:
        shrink_lead(lead, contestants[dissenter], job.session.options.seed)
        executions = [_execute(each, lead.trial.input) for each in contestants]
        if len(_camps(contestants, lead.trial.input, executions)) > 1:
            job.record.disagreements = [_disagreement(contestants, lead.trial.input, executions, lead)]


def _disagreement(
    contestants: Sequence[Contestant], text: str, executions: Sequence[Execution], lead: Lead | None = None
) -> Disagreement:
    largest = _camps(contestants, text, executions)[0]
    answers = [
        Answer(each.name, None if run.verdict is Verdict.AC else run.verdict, as_unicode(run.stdout[:100_000]))
        for each, run in zip(contestants, executions, strict=True)
    ]
    majority = [contestants[index].name for index in largest] if 2 * len(largest) > len(contestants) else []
    return Disagreement(
        input=as_unicode(text), answers=answers, majority=majority, shrinking=lead.shrinking if lead else None
    )
