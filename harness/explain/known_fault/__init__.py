"""The mistake of a known-wrong solution that errs in just the same way."""

from dataclasses import dataclass
from random import Random

from harness.explain.inquiry import Inquiry
from harness.explain.known_fault.probe_match import Fit, best_fit
from harness.judging.checking import survey
from harness.judging.form import form_of
from harness.judging.judge import Evidence, Judge, Solution
from harness.model import Verdict
from harness.problem import SolutionFile
from harness.problems.probes import Probes, load_probes

_PROBE_SECONDS = 4.0
_MUTANTS, _PROBES = 12, 16
_LEAST_OF_EACH = 6
"""A lookalike must fail this many of the cases and pass as many, or else any broken program would match."""


@dataclass(frozen=True)
class KnownFault(Evidence):
    """With neither a fit nor a count of cases, the solution itself declares it."""

    file: SolutionFile
    fit: Fit | None = None
    cases: int = 0
    """On how many cases the two printed just the same."""
    failures: int = 0

    @property
    def mistake(self) -> str:
        return self.file.name


@dataclass(frozen=True)
class NoKnownFault(Evidence):
    near_miss: str


@dataclass(frozen=True)
class WithKnownFault(Evidence):
    """Evidence that a known fault may add to."""

    known: KnownFault | None

    @property
    def mistake(self) -> str:
        return self.known.mistake if self.known else ""


def explain(inquiry: Inquiry) -> KnownFault | None:
    failure, path = inquiry.failure, inquiry.bench.problem.probes
    if path is None or failure.doubt:
        return None
    own, form = failure.solution.file, form_of(failure.trial)
    if own.verdicts and Verdict.AC not in own.verdicts:
        return KnownFault(own)
    if failure.verdict is not Verdict.WA:
        return None
    if form and form.name != "spelling":
        return _lookalike(inquiry, load_probes(path))
    return _by_probes(inquiry, load_probes(path))


def explain_nothing(inquiry: Inquiry) -> NoKnownFault | None:
    return NoKnownFault(inquiry.near_miss) if inquiry.bench.problem.probes and not inquiry.failure.doubt else None


def _by_probes(inquiry: Inquiry, probes: Probes) -> KnownFault | None:
    problem, trial = inquiry.bench.problem, inquiry.failure.trial
    outputs = survey(inquiry.judge, inquiry.pace, probes.batch(), _PROBE_SECONDS)
    if (fit := best_fit(probes, [outputs.get(text) for text in probes.cases])) is None:
        return None
    file = next(file for file in problem.solutions if file.name == fit.fault)
    if len(trial.batch) == 1:
        # A solution with a known fault may have another as well, and the case in hand may show only that other one.
        judge, (text,) = _judge_of(inquiry, file), trial.batch.texts
        twins = [text, *problem.format.twins(text)] if len(judge.takes(trial.batch)) else []
        if not any(_prints(judge, twin, trial.output) for twin in twins):
            inquiry.near_miss = fit.fault
            return None
    return KnownFault(file, fit)


def _lookalike(inquiry: Inquiry, probes: Probes) -> KnownFault | None:
    """For a fault that adds or loses lines. Such answers do not line up in a batch, so no probe records them."""
    problem, witness = inquiry.bench.problem, inquiry.failure.trial.batch
    if len(witness) > 1:
        return None
    rng, (text,) = Random(0), witness.texts
    near = [problem.format.mutate(text, rng) for _ in range(_MUTANTS)]
    batch = problem.solve(list(dict.fromkeys([text, *near, *rng.sample(probes.cases, _PROBES)])))
    own = [inquiry.judge.run(single) for single in batch.singles()]
    failures = sum(trial.failed for trial in own)
    if min(failures, len(own) - failures) < _LEAST_OF_EACH:
        return None
    for file in problem.solutions:
        if file.library and Verdict.WA in file.verdicts and file.name not in probes.faults:
            judge = _judge_of(inquiry, file)
            if all(_prints(judge, trial.batch.texts[0], trial.output) for trial in own):
                return KnownFault(file, cases=len(own), failures=failures)
    return None


def _judge_of(inquiry: Inquiry, file: SolutionFile) -> Judge:
    bench = inquiry.bench
    return bench.judge(Solution(file, bench.builder.build(file.path), file.limits_under(bench.problem.limits)))


def _prints(judge: Judge, text: str, output: str) -> bool:
    execution = judge.execute(judge.problem.framing.join([text]))
    return execution.verdict is Verdict.AC and execution.stdout.split() == output.split()
