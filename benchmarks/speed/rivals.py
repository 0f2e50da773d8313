"""The harness against a shell loop and online-judge-tools, all given the same files."""

import contextlib
import io
import math
import statistics
import sys
from pathlib import Path
from unittest import mock

from benchmarks.page import Table
from benchmarks.speed.bugs import COMMON, RARE, Bug
from benchmarks.speed.tools import Jury, Tool, harness, tools
from benchmarks.speed.workshop import PROGRAMS, RISING, Workshop, lean

RIVAL_SECONDS, HARNESS_SECONDS = 4, 10
BOUND_SECONDS = 15
TRIES = {COMMON.name: 5, RARE.name: 3}
SAMPLED_CASES = 50_000
GENERATOR, REFERENCE = PROGRAMS / "gen.py", lean("1072")
SETUPS = {
    "C++, C++, C++": (Jury(RISING / "gen.cpp", RISING / "brute.cpp"), "mine.cpp"),
    "Python, C++, C++": (Jury(RISING / "gen.py", RISING / "brute.cpp"), "mine.cpp"),
    "Python, Python, Python": (Jury(RISING / "gen.py", RISING / "brute.py"), "mine.py"),
    "Python, C++, Java": (Jury(RISING / "gen.py", RISING / "brute.cpp"), "Mine.java"),
    "A spec, C++, C++": (Jury(RISING / "gen.cpp", RISING / "brute.cpp", RISING / "small.spec"), "mine.cpp"),
    "The same, n up to 200,000": (Jury(RISING / "gen.cpp", RISING / "brute.cpp", RISING / "input.spec"), "mine.cpp"),
}


def rates(shop: Workshop) -> Table:
    rows, names = [], list[str]()
    for setup, (jury, solution) in SETUPS.items():
        rate = {tool.name: _rate(shop, tool, RISING / solution) for tool in tools(shop, jury)}
        names, (loop, *_, ours) = list(rate), rate.values()
        rows.append([setup, *(f"{each:,.0f}" for each in rate.values()), f"{ours / loop:,.0f}x"])
    method = (
        "The longest rising subsequence of up to 12 numbers (`benchmarks/speed/programs/rising/`), built beforehand. "
        f"The harness searches for {HARNESS_SECONDS} s with `--no-timing`, and the others for {RIVAL_SECONDS} s. A "
        "rate is the cases checked, repeats included, over whole-process wall time. The harness's includes its start, "
        "its pass under sanitizers, its report and, in the last row, large inputs; beside a spec, "
        "the others use the C++ generator. The loop uses one core, and the others all."
    )
    return Table("Cases a second", method, ["generator, reference, solution", *names, "against the loop"], rows)


def _rate(shop: Workshop, tool: Tool, solution: Path) -> float:
    outcome = tool.run(shop, solution, 1, HARNESS_SECONDS if tool.has_budget else RIVAL_SECONDS)
    if outcome.exit_code == tool.found_code:
        raise RuntimeError(f"{tool.name} accused a right solution")
    return tool.checked(outcome) / outcome.seconds


def counterexamples(shop: Workshop) -> Table:
    bugs = (COMMON, RARE)
    built_in = harness(shop, "`harness run --problem 1072`", ["--problem", "1072"])
    every = [*tools(shop, Jury(GENERATOR, REFERENCE)), built_in]
    times = {tool.name: [_median_seconds(shop, tool, bug) for bug in bugs] for tool in every}
    loop = next(iter(times.values()))
    rows = [[name, *map(_cell, own, loop)] for name, own in times.items()]
    cases = _sample()
    kinds = [
        f"The {bug.name} bug ({bug.mistake}) shows on {_failures(shop, bug, cases):,} of {SAMPLED_CASES:,} of the "
        f"generator's cases, and has the median of {TRIES[bug.name]} seeds."
        for bug in bugs
    ]
    method = (
        "HDU 1072, with a Python generator and C++ programs. "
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
