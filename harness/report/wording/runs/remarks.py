"""What the tables and cards cannot say."""

from msgspec.structs import replace

from harness.model import Verdict
from harness.record import RunRecord, SolutionResult
from harness.report.wording.document import Fact, said
from harness.report.wording.runs import ladder, slow_cases
from harness.report.wording.units import count, duration, limit, memory, names, sized, source


def on_run(record: RunRecord) -> list[Fact]:
    """The weightiest first. A remark that holds for several solutions stands once."""
    holders: dict[Fact, list[str]] = {}
    for solution in record.solutions:
        for fact in _regression(solution) + _notes(solution, record):
            holders.setdefault(fact, []).append(solution.name)
    facts = []
    for fact, who in holders.items():
        everyone = len(who) == len(record.solutions)
        facts.append(fact if everyone else replace(fact, text=f"{names(who, 3)}: {fact.text}"))
    facts += [Fact("note", note) for note in record.notes]
    facts.sort(key=lambda fact: not fact.stressed)
    return [*(Fact("config", path, literal=True) for path in record.configs), *facts]


def on_solution(solution: SolutionResult, record: RunRecord) -> list[Fact]:
    """What stands nowhere else on the page."""
    facts = [Fact("file", solution.path), Fact("language", solution.language), Fact("tried", _tried(solution, record))]
    facts.append(Fact("checked", reaches(solution)))
    if limits := solution.limits:
        facts.append(Fact("limits", f"{limit(limits.seconds)}, {memory(limits.megabytes)}"))
    if solution.peak_megabytes:
        facts.append(Fact("memory", memory(solution.peak_megabytes)))
    if solution.skipped:
        facts.append(Fact("skipped", f"{count(solution.skipped, 'case')} too large for it"))
    if solution.repeats:
        facts.append(Fact("repeats", f"{count(solution.repeats, 'run')} on inputs already seen"))
    if solution.joined_only:
        facts.append(Fact("joined", f"{count(solution.joined_only, 'case')} checked only inside joined inputs"))
    if solution.regression:
        facts.append(Fact("failing tests", ", ".join(solution.regression.failing)))
    if speed := solution.speed:
        facts.append(Fact("start-up", duration(speed.startup_seconds)))
        if speed.growth is not None:
            facts.append(Fact("growth", f"time grows about as {record.size_unit}^{max(0, speed.growth):.1f}"))
    return said(facts)


def fallbacks(record: RunRecord) -> list[Fact]:
    facts = []
    for fallback in record.fallbacks:
        how = "was forked" if fallback.way == "forked" else "was started afresh"
        facts.append(Fact("slower", f"{fallback.program} {how} for each case: {fallback.reason}"))
    return facts


def on_lone_solution(record: RunRecord) -> list[Fact]:
    """How far the search reached and what it cost, in place of tables of one row."""
    (solution,) = record.solutions
    checked, cost, limits = reaches(solution), [], solution.limits
    is_time_told = bool(checked and solution.worst_seconds)
    if solution.slowest and not is_time_told:
        if not (solution.slowest.stopped and solution.reach):  # The reach tells where it was stopped.
            cost.append(f"slowest case {slow_cases.slowest_time(solution)}")
    elif not is_time_told and (time := slow_cases.longest_run(solution)):
        cost.append(f"longest run {time}")
    if cost and limits:
        cost[0] += f" of {limit(limits.seconds)}"
    if solution.peak_megabytes:
        cost.append(f"memory {memory(solution.peak_megabytes)}" + (f" of {memory(limits.megabytes)}" if limits else ""))
    facts = [Fact("checked", checked), Fact("tried", _tried(solution, record)), Fact("cost", ", ".join(cost))]
    if solution.reach and not (solution.reach.everything and is_time_told):
        facts += [replace(reach, label="in time") for reach in ladder.reaches(record)]
    return said(facts)


def reaches(solution: SolutionResult) -> str:
    """How far each kind of check got."""
    if (extents := solution.extents) is None or not extents.limits:
        return ""
    checks: dict[str, list[str]] = {}
    for check, extent in [("limits", extents.limits), ("sanitizers", extents.sanitizers)]:
        if extent:
            checks.setdefault(extent, []).append(check)
    parts = [f"answers compared up to {extents.answers}" if extents.answers else "no answer compared"]
    words = "; ".join([*parts, *(f"{names(kinds)} up to {extent}" for extent, kinds in checks.items())])
    if solution.worst_seconds and solution.limits:
        words += f", at worst {duration(solution.worst_seconds)} of {limit(solution.limits.seconds)}"
    return words


def _tried(solution: SolutionResult, record: RunRecord) -> str:
    parts = [solution.exhausted]
    if solution.largest and not solution.extents:
        parts.append(f"cases of up to {sized(solution.largest, record.size_unit)}")
    sources = [source(each.source) for each in solution.coverage if each.checked or each.limits_only]
    if len(sources) > 3:
        parts.append(f"{len(sources)} generators and sets of tests")
    else:
        parts.append(names(sources))
    if solution.sanitized:
        parts.append(f"{count(solution.sanitized, 'case')} under sanitizers")
    return "; ".join(filter(None, parts))


def _notes(solution: SolutionResult, record: RunRecord) -> list[Fact]:
    facts = []
    for note in solution.notes:
        told_as_fault = record.fault and note.startswith("Not judged") and record.fault.culprit in note
        if not told_as_fault:
            facts.append(Fact("note", note))
    if solution.breaches:
        facts += [Fact("not as declared", breach, stressed=True) for breach in solution.breaches]
    elif solution.verdict in solution.declared and solution.verdict is not Verdict.AC and not solution.passed:
        facts.append(Fact("note", f"{solution.verdict} was expected, but it also fails in another way"))
    return facts


def _regression(solution: SolutionResult) -> list[Fact]:
    if (tests := solution.regression) is None:
        return []
    replayed = f"{tests.passed:,} of {count(tests.passed + len(tests.failing), 'stored test')} passed"
    if tests.first_run:
        replayed += "; no earlier run to compare"
    elif not tests.newly_broken and not tests.newly_fixed:
        replayed += "; no change since its last run"
    failing = sorted(set(tests.failing) - set(tests.newly_broken))
    facts = [
        Fact("newly broken", names(tests.newly_broken), stressed=True),
        Fact("newly fixed", names(tests.newly_fixed), stressed=True),
        Fact("failing" if tests.first_run else "still failing", names(failing)),
        Fact("replayed", replayed),
    ]
    return said(facts)
