"""`harness report`: show an earlier run again."""

import sys
from pathlib import Path

import click

_OTHERS_SHOWN = 5


@click.command()
@click.argument("run", required=False)
@click.option("--out", type=click.Path(path_type=Path), default="reports", show_default=True, help="Where runs are.")
@click.option("--list", "list_only", is_flag=True, help="List the runs, newest first.")
@click.option("--open", "open_page", is_flag=True, help="Open the run's page in a browser.")
@click.option("--json", "as_json", is_flag=True, help="Print the run record, and nothing else.")
@click.option("--csv", "as_csv", is_flag=True, help="Print each solution's result as CSV, and nothing else.")
@click.option("--verbose", is_flag=True, help="Print the details that are otherwise only on the page.")
def report(
    run: str | None, out: Path, list_only: bool, open_page: bool, as_json: bool, as_csv: bool, verbose: bool
) -> None:
    """Show an earlier run again.

    RUN is a run's name, the start of it, or the path of its folder or record. The default is the latest run.
    """
    from harness.report import spreadsheet, store, terminal

    if as_json and as_csv:
        raise click.UsageError("give --json or --csv, not both")
    if list_only:
        if run or open_page or as_json or as_csv:
            raise click.UsageError("--list takes no RUN, --open, --json or --csv")
        store.find(None, out)  # says so when there is no run
        _list(store.runs(out))
        return
    path = store.find(run, out)
    record = store.load(path)
    folder = path if path.is_dir() else path.parent
    if as_json:
        click.echo(store.to_json(record).encode())
    elif as_csv:
        click.echo(spreadsheet.render(record).encode(), nl=False)
    else:
        terminal.show(record, folder if (folder / store.PAGE).is_file() else None, sys.stdout, verbose=verbose)
        if others := [other for other in store.runs(out) if not other.samefile(folder)]:
            more = f" ({_OTHERS_SHOWN} of {len(others)}; --list shows all)" if len(others) > _OTHERS_SHOWN else ""
            click.echo(f"\nOther runs{more}:")
            _list(others[:_OTHERS_SHOWN])
    if open_page:
        _open(folder / store.PAGE)


def _list(folders: list[Path]) -> None:
    from harness.model import HarnessError
    from harness.report import store, terminal
    from harness.report.wording.runs import summary

    rows = []
    for folder in folders:
        try:
            record = store.load(folder)
            rows.append([folder.name, record.command, record.seed, summary.outcome(record).text])
        except HarnessError:
            rows.append([folder.name, "", "", "Its record cannot be read."])
    terminal.show_text(terminal.table(rows, ["run", "command", "seed", "outcome"]), sys.stdout)


def _open(page: Path) -> None:
    import webbrowser

    from harness.model import HarnessError

    if not page.is_file():
        raise HarnessError(f"there is no page at {page}")
    if not webbrowser.open(page.resolve().as_uri()):
        raise HarnessError(f"found no browser to start; the page is {page}")
