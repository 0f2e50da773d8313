"""`--watch`: run again when a file is saved."""

import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import click

from harness.cli import complain
from harness.execution import Builder
from harness.model import HarnessError

_POLL_SECONDS = 0.15
_PARTS = ("gen", "reference", "validator", "checker", "config")
_HEADERS = (".h", ".hpp")


def repeat_on_save(run: Callable[[], int], settings: Mapping[str, Any]) -> NoReturn:
    names = [*settings["solutions"], settings["problem"], *(settings[part] for part in _PARTS)]
    watched = [Path(name) for name in names if name and Path(name).exists()]
    if not watched:
        raise HarnessError("--watch needs a file of yours to watch: name it with --solution")
    builder = Builder(settings["config"])
    while True:
        # Taken before the run, so that a save during it is not missed.
        seen = _stamps(watched, builder)
        try:
            if (code := run()) == 130:
                sys.exit(code)
        except HarnessError as error:
            complain(error)
        click.echo("Waiting for a file to be saved. Ctrl-C ends.", err=True)
        while _stamps(watched, builder) == seen:
            time.sleep(_POLL_SECONDS)
        # An editor may save in several steps.
        while (now := _stamps(watched, builder)) != seen:
            seen = now
            time.sleep(_POLL_SECONDS)


def _stamps(watched: Sequence[Path], builder: Builder) -> dict[Path, tuple[int, int]]:
    stamps = {}
    for file in (file for path in watched for file in _files(path, builder)):
        with suppress(OSError):
            status = file.stat()
            stamps[file] = (status.st_mtime_ns, status.st_size)
    return stamps


def _files(path: Path, builder: Builder) -> Iterator[Path]:
    """Sources only, since the reports may be written inside a watched folder."""
    if path.is_dir():
        files = (file for file in path.rglob("*") if not file.name.startswith("."))
        yield from (file for file in files if builder.language_of(file) or file.suffix in (*_HEADERS, ".toml"))
    else:
        yield path
        yield from (header for suffix in _HEADERS for header in path.parent.glob(f"*{suffix}"))
