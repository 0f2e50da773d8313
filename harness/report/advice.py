"""What the user could add to get more from a run."""

from harness.judging.session import Session
from harness.model import Verdict
from harness.record import RunRecord
from harness.report.wording.units import count

_GLANCE_TOKENS, _GLANCE_CHARACTERS = 12, 200


def advice(session: Session, record: RunRecord) -> list[str]:
    return list(
        filter(None, [_on_shrinking(session, record), _on_searching(session, record), _on_fixes(session, record)])
    )


def _on_shrinking(session: Session, record: RunRecord) -> str:
    for result in record.solutions:
        for finding in result.findings:
            text = finding.input
            is_long = len(text) > _GLANCE_CHARACTERS or len(text.split()) > _GLANCE_TOKENS
            if finding.shrinking and is_long and finding.verdict in (Verdict.WA, Verdict.RE):
                return session.problem.shrinking_advice
    return ""


def _on_fixes(session: Session, record: RunRecord) -> str:
    has_dialogue = any(finding.dialogue is not None for result in record.solutions for finding in result.findings)
    note = "--fix-time has no effect: no faulty line or fix is looked for on an interactive problem."
    return note if session.options.fix_time and has_dialogue else ""


def _on_searching(session: Session, record: RunRecord) -> str:
    problem, passed = session.problem, any(result.verdict is Verdict.AC for result in record.solutions)
    if record.command != "run" or problem.generators or not session.options.solutions or not passed:
        return ""
    options = "--spec or --gen"
    if not (problem.grader.compares or problem.grader.has_reference or problem.solutions):
        options += ", and --reference; or use --statement or --samples, with no --problem"
    tests = max(len(standing.test_results) for standing in session.ledger.standings)
    return f"Nothing was searched: only {count(tests, 'stored test')} ran. To search, add {options}."
