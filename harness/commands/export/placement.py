"""Which of a problem's solutions go into an exported package, and into which folder."""

import ast
import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import structs

from harness.commands.export.selection import TestFile
from harness.execution import Builder, CompileError, Runner
from harness.model import Verdict
from harness.problem import Problem, SolutionFile

MEGABYTES = 2048
"""A judge limits address space, of which PyPy and the JVM reserve far more than they use."""

_FOLDERS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",
}
_PATIENCE = 5
"""A solution that is not meant to be too slow gets this many times the limit, since the machine may be busy."""


@dataclass(frozen=True)
class Placement:
    solution: SolutionFile
    folder: str = ""
    reason: str = ""
    """Why it has no folder."""


def place(
    solution: SolutionFile, problem: Problem, tests: Sequence[TestFile], builder: Builder, runner: Runner
) -> Placement:
    """It is run up to its first failure, which is the verdict that a judge gives it."""
    if foreign := _foreign_imports(solution, builder):
        return Placement(solution, reason=f"it needs {', '.join(foreign)}")
    try:
        program = builder.build(solution.path)
    except CompileError:
        return Placement(solution, reason="it does not compile")
    right = solution.verdicts == (Verdict.AC,)
    if right and (solution.max_size or math.inf) < max(
        problem.format.size(case) for test in tests for case in test.cases
    ):
        return Placement(solution, reason="it is too slow for the largest tests")
    limits = problem.limits_for(program.language)
    seconds = (solution.seconds or limits.seconds) * (1 if Verdict.TLE in solution.verdicts else _PATIENCE)
    limits = structs.replace(limits, seconds=seconds, megabytes=MEGABYTES)
    for test in tests:
        execution = runner.run(program, test.input, limits)
        verdict = execution.verdict
        if (
            verdict is Verdict.AC
            and problem.grader.rule.objection(test.input, test.answer, execution.stdout) is not None
        ):
            verdict = Verdict.WA
        if verdict is Verdict.AC:
            continue
        if not right and verdict in _FOLDERS and (verdict is not Verdict.TLE or verdict in solution.verdicts):
            return Placement(solution, _FOLDERS[verdict])
        return Placement(solution, reason=f"it gets {verdict} on {test.name}, which it does not declare")
    if Verdict.AC in solution.verdicts:
        return Placement(solution, _FOLDERS[Verdict.AC])
    return Placement(solution, reason="it is known to be wrong, but no test catches it")


def _foreign_imports(solution: SolutionFile, builder: Builder) -> list[str]:
    """A judge has the standard library alone."""
    if builder.language_of(solution.path) != "python":
        return []
    try:
        nodes = list(ast.walk(ast.parse(solution.path.read_bytes())))
    except (SyntaxError, ValueError):
        return []
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
    return sorted({module.partition(".")[0] for module in modules} - sys.stdlib_module_names)
