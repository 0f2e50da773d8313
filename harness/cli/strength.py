"""`harness strength`."""

from pathlib import Path
from typing import Any

import click

from harness.cli import options


@click.command()
@options.problem
@click.option(
    "--solution",
    "solutions",
    metavar="X",
    multiple=True,
    help="A built-in's name, a file or a folder, in place of the known-wrong solutions. Repeatable.",
)
@click.option("--accepted", type=options.SOURCE, help="The solution to edit; the problem's own by default.")
@options.spec
@options.parts_and_limits
@click.option(
    "--time",
    "seconds",
    type=options.SECONDS,
    metavar="SECONDS",
    help="For the edits and the search for new tests; 25 by default. The generators' table gets as long, or 30.",
)
@click.option(
    "--generator", "generators", metavar="NAME", multiple=True, help="Rate this generator, not the tests. Repeatable."
)
@click.option(
    "--cases", type=options.COUNT, metavar="N", help="Measure N cases of each generator, however long that takes."
)
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="For the new tests; reports/ by default.")
@options.seed
@options.jobs
@options.config
@click.option("--json", "as_json", is_flag=True, help="Print every count as JSON, and nothing else, on stdout.")
def strength(generators: tuple[str, ...], accepted: Path | None, as_json: bool, **settings: Any) -> None:
    """Show what gets past a problem's tests, and offer tests that stop it."""
    import shutil
    import sys

    import msgspec

    from harness.commands import split_settings
    from harness.commands.strength import measure_strength
    from harness.judging.session import open_session
    from harness.record import with_escapes
    from harness.report import progress
    from harness.report.strength import strength_lines
    from harness.report.terminal import show_text

    if settings["spec"] or settings["gen"]:
        settings["reference"] = settings["reference"] or accepted
    with progress.live(sys.stderr) as show_progress, open_session(*split_settings(settings), show_progress) as session:
        measured = measure_strength(session, generators, accepted)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(with_escapes(measured))))
    else:
        show_text("\n".join(strength_lines(measured, shutil.get_terminal_size((120, 0)).columns)), sys.stdout)
