"""The Python API. Every function raises `HarnessError` where the command would print an error and exit with 2."""

from collections.abc import Iterable, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypedDict, Unpack

from harness.commands import split_settings
from harness.commands.cases import generated_input, solved_input
from harness.commands.judge import judge
from harness.files import encode, tidy
from harness.judging.options import fresh_seed
from harness.judging.session import open_bench
from harness.model import HarnessError, InvalidInput, JuryFault, Scope, Verdict
from harness.problems import Parts, Target
from harness.record import Command, Finding, RunRecord, SolutionResult, with_escapes

__all__ = [
    "Finding",
    "HarnessError",
    "InvalidInput",
    "JuryFault",
    "RunRecord",
    "Scope",
    "Settings",
    "SolutionResult",
    "Verdict",
    "generate",
    "read_spec",
    "regress",
    "run",
    "slowest",
    "solve",
    "validate",
]

Name = str | PathLike[str]


class Settings(TypedDict, total=False):
    """The options of `harness run`. `seconds` is its `--time`."""

    seed: int
    seconds: float
    cases: int
    generator: str
    jobs: int
    cluster: str
    time_limit: float
    memory_limit: float
    strict: bool
    allow_undefined: bool
    test: str
    shipped: bool
    timing: bool
    fix_time: float
    out: Name
    config: Name
    spec: Name
    statement: Name
    samples: Name
    gen: Name | Sequence[Name]
    reference: Name
    validator: Name
    checker: Name
    interactor: Name
    checker_style: str
    tolerance: float
    multi_case: bool
    ignore_case: bool
    file_io: bool


_PATHS = {"out", "statement", "samples", "config", "reference", "validator", "checker", "interactor"}


def run(problem: Name | None, *solutions: Name, **settings: Unpack[Settings]) -> RunRecord:
    """Hunt for inputs that break the solutions. Findings are saved as regression tests; no report is written."""
    return _judge("run", problem, solutions, settings)


def regress(problem: Name | None, *solutions: Name, **settings: Unpack[Settings]) -> RunRecord:
    """Replay the samples, the shipped cases and the saved findings."""
    return _judge("regress", problem, solutions, settings)


def slowest(problem: Name | None, *solutions: Name, **settings: Unpack[Settings]) -> RunRecord:
    """Search for the valid case on which each solution is slowest."""
    return _judge("slowest", problem, solutions, settings)


def solve(problem: Name, text: str) -> str:
    """The right output for a whole input."""
    with open_bench(Target(fspath(problem))) as bench:
        return bench.problem.grader.expected(solved_input(bench.problem, tidy(encode(text), "the input"))) or ""


def generate(
    problem: Name | None,
    generator: str | None = None,
    *,
    seed: int | None = None,
    cases: int = 1,
    spec: Name | None = None,
) -> str:
    """A whole input of generated cases, of a problem or of a spec."""
    parts = Parts(spec=None if spec is None else fspath(spec))
    with open_bench(Target(None if problem is None else fspath(problem), parts)) as bench:
        return generated_input(bench.problem, generator, fresh_seed() if seed is None else seed, cases)


def read_spec(path: Name) -> str:
    """The spec of a statement, or of a folder of samples, with whatever was not understood as comments."""
    from harness.statements.paths import read_path

    return read_path(Path(path)).spec


def validate(spec: Name, text: str) -> None:
    """Raises InvalidInput, with the line and the rule, unless the input is as the spec says."""
    from harness.inputs.spec.loading import load
    from harness.inputs.spec.values.reading import read_input

    read_input(load(spec).spec, tidy(encode(text), "the input"))


def _judge(command: Command, problem: Name | None, solutions: Iterable[Name], settings: Settings) -> RunRecord:
    values: dict[str, Any] = dict(settings)
    values |= {name: Path(values[name]) for name in _PATHS & values.keys()}
    if values.get("spec") is not None:
        values["spec"] = fspath(values["spec"])
    generators = values.get("gen", ())
    values["gen"] = tuple(map(fspath, [generators] if isinstance(generators, str | PathLike) else generators))
    target, options = split_settings(
        values | {"problem": problem and fspath(problem), "solutions": tuple(fspath(each) for each in solutions)}
    )
    record = with_escapes(judge(command, target, options))
    if record.interrupted:
        raise KeyboardInterrupt
    if record.fault:
        raise JuryFault(record.fault.culprit, record.fault.reason, record.fault.input)
    return record
