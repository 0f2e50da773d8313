"""Naming a fault that adds or loses lines. Such answers do not line up in a batch, so the probes cannot record them."""

from dataclasses import replace
from random import Random

from harness.engine.judge import Judge
from harness.engine.lead import Lead
from harness.engine.probes import Probes
from harness.engine.session import Session
from harness.model import Verdict
from harness.problem import Block
from harness.record import Cause

_MUTANTS = 12
_PROBES = 16
_LEAST_OF_EACH = 6
"""It must fail this many of the cases and pass as many, or else any broken program would match."""


def find_lookalike(session: Session, lead: Lead, probes: Probes) -> Cause | None:
    """The unrecorded known-wrong solution that prints just the same, on the witness and on cases near it and far."""
    problem, witness = session.problem, lead.trial
    if len(witness.block) > 1:
        return None
    rng, (case,) = Random(0), witness.block.cases
    near = [problem.mutate(case, rng) for _ in range(_MUTANTS)]
    block = problem.solve([*dict.fromkeys([case, *near, *rng.sample(probes.cases, _PROBES)])])
    singles = [block.pick([index]) for index in range(len(block))]
    own = [lead.judge.run(single) for single in singles]
    failures = sum(trial.failed for trial in own)
    if min(failures, len(own) - failures) < _LEAST_OF_EACH:
        return None

    def prints(judge: Judge, single: Block, output: str) -> bool:
        execution = judge.run(single).execution
        return execution.verdict is Verdict.AC and execution.stdout.split() == output.split()

    for declared in problem.solutions:
        if declared.library and Verdict.WA in declared.verdicts and declared.name not in probes.faults:
            judge = replace(lead.judge, program=session.builder.build(declared.path), limits=problem.limits)
            if all(prints(judge, trial.block, trial.output) for trial in own):
                evidence = (
                    f"on {len(own)} cases, of which it fails {failures}, it prints just what {declared.name} does"
                )
                return Cause("known", declared.summary, evidence, declared.name)
    return None
