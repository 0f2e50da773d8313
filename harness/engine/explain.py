"""The likely cause of a failure, stated only as far as the evidence goes."""

from dataclasses import replace

from msgspec import structs

from harness.engine.contestant import Contestant
from harness.engine.diagnosis import NO_MATCH, could_explain, match_known_fault
from harness.engine.lead import Lead
from harness.engine.lookalike import find_lookalike
from harness.engine.probes import load_probes
from harness.engine.session import Session
from harness.engine.special import special_judge
from harness.engine.survey import survey
from harness.execution import sanitizer_report
from harness.model import Verdict
from harness.problem import Block
from harness.record import Cause

_PROBE_SECONDS = 4.0
_UNSTABLE_RUNS = 20
_NEEDS_SIZE = 200
"""A wrong answer that stays longer than this when shrunk smells of an array that is too small."""


def explain(session: Session, contestant: Contestant, lead: Lead) -> Cause | None:
    trial, program = lead.trial, lead.judge.program
    if program.hazard and not lead.open_point and _ignores_its_streams(lead):
        return Cause("source", program.hazard)
    if (lead.build or trial.verdict is Verdict.RE) and (cause := _sanitizer_cause(session, contestant, lead)):
        return cause
    if lead.unstable:
        return _unstable_cause(lead)
    if lead.build:
        return Cause(
            "sanitizer",
            "Its result depends on how it is compiled, most often because a variable is read before it is set.",
            f"the {lead.build} build fails on this input and the judge's build does not",
        )
    known = _known_cause(session, contestant, lead)
    if plain := _plain_cause(lead):
        if known and known.kind == "known":
            return structs.replace(plain, evidence=f"{known.summary} ({known.evidence})", fault=known.fault)
        return plain
    if known and known.kind == "known":
        return known
    if trial.verdict is Verdict.WA and len(trial.input) > _NEEDS_SIZE:
        return _sanitizer_cause(session, contestant, lead) or known
    return known


def _ignores_its_streams(lead: Lead) -> bool:
    """Whether it prints nothing, or does just the same when it is given no input."""
    judge, execution = lead.judge, lead.trial.execution
    if not execution.stdout.strip():
        return True
    starved = judge.runner.run(judge.program, "", judge.limits)
    return starved.verdict is execution.verdict and starved.stdout[:100] == execution.stdout[:100]


def _unstable_cause(lead: Lead) -> Cause:
    judge = replace(lead.judge, attempts=1)
    runs = _UNSTABLE_RUNS if lead.trial.seconds < 0.05 else _UNSTABLE_RUNS // 4
    failures = sum(judge.run(lead.trial.block).failed for _ in range(runs))
    return Cause(
        "unstable",
        "Its answer changes between identical runs: look for a value that is never set, randomness, or the clock.",
        f"it failed on this input as shown, and in {failures} of {runs} more runs",
    )


def _plain_cause(lead: Lead) -> Cause | None:
    """What the failing input and output show by themselves."""
    trial = lead.trial
    if trial.form:
        return Cause("form", trial.form.summary)
    count = len(trial.block)
    if count > 1 and not lead.open_point and not lead.judge.run(trial.block[-1:]).failed:
        if count <= 3:
            return Cause("leftover", "State is left over from an earlier case: alone, the last case is answered right.")
        return Cause("leftover", f"It fails only when an input holds this many cases ({count}): something builds up.")
    return None


def _known_cause(session: Session, contestant: Contestant, lead: Lead) -> Cause | None:
    problem = lead.judge.problem
    if problem.probes is None or lead.open_point:
        return None
    if (own := contestant.declared) and Verdict.AC not in own.verdicts:
        return Cause("known", own.summary, "as its source declares", own.name)
    if lead.trial.verdict is not Verdict.WA:
        return NO_MATCH
    probes = load_probes(problem.probes)
    if lead.trial.form and lead.trial.form.name != "spelling":
        return find_lookalike(session, lead, probes) or NO_MATCH
    outputs = survey(contestant, Block(probes.cases, probes.answers), _PROBE_SECONDS)
    cause = match_known_fault(probes, outputs)
    declared = next((each for each in problem.solutions if each.name == cause.fault), None)
    if declared and len(lead.trial.block) == 1:
        program, (case,) = session.builder.build(declared.path), lead.trial.block.cases
        if not could_explain(problem, declared, program, session.runner, case, lead.trial.output):
            evidence = f"on other cases it errs like {cause.fault}, but that fault does not give this output"
            return structs.replace(NO_MATCH, evidence=evidence)
    return cause


def _sanitizer_cause(session: Session, contestant: Contestant, lead: Lead) -> Cause | None:
    source = lead.judge.program.source
    execution = lead.trial.execution
    if lead.build != "sanitized":
        if "sanitized" not in session.builder.variants(source):
            return None
        judge = special_judge(session, contestant, "sanitized")
        if judge is None:
            return None
        execution = session.runner.run(judge.program, lead.trial.input, judge.limits)
    report = sanitizer_report(execution.stderr, source)
    return Cause("sanitizer", report, "from a build with AddressSanitizer and UBSan") if report else None
