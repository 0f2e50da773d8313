"""A finding in words."""

from collections.abc import Sequence

from harness.model import Scope, Verdict
from harness.record import Answer, Finding, Shrinking
from harness.report.text import ELLIPSIS, SPACE_MARK, clip
from harness.report.wording.difference import Difference, first_difference
from harness.report.wording.document import Card, Fact, Listing
from harness.report.wording.units import count, names, sentence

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
    wrong = finding.verdict is Verdict.WA
    difference = first_difference(finding.expected, finding.actual) if wrong else Difference(None, None, "")
    listings = [Listing("input", finding.input, file=stem and f"{stem}.in")]
    if finding.expected or wrong:
        listings.append(
            Listing("right answer", finding.expected, "good", stem and f"{stem}.ans", difference.in_expected)
        )
    if finding.actual or wrong:
        listings.append(Listing("its output", finding.actual, "bad", focus=difference.in_actual))
    cause = finding.cause
    explained = cause.summary if cause and cause.kind != "unknown" else ""
    facts = [
        Fact("detail", finding.detail),
        Fact("differs", "" if _told_in_title(finding) else difference.words),
        Fact("open point", finding.open_point),
        Fact("build", finding.build and f"only the {finding.build} build shows this; the judge's build does not"),
        Fact("note", _unseen(finding.input)),
        Fact("cause", cause.summary if cause else "", stressed=bool(explained)),
        Fact("evidence", cause.evidence if cause else ""),
        Fact("errs like", cause.fault if cause and cause.fault not in cause.summary + cause.evidence else ""),
        Fact("found", _origin(finding, size_unit)),
        Fact("saved", finding.saved_as, literal=True),
        Fact("rerun", finding.reproduce, literal=True),
    ]
    own = Answer(name, finding.verdict, finding.actual)
    others = [answer for answer in finding.answers if answer.solution != name]
    return Card(
        badge=finding.verdict.value,
        tone="bad" if finding.scope is Scope.VALID else "warn",
        title=f"{name} {_deed(finding)}",
        anchor=stem,
        solution=name,
        listings=listings,
        pictures=finding.pictures,
        messages=[Listing("end of stderr", finding.stderr.expandtabs(4), tail=True)] if finding.stderr.strip() else [],
        answers=tally([own, *others]) if others else [],
        facts=[fact for fact in facts if fact.text],
        gist=explained if finding.build else finding.open_point or explained or finding.detail,
    )


def _told_in_title(finding: Finding) -> bool:
    """A checker may accept other answers than `expected`, so the title quotes only where none has spoken."""
    outputs = (finding.expected.strip(), finding.actual.strip())
    short = all(len(output) <= _SHORT and "\n" not in output for output in outputs)
    return finding.verdict is Verdict.WA and short and not finding.detail and outputs[0] != outputs[1]


def _deed(finding: Finding) -> str:
    deed = _DEEDS.get(finding.verdict, "fails")
    if _told_in_title(finding):
        given, right = (output.strip() or "nothing" for output in (finding.actual, finding.expected))
        deed = f"prints {given} where the answer is {right}"
    return deed + (f" in an input of {finding.case_count:,} cases" if finding.case_count > 1 else "")


def _unseen(text: str) -> str:
    traits = {
        "\\r is a carriage return": "\r" in text,
        f"{SPACE_MARK} is a space": " \n" in text or " \r\n" in text,
        "the input has no final newline": bool(text) and not text.endswith("\n"),
    }
    return "; ".join(trait for trait, holds in traits.items() if holds)


def _origin(finding: Finding, size_unit: str) -> str:
    shrunk = shrinking_words(finding.shrinking, size_unit, finding.case_count)
    return "; ".join(filter(None, [finding.source and f"by {finding.source}", shrunk]))


def shrinking_words(shrinking: Shrinking | None, size_unit: str, cases: int = 1) -> str:
    if shrinking is None:
        return ""
    size = f"{shrinking.size:,} {size_unit}"
    runs = count(shrinking.runs, "run")
    if shrinking.from_cases > cases:
        before = f"{count(shrinking.from_cases, 'case')} ({shrinking.from_size:,} {size_unit})"
        words = f"shrunk from {before} to {size} in {runs}"
    elif shrinking.size < shrinking.from_size:
        words = f"shrunk from {shrinking.from_size:,} to {size} in {runs}"
    else:
        words = f"{runs} found nothing smaller than {size}" if shrinking.runs else f"it has {size}"
    early = "Shrinking stopped early, so a smaller input may exist"
    return f"{sentence(words)} {early}" if shrinking.stopped_early else words


def tally(answers: Sequence[Answer]) -> list[Fact]:
    """Each distinct answer with the solutions that gave it: right ones first, then the commonest."""
    alike: dict[tuple[Verdict | None, str], list[str]] = {}
    for answer in answers:
        finished = answer.verdict in (None, Verdict.AC, Verdict.WA)
        output = " ".join(answer.output.split()) if finished else ""
        alike.setdefault((answer.verdict, output), []).append(answer.solution)
    ordered = sorted(alike.items(), key=lambda item: (item[0][0] is not Verdict.AC, -len(item[1])))
    outputs = [output for (_, output), _ in ordered if output]
    parting = min((first_difference(outputs[0], output).in_actual or 0 for output in outputs[1:]), default=0)
    return [
        Fact(_answer_words(verdict, output, parting), names(solutions, len(solutions)), short=names(solutions, 7))
        for (verdict, output), solutions in ordered
    ]


def _answer_words(verdict: Verdict | None, output: str, parting: int) -> str:
    """A long output is quoted from `parting`, where the answers begin to differ."""
    quoted = ELLIPSIS + output[parting:] if parting and len(output) > _SHORT else output
    shown = clip(quoted, _SHORT) or "no output"
    if verdict is None:
        return shown
    return {Verdict.AC: f"{shown} (right)", Verdict.WA: f"{shown} (wrong)"}.get(verdict, verdict.value)
