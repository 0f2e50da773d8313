"""`harness climb`, a maintainer's tool: the case that scores highest on a goal."""

import time
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from harness.commands.strength.generators import first_cases
from harness.commands.strength.programs import known_wrong
from harness.inputs.case import Batch
from harness.inputs.evolver import climb
from harness.judging.judge import Solution
from harness.judging.session import Session
from harness.judging.tasks import Bench
from harness.model import HarnessError, Verdict
from harness.search.tally import tally

DISAGREEMENT = "disagreement"
SECONDS = 10
"""One case may cost 10,000 times another, so no count of cases makes a good default."""
_PILOT_CASES, _PILOT_SECONDS = 16, 0.5


class Summit(NamedTuple):
    input: str
    score: float
    scored: int
    out_of: int | None


class Disagreement:
    """The goal of breaking the most known-wrong solutions. Only those that answer each case by itself take part.

    Leftover state is not the doing of one case, and a crash, a stray line or a time-out would cost a process for each.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        pilot = Batch.chain(first_cases(session, session.problem.small_generators, _PILOT_CASES))
        wrong = [solution for solution in known_wrong(session) if solution.file.verdicts in ((), (Verdict.WA,))]
        tallies = session.results(session.submit(tally, solution, pilot, _PILOT_SECONDS) for solution in wrong)
        self.members = [solution for solution, counts in zip(wrong, tallies, strict=True) if not counts.tangled]
        if not self.members:
            raise HarnessError("no known-wrong solution gives each case an answer of its own, so none can be counted")

    def __call__(self, texts: Sequence[str]) -> list[int]:
        session = self._session
        batch = session.problem.solve(texts)
        broken = session.results(session.submit(_breaking, member, batch) for member in self.members)
        return [sum(text in found for found in broken) for text in texts]


def _breaking(bench: Bench, solution: Solution, batch: Batch) -> set[str]:
    taken = bench.judge(solution).takes(batch)
    return {taken.cases[index].text for index in tally(bench, solution, taken).catches}


def climb_toward(session: Session, name: str) -> Summit:
    problem, options = session.problem, session.options
    if not problem.format.can_mutate or not problem.generators:
        raise HarnessError(f"problem {problem.id} needs a generator and a way to mutate cases before it can climb")
    if name not in (*problem.format.goals, DISAGREEMENT):
        goals = ", ".join([*problem.format.goals, DISAGREEMENT])
        raise HarnessError(f"problem {problem.id} has no goal named {name}; it has: {goals}")
    goal = problem.format.goals.get(name) or Disagreement(session)
    rng, began = Random(options.seed), time.monotonic()
    starts = problem.generators[0].make(rng.getrandbits(63), 32)
    best, best_score, scored = "", float("-inf"), 0
    for text, score in climb(problem.format, goal, starts, rng):
        if (score, -len(text)) > (best_score, -len(best)):
            best, best_score = text, score
        scored += 1
        done = scored / options.cases if options.cases else (time.monotonic() - began) / SECONDS
        session.progress("climbing", min(done, 1))
        if done >= 1:
            break
    return Summit(
        problem.framing.join([best]), best_score, scored, len(goal.members) if isinstance(goal, Disagreement) else None
    )
