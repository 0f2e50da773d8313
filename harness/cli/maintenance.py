"""`harness climb` and `harness probes`: maintainers' tools, which `--help` leaves out."""

import sys
from pathlib import Path

import click

from harness.cli import options


@click.command(hidden=True)
@options.problem
@click.option("--goal", metavar="NAME", required=True, help="One of the problem's goals, or disagreement.")
@click.option("--cases", type=options.COUNT, metavar="N", help="Score N cases. By default, as many as fit in 10 s.")
@options.seed
@options.jobs
@options.config
def climb(goal: str, **settings: object) -> None:
    """Search for the case that scores highest on a goal.

    It prints that case as a whole input, and on stderr its score and the options that find it again.
    """
    from harness.commands import split_settings
    from harness.commands.climb import climb_toward
    from harness.files import encode
    from harness.judging.session import open_session
    from harness.report import progress

    target, chosen = split_settings(settings)
    with progress.live(sys.stderr) as show_progress, open_session(target, chosen, show_progress) as session:
        summit = climb_toward(session, goal)
    scale = f" of {summit.out_of} solutions" if summit.out_of else ""
    click.echo(encode(summit.input), nl=False)
    click.echo(f"{goal} {summit.score:.15g}{scale}, found with --seed {chosen.seed} --cases {summit.scored}", err=True)


@click.command(hidden=True)
@options.problem
@click.option("--seed", default=1, metavar="N", help="1 by default, so that the file changes only with the library.")
@click.option(
    "--to",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write. By default the problem's own in a checkout, and elsewhere probes.json.",
)
@options.config
def probes(problem: str, seed: int, to: Path | None, config: Path | None) -> None:
    """Record anew how the known-wrong solutions answer.

    A run names a solution's likely mistake from this record, so renew it after a change to the library.
    """
    from harness.bundled import IS_CHECKOUT
    from harness.commands.probes import record_probes
    from harness.files import write_atomically
    from harness.judging.session import open_bench
    from harness.problems import Target
    from harness.problems.probes import load_probes
    from harness.report.text import printable

    with open_bench(Target(problem), config) as bench:
        path = to or (IS_CHECKOUT and bench.problem.probes) or Path("probes.json")
        write_atomically(path, record_probes(bench, seed))
    written = load_probes(path)
    click.echo(printable(f"Wrote {path}: {len(written.cases):,} cases, {len(written.faults)} known faults."))
