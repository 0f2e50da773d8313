"""`python -m benchmarks.timing [PART]...`"""

import tempfile
from pathlib import Path

import click

from benchmarks.page import machine
from benchmarks.timing.climbs import dfs, original, planted
from benchmarks.timing.outliers import flagged, steady

PARTS = {part.__name__: part for part in (dfs, original, planted, flagged, steady)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seeds", default=1, type=click.IntRange(min=1), help="How many seeds each search gets; 1 by default.")
def main(parts: tuple[str, ...], seeds: int) -> None:
    """Try `harness slowest` and the timing pass on known programs. With no part named, all of them run."""
    click.echo(machine())
    with tempfile.TemporaryDirectory() as folder:
        for part in parts or PARTS:
            click.echo(PARTS[part](Path(folder), range(1, seeds + 1)))


if __name__ == "__main__":
    main()
