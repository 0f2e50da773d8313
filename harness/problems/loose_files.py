"""A problem from the files that a contestant already has."""

from dataclasses import replace

from harness.execution import Builder, Runner
from harness.files import read_text
from harness.problem import Problem, problem_id
from harness.problems import Parts
from harness.problems.assembly import Assembly


def from_files(parts: Parts, builder: Builder, runner: Runner) -> Problem:
    """People reuse file names, so its id follows the generator's text."""
    first = parts.gen[0]
    return replace(
        Assembly(parts, builder, runner).problem(),
        id=problem_id(first.stem, read_text(first)),
        title=first.name,
        arguments=parts.arguments,
    )
