"""What went wrong in a run, in the order in which a reader should meet it."""

from harness.model import Scope, Verdict
from harness.record import Disagreement, Fault, Finding, RunRecord, SolutionResult
from harness.report import attachments
from harness.report.wording.document import Card, Fact, Listing, said
from harness.report.wording.findings.difference import first_difference
from harness.report.wording.findings.finding import finding_card, gist, shrinking_words, tally
from harness.report.wording.units import count, names

WARNING_PREFACE = "A judge may never show these failures, so they count only under --strict."
_FEW = 3
"""How many compile errors are shown in full, and how many outputs stand side by side."""


def cards(record: RunRecord) -> list[Card]:
    """The failures of solutions that are meant to fail come last."""
    found = [_fault(record.fault)] if record.fault else []
    found += _findings(record, Scope.VALID) + _findings(record, Scope.ASSUMED) + _compile_errors(record)
    for number, disagreement in enumerate(record.disagreements, 1):
        found.append(_disagreement(disagreement, number, record))
    if record.strict:
        found += _findings(record, Scope.UNSPECIFIED)
    passing = {solution.name for solution in record.solutions if solution.passed}
    return sorted(found, key=lambda card: card.solution in passing)


def warning_cards(record: RunRecord) -> list[Card]:
    """The unspecified findings, unless they fail the run."""
    found = [] if record.strict else _findings(record, Scope.UNSPECIFIED)
    for card in found:
        card.minor = True
    return found


def warnings(record: RunRecord) -> list[Fact]:
    """The same as `warning_cards`, in a line for each kind."""
    if record.strict:
        return []
    sufferers: dict[str, dict[str, None]] = {}
    for _, solution, finding in _worth_showing(record, Scope.UNSPECIFIED):
        words = f"undefined behaviour: {gist(finding)}" if finding.build else f"{finding.verdict} with {gist(finding)}"
        sufferers.setdefault(words, {})[solution.name] = None
    if len(record.solutions) == 1:
        return [Fact("warning", words, literal=True) for words in sufferers]
    return [Fact("warning", f"{names(list(who), _FEW)}: {words}") for words, who in sufferers.items()]


def group_numbers(record: RunRecord) -> dict[str, int]:
    """For the solutions in a group of more than one. The largest group is number 1."""
    groups = sorted((group.solutions for group in record.groups if len(group.solutions) > 1), key=len, reverse=True)
    numbers: dict[str, int] = {}
    for number, members in enumerate(groups, 1):
        numbers |= dict.fromkeys(members, number)
    return numbers


def _worth_showing(record: RunRecord, scope: Scope) -> list[tuple[str, SolutionResult, Finding]]:
    """That a wrong solution also fails on unusual input is no news, unless that is what fails the run."""
    found = []
    for stem, solution, finding in attachments.findings(record):
        if finding.scope is not scope or finding.verdict is Verdict.CE:
            continue
        wrong = solution.verdict is not Verdict.AC and any(each.scope is not scope for each in solution.findings)
        if scope is Scope.UNSPECIFIED and wrong and not (record.strict and solution.declared):
            continue
        found.append((stem, solution, finding))
    return found


def _findings(record: RunRecord, scope: Scope) -> list[Card]:
    """One full card for each group, and for each solution in none. Their other findings are minor."""
    group_of = group_numbers(record) if scope is Scope.VALID else {}
    found = []
    seen = set()
    for stem, solution, finding in _worth_showing(record, scope):
        name, number = solution.name, group_of.get(solution.name)
        members = [member for member in group_of if group_of[member] == number] or [name]
        card = finding_card(finding, name, stem, record.size_unit)
        card.repeat = name != members[0]
        card.minor = card.repeat or name in seen
        if solution.passed and solution.verdict is not Verdict.AC:
            card.title += ", as expected"
            card.tone = "warn"
        elif solution.passed and scope is Scope.VALID:
            card.reasons.append(Fact("note", "The problem lists it as accepted, so this does not fail the run."))
            card.tone = "warn"
        if card.repeat and name not in seen:
            card.gist = f"group {number}"
        if len(members) > 1 and not card.minor:
            everyone, some = (f"{names(members, most)} fail in the same way" for most in (len(members), 20))
            card.facts.insert(0, Fact(f"group {number}", everyone, short=some))
        seen.add(name)
        found.append(card)
    return sorted(found, key=lambda card: group_of.get(card.solution, len(group_of)))


def _compile_errors(record: RunRecord) -> list[Card]:
    found: list[Card] = []
    for number, solution in enumerate(record.solutions, 1):
        if solution.verdict is not Verdict.CE:
            continue
        output = solution.compiler_output.expandtabs(4)
        card = Card(
            badge="CE",
            tone="bad",
            title=f"{solution.name} does not compile",
            anchor=attachments.stem("compile", number, solution.name),
            solution=solution.name,
            messages=[Listing("the compiler's first messages", output)],
            minor=len(found) >= _FEW,
            gist=next((line for line in output.splitlines() if "error" in line.lower()), ""),
        )
        found.append(card)
    return found


def _fault(fault: Fault) -> Card:
    reason, _, more = fault.reason.partition("\n")
    card = Card(badge="FAULT", tone="bad", title=f"{fault.culprit} {reason}", anchor="fault")
    if fault.input is not None:
        card.listings = [Listing("input", fault.input, file=attachments.FAULT)]
    if more.strip():
        card.messages = [Listing("it said", more.expandtabs(4), tail=True)]
    return card


def _disagreement(disagreement: Disagreement, number: int, record: RunRecord) -> Card:
    stem = attachments.stem("disagreement", number)
    speakers: dict[str, list[str]] = {}
    for answer in disagreement.answers:
        speakers.setdefault(answer.output, []).append(answer.solution)
    outputs = list(speakers)[:_FEW]
    listings = [Listing("input", disagreement.input, file=f"{stem}.in")]
    for output in outputs:
        other = outputs[-1] if output == outputs[0] else outputs[0]
        listings.append(Listing(names(speakers[output], 2), output, focus=first_difference(other, output).in_actual))
    answers = tally(disagreement.answers)
    reasons = [Fact("note", "With no reference, no answer is known to be right.")]
    if len(disagreement.answers) > 2:
        reasons.append(Fact("majority", names(disagreement.majority) or "none: no answer has more than half"))
    return Card(
        badge="DIFFER",
        tone="warn",
        title=f"{count(len(disagreement.answers), 'solution')} give {count(len(answers), 'answer')}",
        anchor=stem,
        listings=listings,
        reasons=reasons,
        answers=answers if len(disagreement.answers) > _FEW else [],
        facts=said([Fact("found", shrinking_words(disagreement.shrinking, record.size_unit))]),
    )
