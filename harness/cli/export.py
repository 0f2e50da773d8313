"""`harness export`."""

from pathlib import Path

import click

from harness.cli import options


@click.command()
@options.problem
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def export(problem: str, folder: Path) -> None:
    """Write a problem as an ICPC package, in the legacy format."""
    from harness.commands.export.package import export_package
    from harness.judging.session import open_bench
    from harness.problems import Target
    from harness.report.text import printable

    with open_bench(Target(problem)) as bench:
        for line in export_package(bench.problem, folder, bench.builder, bench.runner):
            click.echo(printable(line))
