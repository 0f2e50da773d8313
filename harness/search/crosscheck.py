"""The solutions of one run beside each other: on the findings, and on a common set of cases."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from harness.graders.grader import Trial
from harness.inputs.case import SHIPPED, Batch, Origin, cases_from
from harness.judging.checking import survey
from harness.judging.judge import Failure, Solution
from harness.judging.ledger import Standing
from harness.judging.pace import Pace
from harness.judging.session import Session
from harness.judging.tasks import Bench
from harness.model import Verdict
from harness.record import Agreement, Answer, Group
from harness.search.order import solved
from harness.search.recipes import Given, Mixed, rounds
from harness.search.sweep import Sweep

FEW = 12
"""Up to this many solutions, each is run on every finding. With more, only on those that head a group."""
_SURVEY_SECONDS = 0.3
_ANSWER_KEPT = 2000
_RIGHT = "\0right"
"""Two right answers agree, however each is written."""


def try_counterexamples(session: Session) -> None:
    """No solution passes while it fails on another's counterexample."""
    recipes = {}
    for standing in session.ledger.standings:
        for failure in standing.decisive:
            batch = failure.trial.batch
            renamed = replace(batch, cases=cases_from(Origin("counterexamples"), batch.texts))
            recipes[failure.trial.input] = Given(renamed, width=len(batch))
    Sweep(session, session.ledger.standings, "trying each counterexample on the others").run(recipes.values())


def try_on(bench: Bench, solution: Solution, batch: Batch) -> Trial | None:
    judge = bench.judge(solution)
    if len(judge.takes(batch)) < len(batch):
        return None
    trial = judge.settle(batch)
    return None if trial.overran and len(batch) > 1 else trial  # Only a case alone can earn such a verdict.


def answers_to(bench: Bench, solution: Solution, pace: Pace, batch: Batch) -> dict[str, str]:
    """By whole input."""
    judge, problem = bench.judge(solution), bench.problem
    taken = judge.takes(batch)
    outputs, answers = survey(judge, pace, taken, _SURVEY_SECONDS), {}
    for single in taken.singles():
        if (output := outputs.get(single.texts[0])) is not None:
            text, right = problem.framing.write(single), single.answers
            accepted = right and problem.grader.rule.objection(text, right[0], output) is None
            answers[text] = _RIGHT if accepted else output
    return answers


class Crosscheck:
    def __init__(self, session: Session) -> None:
        self._session, self._standings = session, session.ledger.standings
        self._trials: dict[tuple[Standing, str], Trial | None] = {}
        for standing in self._standings:
            for failure in standing.failures:
                if not failure.solution.build:
                    self._trials[standing, failure.trial.input] = failure.trial

    def group_and_answer(self) -> None:
        """Groups the wrong solutions, and notes on each finding what the others answer."""
        groups, few = self._groups(), len(self._standings) <= FEW
        self._session.ledger.groups = [Group([each.solution.name for each in members]) for members in groups]
        most_cases = self._session.problem.framing.most_cases
        for owner in self._standings if few else [members[0] for members in groups]:
            for failure in owner.shown if few else owner.decisive[:1]:
                if not failure.solution.build and len(failure.trial.batch) <= most_cases:
                    owner.revise(failure, replace(failure, answers=self._answers(owner, failure)))

    def measure_agreement(self) -> None:
        """On the first small cases, and on every valid finding."""
        session, options = self._session, self._session.options
        generators = session.problem.small_generators
        if options.generator:
            generators = [session.problem.generator(options.generator)]
        first = next(rounds(generators, options.seed, options.cases), [])
        batch = session.result(session.submit(solved, Mixed(first)))
        batch = batch.pick(sorted(range(len(batch)), key=lambda index: len(batch.cases[index].text)))
        answers = session.results(
            session.submit(answers_to, each.solution, each.pace, batch) for each in self._standings
        )
        findings = {failure.trial.input for each in self._standings for failure in each.decisive}
        for standing, own in zip(self._standings, answers, strict=True):
            for text in findings:
                if trial := self._trials.get((standing, text)):
                    own[text] = _way_of_failing(trial) if trial.failed else _RIGHT
        differing, compared = [], []
        for mine in answers:
            compared.append([len(mine.keys() & theirs.keys()) for theirs in answers])
            agreeing = [len(mine.items() & theirs.items()) for theirs in answers]
            differing.append([both - same for both, same in zip(compared[-1], agreeing, strict=True)])
        if any(answers):
            names = [standing.solution.name for standing in self._standings]
            session.ledger.agreement = Agreement(names, differing, compared)

    def _groups(self) -> list[list[Standing]]:
        """The smallest counterexample first, each solution joins the first group whose leader it fails just like."""
        wrong = {standing: standing.decisive[0] for standing in self._standings if standing.failed}
        waiting, groups = sorted(wrong, key=lambda standing: len(wrong[standing].trial.input)), []
        while waiting:
            leader = waiting.pop(0)
            kin = [other for other in waiting if _same_story(wrong[leader], wrong[other])]
            # A costly failure is not worth a run for each pair: the same verdict on the same input has to do.
            if not wrong[leader].trial.overran:
                self._run([(other, wrong[leader]) for other in kin] + [(leader, wrong[other]) for other in kin])
            members = [
                other for other in kin if self._repeats(other, wrong[leader]) and self._repeats(leader, wrong[other])
            ]
            waiting = [other for other in waiting if other not in members]
            groups.append([leader, *members])
        return groups

    def _repeats(self, standing: Standing, failure: Failure) -> bool:
        """Whether a solution fails in that very way. With one known mistake, only the order of ties can differ."""
        trial = self._trials.get((standing, failure.trial.input))
        if failure.evidence and failure.evidence.mistake:
            return True
        return trial is not None and _way_of_failing(trial) == _way_of_failing(failure.trial)

    def _answers(self, owner: Standing, failure: Failure) -> list[Answer]:
        others, text = [standing for standing in self._standings if standing is not owner], failure.trial.input
        if failure.trial.overran and len(others) > FEW:
            others = [standing for standing in others if (standing, text) in self._trials]
        self._run((standing, failure) for standing in others)
        answers = []
        for standing in others:
            if trial := self._trials[standing, text]:
                answers.append(Answer(standing.solution.name, trial.verdict, trial.output[:_ANSWER_KEPT]))
        return answers

    def _run(self, pairs: Iterable[tuple[Standing, Failure]]) -> None:
        sent = {}
        for standing, failure in pairs:
            key = standing, failure.trial.input
            if key not in self._trials and _may_time_out(standing, failure):
                self._trials[key] = None
            elif key not in self._trials and key not in sent:
                sent[key] = self._session.submit(try_on, standing.solution, failure.trial.batch)
        self._trials.update(zip(sent, self._session.results(sent.values()), strict=True))


def _may_time_out(standing: Standing, failure: Failure) -> bool:
    """A package's slow submissions would spend a time limit on each of its large tests, and show nothing by it."""
    origin = failure.trial.batch.cases[-1].origin
    if not standing.solution.file.packaged or origin.source != SHIPPED or failure.shrinking:
        return False
    if known := standing.results.get(origin.test):
        return known.verdict is Verdict.TLE
    return any(result.verdict is Verdict.TLE for result in standing.results.values())


def _same_story(one: Failure, other: Failure) -> bool:
    def story(failure: Failure) -> Sequence[object]:
        evidence = failure.evidence
        return failure.verdict, failure.solution.build, type(evidence), evidence and evidence.mistake

    return story(one) == story(other)


def _way_of_failing(trial: Trial) -> str:
    return (
        " ".join(trial.output.split())
        if trial.verdict is Verdict.WA
        else f"\0{trial.verdict} {trial.execution.exit_code}"
    )
