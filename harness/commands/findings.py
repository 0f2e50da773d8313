"""From failures to findings: each is shrunk, audited, explained and saved, beside whatever else the run is doing."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace

from harness.explain import explain, explain_at_last, is_unexplained
from harness.explain.inquiry import Inquiry
from harness.inputs.case import SAMPLES, SAVED, SHIPPED, Batch
from harness.judging.judge import Failure, Solution
from harness.judging.ledger import Standing
from harness.judging.pace import Pace
from harness.judging.session import Session, ended_well
from harness.judging.tasks import Bench, Outcome
from harness.model import Cancelled, HarnessError, JuryFault, Scope, Verdict
from harness.problem import Problem
from harness.search.saved import UNSPECIFIED, provenance_of, save_test
from harness.shrink import confirm

_MOST_PICTURES = 4


def polish(bench: Bench, failure: Failure, judged: Solution, pace: Pace, seed: int | None) -> Failure:
    """`judged` is the judge's build. With no seed, the input stays as it is."""
    problem, found, unpolished = bench.problem, failure.trial, failure
    failure = replace(failure, found_as=found.batch.cases[-1].origin)
    with suppress(Cancelled):  # An interrupt keeps what has been done.
        if found.batch.source == SHIPPED:
            confirm.check_stored_answer(bench, found)
        failure = confirm.check_stability(bench, confirm.blame_undefined_behaviour(bench, failure))
        # A sample is known to be valid, and with a guessed spec nothing smaller is.
        if seed is not None and not (found.batch.source == SAMPLES and problem.assumptions.about_inputs):
            failure = confirm.shrink(bench, failure, pace, seed)
            failure = confirm.check_stability(bench, failure)
        if failure.solution.build:
            failure = confirm.try_judges_build(bench, failure, judged)
        if failure.verdict is Verdict.MLE:
            failure = confirm.measure_true_peak(bench, failure)
        failure = confirm.record_dialogue(bench, failure)
        batch = failure.trial.batch
        # One of the problem's own tests needs no reference, and may be beyond it.
        is_own_test = batch.source in (SAMPLES, SHIPPED) and failure.trial.input == found.input
        # Nor does a crash or an overrun on a spec's input, which is valid whatever the reference makes of it.
        needs_none = is_own_test or (problem.is_explored and failure.verdict is not Verdict.WA)
        if len(batch) <= problem.framing.most_cases and (problem.grader.audits_cheaply or not needs_none):
            try:
                problem.grader.audit(batch)
            except JuryFault:
                if is_own_test or not _is_answered_sample(problem, found.batch):
                    raise
                return polish(bench, unpolished, judged, pace, None)
        pictures = list(map(problem.format.draw, batch.texts)) if len(batch) <= _MOST_PICTURES else []
        failure = replace(failure, audited=True, pictures=list(filter(None, pictures)) if all(pictures) else [])
        failure = replace(failure, evidence=explain(Inquiry(bench, failure, pace)))
    return failure


def _is_answered_sample(problem: Problem, batch: Batch) -> bool:
    """A failure on it stands, whatever the reference does on smaller inputs."""
    name = batch.cases[-1].origin.test
    return batch.source == SAMPLES and any(test.name == name and test.answer for test in problem.tests)


def explain_further(bench: Bench, failure: Failure, pace: Pace) -> Failure:
    with suppress(Cancelled):
        failure = replace(failure, evidence=explain_at_last(Inquiry(bench, failure, pace)))
    return failure


@dataclass
class Findings:
    session: Session
    announce: Callable[[], None]
    shrinks: bool = True
    _sent: list[tuple[Standing, Failure, Future[Outcome[Failure]]]] = field(default_factory=list)

    def keep_up(self) -> None:
        """Start on the failures that settle a verdict, and enter those that are ready. It does not wait."""
        for standing in self.session.ledger.standings:
            if not standing.thorough:
                self._send(standing, standing.decisive[:1])
        for entry in [entry for entry in self._sent if entry[2].done()]:
            self._enter(*entry)

    def finish(self) -> None:
        """Wait until every failure that will be shown is a finding."""
        session = self.session
        on_news, session.on_news = session.on_news, lambda: None
        while True:
            for standing in session.ledger.standings:
                self._send(standing, standing.shown)
            if not self._sent:
                break
            standing, failure, _ = self._sent[0]
            session.progress(f"{failure.verdict} found in {standing.solution.name}; shrinking")
            self._enter(*self._sent[0])
        session.on_news = on_news

    def salvage(self) -> None:
        self.announce = lambda: None
        for entry in [entry for entry in self._sent if ended_well(entry[2])]:
            self._enter(*entry)

    def _send(self, standing: Standing, failures: list[Failure]) -> None:
        seed = self.session.options.seed if self.shrinks else None
        for failure in failures:
            if not failure.audited and self._is_as_declared(failure):
                standing.revise(failure, replace(failure, audited=True))
            elif not failure.audited and not any(failure is sent for _, sent, _ in self._sent):
                future = self.session.submit(polish, failure, standing.solution, standing.pace, seed)
                self._sent.append((standing, failure, future))

    def _is_as_declared(self, failure: Failure) -> bool:
        """In a run of a whole package, nobody waits to hear why a submission fails the test that it was meant to."""
        file, problem = failure.solution.file, self.session.problem
        is_whole_package = file.packaged and not self.session.options.solutions and not problem.generators
        is_on_its_tests = failure.trial.batch.source in (SAMPLES, SHIPPED) and not problem.grader.has_reference
        return is_whole_package and is_on_its_tests and failure.verdict in file.verdicts and not failure.solution.build

    def _enter(self, standing: Standing, failure: Failure, future: Future[Outcome[Failure]]) -> None:
        finding = self.session.result(future)
        self._sent = [entry for entry in self._sent if entry[2] is not future]
        if not failure.audited:
            if finding.trial.batch.source == SAVED:
                finding = replace(finding, provenance=provenance_of(self.session, finding.trial.batch))
            finding = self._saved(standing, finding)
        standing.revise(failure, finding)
        has_builds = self.session.bench.builder.variants(finding.solution.file.path)
        is_whole = failure.audited or not (finding.audited and has_builds and is_unexplained(finding))
        if not is_whole and not self.session.bench.runner.cancelled:
            self._sent.append((standing, finding, self.session.submit(explain_further, finding, standing.pace)))
        # A lone solution's finding does not wait for the sanitizers' build.
        is_awaited = len(self.session.ledger.standings) == 1
        if finding.scope is Scope.VALID and (is_whole or is_awaited):
            self.announce()

    def _saved(self, standing: Standing, finding: Failure) -> Failure:
        trial = finding.trial
        if self.session.problem.assumptions.behind(trial.input, trial.verdict, trial.objection):
            return finding
        is_own_test = trial.batch.source in (SAMPLES, SHIPPED) and not self.session.problem.generators
        is_allowed = finding.solution.build and finding.doubt
        if not (finding.audited and finding.shrinking) or finding.scope is Scope.ASSUMED or is_own_test or is_allowed:
            return finding
        subfolder = UNSPECIFIED if finding.doubt else finding.solution.build
        try:
            test = save_test(self.session, trial.batch, trial.input, trial.expected, subfolder)
        except HarnessError as error:  # What was found is still worth showing.
            self.session.ledger.lose(error)
            return finding
        standing.test_results[test.name] = False
        return replace(finding, saved_as=str(test.input))
