"""ICPC problem packages and plain folders of tests. `load_package` reads one; the module `export` writes one."""

from pathlib import Path

from harness.custom import Parts
from harness.execution import Builder, Runner
from harness.icpc.package import read_package
from harness.icpc.problem import PackageProblem
from harness.model import HarnessError
from harness.problem import Problem


def load_package(folder: Path, parts: Parts, builder: Builder, runner: Runner) -> Problem:
    """The problem in a folder that has no `problem.toml`, with the user's own parts added. Raises HarnessError."""
    if parts.multi_case:
        raise HarnessError(f"the tests of {folder} are run as they are, so leave out --multi-case")
    return PackageProblem(read_package(folder, builder), parts, builder, runner)
