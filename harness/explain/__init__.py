"""The likely cause of a failure, stated only as far as the evidence goes.

Each explainer is a module here. `fixing` looks for the faulty line and a fix, among the `edits`.
"""

from collections.abc import Callable

from harness.explain import (
    crash,
    exit_code,
    known_fault,
    leftover,
    output_form,
    redirected,
    stall,
    static_memory,
    undefined,
    unread,
    unstable,
)
from harness.explain.inquiry import Inquiry
from harness.judging.judge import Evidence, Failure

Explainer = Callable[[Inquiry], Evidence | None]

EXPLAINERS: list[Explainer] = [
    redirected.explain,
    redirected.explain_files,
    stall.explain,
    unread.explain_count,
    undefined.explain_crash,
    unstable.explain,
    undefined.explain_build,
    crash.explain_thread,
    unread.explain_rest,
    output_form.explain,
    leftover.explain,
    known_fault.explain,
    crash.explain,
    exit_code.explain,
    static_memory.explain,
    known_fault.explain_nothing,
]
"""The first that has evidence is reported."""


def explain(inquiry: Inquiry) -> Evidence | None:
    for explainer in EXPLAINERS:
        if evidence := explainer(inquiry):
            return evidence
    return None


def is_unexplained(failure: Failure) -> bool:
    return failure.evidence is None or isinstance(failure.evidence, known_fault.NoKnownFault)


def explain_at_last(inquiry: Inquiry) -> Evidence | None:
    """For an unexplained failure. It waits for a compiler, so the finding can be shown first."""
    return undefined.explain_wrong_answer(inquiry) or inquiry.failure.evidence
