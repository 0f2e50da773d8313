"""Checking the answers of runs that were made for their time."""

import threading
from collections.abc import Callable, Sequence
from functools import partial

from harness.engine.batches import Checking
from harness.engine.contestant import Contestant
from harness.engine.judge import Trial
from harness.engine.lead import Lead
from harness.model import Verdict

_MOST_INQUIRIES = 3


class Referee:
    """It keeps one finding of each verdict, and counts a case once however often it is run."""

    def __init__(self, contestant: Contestant) -> None:
        self.past_limit: Lead | None = None
        """The case that ran past the time limit with nothing else running."""
        self._contestant = contestant
        self._inquiries = dict.fromkeys(Verdict, _MOST_INQUIRIES)
        self._lock = threading.Lock()

    def inspector(self, source: str, fresh: Sequence[str] = ()) -> Callable[[Trial], None]:
        """What to show each run to. A single case must have had the real limits, and a TLE must have come alone."""
        return partial(self._inspect, source, set(fresh))

    def _inspect(self, source: str, uncounted: set[str], trial: Trial) -> None:
        contestant, single = self._contestant, len(trial.block) == 1
        if single or not trial.failed:
            contestant.observe(trial)
        if single or not trial.failed or trial.outputs is not None:
            before = len(uncounted)
            uncounted.difference_update(trial.block.cases)
            contestant.count(source, before - len(uncounted), cpu_seconds=trial.execution.cpu_seconds)
        if trial.failed and single:
            self._keep(Lead(contestant.judge, trial, source))
        elif trial.failed and trial.verdict is not Verdict.TLE and self._may_inquire(trial.verdict):
            # Only the search that `run` makes can tell a fault from the mere length of a batch.
            checking = Checking(contestant, trial.block, source)
            checking.advance(len(trial.block))
            for lead in checking.leads:
                self._keep(lead)

    def _may_inquire(self, verdict: Verdict) -> bool:
        with self._lock:
            self._inquiries[verdict] -= 1
            return self._inquiries[verdict] >= 0

    def _keep(self, lead: Lead) -> None:
        contestant, verdict = self._contestant, lead.trial.verdict
        with self._lock:
            if lead.open_point:
                contestant.add(lead)
                return
            if verdict is Verdict.TLE and len(lead.trial.block) == 1:
                self.past_limit = self.past_limit or lead
            self._inquiries[verdict] = 0
            if all(each.trial.verdict is not verdict for each in contestant.valid_leads):
                contestant.add(lead)
