"""The likely cause of a failure, stated only as far as the evidence goes. Each explainer is a file of this folder."""

from collections.abc import Callable, Sequence

from harness.explain import (
    crash,
    exit_code,
    freopen,
    known_fault,
    leftover,
    output_form,
    static_memory,
    undefined,
    unread,
    unstable,
)
from harness.explain.inquiry import Inquiry
from harness.judging.judge import Evidence

Explainer = Callable[[Inquiry], Evidence | None]

EXPLAINERS: list[Explainer] = [
    freopen.explain,
    unread.explain_count,
    undefined.explain_crash,
    unstable.explain,
    undefined.explain_build,
    unread.explain_rest,
    output_form.explain,
    leftover.explain,
    known_fault.explain,
    crash.explain,
    exit_code.explain,
    static_memory.explain,
]
"""The first that has evidence is reported."""
LAST_EXPLAINERS: list[Explainer] = [undefined.explain_wrong_answer, known_fault.explain_nothing]
"""These may wait for a compiler, so a finding can be shown before them."""


def explain(inquiry: Inquiry, explainers: Sequence[Explainer] = (*EXPLAINERS, *LAST_EXPLAINERS)) -> Evidence | None:
    for explainer in explainers:
        if evidence := explainer(inquiry):
            return evidence
    return None
