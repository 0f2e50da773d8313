"""`harness list`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from harness.cli import options

if TYPE_CHECKING:
    from harness.problem import Problem


@click.command("list")
@options.optional_problem
@options.config
def listing(problem: str | None, config: Path | None) -> None:
    """Show the problems, solutions, generators, and the languages that work here."""
    from harness.execution import Builder
    from harness.judging.session import open_bench
    from harness.problems import BUILTIN_IDS, Target

    for name in [problem] if problem else BUILTIN_IDS:
        with open_bench(Target(name), config) as bench:
            _show_problem(bench.problem)
    builder = Builder(config)
    languages = [
        (each.name, " ".join(each.extensions), "yes" if each.works else "no", each.detail) for each in builder.survey()
    ]
    _show_table(languages, ["language", "files", "works here", ""])
    _show_table([(str(path.absolute()),) for path in builder.configs], ["config in use"])


def _show_problem(problem: "Problem") -> None:
    from harness.report.text import printable

    limits = f"{problem.limits.seconds:g} s, {problem.limits.megabytes:g} MB"
    click.secho(printable(f"Problem {problem.id}: {problem.title} ({limits})\n"), bold=True)
    for library, heading in ((False, "solution"), (True, "known-wrong solution")):
        solutions = [each for each in problem.solutions if each.library is library]
        _show_table([(each.name, " ".join(each.verdicts), each.summary) for each in solutions], [heading, "earns", ""])
    _show_table([(each.name, each.purpose) for each in problem.generators], ["generator", ""])


def _show_table(rows: Sequence[Sequence[str]], headers: Sequence[str]) -> None:
    from harness.report.terminal import table

    if rows:
        click.echo(table(rows, headers) + "\n")
