"""`harness strength`, `harness climb` and `harness probes`: the commands for improving a problem's tests."""

from pathlib import Path

import click

from harness.cli import options

_DISAGREEMENT = "disagreement"
_CLIMB_SECONDS = 10
"""One case may cost 10,000 times another, so no count of cases makes a good default."""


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

    from harness.engine.strength import measure_strength
    from harness.launch import open_session, split_settings
    from harness.report import progress
    from harness.report.strength import strength_lines
    from harness.report.terminal import show_text

    with progress.live(sys.stderr) as show_progress, open_session(*split_settings(settings), show_progress) as session:
        measured = measure_strength(session, generators)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(measured)))
    else:
        show_text("\n".join(strength_lines(measured, shutil.get_terminal_size((120, 0)).columns)), sys.stdout)


@click.command()
@options.problem
@click.option("--goal", metavar="NAME", required=True, help=f"One of the problem's goals, or {_DISAGREEMENT}.")
@click.option(
    "--cases",
    "evaluations",
    type=options.COUNT,
    metavar="N",
    help=f"Score N cases, however long that takes. By default, as many as fit in {_CLIMB_SECONDS} s.",
)
@options.seed
@options.jobs
@options.config
def climb(goal: str, evaluations: int | None, **settings: object) -> None:
    """Search for the case that scores highest on a goal.

    It prints that case as a whole input, and on stderr its score and the options that find it again.
    """
    import sys
    from time import monotonic

    from harness.engine.disagreement import Disagreement
    from harness.files import encode
    from harness.launch import open_session, split_settings
    from harness.model import HarnessError
    from harness.problems import climb as climbing
    from harness.report import progress

    target, chosen = split_settings(settings)
    with progress.live(sys.stderr) as show_progress, open_session(target, chosen, show_progress) as session:
        problem, scored, scale, began = session.problem, 0, "", monotonic()
        if not problem.can_mutate or not problem.generators:
            raise HarnessError(f"problem {problem.id} needs a generator and a way to mutate cases before it can climb")
        if goal in problem.goals:
            score = problem.goals[goal]
        elif goal == _DISAGREEMENT:
            score = Disagreement(session)
            scale = f" of {len(score.members)} solutions"
        else:
            goals = ", ".join(dict.fromkeys([*problem.goals, _DISAGREEMENT]))
            raise HarnessError(f"problem {problem.id} has no goal named {goal}; it has: {goals}")

        def go_on(more: int) -> bool:
            nonlocal scored
            scored += more
            done = scored / evaluations if evaluations else (monotonic() - began) / _CLIMB_SECONDS
            show_progress("climbing", min(done, 1), scored)
            return done < 1

        best = climbing.climb(problem, score, chosen.seed, evaluations or sys.maxsize, go_on=go_on)[:1]
        text, (value,) = problem.join(best), score(best)
    click.echo(encode(text), nl=False)
    click.echo(f"{goal} {value:.15g}{scale}, found with --seed {chosen.seed} --cases {scored}", err=True)


@click.command()
@options.problem
@click.option("--seed", default=1, metavar="N", help="1 by default, so that the file changes only with the library.")
@click.option(
    "--to", type=click.Path(dir_okay=False, path_type=Path), help="Write this file in place of the problem's own."
)
@options.config
def probes(problem: str, seed: int, to: Path | None, config: Path | None) -> None:
    """Record anew how the known-wrong solutions answer.

    A run names a solution's likely mistake from this record, so renew it after a change to the library.
    """
    from harness.engine.probes import load_probes, record_probes
    from harness.files import write_atomically
    from harness.launch import Target, open_problem
    from harness.model import HarnessError
    from harness.report.text import printable

    with open_problem(Target(problem), config) as (opened, builder, runner):
        if (path := to or opened.probes) is None:
            raise HarnessError(f"problem {opened.id} has no probes file yet: name one with --to")
        write_atomically(path, record_probes(opened, builder, runner, seed))
    written = load_probes(path)
    click.echo(printable(f"Wrote {path}: {len(written.cases):,} cases, {len(written.faults)} known faults."))
