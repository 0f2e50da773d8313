"""`harness new`: start a problem of one's own."""

from pathlib import Path

import click

_STARTER = Path(__file__).parent.parent / "problems" / "starter"


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def new(folder: Path) -> None:
    """Write a small working problem into DIR, to be turned into your own."""
    import shlex

    from harness.files import read_text, write_atomically
    from harness.model import HarnessError

    try:
        if folder.exists() and not folder.is_dir():
            raise HarnessError(f"{folder} is a file; name a new or empty folder")
        if folder.exists() and any(folder.iterdir()):
            raise HarnessError(f"{folder} already has files; name a new or empty folder")
    except OSError as error:
        raise HarnessError(f"cannot use {folder}: {error.strerror}") from error
    for path in sorted(_STARTER.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            write_atomically(folder / path.relative_to(_STARTER), read_text(path))
            click.echo(f"wrote {click.format_filename(folder / path.relative_to(_STARTER))}")
    place = click.format_filename(folder)
    click.echo(f"\nRun it with: harness run --problem {shlex.quote(place if folder.is_absolute() else f'./{place}')}")
