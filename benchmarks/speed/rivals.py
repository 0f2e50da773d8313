"""The harness against a shell loop and online-judge-tools, all given the same files."""

import contextlib
import io
import math
import statistics
import sys
from unittest import mock

from benchmarks.page import Table
from benchmarks.speed.bugs import COMMON, RARE, Bug
from benchmarks.speed.tools import GENERATOR, REFERENCE, Tool, tools
from benchmarks.speed.workshop import Workshop

RATE_SECONDS = 8
BOUND_SECONDS = 15
TRIES = {COMMON.name: 5, RARE.name: 3}
SAMPLED_CASES = 50_000


def rates(shop: Workshop) -> Table:
    solution = shop.write("right.cpp", REFERENCE.read_text())
    rate = {}
    for tool in tools(shop):
        outcome = tool.run(shop, solution, 1, RATE_SECONDS)
        if outcome.exit_code == tool.found_code:
            raise RuntimeError(f"{tool.name} accused a right solution")
        rate[tool.name] = tool.checked(outcome) / outcome.seconds
    loop = next(iter(rate.values()))
    method = (
        "HDU 1072, with a Python generator of one grid (`benchmarks/speed/programs/gen.py`) and the lean C++ solution "
        f"as both reference and solution, all built beforehand. Each tool searches for {RATE_SECONDS} s; the rate is "
        "the cases checked, repeats included, over its whole-process wall time. The harness has `--no-timing`; "
        "its pass under sanitizers "
        "and its report are included. The loop uses one core, and the others all. `--problem 1072` uses its own "
        "generators and reference. online-judge-tools runs with its check for updates turned off."
    )
    rows = [[name, f"{each:,.0f}", f"{each / loop:,.1f}x"] for name, each in rate.items()]
    return Table("Cases a second", method, ["tool", "cases a second", "against the loop"], rows)


def counterexamples(shop: Workshop) -> Table:
    bugs = (COMMON, RARE)
    times = {tool.name: [_median_seconds(shop, tool, bug) for bug in bugs] for tool in tools(shop)}
    loop = next(iter(times.values()))
    rows = [[name, *map(_cell, own, loop)] for name, own in times.items()]
    cases = _sample()
    kinds = [
        f"The {bug.name} bug ({bug.mistake}) shows on {_failures(shop, bug, cases):,} of {SAMPLED_CASES:,} of the "
        f"generator's cases, and has the median of {TRIES[bug.name]} seeds."
        for bug in bugs
    ]
    method = (
        "Whole-process wall time until the tool exits with a counterexample, from built files and with no saved "
        f"finding. Only the harness also shrinks it. A search is given {BOUND_SECONDS} s. {' '.join(kinds)}"
    )
    return Table("Time to a counterexample", method, ["tool", *(f"{bug.name} bug" for bug in bugs)], rows)


def _median_seconds(shop: Workshop, tool: Tool, bug: Bug) -> float:
    """Infinite when most searches found nothing."""
    solution, times = shop.write(f"{bug.name}.cpp", bug.source), list[float]()
    for seed in range(1, TRIES[bug.name] + 1):
        if 2 * times.count(math.inf) > TRIES[bug.name]:
            return math.inf
        outcome = tool.run(shop, solution, seed, BOUND_SECONDS)
        times.append(outcome.seconds if outcome.exit_code == tool.found_code else math.inf)
    return statistics.median(times)


def _cell(seconds: float, loop: float) -> str:
    if seconds == math.inf:
        return f"none in {BOUND_SECONDS} s"
    ratio = f"{loop / seconds:.1f}x" if loop < math.inf else f"over {BOUND_SECONDS / seconds:.1f}x"
    return f"{seconds:.2f} s ({ratio} the loop's speed)"


def _sample() -> str:
    """One input of many of the generator's cases."""
    code, cases = compile(GENERATOR.read_text(), GENERATOR, "exec"), []
    for seed in range(SAMPLED_CASES):
        with mock.patch.object(sys, "argv", ["", str(seed)]), contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, {})
        cases.append(printed.getvalue().partition("\n")[2])
    return f"{len(cases)}\n{''.join(cases)}"


def _failures(shop: Workshop, bug: Bug, cases: str) -> int:
    sources, stdin = (REFERENCE, shop.write(f"{bug.name}.cpp", bug.source)), shop.write("sample.in", cases)
    right, wrong = (shop.run([shop.compile(source)], stdin=stdin).text().split() for source in sources)
    return sum(one != other for one, other in zip(right, wrong, strict=True))
