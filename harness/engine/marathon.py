"""The costliest cases many times in one input, for a queue or a table that is never reset and fills up."""

from harness.engine.contestant import Contestant
from harness.engine.isolate import isolate
from harness.engine.judge import OVERRUNS
from harness.problem import Block

SOURCE = "large sequences"
_SECONDS = 1.5
"""The work that one input is planned to hold."""


def run_marathon(contestant: Contestant) -> None:
    """Only a wrong answer or a crash counts: time and memory may add up over such an input."""
    problem, limits = contestant.judge.problem, contestant.judge.limits
    singles = [(seconds, block) for seconds, block in contestant.costliest.values() if len(block) == 1]
    singles = [(seconds, block) for seconds, block in singles if problem.size(block.cases[0]) > 4 * problem.glance_size]
    if not singles or (contestant.declared and contestant.declared.max_size):
        return
    singles.sort(key=lambda single: single[0], reverse=True)
    blocks: list[Block] = []
    planned = 0.0
    # The costliest comes twice in a row and then between the others, so that each follows a fuller one.
    for seconds, block in (each for _ in range(problem.max_cases) for other in singles for each in (singles[0], other)):
        if len(blocks) >= problem.max_cases or (planned > _SECONDS and len(blocks) > 1):
            break
        blocks.append(block)
        planned += seconds
    judge = contestant.judge.limited(seconds=3 * planned + limits.seconds, megabytes=8 * limits.megabytes)
    trial = judge.run(Block.chain(blocks))
    if trial.verdict in OVERRUNS:
        return
    lead = isolate(judge, trial, SOURCE) if trial.failed else None
    contestant.count(SOURCE, lead.reached if lead else len(blocks), cpu_seconds=trial.execution.cpu_seconds)
    if lead:
        contestant.add(lead)
