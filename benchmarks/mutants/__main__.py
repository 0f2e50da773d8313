"""`python -m benchmarks.mutants`: see docs/figures.md."""

import multiprocessing
import os
import sys
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import click
from tabulate import tabulate

from benchmarks.mutants.catalogue import Mutant, mutants_of, original_of
from benchmarks.mutants.trials import Fate, Outcome, first_failure, hunt, replay, tests_in
from harness.cli import options as shared
from harness.inputs.case import Batch
from harness.judging.options import DEFAULT_SECONDS, Options, usable_cores
from harness.judging.session import open_bench
from harness.model import HarnessError
from harness.problems import BUILTIN_IDS, Target

_ARGUED_CASES = 10_000
"""A mutant that is argued to be equivalent is run only to test the argument, on this many cases of `uniform`."""


@click.command()
@click.option("--problem", type=click.Choice(BUILTIN_IDS), help="Both by default.")
@click.option(
    "--tests",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Try the .in and .ans files of this folder in place of a run. Needs --problem.",
)
@click.option("--seed", default=1, show_default=True)
@shared.seconds
@click.option("--cases", type=shared.COUNT, metavar="N", help="Search this many generated cases, not for a time.")
@click.option("--sample", type=shared.COUNT, metavar="N", help="Only N mutants of each problem, drawn by the seed.")
@click.option("--only", metavar="NAME", multiple=True, help="Only the mutants whose names start so. Repeatable.")
@click.option("--baseline/--no-baseline", default=True, help="Whether `--generator uniform` is measured too.")
@click.option("--doubt", is_flag=True, help="Give the mutants that are argued to be equivalent the whole run too.")
@click.option("--verbose", is_flag=True, help="List the caught mutants too, with what caught each.")
@shared.jobs
def main(
    problem: str | None,
    tests: Path | None,
    seed: int,
    seconds: float | None,
    cases: int | None,
    sample: int | None,
    only: tuple[str, ...],
    baseline: bool,
    doubt: bool,
    verbose: bool,
    jobs: int | None,
) -> None:
    """Count the mutants of the lean solutions that are caught. Exits with 1 on a miss or a refuted argument."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if tests and not problem:
        raise click.UsageError("--tests needs --problem")
    mutants = [
        mutant for each in ([problem] if problem else BUILTIN_IDS) for mutant in _chosen(each, only, sample, seed)
    ]
    if not mutants:
        raise click.UsageError("no mutant has such a name")
    hunters: dict[str, Callable[[Mutant], Outcome]]
    if tests and problem:
        hunters = {"tests": partial(replay, tests=_sound_tests(problem, tests))}
    else:
        options = Options(seed=seed, seconds=seconds, cases=cases, jobs=1)
        hunters = {"run": partial(_hunt, options=options, doubt=doubt)}
        if baseline:
            hunters["uniform"] = partial(_hunt, options=replace(options, generator="uniform"), doubt=False)
        limits = [f"{cases:,} generated cases"] if cases else []
        limits += [f"{seconds or DEFAULT_SECONDS:g} s"] if seconds or not cases else []
        click.echo(f"Seed {seed}. Each mutant runs alone on one core, with a budget of {' or '.join(limits)}.\n")
    results = {name: _try_all(name, hunter, mutants, jobs or usable_cores()) for name, hunter in hunters.items()}
    outcomes = next(iter(results.values()))
    for outcome in outcomes:
        if verbose or outcome.fate is not Fate.CAUGHT:
            click.echo(_describe(outcome))
    click.echo(f"\n{_summary(results)}")
    refuted = [
        each for found in results.values() for each in found if each.fate is Fate.CAUGHT and each.mutant.argument
    ]
    for outcome in refuted:
        click.echo(f"{outcome.mutant.problem} {outcome.mutant.name} is listed as equivalent, but gets {outcome.detail}")
    sys.exit(1 if refuted or any(outcome.fate is Fate.MISSED for outcome in outcomes) else 0)


def _chosen(problem: str, only: tuple[str, ...], sample: int | None, seed: int) -> list[Mutant]:
    mutants = [mutant for mutant in mutants_of(problem) if mutant.name.startswith(only or "")]
    kept = Random(seed).sample(range(len(mutants)), min(sample or len(mutants), len(mutants)))
    return [mutants[index] for index in sorted(kept)]


def _sound_tests(problem_id: str, folder: Path) -> list[Path]:
    """A test that the right program fails would kill every mutant."""
    tests = tests_in(folder)
    with open_bench(Target(problem_id)) as bench:
        if failure := first_failure(bench, bench.builder.build(original_of(problem_id)), tests):
            raise HarnessError(f"the right program gets {failure}, so these tests prove nothing")
    return tests


def _hunt(mutant: Mutant, options: Options, doubt: bool) -> Outcome:
    if mutant.argument and not doubt:
        options = replace(options, cases=min(options.cases or _ARGUED_CASES, _ARGUED_CASES), generator="uniform")
    return hunt(mutant, options)


def _try_all(name: str, hunter: Callable[[Mutant], Outcome], mutants: Sequence[Mutant], jobs: int) -> list[Outcome]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), _warm_up)
    try:
        pending = pool.map(hunter, mutants)
        with click.progressbar(
            pending, len(mutants), name, hidden=not sys.stderr.isatty(), file=sys.stderr
        ) as outcomes:
            return list(outcomes)
    finally:
        pool.shutdown(cancel_futures=True)


def _warm_up() -> None:
    """Each run forks a process, which would otherwise import the generators and the oracle afresh."""
    for problem_id in BUILTIN_IDS:
        with open_bench(Target(problem_id)) as bench:
            bench.problem.grader.audit(Batch(bench.problem.generators[0].cases(0, 1)))


def _describe(outcome: Outcome) -> str:
    mutant = outcome.mutant
    notes = [mutant.line, "" if outcome.fate is Fate.EQUIVALENT else outcome.detail, mutant.argument]
    lines = [textwrap.fill(note, 120, initial_indent="    ", subsequent_indent="    ") for note in notes if note]
    return "\n".join([f"{outcome.fate}: {mutant.problem} {mutant.name}", *lines])


def _summary(results: dict[str, list[Outcome]]) -> str:
    rows = []
    for name, outcomes in results.items():
        for problem in dict.fromkeys(outcome.mutant.problem for outcome in outcomes):
            fates = Counter(outcome.fate for outcome in outcomes if outcome.mutant.problem == problem)
            rows.append([problem, name, fates.total(), *(fates[fate] for fate in Fate)])
    return tabulate(sorted(rows), ["problem", "tried by", "mutants", *Fate])


if __name__ == "__main__":
    try:
        main()
    except HarnessError as error:
        click.echo(f"mutants: {error}", err=True)
        sys.exit(2)
