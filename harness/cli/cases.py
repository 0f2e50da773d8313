"""`harness solve` and `harness gen`."""

import sys
from pathlib import Path
from typing import BinaryIO

import click

from harness.cli import options

_MOST_MEGABYTES = 256


@click.command()
@options.problem
@click.option("--route", is_flag=True, help="Draw each case with a best route.")
@click.argument("file", type=click.File("rb"), default="-")
def solve(problem: str, route: bool, file: BinaryIO) -> None:
    """Print the right answers for FILE, or for stdin."""
    from harness.files import encode, tidy
    from harness.launch import Target, open_problem
    from harness.model import HarnessError

    with open_problem(Target(problem)) as (opened, _, _):
        if not opened.has_reference:
            raise HarnessError(f"problem {opened.id} has no reference to ask")
        data = file.read((_MOST_MEGABYTES << 20) + 1)
        if len(data) > _MOST_MEGABYTES << 20:
            raise HarnessError(f"the input is larger than the limit of {_MOST_MEGABYTES} MB")
        block = opened.solve(opened.split(tidy(data, "the input")))
        if not route:
            click.echo(encode(opened.expected(block)), nl=False)
            return
        from harness.report.terminal import show_picture

        for index, case in enumerate(block.cases):
            click.echo(encode(opened.expected(block.pick([index]))), nl=False)
            if (picture := opened.draw(case)) is None:
                raise HarnessError(f"problem {opened.id} cannot draw its cases")
            show_picture(picture, sys.stdout)


@click.command()
@options.optional_problem
@options.gen
@options.generator
@options.seed
@click.option("--cases", type=options.COUNT, default=1, metavar="N", help="How many cases it holds; 1 by default.")
def gen(problem: str | None, gen: Path | None, generator: str | None, seed: int | None, cases: int) -> None:
    """Print one input: the cases that `run` generates from the same options."""
    from harness.engine.options import fresh_seed
    from harness.engine.stream import generated_input
    from harness.files import encode
    from harness.launch import Target, open_problem

    with open_problem(Target(problem, gen)) as (opened, _, _):
        if seed is None:
            seed = fresh_seed()
            click.echo(f"seed {seed}", err=True)
        click.echo(encode(generated_input(opened, generator, seed, cases)), nl=False)
