"""`harness validate`."""

import sys
from pathlib import Path

import click

from harness.cli import options


@click.command()
@options.required_spec
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(allow_dash=True, path_type=Path))
def validate(spec: str, files: tuple[Path, ...]) -> None:
    """Check inputs against a spec. A folder stands for its .in files, and - for stdin."""
    from harness.commands.validate import objections
    from harness.report.text import printable

    all_valid = True
    for name, objection in objections(spec, files):
        click.echo(printable(f"{name}: {objection or 'valid'}"))
        all_valid = all_valid and objection is None
    sys.exit(0 if all_valid else 1)
