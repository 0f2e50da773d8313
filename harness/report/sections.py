"""The cards of a run, in the order in which a reader should meet them."""

from os.path import commonprefix

from harness.model import Scope, Verdict
from harness.record import Disagreement, Fault, Outlier, RunRecord, SolutionResult
from harness.report import attachments
from harness.report.document import Card, Fact, Listing, Section
from harness.report.finding import finding_card, shrinking_words, tally
from harness.report.units import count, duration, names

_MOST_OUTPUTS = 3
_MOST_OPEN_OUTLIERS = 3


def sections(record: RunRecord) -> list[Section]:
    """Those that have cards."""
    consequence = "They fail this run, which is strict." if record.strict else "They fail a run only under --strict."
    disagreements = [_disagreement(item, number, record) for number, item in enumerate(record.disagreements, 1)]
    outliers = [_outlier(item, number, record) for number, item in enumerate(record.outliers, 1)]
    every = [
        Section("Why the run stopped", [_fault(record.fault)] if record.fault else []),
        Section("Findings", _valid(record)),
        Section("Compile errors", _compile_errors(record)),
        Section("Disagreements", disagreements, "With no reference, no answer is known to be right."),
        Section("Unspecified", _unspecified(record), f"Failures on what the statement leaves open. {consequence}"),
        Section("Slowest cases", _slowest(record) if record.command == "slowest" else []),
        Section("Timing outliers", outliers),
    ]
    return [section for section in every if section.cards]


def _valid(record: RunRecord) -> list[Card]:
    """One full card for each group, the largest first; a member's own finding, or a second one, is minor."""
    groups = {group.solutions[0]: group.solutions for group in record.groups if group.solutions}
    leaders = {member: leader for leader, members in groups.items() for member in members[1:]}
    ranked: list[tuple[int, Card]] = []
    seen = set()
    for stem, solution, finding in attachments.findings(record):
        if finding.scope is not Scope.VALID or finding.verdict is Verdict.CE:
            continue
        name = solution.name
        card = finding_card(finding, name, stem, record.size_unit)
        card.minor = name in seen or name in leaders
        members = [] if card.minor else groups.get(name, [name])
        if len(members) > 1:
            card.facts.insert(
                0, Fact("group", f"{len(members)} solutions fail alike here: {names(members, len(members))}")
            )
            card.title += f" (and {len(members) - 1} more alike)"
        elif name in leaders and name not in seen:
            card.gist = f"in the group of {leaders[name]}"
        seen.add(name)
        ranked.append((-len(members), card))
    return [card for _, card in sorted(ranked, key=lambda pair: pair[0])]


def _unspecified(record: RunRecord) -> list[Card]:
    """One full card for each open point, unless the solution has a valid finding to mend first."""
    by_point: dict[str, list[tuple[SolutionResult, Card]]] = {}
    for stem, solution, finding in attachments.findings(record):
        if finding.scope is Scope.UNSPECIFIED:
            card = finding_card(finding, solution.name, stem, record.size_unit)
            card.minor = True
            by_point.setdefault(finding.open_point, []).append((solution, card))
    for pairs in by_point.values():
        solution, card = min(pairs, key=lambda pair: pair[0].verdict is not Verdict.AC)
        card.minor = solution.verdict not in (Verdict.AC, None)
        if others := list(dict.fromkeys(other.name for other, _ in pairs if other is not solution)):
            card.facts.insert(0, Fact("also", f"the same open point breaks {names(others)}"))
    return sorted((card for pairs in by_point.values() for _, card in pairs), key=lambda card: card.minor)


def _compile_errors(record: RunRecord) -> list[Card]:
    return [
        Card(
            badge="CE",
            tone="bad",
            title=f"{solution.name} does not compile",
            anchor=attachments.stem("compile", number, solution.name),
            solution=solution.name,
            messages=[Listing("the compiler's first messages", solution.compiler_output.expandtabs(4))],
            gist=next((line for line in solution.compiler_output.splitlines() if "error" in line.lower()), ""),
        )
        for number, solution in enumerate(record.solutions, 1)
        if solution.verdict is Verdict.CE
    ]


def _fault(fault: Fault) -> Card:
    reason, _, more = fault.reason.partition("\n")
    return Card(
        badge="FAULT",
        tone="bad",
        title=f"{fault.culprit} {reason}",
        anchor="fault",
        listings=[] if fault.input is None else [Listing("input", fault.input, file=attachments.FAULT)],
        messages=[Listing("it said", more.expandtabs(4), tail=True)] if more.strip() else [],
    )


def _disagreement(disagreement: Disagreement, number: int, record: RunRecord) -> Card:
    stem = attachments.stem("disagreement", number)
    speakers: dict[str, str] = {}
    for answer in disagreement.answers:
        speakers.setdefault(answer.output, answer.solution)
    outputs = list(speakers)[:_MOST_OUTPUTS]
    focus = len(commonprefix(outputs)) if len(outputs) > 1 else None
    answers = tally(disagreement.answers)
    facts = [
        Fact("majority", names(disagreement.majority) or "none: no answer has more than half"),
        Fact("found", shrinking_words(disagreement.shrinking, record.size_unit)),
    ]
    return Card(
        badge="DIFFER",
        tone="warn",
        title=f"{count(len(disagreement.answers), 'solution')} give {count(len(answers), 'answer')}",
        anchor=stem,
        listings=[
            Listing("input", disagreement.input, file=f"{stem}.in"),
            *(Listing(speakers[output], output, focus=focus) for output in outputs),
        ],
        answers=answers,
        facts=[fact for fact in facts if fact.text],
    )


def _outlier(outlier: Outlier, number: int, record: RunRecord) -> Card:
    stem = attachments.stem("outlier", number, outlier.solution)
    usual = "its other cases of that size take" if outlier.kind == "case" else "the other solutions take"
    return Card(
        badge="SLOW",
        tone="warn",
        title=f"{outlier.solution} takes {duration(outlier.cpu_seconds)} where {usual} "
        f"{duration(outlier.typical_seconds)}",
        anchor=stem,
        listings=[Listing("input", outlier.input, file=f"{stem}.in")],
        pictures=[outlier.picture] if outlier.picture and number <= _MOST_OPEN_OUTLIERS else [],
        minor=True,
        gist=f"{outlier.generator}, {outlier.size:,} {record.size_unit}",
    )


def _slowest(record: RunRecord) -> list[Card]:
    cards = []
    for number, solution in enumerate(record.solutions, 1):
        if (slowest := solution.slowest) is None:
            continue
        stem = attachments.stem("slowest", number, solution.name)
        limit = f" of the {duration(solution.limits.seconds)} allowed" if solution.limits else ""
        origin = [
            slowest.source and f"by {slowest.source}",
            f"the slowest of {count(slowest.measured, 'case')} timed" if slowest.measured else "",
        ]
        facts = [
            Fact("size", f"{slowest.size:,} {record.size_unit}" if slowest.size else ""),
            Fact("found", "; ".join(filter(None, origin))),
            Fact("saved", slowest.saved_as, literal=True),
        ]
        cards.append(
            Card(
                badge="SLOWEST",
                tone="bad" if solution.limits and slowest.cpu_seconds > solution.limits.seconds else "plain",
                title=f"{solution.name} takes {duration(slowest.cpu_seconds)}{limit}",
                anchor=stem,
                listings=[Listing("input", slowest.input, file=f"{stem}.in")],
                pictures=[slowest.picture] if slowest.picture else [],
                facts=[fact for fact in facts if fact.text],
            )
        )
    return cards
