"""What `harness slowest` finds, judged by counts that it cannot see."""

import runpy
import subprocess
import tempfile
from collections.abc import Sequence
from heapq import heappush
from pathlib import Path
from typing import Any

from benchmarks.page import Table
from benchmarks.timing.planted import ROOT, Plant
from harness import api
from harness.problems import builtin
from harness.record import Slowest

ORIGINAL = Path(__file__).with_name("original_1072.cpp")
UNIFORM_CASES = 10_000
RARITY_CASES = 1_000_000
PLANTS = [
    Plant("1072", "C++", "40/04", 50e-6, each=True),
    Plant("1072", "C++", "040/414", 50e-6),
    Plant("1072", "C++", "0440", 0.2, each=True),
    Plant("1072", "C++", "404/010/440", 0.001, each=True),
    Plant("1072", "C++", "004/020/403", 0.2),
    Plant("1072", "Python", "4004", 0.002, each=True),
    Plant("1072", "Python", "040/414", 0.05),
    Plant("1072", "Python", "414/101/410", 0.2),
    Plant("5025", "C++", "#1/.#", 50e-6, each=True),
    Plant("5025", "C++", "S#2#", 0.2),
    Plant("5025", "C++", "#.1/2.#", 0.001, each=True),
    Plant("5025", "C++", "#.#/.S./#.1", 0.2),
    Plant("5025", "Python", "S#/#1", 0.5),
    Plant("5025", "Python", "1#.#", 0.002, each=True),
]


def dfs(folder: Path, seeds: Sequence[int]) -> Table:
    rows = []
    for seed in seeds:
        record = api.slowest("1072", "dfs_tries_every_path", seed=seed, out=tempfile.mkdtemp(dir=folder))
        (result,) = record.solutions
        seconds = result.slowest.cpu_seconds if result.slowest else 0
        rows.append([seed, result.verdict, f"{seconds:.2f} s", result.cases, f"{record.seconds:.1f} s"])
    method = "`harness slowest --problem 1072 --solution dfs_tries_every_path`, whose limit is 1 s."
    return Table("A DFS over paths", method, ["seed", "verdict", "stopped after", "cases", "run with shrinking"], rows)


def original(folder: Path, seeds: Sequence[int]) -> Table:
    counter = folder / "counter"
    subprocess.run(["g++", "-O2", "-w", "-DCOUNT_PUSHES", "-o", counter, ORIGINAL], check=True)

    def in_cpp(cases: Sequence[str]) -> int:
        text = f"{len(cases)}\n{''.join(cases)}"
        printed = subprocess.run(counter, input=text, capture_output=True, text=True, check=True).stdout
        return max(line.count("+") for line in printed.splitlines())

    rows = []
    for seed in seeds:
        uniform = _uniform("1072", seed, UNIFORM_CASES)
        for name, solution, pushes in (("`original`", "original", _in_python), ("C++", str(ORIGINAL), in_cpp)):
            found, _ = _slowest(folder, "1072", solution, seed)
            worst, climbed = pushes(uniform), pushes(_cases("1072", found.input))
            rows.append([name, seed, f"{worst:,}", f"{climbed:,}", f"{climbed / worst:.2f}x", _ms(found.cpu_seconds)])
    method = f"Queue pushes on the case found in 10 s, against the most on any of {UNIFORM_CASES:,} uniform cases."
    return Table("The queue-mutating original", method, ["program", "seed", "uniform", "found", "ratio", "time"], rows)


def planted(folder: Path, seeds: Sequence[int]) -> Table:
    uniform = {problem: _uniform(problem, 0, RARITY_CASES) for problem in {plant.problem for plant in PLANTS}}
    rows = []
    for plant in PLANTS:
        holding = sum(map(bool, map(plant.occurrences, uniform[plant.problem])))
        results = []
        for seed in seeds:
            found, verdict = _slowest(folder, plant.problem, str(plant.write(folder)), seed)
            occurrences = plant.occurrences(_cases(plant.problem, found.input)[0])
            results.append(f"{occurrences or 'missed'} ({_ms(found.cpu_seconds) if verdict == 'AC' else verdict})")
        cost = f"{_ms(plant.seconds)} {'each' if plant.each else 'once'}"
        rows.append([plant.problem, plant.language, f"`{plant.pattern}`", cost, f"{holding:,}", ", ".join(results)])
    method = (
        "The lean C++ solution or the Python reference, made to spin when the grid holds a pattern. The last column "
        f"has, for each seed, the occurrences in the case found in 10 s. Rarity is the number of {RARITY_CASES:,} "
        "uniform cases that hold the pattern."
    )
    return Table("Planted slow-downs", method, ["problem", "language", "pattern", "cost", "rarity", "found"], rows)


def _slowest(folder: Path, problem: str, solution: str, seed: int) -> tuple[Slowest, str]:
    (result,) = api.slowest(problem, solution, seed=seed, out=tempfile.mkdtemp(dir=folder)).solutions
    assert result.slowest, result
    return result.slowest, str(result.verdict)


def _in_python(cases: Sequence[str]) -> int:
    """The most pushes that the built-in `original` makes on any of the cases."""
    solve = runpy.run_path(str(ROOT / "solutions" / "hdu1072" / "original.py"))["solve"]
    counts: list[int] = []

    def counting(queue: list[Any], item: Any) -> None:
        counts[-1] += 1
        heappush(queue, item)

    solve.__globals__["heappush"] = counting
    for case in cases:
        counts.append(0)
        solve([list(map(int, line.split())) for line in case.splitlines()[1:]])
    return max(counts)


def _uniform(problem: str, seed: int, count: int) -> list[str]:
    opened = builtin(problem)
    assert opened
    (generator,) = (each for each in opened.generators if each.name == "uniform")
    firsts = range(0, count, generator.chunk)
    return [case for first in firsts for case in generator.make(seed + first, min(generator.chunk, count - first))]


def _cases(problem: str, text: str) -> list[str]:
    opened = builtin(problem)
    assert opened
    return opened.framing.split(text)


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms"
