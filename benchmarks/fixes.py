"""`python -m benchmarks.fixes FOLDER`: how often the faulty line is named, and how often a fix holds.

Each subfolder is a pair: `wrong.*`, its mended version `right.*`, which serves as the reference, and `input.spec`.
`lines.txt` lists the faulty lines, and `tolerance.txt` may give one. A fix is then tried on the `.in` and `.ans` files
of `held_out/` or, with no such folder, by a longer search with another seed.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from tabulate import tabulate

from benchmarks.mutants.trials import first_failure, tests_in
from harness import api
from harness.commands import split_settings
from harness.files import encode
from harness.judging.session import open_bench

_OFFERS = ("fixes offered", "that hold", "only lines shown", "with the faulty one")


@dataclass
class Result:
    language: str
    is_caught: bool = False
    rank: int | None = None
    """Of the first faulty line among those named, from 1."""
    is_offered: bool = False
    holds: bool = False
    shows_lines: bool = False
    """With no fix, it shows suspects or an edit that uncovers another failure."""
    shows_the_fault: bool = False


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", multiple=True, metavar="NAME", help="Only this pair. Repeatable.")
@click.option("--time", "seconds", default=4.0, show_default=True, help="For finding the failure.")
@click.option("--fix-time", default=10.0, show_default=True)
@click.option("--check-time", default=15.0, show_default=True, help="For the search that tries a fix.")
def main(folder: Path, only: tuple[str, ...], seconds: float, fix_time: float, check_time: float) -> None:
    results = []
    for pair in sorted(each for each in folder.iterdir() if each.is_dir() and each.name in (only or [each.name])):
        with TemporaryDirectory() as scratch:
            try:
                results.append(_measure(pair, Path(scratch), seconds, fix_time, check_time))
            except api.HarnessError as error:
                click.echo(f"{pair.name}: no verdict: {error}"[:200])
    groups = {name: [each for each in results if each.language == name] for name in {r.language for r in results}}
    rows = [[name, *_counts(group)] for name, group in [*sorted(groups.items()), ("all", results)]]
    click.echo(tabulate(rows, ["", "pairs", "caught", "first", "in three", "in five", *_OFFERS]))


def _measure(pair: Path, scratch: Path, seconds: float, fix_time: float, check_time: float) -> Result:
    wrong, began = next(pair.glob("wrong.*")), time.monotonic()
    parts: api.Settings = {"spec": pair / "input.spec", "reference": next(pair.glob("right.*")), "timing": False}
    if (pair / "tolerance.txt").exists():
        parts["tolerance"] = float((pair / "tolerance.txt").read_text())
    record = api.run(None, wrong, **parts | {"seed": 1, "seconds": seconds, "fix_time": fix_time, "out": scratch})
    result, taken = Result(record.solutions[0].language), time.monotonic() - began
    finding = next((each for each in record.solutions[0].findings if each.scope is api.Scope.VALID), None)
    if finding is None:
        click.echo(f"{pair.name}: not caught")
        return result
    faulty, named = (
        list(map(int, (pair / "lines.txt").read_text().split())),
        finding.cause.lines if finding.cause else [],
    )
    result.is_caught, result.rank = True, next((at for at, line in enumerate(named, 1) if line in faulty), None)
    words = ["uncovers another"] if finding.partial_fix else finding.hints[-1:]
    shown = [each.line for each in (*finding.likely, *(finding.partial_fix.hunks if finding.partial_fix else ()))]
    result.shows_lines, result.shows_the_fault = bool(shown), any(line in faulty for line in shown)
    words += [f"shows {shown}"] if shown else []
    if finding.fix:
        mended = scratch / wrong.name
        mended.write_bytes(encode(finding.fix.mended))
        failure = _later_failure(pair, mended, parts | {"out": scratch / "later", "seconds": check_time})
        result.is_offered, result.holds = True, not failure
        after = [line.strip() for hunk in finding.fix.hunks for line in hunk.after]
        words = [f"the fix {failure and 'fails: '}{failure or 'holds'}", f"{finding.fix.cases} cases", f"{after}"]
    click.echo(f"{pair.name}: {finding.verdict}, {taken:.0f} s, lines {named} for {faulty}; {'; '.join(words)}")
    return result


def _later_failure(pair: Path, mended: Path, parts: api.Settings) -> str:
    if not (pair / "held_out").is_dir():
        (result,) = api.run(None, mended, **parts | {"seed": 2, "fix_time": 0}).solutions
        return "" if result.passed else f"{result.verdict} in a longer search"
    target, _ = split_settings({**parts, "spec": str(pair / "input.spec")})
    with open_bench(target) as bench:
        right, program = bench.builder.build(Path(parts["reference"])), bench.builder.build(mended)
        for test in tests_in(pair / "held_out"):
            # A test that the mended submission fails too, on this machine, proves nothing.
            if (failure := first_failure(bench, program, [test])) and not first_failure(bench, right, [test]):
                return failure
    return ""


def _counts(results: Sequence[Result]) -> list[int]:
    within = [sum(each.rank is not None and each.rank <= most for each in results) for most in (1, 3, 5)]
    caught, offered = sum(each.is_caught for each in results), sum(each.is_offered for each in results)
    shown = [sum(each.shows_lines for each in results), sum(each.shows_the_fault for each in results)]
    return [len(results), caught, *within, offered, sum(each.holds for each in results), *shown]


if __name__ == "__main__":
    main()
