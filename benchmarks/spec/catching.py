"""Planted bugs and right solutions, each in a run of its own with the default budget and no saved finding."""

import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Unpack

from harness import api
from harness.model import HarnessError, Scope, Verdict
from harness.problems import builtin
from harness.record import Finding

HERE = Path(__file__).parent


class Result(NamedTuple):
    problem: str
    solution: str
    outcome: str
    found_by: str = ""
    seconds: float = 0
    tokens: int | None = None
    witness: int | None = None
    """The tokens of the recorded witness; None for a bug that needs size."""
    is_valid: bool = True
    """By a validator that does not use the spec."""

    @property
    def is_caught(self) -> bool:
        return self.tokens is not None and self.is_valid

    @property
    def is_small(self) -> bool:
        return self.is_caught and (self.witness is None or (self.tokens or 0) <= 2 * self.witness)


def _judge(name: str, problem: Path | None, file: Path, auditor: Path, **settings: Unpack[api.Settings]) -> Result:
    with TemporaryDirectory() as out:
        settings["out"] = out
        try:
            record = api.run(problem, file, **settings)
        except HarnessError as error:
            return Result(name, file.stem, f"no verdict: {error}"[:200])
    (solution,) = record.solutions
    findings = [finding for finding in solution.findings if finding.scope is Scope.VALID]
    if not findings:
        reach = solution.extents.answers if solution.extents else ""
        return Result(name, file.stem, solution.verdict or "no verdict", f"({solution.cases}; {reach})", record.seconds)
    first = findings[0]
    tokens, is_valid = len(first.input.split()), _is_valid(auditor, first)
    return Result(name, file.stem, first.verdict, first.source, record.seconds, tokens, is_valid=is_valid)


def _is_valid(validator: Path, finding: Finding) -> bool:
    done = subprocess.run([sys.executable, validator], input=finding.input.encode(), capture_output=True)
    return done.returncode in (0, 42)


def _right_solution(folder: Path) -> Path:
    (path,) = (folder / "solutions").glob("right.*")
    return path


def _planted(source: str, bug: dict[str, Any]) -> str:
    for old, new in bug["edits"]:
        assert source.count(old) == 1, f"{bug['name']}: {old!r} must occur exactly once"
        source = source.replace(old, new)
    return source


def bugs_of(folder: Path, only: str, **settings: Unpack[api.Settings]) -> Iterator[Result]:
    right = _right_solution(folder)
    for bug in tomllib.loads((folder / "bugs.toml").read_text())["bug"]:
        if only in f"{folder.name}/{bug['name']}":
            with TemporaryDirectory() as place:
                file = Path(place, bug["name"] + right.suffix)
                file.write_text(_planted(right.read_text(), bug))
                result = _judge(folder.name, folder, file, folder / "check_input.py", **settings)
            yield result._replace(witness=len(bug["witness"].split()) if "witness" in bug else None)


def right_of(folder: Path, **settings: Unpack[api.Settings]) -> Result:
    return _judge(folder.name, folder, _right_solution(folder), folder / "check_input.py", **settings)


def maze_faults(id: str, only: str, **settings: Unpack[api.Settings]) -> Iterator[Result]:
    """With the problem's limits and validator, and a reference, but none of its generators, tests or probes."""
    maze = builtin(id)
    assert maze is not None and maze.package_files is not None
    validator = maze.package_files / "validator.py"
    settings["spec"], settings["validator"] = HERE / "mazes" / f"{id}.spec", validator
    settings["reference"] = HERE.parent / "programs" / f"lean_{id}.cpp"
    settings["time_limit"], settings["memory_limit"] = maze.limits.seconds, maze.limits.megabytes
    for file in maze.solutions:
        if file.verdicts and Verdict.AC not in file.verdicts and only in f"{id}/{file.name}":
            result = _judge(id, None, file.path, validator, **settings)
            # These are in Python, so on the largest maps they may run out of time whatever their fault is.
            if result.is_caught and result.outcome not in file.verdicts and result.outcome in ("TLE", "MLE"):
                result = result._replace(outcome=f"{result.outcome}, not its fault", tokens=None)
            yield result
