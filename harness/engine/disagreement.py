"""The goal `disagreement`: how many known-wrong solutions a case breaks."""

from collections.abc import Sequence

from harness.engine.contestant import Contestant
from harness.engine.session import Session
from harness.engine.stream import streamed_generators
from harness.engine.strength import first_cases, known_wrong
from harness.engine.tally import Tally
from harness.model import HarnessError, Verdict
from harness.problem import Block

_PILOT_CASES = 16
"""From each generator."""
_PILOT_SECONDS = 0.5


class Disagreement:
    """A score for a climb. Only solutions that give each case an answer of its own take part.

    Leftover state is not the doing of one case, and a crash, a stray line or a time-out would cost a process for each.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        generators = streamed_generators(session.problem, None)
        pilot = Block.chain(session.each(lambda each: first_cases(session, each, _PILOT_CASES), generators))

        def answers_each_case(contestant: Contestant) -> bool:
            if contestant.declared and contestant.declared.verdicts != (Verdict.WA,):
                return False
            tally = Tally(contestant, contestant.takes(pilot))
            tally.advance(_PILOT_SECONDS)
            return not tally.tangled

        contestants = known_wrong(session)
        fit = session.each(answers_each_case, contestants)
        self.members = [contestant for contestant, is_fit in zip(contestants, fit, strict=True) if is_fit]
        if not self.members:
            raise HarnessError("no known-wrong solution gives each case an answer of its own, so none can be counted")

    def __call__(self, cases: Sequence[str]) -> list[int]:
        block = self._session.problem.solve(cases)
        broken = self._session.each(lambda member: _breaking(member, block), self.members)
        return [sum(case in found for found in broken) for case in cases]


def _breaking(contestant: Contestant, block: Block) -> set[str]:
    block, judge = contestant.takes(block), contestant.judge
    if len(block) > 1 and judge.problem.batchable:
        trial = judge.run(block)
        if not trial.failed:
            return set()
        if trial.outputs is not None:
            return {block.cases[index] for index in trial.suspects()}
    return {case for index, case in enumerate(block.cases) if judge.run(block.pick([index])).failed}
