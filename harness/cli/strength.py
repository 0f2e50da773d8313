"""`harness strength`, `harness climb` and `harness probes`: the commands for improving a problem's tests."""

import click

from harness.cli import options


@click.command()
@options.problem
def strength(problem: str) -> None:
    """Show which generator catches which known-wrong solution."""


@click.command()
@options.problem
def climb(problem: str) -> None:
    """Search for the case that scores highest on a goal."""


@click.command()
@options.problem
def probes(problem: str) -> None:
    """Record anew how the known-wrong solutions answer."""
