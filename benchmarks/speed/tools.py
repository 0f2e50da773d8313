"""The stress testers that are compared, each as a command that runs until it finds a counterexample."""

import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.workshop import HARNESS, PROGRAMS, Command, Outcome, Workshop, lean

GENERATOR = PROGRAMS / "gen.py"
REFERENCE = lean("1072")


@dataclass(frozen=True)
class Tool:
    name: str
    prepare: Callable[[Path, int], Command]
    """(solution, seed) -> the command, with everything built."""
    checked: Callable[[Outcome], int]
    found_code: int = 1
    """Its exit code when it has a counterexample."""
    has_budget: bool = False
    """It takes `--time`. The others have to be stopped."""

    def run(self, shop: Workshop, solution: Path, seed: int, seconds: float) -> Outcome:
        command = self.prepare(solution, seed)
        if self.has_budget:
            return shop.run([*command, "--time", seconds], exit_codes=(0, self.found_code))
        return shop.run(command, exit_codes=(self.found_code,), bound=seconds)


def tools(shop: Workshop) -> list[Tool]:
    """The shell loop comes first, as the others are measured against it."""
    three_files = ["--gen", GENERATOR, "--reference", REFERENCE]

    def loop(solution: Path, seed: int) -> Command:
        programs = shop.compile(REFERENCE), shop.compile(solution)
        return ["bash", PROGRAMS / "loop.sh", sys.executable, GENERATOR, *programs, seed * 10**6]

    def oj(solution: Path, seed: int) -> Command:
        programs = ["--hack-expected", shop.compile(REFERENCE), "--hack", shop.compile(solution)]
        options = ["generate-input", "--jobs", len(os.sched_getaffinity(0)), *programs]
        return [shop.oj_python, PROGRAMS / "offline_oj.py", *options, f"{sys.executable} {GENERATOR}"]

    def harness(name: str, *options: object) -> Tool:
        warmed: set[Path] = set()

        def prepare(solution: Path, seed: int) -> Command:
            if solution not in warmed:
                shop.warm(*options, "--solution", solution)
                warmed.add(solution)
            return [HARNESS, "run", *options, "--solution", solution, "--seed", seed, "--no-timing", "--json"]

        return Tool(name, prepare, Outcome.checked, has_budget=True)

    every = [
        Tool("shell loop", loop, lambda outcome: outcome.text().count("passed")),
        Tool("`oj generate-input --hack`", oj, lambda outcome: outcome.text().count("hack..."), found_code=0),
        harness("`harness run --gen`", *three_files),
        harness("`harness run --gen --multi-case`", *three_files, "--multi-case"),
        harness("`harness run --problem 1072`", "--problem", "1072"),
    ]
    return every if _has_oj(shop) else [tool for tool in every if tool.prepare is not oj]


def _has_oj(shop: Workshop) -> bool:
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('onlinejudge_command'))"
    if missing := subprocess.run([shop.oj_python, "-c", probe], check=False).returncode:
        print("online-judge-tools is left out: use `make bench`, or see --oj-python.", file=sys.stderr)
    return not missing
