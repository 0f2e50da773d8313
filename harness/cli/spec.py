"""`harness spec`."""

from pathlib import Path

import click

from harness.cli import options


@click.command()
@options.samples
@click.argument("path", type=click.Path(exists=True, path_type=Path))
def spec(path: Path, samples: Path | None) -> None:
    """Print the spec that is read from a statement, or guessed from a folder of samples.

    Whatever was not understood follows it as comments.
    """
    from harness.files import encode
    from harness.statements.paths import read_path

    click.echo(encode(read_path(path, samples).spec), nl=False)
