"""`harness solve` and `harness gen`."""

import sys
from typing import Any, BinaryIO

import click

from harness.cli import options


@click.command()
@options.problem
@click.option("--route", is_flag=True, help="Draw each case with a best route.")
@click.argument("file", type=click.File("rb"), default="-")
def solve(problem: str, route: bool, file: BinaryIO) -> None:
    """Print the right answers for FILE, or for stdin."""
    from harness.commands.cases import solved_input
    from harness.files import MOST_MEGABYTES, encode, tidy
    from harness.judging.session import open_bench
    from harness.model import HarnessError
    from harness.problems import Target

    with open_bench(Target(problem)) as bench:
        opened, data = bench.problem, file.read((MOST_MEGABYTES << 20) + 1)
        if len(data) > MOST_MEGABYTES << 20:
            raise HarnessError(f"the input is larger than the limit of {MOST_MEGABYTES} MB")
        batch = solved_input(opened, tidy(data, "the input"))
        if not route:
            click.echo(encode(opened.grader.expected(batch) or ""), nl=False)
            return
        from harness.report.terminal import show_picture

        for single in batch.singles():
            click.echo(encode(opened.grader.expected(single) or ""), nl=False)
            if (picture := opened.format.draw(single.texts[0])) is None:
                raise HarnessError(f"problem {opened.id} cannot draw its cases")
            show_picture(picture, sys.stdout)


@click.command()
@options.optional_problem
@options.spec
@options.statement
@options.samples
@options.gen
@click.option("--validator", type=options.SOURCE, help="A program that accepts only valid inputs.")
@options.generator
@options.seed
@click.option("--cases", type=options.COUNT, default=1, metavar="N", help="How many cases it holds; 1 by default.")
@click.option("--own-seed", metavar="N[:M]", help="Run your generator once with this very seed, as a finding gives it.")
def gen(
    problem: str | None, generator: str | None, seed: int | None, cases: int, own_seed: str | None, **parts: Any
) -> None:
    """Print one input: the cases that `run` generates from the same options."""
    from harness.commands.cases import generated_input, seeded_input
    from harness.files import encode
    from harness.judging.options import fresh_seed
    from harness.judging.session import open_bench
    from harness.problems import Parts, Target

    with open_bench(Target(problem, Parts(**parts))) as bench:
        if own_seed is not None:
            click.echo(encode(seeded_input(bench.problem, generator, own_seed)), nl=False)
            return
        if seed is None:
            seed = fresh_seed()
            click.echo(f"seed {seed}", err=True)
        click.echo(encode(generated_input(bench.problem, generator, seed, cases)), nl=False)
