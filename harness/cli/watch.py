"""`--watch`: run again when a file is saved."""

import os
import sys
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NoReturn

import click
import watchfiles

from harness.cli import complain
from harness.execution import Builder
from harness.jury.invocation import Invocation
from harness.model import HarnessError

_PARTS = ("spec", "statement", "reference", "validator", "checker", "config")
_HEADERS = (".h", ".hpp")


def repeat_on_save(run: Callable[[], int], settings: Mapping[str, Any]) -> NoReturn:
    generators = [Invocation.parse(words).path for words in settings["gen"]]
    names = [*settings["solutions"], *generators, settings["problem"], *(settings.get(part) for part in _PARTS)]
    watched = [Path(name).resolve() for name in names if name and os.path.exists(name)]  # noqa: PTH110 - any word
    if not watched:
        raise HarnessError("--watch needs a file of yours to watch: name it with --solution")
    builder = Builder(settings["config"])
    while True:
        with closing(_saves(watched, builder)) as saves:
            next(saves)  # Watching starts here, so that a save during the run is not missed.
            try:
                if (code := run()) == 130:
                    sys.exit(code)
            except HarnessError as error:
                complain(error)
            click.echo("Waiting for a file to be saved. Ctrl-C ends.", err=True)
            while not next(saves):
                pass


def _saves(watched: Sequence[Path], builder: Builder) -> Generator[set[tuple[watchfiles.Change, str]], None, None]:
    """What was saved since the last step, which may be nothing."""
    # An editor may replace a file, so it is its folder that is watched; but not all that lies below that folder.
    folders: set[Path] = set()
    for path in watched:
        folders.update(path.glob("**/") if path.is_dir() else [path.parent])
    return watchfiles.watch(
        *filter(Path.is_dir, folders),
        watch_filter=lambda _, name: any(_belongs(Path(name), path, builder) for path in watched),
        recursive=False,
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )


def _belongs(file: Path, watched: Path, builder: Builder) -> bool:
    """Sources only, since the reports may be written inside a watched folder."""
    if not watched.is_dir():
        return file == watched or (file.parent == watched.parent and file.suffix in _HEADERS)
    if not file.is_relative_to(watched) or file.name.startswith("."):
        return False
    return file.suffix in (*_HEADERS, ".toml", ".spec") or builder.language_of(file) is not None
