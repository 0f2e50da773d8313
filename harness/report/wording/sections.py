"""The cards of a run, in the order in which a reader should meet them."""

from harness.model import Scope, Verdict
from harness.record import Disagreement, Fault, Outlier, RunRecord, SolutionResult
from harness.report import attachments
from harness.report.wording.difference import first_difference
from harness.report.wording.document import Card, Fact, Listing, Section
from harness.report.wording.finding import finding_card, shrinking_words, tally
from harness.report.wording.units import count, duration, names

_MOST_OUTPUTS = 3
_MOST_DRAWN_OUTLIERS = 10
_MOST_FULL_COMPILE_ERRORS = 3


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


def groups(record: RunRecord) -> list[list[str]]:
    """Those of more than one solution, the largest first. Reports number them from 1 in this order."""
    return sorted((group.solutions for group in record.groups if len(group.solutions) > 1), key=len, reverse=True)


def _valid(record: RunRecord) -> list[Card]:
    """One full card for each group, and for each solution in none. Their other findings are minor."""
    group_of = {name: (number, members) for number, members in enumerate(groups(record), 1) for name in members}
    ranked: list[tuple[int, Card]] = []
    seen = set()
    for stem, solution, finding in attachments.findings(record):
        if finding.scope is not Scope.VALID or finding.verdict is Verdict.CE:
            continue
        name = solution.name
        number, members = group_of.get(name, (len(group_of) + 1, [name]))
        card = finding_card(finding, name, stem, record.size_unit)
        card.minor = name in seen or name != members[0]
        if card.minor:
            card.repeat = name != members[0]
            card.gist = f"group {number}" if card.repeat and name not in seen else card.gist
        elif len(members) > 1:
            card.title = f"Group {number}, {len(members)} solutions: {card.title}"
            card.facts.insert(0, Fact("fail alike", names(members, len(members)), short=names(members, 20)))
        seen.add(name)
        ranked.append((number, card))
    return [card for _, card in sorted(ranked, key=lambda pair: pair[0])]


def _unspecified(record: RunRecord) -> list[Card]:
    """Each open point stands once. A solution has one full card at most, and none while it has a valid finding."""
    by_point: dict[str, list[tuple[SolutionResult, Card]]] = {}
    for stem, solution, finding in attachments.findings(record):
        if finding.scope is Scope.UNSPECIFIED:
            card = finding_card(finding, solution.name, stem, record.size_unit)
            # What a special build shows is a different line of source each time.
            card.minor, card.repeat = True, not finding.build
            by_point.setdefault(finding.open_point, []).append((solution, card))
    told = set()
    for pairs in by_point.values():
        solution, card = min(pairs, key=lambda pair: pair[0].verdict is not Verdict.AC)
        if others := list(dict.fromkeys(other.name for other, _ in pairs if other is not solution)):
            card.facts.insert(0, Fact("also breaks", names(others, len(others)), short=names(others)))
            card.gist += f"; it also breaks {names(others, 2)}" if card.repeat else ""
        card.minor, card.repeat = solution.name in told or solution.verdict not in (Verdict.AC, None), False
        told.add(solution.name)
    return sorted((card for pairs in by_point.values() for _, card in pairs), key=lambda card: card.minor)


def _compile_errors(record: RunRecord) -> list[Card]:
    many = sum(solution.verdict is Verdict.CE for solution in record.solutions) > _MOST_FULL_COMPILE_ERRORS
    return [
        Card(
            badge="CE",
            tone="bad",
            title=f"{solution.name} does not compile",
            anchor=attachments.stem("compile", number, solution.name),
            solution=solution.name,
            messages=[Listing("the compiler's first messages", solution.compiler_output.expandtabs(4))],
            minor=many,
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
    # The first output is read against the second, and each of the others against the first.
    focuses = [
        first_difference(outputs[0] if index else outputs[1 % len(outputs)], output).in_actual
        for index, output in enumerate(outputs)
    ]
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
            *(Listing(speakers[output], output, focus=focus) for output, focus in zip(outputs, focuses, strict=True)),
        ],
        answers=answers,
        facts=[fact for fact in facts if fact.text],
    )


def _outlier(outlier: Outlier, number: int, record: RunRecord) -> Card:
    stem = attachments.stem("outlier", number, outlier.solution)
    usual = "it usually takes" if outlier.kind == "case" else "its peers take"
    return Card(
        badge="SLOW",
        tone="warn",
        title=f"{outlier.solution} takes {duration(outlier.cpu_seconds)} where {usual} "
        f"{duration(outlier.typical_seconds)} {'at that size' if outlier.kind == 'case' else 'on that case'}",
        anchor=stem,
        listings=[Listing("input", outlier.input, file=f"{stem}.in")],
        pictures=[outlier.picture] if outlier.picture and number <= _MOST_DRAWN_OUTLIERS else [],
        minor=True,
        gist=f"{outlier.generator}, {outlier.size:,} {record.size_unit}, in {stem}.in",
        facts=[Fact("generator", outlier.generator), Fact("size", f"{outlier.size:,} {record.size_unit}")],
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
