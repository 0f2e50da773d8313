"""`python -m benchmarks.speed [PART]...`"""

import sys
import tempfile
from pathlib import Path

import click

from benchmarks.page import machine
from benchmarks.speed.built_in import latency, scaling, throughput
from benchmarks.speed.rivals import counterexamples, rates
from benchmarks.speed.waits import budget, edits, folder
from benchmarks.speed.ways_in import ways_in
from benchmarks.speed.workshop import Workshop

_IN_ORDER = (rates, counterexamples, edits, budget, ways_in, folder, throughput, scaling, latency)
PARTS = {part.__name__: part for part in _IN_ORDER}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--oj-python", default=sys.executable, help="The Python that has online-judge-tools; this one by default."
)
def main(parts: tuple[str, ...], oj_python: str) -> None:
    """Measure the harness's speed, and print Markdown tables. With no part named, all of them run."""
    click.echo(machine())
    with tempfile.TemporaryDirectory() as scratch:
        for part in parts or PARTS:
            click.echo(PARTS[part](Workshop(Path(scratch), oj_python)))


if __name__ == "__main__":
    main()
