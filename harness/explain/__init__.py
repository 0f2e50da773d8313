"""The likely cause of a failure, stated only as far as the evidence goes. Each explainer is a file of this folder."""

from collections.abc import Callable

from harness.explain import freopen, known_fault, leftover, output_form, undefined, unstable
from harness.explain.inquiry import Inquiry
from harness.judging.judge import Evidence

Explainer = Callable[[Inquiry], Evidence | None]

EXPLAINERS: list[Explainer] = [
    freopen.explain,
    undefined.explain_crash,
    unstable.explain,
    undefined.explain_build,
    output_form.explain,
    leftover.explain,
    known_fault.explain,
    undefined.explain_large_input,
    known_fault.explain_nothing,
]
"""The first that has evidence is reported."""


def explain(inquiry: Inquiry) -> Evidence | None:
    for explainer in EXPLAINERS:
        if evidence := explainer(inquiry):
            return evidence
    return None
