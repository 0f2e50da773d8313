"""An output that is wrong in its shape or spelling, and not in what was computed."""

from dataclasses import dataclass

from harness.explain import known_fault
from harness.explain.inquiry import Inquiry
from harness.judging.form import Form, form_of


@dataclass(frozen=True)
class WrongForm(known_fault.WithKnownFault):
    form: Form


def explain(inquiry: Inquiry) -> WrongForm | None:
    form = form_of(inquiry.failure.trial)
    return WrongForm(known_fault.explain(inquiry), form) if form else None
