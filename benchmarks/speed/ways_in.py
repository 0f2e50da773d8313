"""The same jobs, small and large, through the command, the API and pytest."""

import json
import sys
from bisect import bisect_left
from dataclasses import dataclass
from pathlib import Path
from random import Random

from benchmarks.page import Table
from benchmarks.speed.workshop import HARNESS, RISING, Command, Workshop

FINDINGS, LARGE_VALUES = 1000, 2_000_000
SOLUTION = RISING / "mine.cpp"


@dataclass(frozen=True)
class Job:
    command: str
    problem: str | None
    settings: dict[str, str | int]
    inputs: Path | None = None
    """The folder of those that it replays."""


def ways_in(shop: Workshop) -> Table:
    files: dict[str, str | int] = {"gen": str(RISING / "gen.py"), "reference": str(RISING / "brute.cpp")}
    shop.warm(SOLUTION, *_options(files))
    saved, large = _saved_findings(shop, files), shop.folder / "large"
    _write_test(large / "1.in", Random(1), LARGE_VALUES)
    jobs = {
        "Search 2,000 cases": Job("run", None, files | {"cases": 2000}),
        "Search 100,000 cases": Job("run", None, files | {"cases": 100_000}),
        f"Replay {FINDINGS:,} saved findings": Job("regress", None, files | {"out": str(saved.parents[1])}, saved),
        "Replay a 20 MB test": Job("regress", str(large), {}, large),
    }
    rows = []
    for name, job in jobs.items():
        commands = [_by_command(job), _by_api(job), _by_pytest(shop, job)]
        if job.inputs:
            loop = f'for test in {job.inputs}/*.in; do {shop.compile(SOLUTION)} <"$test"; done'
            commands.append(["bash", "-c", loop])
        times = [f"{shop.run(command).seconds:.2f} s" for command in commands]
        rows.append([name, *times, *[""] * (job.inputs is None)])
    method = "Whole-process wall time for a right C++ solution, already built. The last column compares no output."
    return Table("Ways in", method, ["job", "command", "API", "pytest", "the solution alone, in a loop"], rows)


def _options(settings: dict[str, str | int]) -> Command:
    return [word for name, value in settings.items() for word in (f"--{name}", value)]


def _by_command(job: Job) -> Command:
    problem = ["--problem", job.problem] if job.problem else []
    return [
        HARNESS,
        job.command,
        SOLUTION,
        *problem,
        *_options(job.settings),
        *["--no-timing"] * (job.command == "run"),
    ]


def _arguments(job: Job) -> str:
    return f"{job.problem!r}, {str(SOLUTION)!r}, **{job.settings | {'timing': False}!r}"


def _by_api(job: Job) -> Command:
    return [sys.executable, "-c", f"from harness import api; exit(api.{job.command}({_arguments(job)}).exit_code)"]


def _by_pytest(shop: Workshop, job: Job) -> Command:
    call = "check" if job.command == "run" else "regress"
    text = f"import pytest\n@pytest.mark.oj({_arguments(job)})\ndef test(oj_solution): oj_solution.{call}()\n"
    return [sys.executable, "-m", "pytest", "-q", shop.write("test_job.py", text)]


def _saved_findings(shop: Workshop, files: dict[str, str | int]) -> Path:
    out, rng = shop.folder / "kept", Random(1)
    record = shop.run([HARNESS, "run", SOLUTION, *_options(files | {"cases": 1}), "--no-timing", "--json"])
    folder = out / "cases" / str(json.loads(record.text())["problem"])
    for number in range(FINDINGS):
        _write_test(folder / f"{number}.in", rng, rng.randint(1, 12))
    return folder


def _write_test(path: Path, rng: Random, count: int) -> None:
    numbers, tails = [rng.randint(1, 10**9) for _ in range(count)], list[int]()
    for number in numbers:
        place = bisect_left(tails, number)
        tails[place : place + 1] = [number]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{count}\n{' '.join(map(str, numbers))}\n")
    path.with_suffix(".ans").write_text(f"{len(tails)}\n")
