"""Checking the answers of runs that were made for their time."""

import threading
from collections.abc import Callable, Sequence
from functools import partial

from harness.engine.batches import Checking
from harness.engine.contestant import Contestant
from harness.engine.isolate import isolate
from harness.engine.judge import OVERRUNS, Trial
from harness.engine.lead import Lead
from harness.model import Verdict


class Referee:
    """It keeps one finding of each verdict, and counts a case once however often it is run."""

    def __init__(self, contestant: Contestant) -> None:
        self.past_limit: Lead | None = None
        """The case that ran past the time limit with nothing else running."""
        self._contestant = contestant
        self._explained = {Verdict.TLE}
        """The verdicts of a batch that need no inquiry. The sieve itself traces a batch that was slow."""
        self._lock = threading.Lock()

    def inspector(self, source: str, fresh: Sequence[str] = ()) -> Callable[[Trial], None]:
        """What to show each run to. A single case must have had the real limits, and a TLE must have come alone."""
        return partial(self._inspect, source, set(fresh))

    def _inspect(self, source: str, uncounted: set[str], trial: Trial) -> None:
        contestant, single = self._contestant, len(trial.block) == 1
        if single or not trial.failed:
            contestant.observe(trial)
        too_long = len(trial.block) > contestant.batch_ceiling
        if single or not trial.failed or (trial.outputs is not None and not too_long):
            before = len(uncounted)
            uncounted.difference_update(trial.block.cases)
            contestant.count(source, before - len(uncounted), cpu_seconds=trial.execution.cpu_seconds)
        if trial.failed and single:
            self._keep(Lead(contestant.judge, trial, source))
        elif trial.failed and trial.verdict not in self._explained and not too_long:
            self._inquire(source, trial)

    def _inquire(self, source: str, trial: Trial) -> None:
        """Tell a fault from the mere length of a batch, as `run` does."""
        contestant = self._contestant
        checking = Checking(contestant, trial.block, source)
        checking.advance(len(trial.block))
        if not checking.leads and trial.verdict not in OVERRUNS:
            checking.leads.append(isolate(contestant.judge, trial, source))  # It fails only sometimes.
        for lead in checking.leads:
            self._keep(lead)
        if checking.stopped:
            self._explained.add(trial.verdict)

    def _keep(self, lead: Lead) -> None:
        contestant, verdict = self._contestant, lead.trial.verdict
        with self._lock:
            if not lead.open_point:
                self._explained.add(verdict)
                if verdict is Verdict.TLE and len(lead.trial.block) == 1:
                    self.past_limit = self.past_limit or lead
            if lead.open_point or all(each.trial.verdict is not verdict for each in contestant.valid_leads):
                contestant.add(lead)
