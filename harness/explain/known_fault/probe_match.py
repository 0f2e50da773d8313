"""Matching a solution's answers to the probes with those of a known fault. A false match is worse than none.

A match must hold both ways: the fault accounts for the solution's wrong answers, to the very value, and the solution
fails wherever the fault must. Exceptions are allowed only as far as the fault's own answers depend on the order of
ties, and no other fault may fit about as well.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from harness.problems.probes import Probes

LEAST_EVIDENCE = 16
"""The fewest probes on which a fault must be sure to show, and the solution must show it."""
LEAST_SHARE = 0.7
"""Of the solution's wrong answers that the fault gives too, and of the fault's sure failures that it repeats."""
EXCEPTIONS_PER_TIE = 0.4
"""Twins show only some orders of ties, so each probe on which they matter excuses this many that do not fit."""
LEAST_LEAD = 8
"""How many more probes must speak against the next fault than against the best."""


class Fit(NamedTuple):
    fault: str
    answered: int
    explained: int
    """Wrong answers of the solution that the fault may give."""
    unexplained: int
    repeated: int
    """Probes that the fault is sure to fail, on which the solution gives one of its answers."""
    avoided: int
    """Probes that the fault is sure to fail, on which the solution is right."""
    ties: int
    """Probes on which the fault's answer depends on the order of ties."""

    @property
    def against(self) -> int:
        return self.unexplained + self.avoided

    @property
    def convincing(self) -> bool:
        return (
            self.repeated >= LEAST_EVIDENCE
            and self.against <= 1 + EXCEPTIONS_PER_TIE * self.ties
            and self.explained >= LEAST_SHARE * (self.explained + self.unexplained)
            and self.repeated >= LEAST_SHARE * (self.repeated + self.avoided)
        )


def best_fit(probes: Probes, outputs: Sequence[str | None]) -> Fit | None:
    """`outputs[i]` is the answer to probe i, its tokens joined by one space, or None where there is none."""
    right = [" ".join(answer.split()) for answer in probes.answers]
    given = {index: output for index, output in enumerate(outputs) if output is not None}
    wrong = {index: output for index, output in given.items() if output != right[index]}

    def fit(name: str, possible: Mapping[int, Sequence[str]]) -> Fit:
        explained = {index for index, output in wrong.items() if output in possible.get(index, ())}
        sure = {index for index, answers in possible.items() if index in given and right[index] not in answers}
        ties = sum(len(answers) > 1 for index, answers in possible.items() if index in given)
        repeated, avoided = len(sure & explained), len(sure - wrong.keys())
        return Fit(name, len(given), len(explained), len(wrong) - len(explained), repeated, avoided, ties)

    fits = []
    for name, fault in probes.faults.items():
        # A fault of direction, such as swapped bounds, is sure to show only on the probes as they stand.
        fits.append(fit(name, {index: answers[:1] for index, answers in fault.answers.items()}))
        fits.append(fit(name, fault.answers))
    best = min((fit for fit in fits if fit.convincing), key=lambda fit: fit.against, default=None)
    if best is None or 2 * len(given) < len(right):
        return None
    if any(fit.fault != best.fault and fit.repeated and fit.against < best.against + LEAST_LEAD for fit in fits):
        return None
    return best
