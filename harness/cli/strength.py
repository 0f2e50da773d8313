"""`harness strength`."""

import click

from harness.cli import options


@click.command()
@options.problem
@click.option("--generator", "generators", metavar="NAME", multiple=True, help="Only this generator. Repeatable.")
@click.option(
    "--solution",
    "solutions",
    metavar="X",
    multiple=True,
    help="A built-in's name, a file or a folder, in place of the known-wrong solutions. Repeatable.",
)
@click.option(
    "--cases", type=options.COUNT, metavar="N", help="Measure N cases of each generator, however long that takes."
)
@options.seed
@options.jobs
@options.config
@click.option("--json", "as_json", is_flag=True, help="Print every count as JSON, and nothing else, on stdout.")
def strength(generators: tuple[str, ...], as_json: bool, **settings: object) -> None:
    """Show which generator catches which known-wrong solution."""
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

    with progress.live(sys.stderr) as show_progress, open_session(*split_settings(settings), show_progress) as session:
        measured = measure_strength(session, generators)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(with_escapes(measured))))
    else:
        show_text("\n".join(strength_lines(measured, shutil.get_terminal_size((120, 0)).columns)), sys.stdout)
