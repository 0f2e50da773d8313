"""The solutions of one run beside each other: on the findings, and on a common set of cases."""

from collections.abc import Sequence
from dataclasses import replace

from harness.engine.contestant import Contestant
from harness.engine.judge import OVERRUNS, Trial
from harness.engine.lead import Lead
from harness.engine.session import Session
from harness.engine.survey import survey
from harness.engine.sweep import Solved, Sweep, Unit
from harness.files import as_unicode
from harness.model import Verdict
from harness.problem import Block
from harness.record import Agreement, Answer, Group

_FEW = 12
"""Up to this many solutions, each is run on every finding. With more, only on those that head a group."""
_SURVEY_SECONDS = 0.4
_ANSWER_KEPT = 2000


def try_counterexamples(session: Session, contestants: Sequence[Contestant]) -> None:
    """No solution passes while it fails on another's counterexample."""
    leads = {lead.trial.input: lead for each in contestants for lead in each.leads if not lead.open_point}
    units = [
        Unit([Solved("counterexamples", lead.trial.block)], batch=len(lead.trial.block)) for lead in leads.values()
    ]
    Sweep(session, contestants, "trying each counterexample on the others").run(units, len(units))


def measure_agreement(session: Session, contestants: Sequence[Contestant], block: Block) -> Agreement:
    def outputs_of(contestant: Contestant) -> dict[str, str]:
        own = contestant.takes(block)
        pairs = zip(own.cases, survey(contestant, own, _SURVEY_SECONDS), strict=True)
        return {case: output for case, output in pairs if output is not None}

    problem = session.problem
    right = dict(zip(block.cases, block.answers or (), strict=False))

    def canonical(case: str, output: str) -> str | None:
        """Two right answers agree, however each is written."""
        accepted = case in right and problem.objection(problem.join([case]), right[case], output) is None
        return None if accepted else output

    answered = session.each(outputs_of, contestants)
    answers = [{(case, canonical(case, output)) for case, output in outputs.items()} for outputs in answered]
    compared = [[len(mine.keys() & theirs.keys()) for theirs in answered] for mine in answered]
    differing = [
        [count - len(mine & theirs) for count, theirs in zip(row, answers, strict=True)]
        for row, mine in zip(compared, answers, strict=True)
    ]
    return Agreement([contestant.name for contestant in contestants], differing, compared)


class Crosscheck:
    def __init__(self, session: Session, contestants: Sequence[Contestant]) -> None:
        self._session = session
        self._contestants = contestants
        self._trials: dict[tuple[Contestant, str], Trial | None] = {
            (each, lead.trial.input): lead.trial for each in contestants for lead in each.leads if not lead.build
        }

    def group_and_answer(self) -> list[Group]:
        groups = self._groups()
        few = len(self._contestants) <= _FEW
        for owner in self._contestants if few else [members[0] for members in groups]:
            for lead in owner.leads if few else owner.valid_leads[:1]:
                if not lead.build and not lead.too_long:
                    lead.answers = self._answers(owner, lead)
        return [Group([member.name for member in members]) for members in groups]

    def _groups(self) -> list[list[Contestant]]:
        """Cover the wrong solutions with as few counterexamples as a greedy choice gives."""
        wrong = {each: each.valid_leads[0] for each in self._contestants if each.valid_leads}
        pairs = [(one, other) for one in wrong for other in wrong if _same_story(wrong[one], wrong[other])]
        # A costly failure is not worth a run for each pair: the same verdict and cause on the same input has to do.
        self._run([(other, wrong[one]) for one, other in pairs if wrong[one].trial.verdict not in OVERRUNS])
        alike: dict[Contestant, list[Contestant]] = {each: [] for each in wrong}
        for one, other in pairs:
            if other is not one and _fails_alike(wrong[one], self._trials.get((other, wrong[one].trial.input))):
                alike[one].append(other)
        groups = []
        while alike:
            leader = max(
                alike, key=lambda each: (sum(map(alike.__contains__, alike[each])), -len(wrong[each].trial.input))
            )
            groups.append([leader, *filter(alike.__contains__, alike[leader])])
            for member in groups[-1]:
                del alike[member]
        return groups

    def _answers(self, owner: Contestant, lead: Lead) -> list[Answer]:
        others = [each for each in self._contestants if each is not owner]
        if lead.trial.verdict in OVERRUNS and len(others) > _FEW:
            others = [each for each in others if (each, lead.trial.input) in self._trials]
        self._run([(each, lead) for each in others])
        trials = {each.name: self._trials[each, lead.trial.input] for each in others}
        return [
            Answer(name, trial.verdict, as_unicode(trial.output[:_ANSWER_KEPT]))
            for name, trial in trials.items()
            if trial
        ]

    def _run(self, pairs: Sequence[tuple[Contestant, Lead]]) -> None:
        def run(pair: tuple[Contestant, Lead]) -> Trial | None:
            contestant, lead = pair
            if len(contestant.takes(lead.trial.block)) < len(lead.trial.block):
                return None
            trial = replace(contestant.judge, layout=lead.judge.layout).settle(lead.trial.block)
            # Only a case alone can earn one of these verdicts.
            return None if trial.verdict in OVERRUNS and len(trial.block) > 1 else trial

        new = {(each, lead.trial.input): (each, lead) for each, lead in pairs}
        new = {key: pair for key, pair in new.items() if key not in self._trials}
        self._trials.update(zip(new, self._session.each(run, new.values()), strict=True))


def _same_story(one: Lead, other: Lead) -> bool:
    def story(lead: Lead) -> tuple[object, ...]:
        cause, form = lead.cause, lead.trial.form
        return lead.trial.verdict, cause and (cause.kind, cause.fault), form and form.name

    return story(one) == story(other)


def _fails_alike(lead: Lead, trial: Trial | None) -> bool:
    if trial is None or trial.verdict is not lead.trial.verdict:
        return False
    named = lead.cause is not None and lead.cause.kind != "unknown"
    return named or trial.verdict is not Verdict.WA or trial.output.split() == lead.trial.output.split()
