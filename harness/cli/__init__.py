"""The `harness` command. Each subcommand imports what it needs when it runs, so that `--help` is instant."""

import os
import select
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import FrameType

import click

_COMMANDS = {
    "run": "judging:run",
    "regress": "judging:regress",
    "slowest": "judging:slowest",
    "solve": "cases:solve",
    "gen": "cases:gen",
    "spec": "spec:spec",
    "validate": "validate:validate",
    "report": "report:report",
    "list": "listing:listing",
    "new": "new:new",
    "export": "export:export",
    "strength": "strength:strength",
    "climb": "maintenance:climb",
    "probes": "maintenance:probes",
}
_NO_VERDICT = 2
_INTERRUPTED = 130
_BROKEN_PIPE = 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, name = _COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _minding_the_pipe():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            with _minding_the_pipe():
                return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="oj-harness")
def harness() -> None:
    """Find the smallest input that breaks a solution, and say why.

    \b
      harness run mine.cpp --reference brute.py --spec 'n; a[n]; 1<=n<=2e5; 0<=a<=1e9'
      harness run mine.cpp --reference accepted.cpp --statement problem.html
      harness run --problem 5025 --solution mine.cpp
      harness run --gen gen.py --reference brute.cpp --solution mine.cpp
    """


def main() -> None:
    if sys.platform == "win32":
        click.echo(
            "harness does not run on Windows itself; use it in WSL: https://learn.microsoft.com/windows/wsl", err=True
        )
        sys.exit(_NO_VERDICT)
    _open_closed_streams()
    # Nothing here multiplies matrices, and numpy would start an idle thread for each core.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _interrupt)
    try:
        harness(prog_name="harness")
    except Exception as error:
        complain(error)
        # Python's own exit code would be 1, which says that a solution failed.
        sys.exit(_NO_VERDICT)


def _open_closed_streams() -> None:
    """After `>&-`, Python has None for the stream, and the next file opened would take its descriptor."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115 - open until the end


@contextmanager
def _minding_the_pipe() -> Iterator[None]:
    """Left to click, a broken pipe would exit with 1, which says that a solution failed."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BrokenPipeError as error:
        poller = select.poll()
        for descriptor in (1, 2):
            poller.register(descriptor, select.POLLERR)
        abandoned = poller.poll(0)
        for descriptor, _ in abandoned:
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        if not abandoned:  # It was a pipe to some program of ours.
            complain(error)
        sys.exit(_BROKEN_PIPE if abandoned else _NO_VERDICT)


def complain(error: Exception) -> None:
    import traceback

    from harness.model import HarnessError
    from harness.report.text import printable

    expected = isinstance(error, HarnessError | OSError)
    message = str(error) if expected else f"internal error\n{''.join(traceback.format_exception(error))}"
    click.echo(f"harness: {printable(message)}", err=True)


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Only the first signal interrupts, so that a second Ctrl-C cannot lose the report."""
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: None)
    raise KeyboardInterrupt
