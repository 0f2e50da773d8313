"""The stress testers that are compared, each as a command that runs until it finds a counterexample."""

import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.speed.workshop import HARNESS, PROGRAMS, Command, Outcome, Workshop


@dataclass(frozen=True)
class Jury:
    generator: Path
    reference: Path
    spec: Path | None = None
    """The harness gets this in place of the generator."""

    @property
    def options(self) -> Command:
        return [*(["--spec", self.spec] if self.spec else ["--gen", self.generator]), "--reference", self.reference]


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


def tools(shop: Workshop, jury: Jury) -> list[Tool]:
    """The shell loop, online-judge-tools where it is installed, and the harness."""

    def loop(solution: Path, seed: int) -> Command:
        programs = map(shop.command, (jury.generator, jury.reference, solution))
        return ["bash", PROGRAMS / "loop.sh", *programs, seed * 10**6]

    def oj(solution: Path, seed: int) -> Command:
        programs = ["--hack-expected", shop.command(jury.reference), "--hack", shop.command(solution)]
        options = ["generate-input", "--jobs", len(os.sched_getaffinity(0)), *programs]
        return [shop.oj_python, PROGRAMS / "offline_oj.py", *options, shop.command(jury.generator)]

    every = [
        Tool("shell loop", loop, lambda outcome: outcome.text().count("passed")),
        Tool("`oj generate-input --hack`", oj, lambda outcome: outcome.text().count("hack..."), found_code=0),
        harness(shop, "`harness run`", jury.options),
    ]
    return every if _has_oj(shop) else [tool for tool in every if tool.prepare is not oj]


def harness(shop: Workshop, name: str, options: Command) -> Tool:
    warmed: set[Path] = set()

    def prepare(solution: Path, seed: int) -> Command:
        if solution not in warmed:
            shop.warm(*options, "--solution", solution)
            warmed.add(solution)
        return [HARNESS, "run", *options, "--solution", solution, "--seed", seed, "--no-timing", "--json"]

    return Tool(name, prepare, Outcome.checked, has_budget=True)


def _has_oj(shop: Workshop) -> bool:
    probe = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('onlinejudge_command'))"
    if missing := subprocess.run([shop.oj_python, "-c", probe], check=False).returncode:
        print("online-judge-tools is left out: use `make bench`, or see --oj-python.", file=sys.stderr)
    return not missing
