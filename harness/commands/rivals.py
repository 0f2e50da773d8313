"""With no reference: solutions as each other's graders, and a difference between them as a disagreement."""

from collections.abc import Sequence
from dataclasses import replace

from harness.judging.judge import Failure, Solution
from harness.judging.pace import Pace
from harness.judging.session import Session
from harness.judging.tasks import Bench
from harness.model import Verdict
from harness.record import Answer, Disagreement
from harness.shrink.confirm import shrink

_OUTPUT_KEPT = 100_000


def make_rivals(session: Session) -> None:
    rivals = [(standing.solution.program, standing.solution.limits) for standing in session.ledger.standings]
    session.setup = replace(session.setup, rivals=tuple(rivals))


def describe_dispute(session: Session, failure: Failure) -> None:
    solutions = [standing.solution for standing in session.ledger.standings]
    session.progress("the solutions disagree; shrinking")
    session.ledger.disagreements = [session.result(session.submit(_hear_all, failure, solutions, session.options.seed))]


def _hear_all(bench: Bench, failure: Failure, solutions: Sequence[Solution], seed: int) -> Disagreement:
    failure = shrink(bench, failure, Pace(), seed)
    if assumptions := bench.problem.assumptions.behind(failure.trial.input, failure.verdict, failure.trial.objection):
        bench.problem.notes.append(f"Their difference counts only if these hold: {' '.join(assumptions)}")
    if failure.doubt:
        bench.problem.notes.append(f"They differ on inputs that were joined, which assumes: {failure.doubt.reason}")
    text, answers, camps = failure.trial.input, list[Answer](), dict[str, list[str]]()
    for solution in solutions:
        # The run that differed counts as it was, in case the program does not repeat itself.
        execution = failure.trial.execution if solution == failure.solution else bench.judge(solution).execute(text)
        ended_well = execution.verdict is Verdict.AC
        answers.append(
            Answer(solution.name, None if ended_well else execution.verdict, execution.stdout[:_OUTPUT_KEPT])
        )
        if ended_well:
            alike = (
                output
                for output in camps
                if bench.problem.grader.rule.objection(text, output, execution.stdout) is None
            )
            camps.setdefault(next(alike, execution.stdout), []).append(solution.name)
    largest = max(camps.values(), key=len)
    majority = largest if 2 * len(largest) > len(solutions) else []
    return Disagreement(input=text, answers=answers, majority=majority, shrinking=failure.shrinking)
