"""A finding in words."""

from collections.abc import Sequence

from harness.model import Scope, Verdict
from harness.record import Answer, Finding, Shrinking
from harness.report.text import ELLIPSIS, SPACE_MARK, clip
from harness.report.wording.document import Card, Fact, Listing, said
from harness.report.wording.findings.difference import Difference, first_difference, objected_token
from harness.report.wording.findings.fixes import advice, code_of
from harness.report.wording.units import count, names, sized, source

_DEEDS = {
    Verdict.WA: "gives a wrong answer",
    Verdict.TLE: "runs out of time",
    Verdict.MLE: "runs out of memory",
    Verdict.OLE: "prints too much",
    Verdict.RE: "crashes",
    Verdict.CE: "does not compile",
}
_SHORT = 20


def finding_card(finding: Finding, name: str, stem: str = "", size_unit: str = "in size") -> Card:
    """`stem` names the finding's files, where a run's folder holds them."""
    deed, difference = _what_happened(finding)
    card = Card(
        badge=badge(finding),
        tone="bad" if finding.scope is Scope.VALID else "warn",
        title=_title(finding, name, deed),
        anchor=stem,
        solution=name,
        listings=_listings(finding, stem, difference),
        reasons=_reasons(finding, name, deed, difference) + advice(finding, name, stem),
        code=code_of(finding, name),
        pictures=finding.pictures,
        facts=_whereabouts(finding, size_unit),
        gist=gist(finding),
    )
    if finding.stderr.strip():
        quoted_in_cause = finding.cause is not None and finding.cause.kind == "sanitizer"
        card.messages = [Listing("end of stderr", finding.stderr.expandtabs(4), tail=True, detail=quoted_in_cause)]
    if others := [answer for answer in finding.answers if answer.solution != name]:
        answers = [Answer(name, finding.verdict, finding.actual), *others]
        card.answers = tally(answers, by_verdict=finding.dialogue is not None)
    return card


def badge(finding: Finding) -> str:
    return finding.verdict + ("?" if finding.scope is Scope.ASSUMED else "")


def gist(finding: Finding) -> str:
    """The one thing to say about it where there is no room for its card."""
    if finding.scope is Scope.ASSUMED:
        return "check: " + " ".join(finding.assumptions)
    if finding.open_point and not finding.build:
        return finding.open_point
    if finding.cause and finding.cause.kind != "unknown":
        return finding.cause.summary
    return finding.open_point


def _what_happened(finding: Finding) -> tuple[str, Difference]:
    """The deed, and where the outputs part. The difference has words only if the deed leaves something to say."""
    deed = _DEEDS.get(finding.verdict, "fails")
    detail = finding.detail.replace("ran past the time limit of", "stopped at")  # as version 1 recorded it
    if finding.verdict is not Verdict.WA:
        return (f"{deed} ({detail})" if detail else deed), Difference()
    if finding.dialogue is not None:
        return deed, Difference(words=detail)
    objected = objected_token(detail, finding.expected, finding.actual)
    difference = objected or first_difference(finding.expected, finding.actual)
    if detail and not objected:  # A checker spoke, and it may accept other answers than `expected`.
        return deed, difference._replace(words=detail)
    right, given = finding.expected.strip() or "nothing", finding.actual.strip() or "nothing"
    if right != given and max(len(right), len(given)) <= _SHORT and "\n" not in right + given:
        return f"prints {given} where the answer is {right}", difference._replace(words="")
    if finding.cause and finding.cause.kind == "form":
        return deed, difference._replace(words="")
    return deed, difference


def _title(finding: Finding, name: str, deed: str) -> str:
    title = f"{name} has undefined behaviour" if finding.build else f"{name} {deed}"
    if finding.case_count > 1:
        title += f" in an input of {finding.case_count:,} cases"
    if finding.scope is Scope.ASSUMED:
        return f"If this input is allowed, {title}"
    return title


def _listings(finding: Finding, stem: str, difference: Difference) -> list[Listing]:
    if finding.dialogue is not None:
        return [
            Listing("hidden input", finding.input, file=stem and f"{stem}.in"),
            Listing("dialogue", finding.dialogue, file=stem and f"{stem}.txt", tail=True),
        ]
    wrong = finding.verdict is Verdict.WA
    listings = [Listing("input", finding.input, file=stem and f"{stem}.in")]
    if finding.expected or wrong:
        file = stem and f"{stem}.ans"
        listings.append(Listing("right answer", finding.expected, "good", file, difference.in_expected))
    if finding.actual or wrong:
        label = f"{finding.build} build's output" if finding.build else "its output"
        listings.append(Listing(label, finding.actual, "bad", focus=difference.in_actual))
    return listings


def _reasons(finding: Finding, name: str, deed: str, difference: Difference) -> list[Fact]:
    reasons = []
    if finding.scope is Scope.ASSUMED:
        reasons.append(Fact("unsure", "It fails if these assumptions hold: check them.", stressed=True))
        reasons += [Fact("check", assumption) for assumption in finding.assumptions]
    reasons.append(Fact("detail", difference.words))
    if finding.dialogue:
        reasons.append(Fact("key", "> begins the solution's lines, and < the interactor's"))
    if cause := finding.cause:
        known = cause.kind != "unknown"
        if known or not (finding.likely or finding.fix or finding.partial_fix):  # Each of these says more.
            reasons.append(Fact("cause", cause.summary, stressed=known, detail=not known))
        if cause.fault != name:  # A solution that is meant to be wrong is no evidence about itself.
            reasons.append(Fact("evidence", cause.evidence, detail=cause.kind in ("unknown", "sanitizer")))
            if cause.fault not in cause.summary + cause.evidence:
                reasons.append(Fact("resembles", f"the known wrong solution {cause.fault}", detail=True))
    if finding.build:
        judged = "happened to answer right, but" if finding.expected else "happened to end well, but"
        if finding.overran:
            judged = f"{_DEEDS[finding.overran]}, and"
        reasons.append(Fact("build", f"The judge's build {judged} the {finding.build} build {deed}."))
    else:
        reasons.append(Fact("input has", finding.open_point))
    return said([*reasons, Fact("note", _unseen(finding.input))])


def _unseen(text: str) -> str:
    traits = {
        "\\r is a carriage return": "\r" in text,
        f"{SPACE_MARK} is a space": " \n" in text or " \r\n" in text,
        "the input has no final newline": bool(text) and not text.endswith("\n"),
    }
    return "; ".join(trait for trait, holds in traits.items() if holds)


def _whereabouts(finding: Finding, size_unit: str) -> list[Fact]:
    found = []
    if finding.source and not finding.origin:
        found.append(f"by {source(finding.source)}")
    if shrunk := shrinking_words(finding.shrinking, size_unit, finding.case_count):
        found.append(shrunk)
    facts = [
        Fact("origin", finding.origin),
        Fact("found", "; ".join(found)),
        Fact("made by", finding.generated_by, literal=True),
        Fact("saved", finding.saved_as, literal=True),
        Fact("rerun", finding.reproduce, literal=True),
    ]
    return said(facts)


def shrinking_words(shrinking: Shrinking | None, size_unit: str, cases: int = 1) -> str:
    if shrinking is None:
        return ""
    size = sized(shrinking.size, size_unit)
    runs = count(shrinking.runs, "run")
    if shrinking.from_cases > cases:
        before = f"{count(shrinking.from_cases, 'case')} ({sized(shrinking.from_size, size_unit)})"
        words = f"shrunk from {before} to {size} in {runs}"
    elif shrinking.size < shrinking.from_size:
        words = f"shrunk from {shrinking.from_size:,} to {size} in {runs}"
    elif shrinking.runs:
        words = f"{runs} found nothing smaller than {size}"
    else:
        words = f"the input has {size}"
    if shrinking.stopped_early:
        words += ". Shrinking stopped early, so a smaller input may exist"
    return words


def tally(answers: Sequence[Answer], *, by_verdict: bool = False) -> list[Fact]:
    """Each distinct answer with the solutions that gave it: right ones first, then the commonest."""
    alike: dict[tuple[Verdict | None, str], list[str]] = {}
    for answer in answers:
        finished = answer.verdict in (None, Verdict.AC, Verdict.WA) and not by_verdict
        output = " ".join(answer.output.split()) if finished else ""
        alike.setdefault((answer.verdict, output), []).append(answer.solution)
    ordered = sorted(alike.items(), key=lambda item: (item[0][0] is not Verdict.AC, -len(item[1])))
    outputs = [output for (_, output), _ in ordered if output]
    parting = min((first_difference(outputs[0], output).in_actual or 0 for output in outputs[1:]), default=0)
    facts = []
    for (verdict, output), solutions in ordered:
        words = str(verdict) if by_verdict else _answer_words(verdict, output, parting)
        facts.append(Fact(words, names(solutions, len(solutions)), short=names(solutions, 7)))
    return facts


def _answer_words(verdict: Verdict | None, output: str, parting: int) -> str:
    """A long output is quoted from `parting`, where the answers begin to differ."""
    quoted = ELLIPSIS + output[parting:] if parting and len(output) > _SHORT else output
    shown = clip(quoted, _SHORT) or "no output"
    if verdict is None:
        return shown
    return {Verdict.AC: f"{shown} (right)", Verdict.WA: f"{shown} (wrong)"}.get(verdict, verdict.value)
