"""What a Polygon solution's tags ask of it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from harness.demands import Demand
from harness.execution import Builder
from harness.model import Verdict
from harness.problem import SolutionFile
from harness.problems.polygon.manifest import Manifest, Solution, Source, Test

_AC, _WA, _TLE, _MLE = (Verdict.AC,), (Verdict.WA,), (Verdict.TLE,), (Verdict.MLE,)
_FAILURES = (*_WA, *_TLE, *_MLE, Verdict.RE, Verdict.OLE)
_PYTHON_2 = re.compile(r"python\.(?:pypy)?2")


class _Rule(NamedTuple):
    """Every test ends in a permitted verdict, and some test in a required one."""

    permitted: tuple[Verdict, ...]
    required: tuple[Verdict, ...] = ()


_RULES = {
    "main": _Rule(_AC),
    "accepted": _Rule(_AC),
    "rejected": _Rule(_AC + _FAILURES, _FAILURES),
    "wrong-answer": _Rule(_AC + _WA, _WA),
    "presentation-error": _Rule(_AC + _WA, _WA),
    "time-limit-exceeded": _Rule(_AC + _TLE, _TLE),
    "memory-limit-exceeded": _Rule(_AC + _MLE, _MLE),
    "time-limit-exceeded-or-accepted": _Rule(_AC + _TLE),
    "time-limit-exceeded-or-memory-limit-exceeded": _Rule(_AC + _TLE + _MLE, _TLE + _MLE),
    "failed": _Rule(_AC + _FAILURES, (Verdict.RE,)),
}


def obstacle_of(source: Source, builder: Builder) -> str:
    if not source.path.is_file():
        return "the package lacks its file"
    if builder.language_of(source.path) is None:
        return "its language is unknown"
    return "it is in Python 2" if _PYTHON_2.match(source.type) else ""


def solution_files(manifest: Manifest, builder: Builder, notes: list[str]) -> list[SolutionFile]:
    """The main one first, and then the other right ones."""
    ordered = sorted(manifest.solutions, key=lambda each: (each.tag != "main", each.tag != "accepted"))
    return [_file(solution, manifest.tests, builder, notes) for solution in ordered]


def _file(solution: Solution, tests: Sequence[Test], builder: Builder, notes: list[str]) -> SolutionFile:
    path, obstacle = solution.source.path, obstacle_of(solution.source, builder)
    if (rule := _RULES.get(solution.tag)) is None:
        notes.append(f"{path.name} is tagged {solution.tag!r}, so it is run only when --solution names it.")
        return SolutionFile(path.name, path, verdicts=_AC, library=True, packaged=True, obstacle=obstacle)
    demands = [Demand(permitted=rule.permitted, required=rule.required)] if rule.permitted != _AC else []
    for tag in solution.extra_tags:
        names = [test.name for test in tests if tag.group in ("", test.group) and tag.testset in ("", test.testset)]
        if names and (extra := _RULES.get(tag.word)):
            where = f"the group {tag.group}" if tag.group else f"the testset {tag.testset}"
            demands.append(Demand(where, "|".join(map(re.escape, names)), extra.permitted, extra.required))
    return SolutionFile(
        path.name,
        path,
        verdicts=rule.required or rule.permitted,
        tolerated=() if rule.permitted == _AC else rule.permitted,
        declaration="any failure" if rule.required == _FAILURES else "",
        packaged=True,
        obstacle=obstacle,
        demands=tuple(demands),
    )
