"""`python -m benchmarks.power`: every known-wrong solution is caught and shrunk, and no right one is accused."""

import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Unpack

import click
from tabulate import tabulate

from harness import api
from harness.cli import options
from harness.model import HarnessError, Scope, Verdict
from harness.problem import Problem, SolutionFile
from harness.problems import BUILTIN_IDS, builtin
from harness.record import RunRecord

_MOST_CELLS = {"1072": 24, "5025": 5 * 5}
_OWN_GOALS: dict[tuple[str, str], int | None] = {
    ("5025", "visited_ignores_snakes"): 3 * 3,
    # These faults need size: a long route, a long queue, the last row of the array, or work enough to pass a limit.
    ("1072", "small_infinity"): None,
    ("1072", "queue_capped"): None,
    ("1072", "dfs_tries_every_path"): None,
    ("1072", "resets_never_marked"): None,
    ("5025", "small_infinity"): None,
    ("5025", "minutes_in_16_bits"): None,
    ("5025", "read_before_bounds_test"): None,
    ("5025", "tries_every_key_copy"): None,
}


def size_goal(problem: str, solution: str) -> int | None:
    """The most cells that a case of its witness may have."""
    return _OWN_GOALS.get((problem, solution), _MOST_CELLS[problem])


class Catch(NamedTuple):
    solution: str
    verdict: str
    found_by: str
    seconds: float
    cells: str
    goal: int | None
    shortfall: str


class Acquittal(NamedTuple):
    solution: str
    seeds: int
    cases: int
    shortfall: str


def _run(problem: Problem, solutions: Sequence[SolutionFile], **settings: Unpack[api.Settings]) -> RunRecord:
    """In an empty folder, so that no saved finding helps."""
    with TemporaryDirectory() as out:
        settings["out"], settings["fix_time"] = Path(out), 0
        return api.run(
            problem.id, *(f"wrong/{each.name}" if each.library else each.name for each in solutions), **settings
        )


def catch(problem: Problem, wrong: SolutionFile, settings: api.Settings) -> Catch:
    """The solution runs alone, so that no other one's counterexample helps. The goal holds for each case shown."""
    record = _run(problem, [wrong], **settings | api.Settings(shipped=False))
    (result,) = record.solutions
    goal = size_goal(problem.id, wrong.name)
    finding = next((each for each in result.findings if each.scope is Scope.VALID), None)
    if finding is None:
        return Catch(wrong.name, result.verdict or "none", "", record.seconds, "", goal, "not caught")
    sizes = [problem.format.size(case) for case in problem.framing.split(finding.input)]
    shortfall = "" if result.passed else f"declares {' or '.join(wrong.verdicts)}"
    shortfall = shortfall or ("too large" if goal and max(sizes) > goal else "")
    cells = " + ".join(map(str, sizes)) if len(sizes) <= 3 else f"{len(sizes)} cases of up to {max(sizes)}"
    return Catch(wrong.name, finding.verdict, finding.source, record.seconds, cells, goal, shortfall)


def acquit(
    problem: Problem, right: Sequence[SolutionFile], seeds: range, settings: api.Settings
) -> Iterator[Acquittal]:
    cases: Counter[str] = Counter()
    accusations: dict[str, list[str]] = {each.name: [] for each in right}
    for seed in seeds:
        # The shipped cases are the same under every seed.
        own = api.Settings(seed=seed, timing=False, shipped=seed == seeds[0])
        for result in _run(problem, right, **settings | own).solutions:
            cases[result.name] += result.cases
            if result.verdict is not Verdict.AC:
                accusations[result.name].append(f"{result.verdict or 'no verdict'} with seed {seed}")
    for name, found in accusations.items():
        yield Acquittal(name, len(seeds), cases[name], ", ".join(found))


@click.command()
@click.option("--problem", "problem_id", type=click.Choice(BUILTIN_IDS), help="Both by default.")
@click.option("--part", type=click.Choice(["wrong", "right"]), help="Only the wrong solutions, or only the right ones.")
@click.option("--solution", "names", metavar="NAME", multiple=True, help="Only this solution. Repeatable.")
@click.option("--seed", default=1, show_default=True, help="For the wrong solutions, and the first for the right ones.")
@click.option("--seeds", type=options.COUNT, default=20, metavar="N", help="For the right solutions; 20 by default.")
@click.option("--cases", type=options.COUNT, metavar="N", help="Search this many generated cases, not for a time.")
@click.option("--right-time", default=1.0, show_default=True, help="The seconds for each right solution and seed.")
@options.jobs
def main(
    problem_id: str | None,
    part: str | None,
    names: tuple[str, ...],
    seed: int,
    seeds: int,
    cases: int | None,
    right_time: float,
    jobs: int | None,
) -> None:
    """Check the search on the built-in solutions. Exits with 1 if any row has a shortfall."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    settings = api.Settings(seed=seed)
    if cases:
        settings["cases"] = cases
    if jobs:
        settings["jobs"] = jobs
    budget = f"{cases:,} generated cases" if cases else ""
    rows: list[Catch | Acquittal] = []
    for problem in filter(None, map(builtin, [problem_id] if problem_id else BUILTIN_IDS)):
        chosen = [each for each in problem.solutions if not names or each.name in names]
        if part != "right" and (wrong := [each for each in chosen if Verdict.AC not in each.verdicts]):
            click.echo(f"{problem.id}, wrong solutions: --no-shipped, seed {seed}, {budget or 'the default budget'}")
            rows += _show([catch(problem, each, settings) for each in wrong])
        if part != "wrong" and (right := [each for each in chosen if each.verdicts == (Verdict.AC,)]):
            click.echo(f"{problem.id}, right solutions: --no-timing, {budget or f'{right_time:g} s'} for each seed")
            timed = settings if cases else settings | api.Settings(seconds=right_time)
            rows += _show(list(acquit(problem, right, range(seed, seed + seeds), timed)))
    if not rows:
        raise click.UsageError("these options leave no solution to check")
    short = sum(bool(row.shortfall) for row in rows)
    click.echo(f"{len(rows) - short} of {len(rows)} solutions meet their goals.")
    sys.exit(1 if short else 0)


def _show(rows: Sequence[Catch] | Sequence[Acquittal]) -> Sequence[Catch | Acquittal]:
    headers = [name.replace("_", " ") for name in rows[0]._fields]
    click.echo(f"\n{tabulate(rows, headers, floatfmt='.1f', intfmt=',')}\n")
    return rows


if __name__ == "__main__":
    try:
        main()
    except HarnessError as error:
        click.echo(f"power: {error}", err=True)
        sys.exit(2)
