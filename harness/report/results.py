"""From the ledger to the run record. It starts no program and calls no hook, so it works after an interrupt too."""

import shlex
from datetime import datetime
from itertools import pairwise

from harness.execution import CompileError
from harness.explain.fixing.diagnosis import Diagnosis
from harness.explain.stall import Stall
from harness.inputs.case import SAVED
from harness.judging.judge import Failure, Provenance
from harness.judging.ledger import Ledger, Standing
from harness.judging.options import DEFAULT_OUT
from harness.judging.session import Session
from harness.model import HarnessError, Scope, Verdict
from harness.problem import SolutionFile
from harness.record import Command, Extents, Fault, Finding, Mark, RunRecord, SolutionResult
from harness.report.advice import advice
from harness.report.causes import cause_of
from harness.report.diagnoses import add_diagnosis
from harness.scoring import Scorecard

_SURPLUS_KEPT = 4000
_CLOSE = 1e-6
_LANGUAGES_GIVEN_MORE = {"python": "Python", "java": "Java"}


def record_of(session: Session, command: Command, started: datetime, seconds: float) -> RunRecord:
    problem, ledger, fault = session.problem, session.ledger, session.ledger.fault
    standings = {standing.solution.file: standing for standing in ledger.standings}
    record = RunRecord(
        problem=problem.id,
        seed=session.options.seed,
        solutions=[_result(session, file, standings.get(file)) for file in ledger.files],
        title=problem.title,
        command=command,
        started=started.isoformat(timespec="seconds"),
        seconds=seconds,
        size_unit=problem.format.size_unit,
        stored_tests=len(ledger.stored_tests),
        own_tests=sum(not name.startswith(f"{SAVED}/") for name in ledger.stored_tests),
        most_score=problem.scoring.most if problem.scoring else None,
        strict=session.options.strict,
        interrupted=ledger.interrupted,
        fault=Fault(fault.culprit, fault.reason, fault.input) if fault else None,
        outliers=ledger.outliers,
        caveats=list(problem.caveats),
        configs=list(map(str, session.bench.builder.configs)),
        fallbacks=list(ledger.fallbacks.values()),
        ladder=ledger.ladder,
        agreement=ledger.agreement,
        groups=ledger.groups,
        disagreements=ledger.disagreements,
        notes=list(dict.fromkeys([*ledger.notes, *problem.notes, *(() if problem.is_explored else _repeats(ledger))])),
    )
    record.notes += advice(session, record)
    record.exit_code = _exit_code(session, record.solutions)
    for file in ledger.sourceless.values():
        path, notes = str(file.path), [f"Not judged: {file.obstacle}."]
        record.solutions.append(
            SolutionResult(name=file.name, verdict=None, cases=0, path=path, lacks_source=True, notes=notes)
        )
    return record


def _exit_code(session: Session, results: list[SolutionResult]) -> int:
    ledger = session.ledger
    if ledger.interrupted:
        return 130
    # A package is no worse for a submission in a language that we lack, unless that is the one asked about.
    excused = [file for file in ledger.files if file.packaged and file.obstacle and not session.options.solutions]
    results = [result for file, result in zip(ledger.files, results, strict=True) if file not in excused]
    cannot_run = any(isinstance(error, HarnessError) and file not in excused for file, error in ledger.unbuilt.items())
    if ledger.fault or ledger.lost_work or cannot_run:
        return 2
    if ledger.disagreements:
        return 1
    for result in results:
        is_assumed = any(finding.scope is Scope.ASSUMED for finding in result.findings)
        if not result.passed and (result.verdict or is_assumed):
            return 1
    # With no reference, solutions that agree and keep the limits get no verdict, and that is all that was asked.
    for result in results:
        kept_limits = not ledger.has_answers and any(coverage.limits_only for coverage in result.coverage)
        if result.verdict is None and not result.cases and not kept_limits:
            return 2
    return 0


def _repeats(ledger: Ledger) -> list[str]:
    """On the generators that repeated half of their inputs or more, unless the headline says so of them all."""
    standing, notes = max(ledger.standings, key=lambda standing: standing.cases, default=None), []
    if standing is None or standing.repeats.total() > standing.cases:
        return []
    for source, repeats in standing.repeats.items():
        if repeats >= max(distinct := standing.coverage[source].checked, 4):
            inputs = f"{distinct:,} distinct input{'s' * (distinct != 1)}"
            notes.append(f"the generator {source} repeats itself: {inputs} in {distinct + repeats:,}")
    return notes


def _unfinished(ledger: Ledger) -> str:
    """Why a solution with no failure may not be called accepted."""
    if ledger.interrupted:
        return "Not judged: the run was interrupted."
    if ledger.fault:
        return f"Not judged: {ledger.fault.culprit} is at fault."
    return "" if ledger.has_answers else "There is no reference, so it is called neither right nor wrong."


def _result(session: Session, file: SolutionFile, standing: Standing | None) -> SolutionResult:
    result = SolutionResult(name=file.name, verdict=None, cases=0, path=str(file.copy_of or file.path))
    result.declared, result.declaration = list(file.verdicts), file.declaration
    error, unfinished = session.ledger.unbuilt.get(file), _unfinished(session.ledger)
    if not unfinished and session.problem.assumptions.leave_outputs_unchecked:
        unfinished = "Its outputs were compared only in part, so it is called neither right nor wrong."
    if isinstance(error, CompileError):
        result.verdict, result.compiler_output = Verdict.CE, error.output
        result.score = 0 if session.problem.scoring and not session.ledger.fault else None
    elif error:
        result.notes = [f"Not judged: {error}"]
    elif standing is None:
        result.notes = [unfinished]
    else:
        _fill(result, standing)
        result.repeats = 0 if session.problem.is_explored else standing.repeats.total()  # A spec's are our own affair.
        result.findings = [_finding(session, failure) for failure in standing.shown]
        _pass_judgement(result, standing, session, unfinished)
        _add_marks(result, standing, session)
    return result


def _add_marks(result: SolutionResult, standing: Standing, session: Session) -> None:
    ledger, card = session.ledger, standing.card
    scored = card.tests if card else {}
    ran = [name for name in ledger.stored_tests if name in standing.results]
    result.tests = [scored.get(name) or Mark(name, standing.results[name].verdict) for name in ran]
    result.ran_every_test = standing.is_graded or standing.thorough
    if ledger.fault:
        return
    if card:
        result.test_groups, result.score = card.groups, card.total.score if card.total else None
        result.notes += _on_score(card)
    is_whole = not ledger.interrupted and {test.name for test in session.problem.tests} <= set(ledger.stored_tests)
    own = {test.name: standing.results[test.name] for test in session.problem.tests if test.name in standing.results}
    for demand in standing.solution.file.demands:
        result.breaches += demand.breaches(own, card, is_whole=is_whole)
    for demand in standing.near_misses:
        result.breaches.append(f"it is too near the time limit: it must take {demand.margin:g} times that on some test")
    result.passed = result.passed and not result.breaches


def _on_score(card: Scorecard) -> list[str]:
    notes = []
    for mark in filter(None, [*card.groups, card.total]):
        if mark.most is not None and (mark.score or 0) > mark.most + _CLOSE:
            notes.append(f"It scores {mark.score:g} on {mark.name or 'the whole'}, above the maximum of {mark.most:g}.")
    return notes[:1]


def _fill(result: SolutionResult, standing: Standing) -> None:
    program, pace = standing.solution.program, standing.pace
    result.cases, result.largest, result.sanitized = standing.cases, pace.largest, standing.sanitized
    result.extents = Extents(pace.compared.words, pace.reached.words, standing.sanitized_reach.words)
    result.joined_only = min(standing.joined_only, standing.cases)
    result.language, result.limits = program.language, standing.solution.limits
    result.coverage = list(standing.coverage.values())
    result.skipped = sum(coverage.skipped for coverage in result.coverage)
    result.worst_seconds = pace.worst_seconds or None
    result.cpu_seconds = max(sum(coverage.cpu_seconds for coverage in result.coverage), pace.worst_seconds)
    result.exhausted, result.regression = standing.exhausted, standing.regression
    result.speed, result.slowest, result.reach = standing.speed, standing.slowest, standing.reach
    peaks = [failure.true_peak.peak_megabytes for failure in standing.failures if failure.true_peak]
    result.peak_megabytes = max(peaks, default=pace.peak_megabytes or None)
    result.notes = list(program.notes)
    for build in dict.fromkeys(standing.missing_builds):
        result.notes.append(f"The {build} build does not compile here, so that pass was left out.")
    if standing.untimed_tests:
        result.notes.append(f"Time ran out before {standing.untimed_tests} of the stored cases; raise --time.")


def _pass_judgement(result: SolutionResult, standing: Standing, session: Session, unfinished: str) -> None:
    file, options = standing.solution.file, session.options
    decisive = [failure for failure in standing.decisive if not _assumptions(session, failure)]
    scopes = {finding.scope for finding in result.findings}
    if decisive:
        result.verdict = decisive[0].verdict
    elif unfinished:
        result.notes.append(unfinished)
    elif not result.cases and Scope.ASSUMED not in scopes:
        reason = ", as all were too large for it" * bool(result.skipped)
        if standing.limits_only:
            reason = ", as the reference answered none"
        result.notes.append(f"Not judged: no case was checked{reason}.")
    elif Scope.ASSUMED not in scopes:
        result.verdict = Verdict.AC
    if options.strict and Scope.UNSPECIFIED in scopes:
        return
    declared = file.verdicts or (Verdict.AC,)
    if result.verdict is Verdict.AC and Verdict.AC not in declared and options.generator:
        result.notes.append(f"It is known to fail, but not on these cases of {options.generator}.")
        result.passed = True
    else:
        allowed = declared + file.tolerated
        result.passed = result.verdict in declared and all(failure.verdict in allowed for failure in decisive)


def _assumptions(session: Session, failure: Failure) -> list[str]:
    if failure.scope is Scope.UNSPECIFIED:
        return []
    own = [failure.doubt.reason] if failure.doubt else []
    if isinstance(failure.evidence, Stall) and failure.evidence.assumption:
        own.append(failure.evidence.assumption)
    return own + session.problem.assumptions.behind(failure.trial.input, failure.verdict, failure.trial.objection)


def _finding(session: Session, failure: Failure) -> Finding:
    trial, expected, reason = failure.trial, failure.trial.expected or "", failure.doubt.reason if failure.doubt else ""
    assumptions = _assumptions(session, failure)
    finding = Finding(
        verdict=trial.verdict,
        scope=Scope.ASSUMED if assumptions else failure.scope,
        input=trial.input,
        expected=expected,
        actual=trial.output[: 2 * len(expected) + _SURPLUS_KEPT],
        detail=_detail(failure),
        dialogue=_dialogue(failure),
        stderr=trial.execution.stderr,
        open_point=reason if failure.scope is Scope.UNSPECIFIED else "",
        assumptions=assumptions,
        build=failure.solution.build,
        overran=failure.overran,
        source=trial.batch.source,
        generated_by=_generator_command(session, failure),
        origin=_origin(failure.provenance) if failure.provenance else "",
        case_count=len(trial.batch),
        pictures=list(failure.pictures),
        shrinking=failure.shrinking,
        answers=list(failure.answers),
        saved_as=failure.saved_as,
        reproduce=_rerun_command(session, failure),
    )
    if isinstance(failure.evidence, Diagnosis):
        add_diagnosis(finding, failure.evidence)
    elif failure.evidence:
        finding.cause = cause_of(failure.evidence)
    return finding


def _dialogue(failure: Failure) -> str | None:
    if (dialogue := failure.trial.dialogue) is None:
        return None
    return "(too long to record)\n" if dialogue.text is None else dialogue.text


def _generator_command(session: Session, failure: Failure) -> str:
    origin, problem = failure.found_as or failure.trial.batch.cases[-1].origin, session.problem
    own = next((each.own for each in problem.generators if each.name == origin.source), None)
    if own is None or origin.seeds is None:
        return ""
    if command := own.program.command(origin.seeds):
        return command
    words = ["--problem", str(problem.folder)] if "--gen" not in problem.arguments else []
    for option, value in pairwise(problem.arguments):
        words += [option, value] if option == "--gen" else []
    words += ["--generator", origin.source] if len(problem.generators) > 1 else []
    words += ["--config", str(session.options.config)] if session.options.config else []
    return shlex.join(["harness", "gen", *words, "--own-seed", ":".join(map(str, dict.fromkeys(origin.seeds)))])


def _origin(provenance: Provenance) -> str:
    story = "found in an earlier run, or added by hand"
    if provenance.source:
        story = f"found on {provenance.date} by {provenance.source}"
    if provenance.outdated:
        story += ", which has been edited since"
    return f"A saved test, {story}. If this input is not valid, delete {provenance.file}"


def _detail(failure: Failure) -> str:
    execution, limits, true_peak = failure.trial.execution, failure.solution.limits, failure.true_peak
    if failure.verdict is Verdict.WA:
        return failure.trial.objection
    if failure.verdict is Verdict.TLE and execution.cpu_seconds >= limits.seconds:
        detail, language = f"stopped at {limits.seconds:g} s", failure.solution.program.language
        if language in _LANGUAGES_GIVEN_MORE:
            detail += (
                f". Judges often allow {_LANGUAGES_GIVEN_MORE[language]} more: if yours does, "
                f"set time_factor under [languages.{language}] in harness.toml"
            )
        return detail
    if true_peak and true_peak.verdict is Verdict.AC:
        return f"uses {true_peak.peak_megabytes:.0f} MB; the limit is {limits.megabytes:g} MB"
    if true_peak:
        return f"{execution.ending}; given room, at least {true_peak.peak_megabytes:.0f} MB"
    return execution.ending


def _rerun_command(session: Session, failure: Failure) -> str:
    """It names the test where there is one, so that from another folder it says what is missing, and never passes."""
    file, options, origin = failure.solution.file, session.options, failure.trial.batch.cases[-1].origin
    solution = file.name if file.verdicts else str(file.folder or file.copy_of or file.path)
    test = failure.saved_as
    if not test and (origin.source == SAVED or not failure.solution.build):
        test = origin.test
    flags: dict[str, object] = {"--solution": f"./{solution}" if solution.startswith("-") else solution}
    if test:
        flags["--test"] = test
    else:
        flags |= {"--seed": options.seed, "--generator": options.generator}
        flags |= {"--cases": options.cases, "--time": options.seconds}
    flags |= {"--time-limit": options.time_limit, "--memory-limit": options.memory_limit, "--config": options.config}
    flags["--out"] = None if options.out == DEFAULT_OUT else options.out
    words = ["harness", "regress" if test else "run", *session.problem.arguments]
    for flag, value in flags.items():
        if value is not None:
            words += [flag, str(value)]
    return shlex.join(words)
