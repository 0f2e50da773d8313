"""The options that several commands share."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Function = TypeVar("Function", bound=Callable[..., Any])

SOURCE = click.Path(exists=True, dir_okay=False, path_type=Path)
COUNT = click.IntRange(min=1)


class _Amount(click.FloatRange):
    """A range that also refuses nan, which compares as inside any."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number

    def _describe_range(self) -> str:
        return f"{'above' if self.min_open else 'from'} {self.min}, up to {self.max}"


SECONDS = _Amount(0, 10**6, min_open=True)


def together(*options: Callable[[Any], Any]) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


_PROBLEM_HELP = "1072, 5025, or the path of a problem's folder."
problem = click.option("--problem", metavar="ID", required=True, help=_PROBLEM_HELP)
optional_problem = click.option("--problem", metavar="ID", help=_PROBLEM_HELP)
_SPEC_HELP = "What the inputs look like: a file, or text such as 'n; a[n]; 1<=n<=2e5; 0<=a<=1e9'."
spec = click.option("--spec", metavar="FILE|TEXT", help=_SPEC_HELP)
required_spec = click.option("--spec", metavar="FILE|TEXT", required=True, help=_SPEC_HELP)
statement = click.option(
    "--statement",
    type=click.Path(exists=True, path_type=Path),
    metavar="FILE",
    help="Read the spec, the limits and the samples from a saved page, Markdown, TeX or text.",
)
samples = click.option(
    "--samples",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Sample tests. With nothing else to go by, the spec is guessed from them.",
)
gen = click.option(
    "--gen",
    metavar="'FILE [ARG]...'",
    multiple=True,
    help="A program that prints one input. It gets a seed last, or at {seed}. Repeatable.",
)
seed = click.option("--seed", type=click.IntRange(-(2**63), 2**63 - 1), metavar="N", help="Fresh by default.")
generator = click.option("--generator", metavar="NAME", help="Use only this generator.")
jobs = click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="All usable cores by default.")
cluster = click.option("--cluster", metavar="ADDRESS", help="Do the work on this Dask scheduler's workers.")
config = click.option("--config", type=SOURCE, help="Languages and compiler flags; harness.toml by default.")
seconds = click.option(
    "--time",
    "seconds",
    type=SECONDS,
    metavar="SECONDS",
    help="The search budget for each solution; 10 by default.",
)
fix_time = click.option(
    "--fix-time",
    type=_Amount(0, 3600),
    metavar="SECONDS",
    help="The time for finding the faulty line and a fix; 0 leaves that out. By default 10, when one file is run.",
)

parts_and_limits = together(
    gen,
    click.option("--reference", type=SOURCE, help="A program that is right, however slow."),
    click.option("--validator", type=SOURCE, help="A program that accepts only valid inputs."),
    click.option("--checker", type=SOURCE, help="A program that judges an output, where several are right."),
    click.option("--interactor", type=SOURCE, help="A program that reads the input, and talks to the solution."),
    click.option(
        "--checker-style", type=click.Choice(["auto", "testlib", "icpc"]), help="Told from its behaviour by default."
    ),
    click.option("--tolerance", type=_Amount(0, 10**9), help="The absolute or relative error allowed in numbers."),
    click.option("--ignore-case", is_flag=True, help="Letter case does not matter in outputs."),
    click.option("--file-io", is_flag=True, help="Solutions may use named files in place of stdin and stdout."),
    click.option("--multi-case", is_flag=True, help="Inputs begin with a count of cases, so they can be batched."),
    click.option("--time-limit", type=_Amount(0, 3600, min_open=True), metavar="SECONDS", help="Override the limit."),
    click.option("--memory-limit", type=_Amount(1, 2**20), metavar="MB", help="Override the limit."),
)
judging = together(
    click.argument("files", metavar="[FILE]...", nargs=-1),
    optional_problem,
    click.option(
        "--solution",
        "solutions",
        metavar="X",
        multiple=True,
        help="A file, a folder, or a built-in's name, as each FILE is. Repeatable.",
    ),
    spec,
    statement,
    samples,
    parts_and_limits,
    click.option("--strict", is_flag=True, help="Unspecified findings fail the run too."),
    click.option(
        "--allow-undefined", is_flag=True, help="Undefined behaviour fails nothing unless the judge's build shows it."
    ),
    seed,
    jobs,
    cluster,
    config,
    click.option(
        "--out",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="For reports and saved findings; reports/ by default.",
    ),
    click.option("--verbose", is_flag=True, help="Print the detail that is otherwise only on the page."),
    click.option("--json", "as_json", is_flag=True, help="Print the run record, and nothing else, on stdout."),
)
