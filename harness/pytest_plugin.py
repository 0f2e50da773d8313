"""Solutions as pytest tests. Pytest loads this in every project, so it imports the harness only when a test asks.

@pytest.mark.oj("5025", "mine.cpp", "classmates/")
def test_solution(oj_solution):
    oj_solution.check()
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from harness.record import RunRecord, SolutionResult

_DEFAULTS = {"fix_time": 0, "seed": 0, "timing": False}
_DEFAULT_CASES = 2000
_FILES = ("statement", "samples", "out", "config", "reference", "validator", "checker", "interactor")


@dataclass(frozen=True)
class Solution:
    problem: str | None
    name: str
    """A path, or a built-in's name."""
    settings: dict[str, Any]

    def check(self) -> "SolutionResult":
        """Replay the stored tests, then search. Fails the test with the shrunk input."""
        from harness import api

        __tracebackhide__ = True
        return self._judge(api.run, {} if "seconds" in self.settings else {"cases": _DEFAULT_CASES})

    def regress(self) -> "SolutionResult":
        """Replay the stored tests only."""
        from harness import api

        __tracebackhide__ = True
        return self._judge(api.regress, {})

    def _judge(self, command: Callable[..., "RunRecord"], budget: dict[str, int]) -> "SolutionResult":
        from harness.model import HarnessError
        from harness.report.terminal import finding_text
        from harness.report.text import printable

        try:
            record = command(self.problem, self.name, **(_DEFAULTS | budget | self.settings))
        except HarnessError as error:
            raise pytest.fail.Exception(printable(f"No verdict: {error}"), pytrace=False) from None
        judged = [each for each in record.solutions if not each.lacks_source]
        result = next((each for each in judged if not each.passed), judged[0])
        if not result.passed:
            heading = f"{result.name}: {result.verdict or 'no verdict'} (problem {record.problem}, seed {record.seed})"
            texts = [
                printable(text) for text in (heading, result.compiler_output, *result.notes, *record.notes) if text
            ]
            pytest.fail(
                "\n\n".join([*texts, *(finding_text(each, record.size_unit) for each in result.findings)]),
                pytrace=False,
            )
        return result


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers", "oj(problem, *solutions, **settings): run the test once for each solution, as `oj_solution`"
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if markers := list(metafunc.definition.iter_markers("oj")):
        here, root = metafunc.definition.path.parent, metafunc.config.rootpath
        solutions = [each for marker in markers for each in _solutions(here, root, *marker.args, **marker.kwargs)]
        metafunc.parametrize("oj_solution", solutions, ids=[Path(each.name).name for each in solutions])


def _solutions(
    here: Path, root: Path, problem: str | Path | None, *names: str | Path, **settings: Any
) -> list[Solution]:
    """Paths are relative to the test's file. Saved findings are in the nearest `reports/` above it."""
    from harness.execution import Builder
    from harness.judging.session import open_bench
    from harness.judging.solutions import solutions_in
    from harness.model import HarnessError
    from harness.problems import Target, builtin

    folders = [folder for folder in (here, *here.parents) if folder.is_relative_to(root)]
    out = next((folder for folder in folders if (folder / "reports").is_dir()), root) / "reports"
    settings = {"out": out} | settings | {name: here / settings[name] for name in _FILES if name in settings}
    if (spec := settings.get("spec")) and os.path.exists(here / spec):  # noqa: PTH110 - it may be a long text
        settings["spec"] = here / spec
    if generators := settings.get("gen"):
        from harness.jury.invocation import Invocation

        named = [generators] if isinstance(generators, str | Path) else generators
        settings["gen"] = [str(Invocation.parse(words, here)) for words in named]
    problem_name = None if problem is None else str(problem if builtin(str(problem)) else here / problem)
    found: list[str] = []
    try:
        for name in names:
            path = here / name
            inside = solutions_in(Builder(settings.get("config")), path)[0] if path.is_dir() else []
            files = [each.folder or each.path for each in inside] or [path]
            found += map(str, files) if path.exists() or path.suffix else [str(name)]
        if not names:
            with open_bench(Target(problem_name)) as bench:
                found = [file.name for file in bench.problem.solutions]
    except HarnessError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
    if not found:
        pytest.fail("the oj marker names no solution", pytrace=False)
    return [Solution(problem_name, name, settings) for name in found]
