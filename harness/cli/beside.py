"""Completing a command that names only solutions, and saying how."""

import os
import shlex
import sys
from pathlib import Path
from typing import Any

import click

from harness.execution import Builder
from harness.model import HarnessError
from harness.problems.beside import look_beside
from harness.report.text import printable


def completed(settings: dict[str, Any]) -> dict[str, Any]:
    for word in settings["solutions"]:
        if not os.path.isfile(word):  # noqa: PTH113 - any word
            raise HarnessError(f"{word} is not a file; for a folder or a built-in solution, add --problem or --spec")
    found = look_beside(list(map(Path, settings["solutions"])), settings, Builder(settings["config"]).language_of)
    added = []
    for name, value in found.settings.items():
        added += [f"--{name}", value]
    command, *given = sys.argv[1:] or [""]
    place = given.index("--") if "--" in given else len(given)
    kinds = [
        f"the {'tests in' if name in ('problem', 'samples') else name} {'this folder' if value == '.' else value}"
        for name, value in found.settings.items()
    ]
    lines = [
        f"Took {' and '.join(kinds)}. The full command:",
        "  " + shlex.join(["harness", command, *given[:place], *added, *given[place:]]),
        found.advice,
    ]
    for line in filter(None, lines):
        click.echo(printable(line), err=True)
    paths = {name: Path(found.settings[name]) for name in found.settings.keys() & {"statement", "samples"}}
    return settings | found.settings | paths
