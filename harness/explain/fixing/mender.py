"""From a failure to its likeliest lines, and to a fix if one holds.

1. Small examples are gathered, and one build shows which lines each reaches.
2. The edits of the lines that the failure reaches share a second build, and are screened on the examples.
   If none will do, guesses at the likeliest lines share a third.
3. An edit that passes them all is built as a file of its own, and searched afresh. If that finds a failure, the input
   joins the examples, which rules out most other edits that only seemed right; and the next edit is tried.

Only step 3 vouches for a fix. The first two decide what is worth its time, so a flaw in them can cost a fix, but
cannot offer a wrong one.
"""

import math
import time
from collections.abc import Container, Iterator, Sequence
from concurrent.futures import wait
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from harness.execution import CompileError
from harness.execution.build.drafts import QUICK, Drafts
from harness.execution.resident.residents import Residents
from harness.explain.edits import FIXES, GUESSES, LANGUAGES, Edit, Source, edits_of
from harness.explain.edits.combined import debug_prints, repeated
from harness.explain.fixing.clues import growth, hot_lines, warned
from harness.explain.fixing.coverage import Coverage, coverage_of
from harness.explain.fixing.diagnosis import Diagnosis, Mending, Suspect
from harness.explain.fixing.light_drafts import LightDrafts
from harness.explain.fixing.offers import Offers
from harness.explain.fixing.own_builds import HARMLESS_KINDS, try_together
from harness.explain.fixing.pool import Example, gather, words_of
from harness.explain.fixing.ranking import merit, rank, with_reading_trusted
from harness.explain.fixing.screen import Run, Screen
from harness.explain.fixing.shared_build import build_shared, can_share
from harness.explain.fixing.tallies import Split, Tally, extend, sharpen, sift, widen
from harness.explain.inquiry import Located
from harness.explain.leftover import Leftover
from harness.explain.undefined import BuildMatters, SanitizerReport
from harness.files import read_bytes, tidy
from harness.judging.judge import Evidence, Failure, Solution
from harness.judging.session import Session
from harness.model import HarnessError, JuryFault, Verdict
from harness.search.saved import stored_tests

_MOST_SHARED = {"cpp": 900, "java": 1200}
"""Edits in one build, which beyond this takes too long. C and Python take 4000."""
_MOST_GUESSED = {"cpp": 600}
_GUESSED_LINES, _FEW_EXAMPLES = 4, 24
_MOST_MEGABYTES = 1
_SETBACKS = (HarnessError, CompileError, OSError, SyntaxError, RecursionError)
_COMMON = 2
"""Edits up to this rarity are screened first, and a fix among them ends the work."""
_GATHERING, _GUESSING, _SCREENING, _WIDENING = 0.12, 0.5, 0.6, 0.8
"""The shares of the time by which these steps end. What follows screening goes to the fresh search, if there is one."""


def diagnose(session: Session, solution: Solution, failure: Failure, seconds: float) -> Diagnosis | None:
    """`solution` is the judge's build. None for another language, or if the file has been saved again since."""
    began, file = time.monotonic(), solution.file
    if solution.program.language not in LANGUAGES:
        return None
    # The verdict stands whatever goes wrong here.
    with suppress(*_SETBACKS), TemporaryDirectory(prefix="harness-fix-") as scratch:
        original = read_bytes(file.path, _MOST_MEGABYTES)
        drafts = LightDrafts(solution.program, file.extra_sources, session.options.config)
        built = session.bench.builder.build(file.path, extra_sources=file.extra_sources)
        if built.values != solution.program.values or tidy(original, file.name) != drafts.text:
            return None
        source = Source(drafts.text, solution.program.language)
        offers = Offers(session, solution, failure, source, original, Path(scratch), began + seconds)
        with Residents(session.bench.runner) as residents:
            return _Mender(session, failure, source, drafts, residents, offers, began, seconds).diagnose()
    return None


@dataclass
class _Mender:
    session: Session
    failure: Failure
    source: Source
    drafts: Drafts
    residents: Residents
    offers: Offers
    began: float
    seconds: float
    coverage: Coverage = field(default_factory=Coverage)
    tallies: list[Tally] = field(default_factory=list)
    takes_guesses: bool = False

    def __post_init__(self) -> None:
        evidence = self.failure.evidence
        self.split = Split([Example.of(self.failure.trial)])
        self.blamed = evidence.lines if isinstance(evidence, Located) else ()
        self.variant = "sanitized" if self.failure.solution.build else QUICK

    def diagnose(self) -> Diagnosis:
        self.session.progress("looking for the faulty line")
        edits, fix = self._survey(), None
        with suppress(JuryFault):  # No edit can be checked then, but the lines still stand.
            fix = self._mending(edits)
        causes = self._causes(has_fix=bool(fix and not fix.next_failure))
        blamed = [line for cause in causes if isinstance(cause, Located) for line in cause.lines]
        suspects = self._ranked(blamed)
        if fix and (offered := self.offers.offered):
            first = Suspect(offered.line)
            suspects = [first, *(each for each in suspects if each.line != first.line)][: max(len(suspects), 1)]
        return Diagnosis(tuple(causes), self.source.text, tuple(suspects), fix, self.offers.unchecked)

    def _mending(self, edits: Sequence[Edit]) -> Mending | None:
        if edits and not self.source.is_python and self.session.lanes > 1:
            self.offers.large.make_ahead()  # on the core that the compiler leaves idle
        for _ in self._screenings(edits):
            if fix := self.offers.best_fix(self.tallies, self.split):
                return fix
            if self.offers.is_hopeless:
                break
        else:
            best_first = sorted(self.tallies, key=merit, reverse=True)
            widen(best_first, self.split, self._by(_WIDENING), self.session.options.jobs)
        return self.offers.partial_fix(self.tallies, self.split)

    def _ranked(self, blamed: Sequence[int]) -> list[Suspect]:
        trial = self.failure.trial
        is_misshapen = trial.verdict is Verdict.WA and len(trial.output.split()) != len((trial.expected or "").split())
        return rank(self.source, self.tallies, self.coverage, blamed, is_misshapen)

    def _by(self, share: float) -> float:
        return self.began + share * self.seconds

    def _survey(self) -> list[Edit]:
        """Finds the examples and the coverage, and returns the edits that could matter, the likeliest first."""
        session, seconds = self.session, _GATHERING * self.seconds
        gathering = session.submit(gather, self.failure, stored_tests(session), session.options.seed + 1, seconds)
        screen, _ = self._shared([])
        own = screen.calibrate(seconds / 2) if screen else None
        if own and own.passed and self.variant == QUICK and self.source.language in ("c", "cpp"):
            self.variant = "sanitized"  # The failure hangs on undefined behaviour, which this build did not show.
            screen, _ = self._shared([])
            own = screen.calibrate(seconds / 2) if screen else None
        is_gathered = wait([gathering], max(self._by(_SCREENING) - time.monotonic(), 0)).done
        examples = session.result(gathering) if is_gathered else []
        self.source.words = words_of([*self.split.failing, *examples])
        if screen and own:
            runs: list[Run] = []
            while len(runs) < len(examples):
                # Each example of a slow program costs time again, for every edit that does well.
                if time.monotonic() > self._by(_GATHERING + _SCREENING / (4 if len(runs) >= _FEW_EXAMPLES else 2)):
                    break
                runs += screen.run([(0, example) for example in examples[len(runs) : len(runs) + 8]])
            for example, run in zip(examples, runs, strict=False):
                # One that ends worse than the failure does may just be too large for the screen.
                if (own.stopped or not run.stopped) and (own.crashed or not run.crashed):
                    (self.split.passing if run.passed else self.split.failing).append(example)
            is_whole = not own.passed and not own.stopped and self.failure.verdict is not Verdict.TLE
            self.coverage = coverage_of(self.source, own, runs, is_whole=is_whole)
        trial = self.failure.trial
        # With no answer to compare, any edit that cuts the work short would seem to mend the failure.
        if trial.expected is None or (own and own.passed):
            return [edit for edit in self._edits(()) if edit.kind in HARMLESS_KINDS]
        edits, self.takes_guesses = self._edits(self.coverage.unreached), not self.failure.unstable
        if trial.verdict is Verdict.WA and len(trial.output.split()) > len(trial.expected.split()):
            edits += debug_prints(self.source, edits)
        return sorted(edits + repeated(self.source, edits), key=self._remoteness)

    def _edits(self, skipped_lines: Container[int]) -> list[Edit]:
        deadline = time.monotonic() + _GATHERING * self.seconds  # A long table has edits without end.
        edits = edits_of(self.source, FIXES, lambda line: line not in skipped_lines and time.monotonic() < deadline)
        return with_reading_trusted(self.source, edits)

    def _remoteness(self, edit: Edit) -> float:
        return edit.rarity - self.coverage.suspicion.get(edit.line, 0.5) - 2 * (edit.line in self.blamed)

    def _screenings(self, edits: Sequence[Edit]) -> Iterator[None]:
        """Screens more edits at each step."""
        shared, apart = list[Edit](), list[Edit]()
        for edit in edits:
            (shared if can_share(self.source, edit) else apart).append(edit)
        harmless = [edit for edit in edits if edit.kind != "larger" or edit in apart or self._is_a_size(edit)]
        is_about_size = isinstance(self.failure.evidence, SanitizerReport | BuildMatters) or self.failure.unstable
        if is_about_size:
            yield from self._switched([edit for edit in shared if edit.kind in (*HARMLESS_KINDS, "wider arithmetic")])
            yield from self._together(harmless)
        if not self.failure.unstable:  # or an edit would seem to mend it by chance
            yield from self._switched(shared[: _MOST_SHARED.get(self.source.language, 4000)])
        if not is_about_size:
            yield from self._together(harmless)
        yield from self._guessed()
        for edit in apart:
            if time.monotonic() > self._by(_SCREENING):
                break
            if edit.kind not in HARMLESS_KINDS and (tally := self._alone(edit)) and tally.mends:
                self._keep(tally)
                yield

    def _guessed(self) -> Iterator[None]:
        """The likeliest lines get the edits that are too many for every line."""
        if not self.takes_guesses or not self.tallies or time.monotonic() > self._by(_GUESSING):
            return
        sharpen(sorted(self.tallies, key=merit, reverse=True), self.split, self._by(_SCREENING))
        lines = [each.line for each in self._ranked(self.blamed)][:_GUESSED_LINES]
        known = {tally.edit.changes for tally in self.tallies}
        deadline = self._by(_SCREENING)
        edits = edits_of(self.source, GUESSES, lambda line: line in lines and time.monotonic() < deadline)
        edits.sort(key=lambda edit: edit.rarity + lines.index(edit.line) / 8 if edit.line in lines else math.inf)
        edits = [edit for edit in edits if edit.changes not in known and can_share(self.source, edit)]
        yield from self._switched(edits[: _MOST_GUESSED.get(self.source.language, 1200)])

    def _switched(self, edits: Sequence[Edit]) -> Iterator[None]:
        screen, built = self._shared(edits) if edits else (None, [])
        if screen is None or screen.calibrate(_GATHERING * self.seconds).passed:
            return
        tallies = [Tally(edit, screen, number) for number, edit in enumerate(built, 1)]
        tallies.sort(key=lambda tally: self._remoteness(tally.edit))
        self.tallies += tallies
        # After a slow build there is no time to check a fix, but there is for the lines.
        deadline = min(max(self._by(_SCREENING), time.monotonic() + _GATHERING * self.seconds), self._by(1))
        for rarity in (_COMMON, math.inf):
            some = [tally for tally in tallies if tally.edit.rarity <= rarity and not tally.on_failing]
            while True:  # A slow program pauses, since a fix that is in hand needs the time more than the rest do.
                pause = min(deadline, max(self._by(_SCREENING / 2), time.monotonic() + _GATHERING * self.seconds))
                sift(some, self.split, pause, self.session.options.jobs)
                is_done = time.monotonic() < pause or pause == deadline
                yield
                if is_done:
                    break

    def _is_a_size(self, edit: Edit) -> bool:
        return self.source.between(edit.start - 1, edit.start) == "["

    def _together(self, edits: Sequence[Edit]) -> Iterator[None]:
        deadline = self._by(_SCREENING)
        lines = self.source.text.split("\n")
        clue = "\n".join(
            [repr(self.failure.evidence), *(lines[line - 1] for line in self.blamed if line <= len(lines))]
        )
        if not self.source.is_python:
            for tally in try_together(self.source, edits, clue, self._alone, deadline):
                self._keep(tally)
                yield

    def _keep(self, tally: Tally) -> None:
        self.tallies.append(tally)
        sift([tally], self.split, self._by(1))

    def _alone(self, edit: Edit) -> Tally | None:
        program, _ = self.drafts.draft(self.source.edited(edit), self.variant)
        if program is None:
            return None
        tally = Tally(edit, Screen(self.session.bench, self.residents, program, self.failure, 100), 1)
        extend([tally], self.split, 1, 0, self._by(1))
        return tally

    def _shared(self, edits: Sequence[Edit]) -> tuple[Screen | None, list[Edit]]:
        name = self.failure.solution.file.path.name
        shared = build_shared(self.drafts, self.source, edits, self.variant, name, self._by(_WIDENING))
        if shared is None:
            return None, []
        return Screen(self.session.bench, self.residents, shared.program, self.failure), shared.edits

    def _causes(self, *, has_fix: bool) -> list[Evidence]:
        failure, causes = self.failure, [self.failure.evidence]
        if isinstance(failure.evidence, Leftover):
            resets = [each for each in self.tallies if each.edit.subject and each.is_harmless_cure]
            if resets:
                causes = [replace(failure.evidence, variable=max(resets, key=merit).edit.subject)]
        if not has_fix:
            causes.append(hot_lines.explain(failure, self.source.text, self.coverage.heat))
            if failure.verdict is Verdict.TLE and (left := self._by(1) - time.monotonic()) > 0:
                causes.append(self.session.result(self.session.submit(growth.explain, failure, left)))
            if time.monotonic() < self._by(_WIDENING + _GATHERING / 2):
                causes.append(warned.explain(self.drafts, self.coverage.unreached, failure))
        return [cause for cause in causes if cause]
