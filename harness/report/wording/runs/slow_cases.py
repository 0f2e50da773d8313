"""Timing outliers and slowest cases. A program that was stopped is never said to have taken that time."""

from harness.record import Outlier, RunRecord, SolutionResult
from harness.report import attachments
from harness.report.wording.document import Card, Fact, Listing, said
from harness.report.wording.units import count, duration, limit, sized, source


def slowest_time(solution: SolutionResult) -> str:
    if solution.slowest is None:
        return ""
    if solution.slowest.stopped:
        return f"stopped at {limit(solution.slowest.cpu_seconds)}"
    return _limited(solution.slowest.cpu_seconds, solution)


def longest_run(solution: SolutionResult) -> str:
    """With start-up, unlike the slowest case. It is shown only for a run that timed nothing."""
    return "" if solution.worst_seconds is None else _limited(solution.worst_seconds, solution)


def _limited(seconds: float, solution: SolutionResult) -> str:
    if solution.limits and seconds >= solution.limits.seconds:
        return f"stopped at {limit(solution.limits.seconds)}"
    return duration(seconds)


def outlier_cards(record: RunRecord) -> list[Card]:
    cards = []
    for number, outlier in enumerate(record.outliers, 1):
        stem = attachments.stem("outlier", number, outlier.solution)
        deed = f"takes {duration(outlier.cpu_seconds)}"
        if outlier.stopped:
            deed = f"is stopped at {limit(outlier.cpu_seconds)}"
        usual = "it usually takes" if outlier.kind == "case" else "the others take"
        case = f"{source(outlier.generator)}, {sized(outlier.size, record.size_unit)}"
        title = f"{outlier.solution} {deed} where {usual} {duration(outlier.typical_seconds)}"
        card = Card(badge="SLOW", tone="warn", title=title, anchor=stem, minor=True, gist=case)
        card.reasons = [Fact("case", case)]
        if again := _again(outlier, record):
            card.gist += f"; measured again: {again}"
            card.reasons.append(Fact("measured again", again))
        if outlier.input:
            card.listings = [Listing("input", outlier.input, file=f"{stem}.in")]
        if outlier.picture and number <= 10:  # Each may add a megabyte to the page.
            card.pictures = [outlier.picture]
        cards.append(card)
    return cards


def _again(outlier: Outlier, record: RunRecord) -> str:
    if outlier.again_seconds is None:
        return ""
    cutoff = outlier.cpu_seconds if outlier.stopped else record.ladder and record.ladder.cutoff_seconds
    if cutoff and outlier.again_seconds >= cutoff:
        return f"stopped at {limit(cutoff)}"
    return duration(outlier.again_seconds)


def outliers(record: RunRecord) -> list[Fact]:
    """The same as `outlier_cards`, in a line or two each."""
    facts = []
    for card in outlier_cards(record):
        file = card.listings[0].file if card.listings else ""
        facts.append(Fact("outlier", f"{card.title} ({card.gist})", file=file))
    return facts


def slowest_cards(record: RunRecord) -> list[Card]:
    """They are minor, unless they are what the run looked for."""
    cards = []
    for number, solution in enumerate(record.solutions, 1):
        if (slowest := solution.slowest) is None:
            continue
        stem = attachments.stem("slowest", number, solution.name)
        time = slowest_time(solution)
        card = Card(badge="SLOWEST", tone="plain", title=f"{solution.name} takes {time}", anchor=stem)
        card.minor = record.command != "slowest"
        if time.startswith("stopped"):
            card.title, card.tone = f"{solution.name} is {time}", "warn"
        elif solution.limits:
            card.title += f" of the {limit(solution.limits.seconds)} allowed"
        found = [f"by {source(slowest.source)}"] if slowest.source else []
        if slowest.measured:
            found.append(f"the slowest of {count(slowest.measured, 'case')} timed")
        if slowest.size:
            card.gist = sized(slowest.size, record.size_unit)
        saved = Fact("saved", slowest.saved_as, literal=True)
        card.facts = said([Fact("size", card.gist), Fact("found", "; ".join(found)), saved])
        if slowest.input:
            card.listings = [Listing("input", slowest.input, file=f"{stem}.in")]
        if slowest.picture and not card.minor:
            card.pictures = [slowest.picture]
        cards.append(card)
    return cards
