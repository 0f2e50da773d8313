"""The faulty lines and the fix in words."""

from textwrap import dedent

from harness.record import Finding, Hunk, PartialFix
from harness.report import attachments
from harness.report.text import clip
from harness.report.wording.document import Code, Fact

_MOST_QUOTED = 12
_LONGEST_INPUT = 400


def advice(finding: Finding, name: str, stem: str) -> list[Fact]:
    facts = [Fact("also", hint) for hint in finding.hints]
    if fix := finding.fix:
        words = f"With this change it passes all {fix.cases:,} cases tried."
        file = stem and attachments.mended_name(stem, name)
        facts.append(Fact("likely", _place(name, fix.hunks), stressed=True, quote=_changes(fix.hunks), close=words))
        facts += [Fact("mended", file, literal=True, is_file=True)] if file else []
    if partial := finding.partial_fix:
        words = "This change mends this failure, and uncovers another."
        quote = _changes(partial.hunks)
        facts.append(Fact("likely", _place(name, partial.hunks), stressed=True, quote=quote, close=words))
        facts.append(_next_failure(partial, stem))
    lines = finding.code.split("\n")
    for each in finding.likely:
        quote = tuple("  " + line.strip() for line in lines[each.line - 1 : each.line])
        facts.append(Fact("suspect", f"{name}:{each.line}", quote=quote, close=each.reason))
    return facts


def code_of(finding: Finding, name: str) -> Code | None:
    """The source, if any line of it has been named."""
    change = finding.fix or finding.partial_fix
    marked = [each.line for each in finding.likely]
    for hunk in change.hunks if change else ():
        marked += range(hunk.line, hunk.line + max(len(hunk.before), 1))
    if not marked and finding.cause and finding.cause.kind in ("sanitizer", "crash", "cost", "source"):
        marked = finding.cause.lines[:1]
    return Code(name, finding.code.rstrip("\n").split("\n"), marked) if finding.code and marked else None


def _place(name: str, hunks: list[Hunk]) -> str:
    return f"{name}:{', '.join(str(hunk.line) for hunk in hunks)}"


def _changes(hunks: list[Hunk]) -> tuple[str, ...]:
    """Indentation is kept only as far as it differs within a change."""
    lines = []
    for hunk in hunks:
        texts = dedent("\n".join(hunk.before + hunk.after).expandtabs(4)).split("\n")
        signs = "-" * len(hunk.before) + "+" * len(hunk.after)
        lines += [f"{sign} {text}" for sign, text in zip(signs, texts, strict=False)]
    return tuple(lines) if len(lines) <= _MOST_QUOTED else (*lines[:_MOST_QUOTED], "  ...")


def _next_failure(partial: PartialFix, stem: str) -> Fact:
    given, right = (clip(" ".join(text.split()), 30) or "nothing" for text in (partial.actual, partial.expected))
    deed = f"prints {given} where the answer is {right}" if partial.verdict == "WA" else f"gets {partial.verdict}"
    lines = partial.input.splitlines()
    if len(partial.input) > _LONGEST_INPUT or len(lines) > _MOST_QUOTED:
        return Fact("next", f"It then {deed}, on the input in {stem or 'the record'}{'-next.in' * bool(stem)}.")
    return Fact("next", f"It then {deed}, on this input:", quote=tuple("  " + line for line in lines))
