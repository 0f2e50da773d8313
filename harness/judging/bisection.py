"""The one bisection of batches: from many cases to the few that matter, in far fewer runs than cases."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence

from harness.graders.grader import Trial
from harness.inputs.case import Batch

Attempt = Callable[[Batch], Trial | None]
"""Runs the cases, and gives the trial if it shows the failure."""


def narrow(
    batches: Sequence[Batch],
    suspect: Callable[[Sequence[Batch]], Iterable[Batch]],
    parts: int = 2,
) -> Iterator[Batch]:
    """The single cases that stay under suspicion.

    `suspect` is shown some batches and yields those that it cannot clear. Each of these is cut into parts, which it is
    shown in turn. It is lazy and goes depth first, so cases are met in order and a caller may stop at the first.
    """
    for batch in suspect(batches):
        if len(batch) == 1:
            yield batch
        else:
            yield from narrow(batch.cut(-(-len(batch) // parts)), suspect, parts)


def shortest_start(attempt: Attempt, trial: Trial, deadline: float) -> Trial:
    """The failing batch, cut off after the first case with which it fails."""
    return _shortest(attempt, trial, lambda length: trial.batch[:length], deadline)


def fewest_cases(attempt: Attempt, trial: Trial, deadline: float) -> Trial:
    """For a failure that no case causes alone: cut the start, then runs of cases from the middle."""
    batch = trial.batch
    if len(batch) > 1 and (last := attempt(batch[-1:])):
        return last
    trial = _shortest(attempt, trial, lambda length: batch[-length:], deadline)
    width = len(trial.batch) // 2
    # Deleting less than a 32nd of a long sequence at a time costs more runs than it is worth.
    while width >= max(1, len(trial.batch) // 32):
        start = 0
        while start < len(trial.batch) > width and time.monotonic() < deadline:
            if shorter := attempt(Batch.chain([trial.batch[:start], trial.batch[start + width :]])):
                trial = shorter
            else:
                start += width
        width //= 2
    return trial


def _shortest(attempt: Attempt, trial: Trial, cut: Callable[[int], Batch], deadline: float) -> Trial:
    passing = 0
    while len(trial.batch) - passing > 1 and time.monotonic() < deadline:
        length = (passing + len(trial.batch)) // 2
        if shorter := attempt(cut(length)):
            trial = shorter
        else:
            passing = length
    return trial
