"""A problem from the `.prob` file in which the CPH editor extension keeps a source file's tests."""

import glob
import hashlib
import os
from dataclasses import replace
from pathlib import Path

import msgspec
from msgspec import Struct

from harness.execution import Builder, Runner
from harness.execution.build.caching.cache import BuildCache, Manifest
from harness.files import as_unicode, read_text, write_atomically
from harness.model import HarnessError, Limits
from harness.problem import Problem, digest
from harness.problems import Parts
from harness.problems.assembly import DEFAULT_LIMITS
from harness.problems.icpc import from_package


class _Test(Struct):
    input: str
    output: str = ""


class _Prob(Struct, rename="camel"):
    tests: list[_Test]
    name: str = ""
    interactive: bool = False
    time_limit: float | None = None
    """In milliseconds."""
    memory_limit: float | None = None
    custom_checker_path: str | None = None


def prob_files(source: Path) -> list[Path]:
    """The name holds a digest of the source's path, which is out of date once the folder has moved."""
    found = sorted((source.parent / ".cph").glob(f".{glob.escape(source.name)}_{'[0-9a-f]' * 32}.prob"))
    current = hashlib.md5(os.fsencode(os.path.abspath(source)), usedforsecurity=False).hexdigest()  # noqa: PTH100
    return [path for path in found if path.stem.endswith(current)] or found


def from_prob(path: Path, parts: Parts, builder: Builder, runner: Runner) -> Problem:
    try:
        prob = msgspec.json.decode(as_unicode(read_text(path)), type=_Prob)
    except msgspec.DecodeError as error:
        raise HarnessError(f"{path} is not a problem of CPH's: {error}") from error
    if prob.interactive:
        raise HarnessError(f"{path} is an interactive problem, so its tests cannot be replayed")
    if prob.custom_checker_path and not parts.checker:
        raise HarnessError(f"{path} has a checker of its own, so tokens cannot be compared: add --checker FILE")
    # CPH starts a problem with one blank test, and leaves the output blank where it is not known.
    tests = [test for test in prob.tests if test.input.strip() or test.output.strip()]
    if not tests or not (parts.reference or any(test.output.strip() for test in tests)):
        raise HarnessError(f"{path} holds no test with an answer: add one, or give --reference and --spec or --gen")
    limits = Limits(
        prob.time_limit / 1000 if prob.time_limit and prob.time_limit > 0 else DEFAULT_LIMITS.seconds,
        prob.memory_limit if prob.memory_limit and prob.memory_limit > 0 else DEFAULT_LIMITS.megabytes,
    )
    problem = from_package(_as_files(tests), parts, builder, runner, limits)
    return replace(problem, title=prob.name or path.name, arguments=("--problem", str(path), *parts.arguments))


def _as_files(tests: list[_Test]) -> Path:
    """A plain folder of tests in the cache, since the user's own folder is never written to."""
    cache, key = BuildCache(), f"cph-{digest(repr(tests))[:32]}"
    if cache.find(key) is None:
        with cache.draft() as draft:
            for number, test in enumerate(tests, 1):
                write_atomically(draft / "tests" / "cph" / f"{number}.in", test.input.removesuffix("\n") + "\n")
                if test.output.strip():
                    write_atomically(draft / "tests" / "cph" / f"{number}.ans", test.output)
            cache.publish(key, draft / "tests", Manifest(b"", {}))
    return cache.folder(key) / "cph"
