"""A problem from the files that a contestant already has."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from harness.execution import Builder, Runner
from harness.problem import Problem, problem_id
from harness.problems import Parts
from harness.problems.assembly import Assembly

_LONGEST_TITLE = 60


def from_files(parts: Parts, builder: Builder, runner: Runner, programs: Sequence[Path] = ()) -> Problem:
    """People reuse file names, so its id follows the generator's text or, with none, the problem's marks."""
    problem = replace(Assembly(parts, builder, runner, programs=programs).problem(), arguments=parts.arguments)
    if parts.gen:
        first = parts.generators[0]
        return replace(problem, id=problem_id(first.path.stem, first.identity()), title=first.called(first.path.name))
    title = " ".join(str(parts.spec).split())
    if len(title) > _LONGEST_TITLE:
        title = title[: _LONGEST_TITLE - 3] + "..."
    judge = parts.reference or parts.interactor
    name = judge.stem if judge else "spec"
    return replace(problem, id=problem_id(name, " ".join(problem.marks)), title=title)
