"""The faulty lines and the fix, from the evidence into the record."""

from contextlib import suppress

from msgspec import structs

from harness.explain.fixing.diagnosis import Diagnosis, Mending, Suspect
from harness.explain.known_fault import NoKnownFault
from harness.files import as_unicode, decode, encode
from harness.record import Cause, Finding, Fix, Hunk, Likely, PartialFix
from harness.report.causes import cause_of
from harness.report.wording.units import count

_MOST_SHOWN = 3
_UNCHECKED = {
    "time": "An edit may fix it, but time ran out before it was checked: raise --fix-time.",
    "inputs": "An edit may fix it, but the inputs are too few or too alike to check that, so none is offered.",
    "outputs": "An edit may fix it, but without a checker that cannot be checked, so none is offered.",
    "sanitizers": "An edit may fix it, but it could not be checked under the sanitizers, so none is offered.",
}


def add_diagnosis(finding: Finding, diagnosis: Diagnosis) -> None:
    evidence = sorted(diagnosis.causes, key=lambda each: isinstance(each, NoKnownFault))
    first, *others = [*map(cause_of, evidence)] or [Cause("unknown", "no cause was found")]
    finding.cause = structs.replace(first, lines=[suspect.line for suspect in diagnosis.suspects])
    finding.hints = [cause.summary for cause in others if cause.kind != "unknown"]
    finding.hints += [_UNCHECKED[diagnosis.unchecked]] if diagnosis.unchecked else []
    finding.code = _readable(diagnosis.source)
    if diagnosis.mending:
        _add_mending(finding, diagnosis.mending)
    if not finding.fix:
        shown = diagnosis.suspects[bool(diagnosis.mending) : _MOST_SHOWN]
        finding.likely = [Likely(each.line, _reason(each)) for each in shown if each.is_supported]


def _add_mending(finding: Finding, mending: Mending) -> None:
    patch, trial = mending.patch, mending.next_failure
    hunks = [Hunk(line, [*map(_readable, before)], [*map(_readable, after)]) for line, before, after in patch.hunks]
    if trial is None:
        finding.fix = Fix(patch.diff, mending.cases, hunks, decode(patch.mended))
    else:
        expected = trial.expected or ""
        actual = trial.output[: 2 * len(expected) + 100]
        finding.partial_fix = PartialFix(hunks, trial.verdict, trial.input, expected, actual)


def _readable(code: str) -> str:
    """Chinese comments as Windows saves them. Text in other encodings is seldom valid as this."""
    if as_unicode(code) != code:
        with suppress(UnicodeDecodeError):
            return encode(code).decode("gb2312")
    return code


def _reason(suspect: Suspect) -> str:
    mended = "all" if suspect.mends == suspect.failing else f"{suspect.mends} of"
    failing = count(suspect.failing, "failing case")
    return f"An edit here mends {mended} {failing}, and breaks none of {suspect.passing} passing ones."
