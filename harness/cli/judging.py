"""`harness run`, `regress` and `slowest`."""

import sys
from typing import TYPE_CHECKING, Any

import click

from harness.cli import options

if TYPE_CHECKING:
    from harness.record import Command, RunRecord

_SOURCES_OF_INPUTS = ("problem", "gen", "spec", "statement", "samples")
_watch = click.option("--watch", is_flag=True, help="Run again whenever one of the files is saved.")


@click.command()
@options.judging
@options.seconds
@click.option("--cases", type=options.COUNT, metavar="N", help="Search this many generated cases, not for a time.")
@options.generator
@click.option("--shipped/--no-shipped", default=True, help="Whether the problem's stored hard cases take part.")
@click.option("--timing/--no-timing", default=True, help="Whether there is a timing pass.")
@options.fix_time
@_watch
def run(**settings: Any) -> None:
    """Hunt for an input that breaks a solution.

    With no FILE or --solution, the problem's own solutions run against each other.
    """
    _carry_out("run", **settings)


@click.command()
@options.judging
@click.option("--test", metavar="NAME", help="Replay only this stored test: its name, or its .in file.")
@options.fix_time
@_watch
def regress(**settings: Any) -> None:
    """Replay the samples, the shipped cases and the saved findings."""
    _carry_out("regress", **settings)


@click.command()
@options.judging
@options.seconds
def slowest(**settings: Any) -> None:
    """Search for the valid case on which a solution is slowest."""
    _carry_out("slowest", **settings)


def _carry_out(command: "Command", *, as_json: bool, verbose: bool, watch: bool = False, **settings: Any) -> None:
    settings["solutions"] = (*settings.pop("files"), *settings["solutions"])
    if settings["solutions"] and all(settings.get(name) in (None, ()) for name in _SOURCES_OF_INPUTS):
        from harness.cli.beside import completed

        settings = completed(settings)
    if watch:
        from harness.cli.watch import repeat_on_save

        repeat_on_save(lambda: _once(command, as_json, verbose, settings), settings)
    sys.exit(_once(command, as_json, verbose, settings))


def _once(command: "Command", as_json: bool, verbose: bool, settings: dict[str, Any]) -> int:
    from harness.commands import split_settings
    from harness.commands.judge import judge
    from harness.report import progress, store, terminal
    from harness.report.text import printable

    target, chosen = split_settings(settings)
    store.prepare(chosen.out)
    printer = terminal.Printer(sys.stdout, verbose=verbose)
    with progress.live(sys.stderr) as bar:

        def early(record_so_far: "RunRecord") -> None:
            with bar.hidden():
                printer.early(record_so_far)

        record = judge(command, target, chosen, bar, None if as_json else early)
    folder = None
    try:
        folder = store.save(record, chosen.out)
    finally:
        # A full disk must not hide what was found.
        if as_json:
            click.echo(store.to_json(record).encode())
        else:
            printer.finish(record, folder)
    if record.exit_code == 2:
        unjudged = [f"{each.name}: {note}" for each in record.solutions if each.verdict is None for note in each.notes]
        reasons = [f"{record.fault.culprit} {record.fault.reason}"] if record.fault else unjudged or record.notes
        if as_json or not (record.fault or (sys.stdout and sys.stdout.isatty())):
            for reason in reasons:
                click.echo(f"harness: {printable(reason)}", err=True)
    return record.exit_code
