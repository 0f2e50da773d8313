"""`python -m benchmarks.spec`: what the search finds from a spec alone. It exits with 1 if a target is missed."""

import sys
from collections.abc import Iterable
from itertools import chain

import click
from tabulate import tabulate

from benchmarks.spec.catching import HERE, Result, bugs_of, maze_faults, right_of
from benchmarks.spec.speed import speeds
from harness import api
from harness.problems import BUILTIN_IDS

_PARTS = ("tuning", "tuning-right", "held_out", "held_out-right", "mazes", "speed")
_CAUGHT_SHARE, _MAZE_SHARE, _MOST_TENFOLD = 0.95, 45 / 50, 15


def _shown(results: Iterable[Result]) -> list[Result]:
    """Each is printed as it comes, since the whole takes many minutes."""
    kept = []
    for each in results:
        size = "" if each.tokens is None else f"{each.tokens:,} tokens, witness {each.witness or 'none'}"
        flag = " INVALID" * (not each.is_valid) + " LARGE" * (each.is_caught and not each.is_small)
        name = f"{each.problem}/{each.solution}"
        click.echo(f"{name:48} {each.outcome:4} {each.seconds:5.1f} s  {each.found_by:18} {size}{flag}")
        kept.append(each)
    return kept


def _measure(part: str, only: str, settings: api.Settings) -> tuple[str, bool]:
    """The figure, and whether it meets its target."""
    if part == "speed":
        rows = list(speeds())
        click.echo(tabulate(rows, ["", "ms", "time / plain", "bytes / plain", "10 times the size"], floatfmt=".2f"))
        ratio, tenfold = max(row.against_plain for row in rows), max(row.tenfold for row in rows)
        words = f"at worst {ratio:.2f} of a plain generator's time; ten times the size costs up to {tenfold:.1f} times"
        return words, ratio < 1 and tenfold <= _MOST_TENFOLD
    if part == "mazes":
        results = _shown(chain.from_iterable(maze_faults(id, only, **settings) for id in BUILTIN_IDS))
        caught = sum(each.is_caught for each in results)
        return f"{caught} of {len(results)} faults caught", caught >= _MAZE_SHARE * len(results)
    folders = sorted((HERE / "problems" / part.removesuffix("-right")).iterdir())
    if part.endswith("-right"):
        results = _shown(right_of(folder, **settings) for folder in folders if only in folder.name)
        accepted = sum(each.outcome == "AC" for each in results)
        return f"{accepted} of {len(results)} right solutions accepted", accepted == len(results)
    results = _shown(chain.from_iterable(bugs_of(folder, only, **settings) for folder in folders))
    caught, small = sum(each.is_caught for each in results), sum(each.is_small for each in results)
    words = f"{caught} of {len(results)} bugs caught, {small} of them within twice their witness or in need of size"
    return words, small >= _CAUGHT_SHARE * len(results)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS))
@click.option("--only", default="", metavar="TEXT", help="Only the problem/bug names that hold this.")
@click.option("--seed", default=1, show_default=True)
@click.option("--time", "seconds", type=float, help="The search budget, in place of the default.")
def main(parts: tuple[str, ...], only: str, seed: int, seconds: float | None) -> None:
    """Measure the PARTS, or all of them, which takes about half an hour on two cores."""
    settings: api.Settings = {"seed": seed}
    if seconds:
        settings["seconds"] = seconds
    figures = {part: _measure(part, only, settings) for part in parts or _PARTS}
    for part, (words, is_met) in figures.items():
        click.echo(f"{part}: {words}{'' if is_met else ' (target missed)'}")
    sys.exit(0 if all(is_met for _, is_met in figures.values()) else 1)


if __name__ == "__main__":
    main()
