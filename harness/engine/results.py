"""From what a run learned to the record's values. It starts no program, so it works after an interrupt too."""

import shlex

from msgspec import structs

from harness.engine.contestant import Contestant
from harness.engine.entries import Entry
from harness.engine.lead import Lead
from harness.engine.options import DEFAULT_OUT, Options
from harness.files import as_unicode
from harness.model import Scope, Verdict
from harness.problem import Problem
from harness.record import Coverage, Finding, SolutionResult

_MOST_PICTURES = 4
_MOST_FINDINGS = 6
_SURPLUS_KEPT = 4000


def result_of(entry: Entry, problem: Problem, options: Options, unfinished: str) -> SolutionResult:
    """`unfinished` says why a solution with no failure so far may not be called accepted."""
    result = SolutionResult(name=entry.name, verdict=None, cases=0, path=as_unicode(str(entry.path)))
    if entry.declared:
        result.declared = list(entry.declared.verdicts)
    if entry.compile_error:
        result.verdict, result.compiler_output = Verdict.CE, as_unicode(entry.compile_error.output)
    elif entry.obstacle:
        result.notes = [as_unicode(f"Not judged: {entry.obstacle}")]
    elif entry.contestant:
        _fill(result, entry, entry.contestant, problem, options, unfinished)
    elif unfinished:
        result.notes = [unfinished]
    return result


def shown_leads(contestant: Contestant) -> list[Lead]:
    return contestant.valid_leads[:_MOST_FINDINGS] + [lead for lead in contestant.leads if lead.open_point]


def _fill(
    result: SolutionResult, entry: Entry, contestant: Contestant, problem: Problem, options: Options, unfinished: str
) -> None:
    result.cases = contestant.cases
    result.language, result.limits = contestant.judge.program.language, contestant.judge.limits
    result.coverage = [
        Coverage(as_unicode(each.source), each.checked, each.skipped, each.cpu_seconds)
        for each in contestant.coverage.values()
    ]
    result.skipped = sum(each.skipped for each in result.coverage)
    result.cpu_seconds = sum(each.cpu_seconds for each in result.coverage)
    result.exhausted, result.regression = contestant.exhausted, contestant.regression
    result.speed, result.slowest = contestant.speed, contestant.slowest
    peaks = [lead.true_peak.peak_megabytes for lead in contestant.leads if lead.true_peak]
    result.peak_megabytes = max(peaks, default=contestant.peak_megabytes)
    result.worst_seconds = contestant.worst_seconds
    result.notes = [as_unicode(note) for note in contestant.notes]
    result.findings = [_finding(lead, entry, problem, options) for lead in shown_leads(contestant)]
    if contestant.valid_leads:
        result.verdict = result.findings[0].verdict
    elif unfinished:
        result.notes.append(unfinished)
    elif not result.cases:
        result.notes.append(
            "Not judged: no case was checked" + (", as all were too large for it." if result.skipped else ".")
        )
    else:
        result.verdict = Verdict.AC
    result.passed = _passed(result, contestant, options)


def _passed(result: SolutionResult, contestant: Contestant, options: Options) -> bool:
    if options.strict and any(finding.scope is Scope.UNSPECIFIED for finding in result.findings):
        return False
    declared = contestant.declared
    if declared is None:
        return result.verdict is Verdict.AC
    if result.verdict is Verdict.AC and Verdict.AC not in declared.verdicts and options.generator:
        result.notes.append(f"It is known to fail, but not on these cases of {options.generator}.")
        return True
    allowed = declared.verdicts + declared.tolerated
    return result.verdict in declared.verdicts and all(lead.trial.verdict in allowed for lead in contestant.valid_leads)


def _finding(lead: Lead, entry: Entry, problem: Problem, options: Options) -> Finding:
    trial, cause, open_point = lead.trial, lead.cause, lead.open_point
    pictures = [problem.draw(case) for case in trial.block.cases] if len(trial.block) <= _MOST_PICTURES else []
    return Finding(
        verdict=trial.verdict,
        scope=Scope.UNSPECIFIED if open_point else Scope.VALID,
        input=as_unicode(trial.input),
        expected=as_unicode(trial.expected),
        actual=as_unicode(trial.output[: 2 * len(trial.expected) + _SURPLUS_KEPT]),
        detail=as_unicode(_detail(lead)),
        stderr=as_unicode(trial.execution.stderr),
        open_point=open_point,
        build=lead.build,
        source=as_unicode(lead.source),
        case_count=len(trial.block),
        pictures=[picture for picture in pictures if picture] if all(pictures) else [],
        cause=cause and structs.replace(cause, summary=as_unicode(cause.summary), evidence=as_unicode(cause.evidence)),
        shrinking=lead.shrinking,
        answers=lead.answers,
        saved_as=as_unicode(lead.saved_as),
        reproduce=as_unicode(_reproduce(lead, entry, problem, options)),
    )


def _detail(lead: Lead) -> str:
    trial, limits = lead.trial, lead.judge.limits
    if trial.verdict is Verdict.WA:
        return trial.objection
    if trial.verdict is Verdict.TLE and trial.execution.cpu_seconds >= limits.seconds:
        return f"ran past the time limit of {limits.seconds:g} s"
    if lead.true_peak and lead.true_peak.verdict is Verdict.AC:
        return f"uses {lead.true_peak.peak_megabytes:.0f} MB; the limit is {limits.megabytes:g} MB"
    if lead.true_peak:
        return f"{trial.execution.ending}; given room, at least {lead.true_peak.peak_megabytes:.0f} MB"
    return trial.execution.ending


def _reproduce(lead: Lead, entry: Entry, problem: Problem, options: Options) -> str:
    solution = entry.declared.name if entry.declared else str(entry.path)
    replayable = bool(lead.saved_as) or (lead.source in ("samples", "shipped", "saved") and not lead.build)
    flags: dict[str, object] = {"--solution": f"./{solution}" if solution.startswith("-") else solution}
    if not replayable:
        flags |= {"--seed": options.seed, "--generator": options.generator, "--cases": options.cases}
    flags |= {"--time-limit": options.time_limit, "--memory-limit": options.memory_limit, "--config": options.config}
    flags["--out"] = None if options.out == DEFAULT_OUT else options.out
    words = [str(word) for flag, value in flags.items() if value is not None for word in (flag, value)]
    return shlex.join(["harness", "regress" if replayable else "run", *problem.arguments, *words])
