"""What the timing pass of `harness run` flags, and what it leaves alone."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.page import Table
from benchmarks.timing.planted import Plant, lean
from harness import api

PROBLEMS = ("1072", "5025")
STEADY_RUNS = 20
CASES = 500
"""A short search leaves the timing pass its usual time."""
FIXED_SECONDS = 0.001


def steady(folder: Path, seeds: Sequence[int]) -> Table:
    rows = []
    for problem in PROBLEMS:
        fixed = Plant(problem, "C++", "", FIXED_SECONDS).write(folder)
        for name, source in (("lean BFS", lean(problem)), (f"the same, and {1000 * FIXED_SECONDS:g} ms a case", fixed)):
            copy = shutil.copy(source, folder / "copy.cpp")
            records = [_run(folder, problem, seeds[0] + run, source, Path(copy)) for run in range(STEADY_RUNS)]
            speeds = [each.speed for record in records for each in record.solutions if each.speed]
            powers = [speed.growth for speed in speeds if speed.growth is not None]
            growth = f"{min(powers):.1f} to {max(powers):.1f} in {len(powers)} of {len(speeds)}" if powers else "none"
            timed = sum(len(speed.timings) for speed in speeds)
            rows.append([problem, name, f"{timed:,}", sum(len(record.outliers) for record in records), growth])
    method = (
        f"{STEADY_RUNS} runs of `harness run --cases {CASES}` for each row, each with its own seed and with two copies "
        "of the program as each other's peers."
    )
    return Table("Steady solutions", method, ["problem", "program", "cases timed", "outliers", "growth stated"], rows)


def flagged(folder: Path, seeds: Sequence[int]) -> Table:
    rows = []
    for problem, pattern, seconds in (("1072", "40/04", 0.02), ("5025", "S#/#.", 0.05)):
        plant = Plant(problem, "C++", pattern, seconds)
        for kind, slow in (("case", plant), ("peer", Plant(problem, "C++", "", 2 * FIXED_SECONDS))):
            source, peers = slow.write(folder), [lean(problem)] if kind == "peer" else []
            records = [_run(folder, problem, seed, source, *peers) for seed in seeds]
            hits = sum(
                any(each.kind == kind and each.solution == source.name for each in record.outliers)
                for record in records
            )
            where = f"on `{slow.pattern}`" if slow.pattern else "on every case, beside the lean BFS"
            rows.append([problem, f"{1000 * slow.seconds:g} ms {where}", kind, f"{hits} of {len(seeds)}"])
    method = f"`harness run --cases {CASES}` on the lean BFS with a slow-down planted."
    return Table("Planted outliers", method, ["problem", "slow-down", "kind", "runs that flag it"], rows)


def _run(folder: Path, problem: str, seed: int, *sources: Path) -> api.RunRecord:
    record = api.run(problem, *sources, seed=seed, cases=CASES, out=tempfile.mkdtemp(dir=folder))
    assert record.exit_code == 0, record
    return record
