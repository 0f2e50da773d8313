"""A legacy package's own grader: it reads a line of `VERDICT SCORE` for each member of a group, and prints one."""

import re
from collections.abc import Sequence
from functools import cached_property, partial

from harness.execution import Builder, Runner
from harness.jury.program import JuryProgram, build_jury
from harness.model import HarnessError, JuryFault, Verdict
from harness.problems.icpc.package import Package
from harness.record import Mark
from harness.scoring import GroupGrader

_WORDS = {Verdict.AC: "AC", Verdict.WA: "WA", Verdict.TLE: "TLE"}
"""Any other verdict is RTE to it."""
_VERDICTS = {"RTE": Verdict.RE} | {word: Verdict(word) for word in ("AC", "WA", "TLE", "MLE", "OLE")}
_RESULT = re.compile(rf"\s*({'|'.join(_VERDICTS)})\s+([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d\d?)?)\s*")


class OwnGrader:
    def __init__(self, package: Package, builder: Builder, runner: Runner) -> None:
        self._package, self._builder, self._runner = package, builder, runner
        self._results: dict[tuple[str, ...], tuple[Verdict, float]] = {}

    def with_flags(self, flags: Sequence[str]) -> GroupGrader:
        """Raises HarnessError if there is no grader that can be run."""
        return partial(self._grade, self._jury, tuple(flags))

    @cached_property
    def _jury(self) -> JuryProgram:
        folder = self._package.folder / "graders"
        assert self._package.programs
        if len(found := self._package.programs.within(folder)) != 1:
            raise HarnessError(f"`grading: custom` needs a grader of its own, but {folder} holds {len(found)} programs")
        if found[0].obstacle:
            raise HarnessError(f"cannot run the grader {found[0].path}: {found[0].obstacle}")
        return build_jury([found[0].sources("grader")], self._builder, self._runner)[0]

    def _grade(self, jury: JuryProgram, flags: tuple[str, ...], marks: Sequence[Mark]) -> tuple[Verdict, float]:
        lines = "".join(f"{_WORDS.get(mark.verdict, 'RTE')} {mark.score}\n" for mark in marks)
        if (key := (lines, *flags)) not in self._results:
            self._results[key] = self._run(jury, flags, lines)
        return self._results[key]

    @staticmethod
    def _run(jury: JuryProgram, flags: tuple[str, ...], lines: str) -> tuple[Verdict, float]:
        execution = jury.run(lines, flags)
        if execution.verdict is not Verdict.AC:
            raise jury.fault(execution, lines)
        if not (result := _RESULT.fullmatch(execution.stdout)):
            raise JuryFault(
                jury.name, f"prints {execution.stdout.strip()[:80]!r}, and not a verdict and a score", lines
            )
        return _VERDICTS[result[1]], float(result[2])
