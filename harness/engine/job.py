"""What every command that judges solutions shares: the builds, the findings, and the record."""

import time
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Literal

from msgspec import structs

from harness.engine.contestant import Contestant
from harness.engine.entries import Entry, build_entries, find_entries
from harness.engine.explain import explain
from harness.engine.history import update_history
from harness.engine.lead import Lead
from harness.engine.results import result_of, shown_leads
from harness.engine.session import Session
from harness.engine.stored import cases_folder, save_lead, save_test, saved_name
from harness.engine.witness import check_stability, measure_true_peak, shrink_lead, try_judges_build
from harness.files import as_unicode
from harness.model import HarnessError, JuryFault, Verdict
from harness.problem import Problem
from harness.record import Fault, RunRecord


class Job:
    """A record comes out of it however it ends."""

    def __init__(self, session: Session, command: Literal["run", "regress", "slowest"]) -> None:
        problem, options = session.problem, session.options
        self.session = session
        self.entries: list[Entry] = []
        self.contestants: list[Contestant] = []
        self.record = RunRecord(
            problem=as_unicode(problem.id),
            seed=options.seed,
            solutions=[],
            title=as_unicode(problem.title),
            command=command,
            started=datetime.now().astimezone().isoformat(timespec="seconds"),
            size_unit=problem.size_unit,
            strict=options.strict,
        )
        self.unfinished = ""
        """Why a solution with no failure gets no verdict."""
        self._lost_work = False
        self._polished: set[Lead] = set()

    def carry_out(self, work: Callable[["Job"], None]) -> RunRecord:
        session, record, started = self.session, self.record, time.monotonic()
        self.entries, record.notes = find_entries(session)
        try:
            work(self)
        except KeyboardInterrupt:
            session.stop()
            record.interrupted, self.unfinished = True, "Not judged: the run was interrupted."
        except JuryFault as fault:
            session.stop()
            culprit, reason = as_unicode(fault.culprit), as_unicode(fault.reason)
            record.fault = Fault(culprit, reason, fault.input and as_unicode(fault.input))
            self.unfinished = f"Not judged: {culprit} is at fault."
            for contestant in self.contestants:
                contestant.leads.clear()
        if not record.fault:
            try:
                self._keep()
            except HarnessError as error:
                # What was found is still worth showing.
                self._lost_work = True
                record.notes.append(str(error))
        record.solutions = [result_of(each, session.problem, session.options, self.unfinished) for each in self.entries]
        record.notes = [as_unicode(note) for note in (*record.notes, *session.problem.notes())]
        record.exit_code = self._exit_code()
        record.seconds = time.monotonic() - started
        return record

    def build(self) -> None:
        self.contestants = build_entries(self.session, self.entries)

    def polish(self, *, shrink: bool) -> None:
        """Shrink, confirm and explain each lead that is new."""
        session = self.session
        new = [(each, lead) for each in self.contestants for lead in shown_leads(each) if lead not in self._polished]
        self._polished.update(lead for _, lead in new)

        def polish(pair: tuple[Contestant, Lead]) -> None:
            contestant, lead = pair
            session.progress(f"{lead.trial.verdict} found in {contestant.name}; shrinking", None, self._cases)
            check_stability(lead)
            if shrink:
                shrink_lead(lead, contestant, session.options.seed)
                check_stability(lead)
            if lead.build:
                try_judges_build(lead, contestant)
            if lead.trial.verdict is Verdict.MLE:
                measure_true_peak(lead)
            if not lead.too_long and session.problem.has_reference:
                session.compute(_audit, lead.trial.block.cases)
            lead.cause = explain(session, contestant, lead)

        session.each(polish, new)
        for contestant in self.contestants:
            contestant.drop_repeats()

    @property
    def _cases(self) -> int:
        return sum(contestant.cases for contestant in self.contestants)

    def _keep(self) -> None:
        """Save each shrunk finding as a regression test, and what each stored test did."""
        problem, out = self.session.problem, self.session.options.out
        for contestant in self.contestants:
            for lead in shown_leads(contestant):
                is_stored = lead.source in ("samples", "shipped") and not problem.generators
                if lead.shrinking and not lead.build and not is_stored:
                    path = save_lead(lead, out)
                    lead.saved_as = str(path)
                    contestant.stored_results[saved_name(path, out, problem)] = False
            if contestant.slowest and contestant.slowest_test:
                path = save_test(cases_folder(out, problem), *contestant.slowest_test)
                contestant.slowest = structs.replace(contestant.slowest, saved_as=as_unicode(str(path)))
            if contestant.stored_results:
                regression = update_history(contestant, out)
                contestant.regression = regression if self.record.command == "regress" else None

    def _exit_code(self) -> int:
        record = self.record
        if record.interrupted:
            return 130
        if record.fault or self._lost_work or any(entry.obstacle for entry in self.entries):
            return 2
        if record.disagreements or any(each.verdict is not None and not each.passed for each in record.solutions):
            return 1
        # With no reference, solutions that agree get no verdict, and that is all that was asked.
        return 2 if any(each.verdict is None and not each.cases for each in record.solutions) else 0


def _audit(problem: Problem, cases: Sequence[str]) -> None:
    problem.audit(cases)
