"""`harness export`."""

from pathlib import Path

import click

from harness.cli import options


@click.command()
@options.problem
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def export(problem: str, folder: Path) -> None:
    """Write a problem as an ICPC package, in the legacy format."""
    from harness.icpc.export import export_package
    from harness.launch import Target, open_problem
    from harness.report.text import printable

    with open_problem(Target(problem)) as (opened, builder, runner):
        package_files = opened.package_files or Path(problem, "package")
        for line in export_package(opened, package_files, folder, builder, runner):
            click.echo(printable(line))
