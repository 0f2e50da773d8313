"""Finding the statement and the samples that a path stands for."""

import re
from collections.abc import Sequence
from pathlib import Path

from harness.files import read_text
from harness.model import HarnessError
from harness.problem import StoredTest, tests_under
from harness.statements.document.statement import Sample
from harness.statements.reading import MOST_MEGABYTES, Reading, read_samples, read_statement

_IN_PACKAGES = (
    "statement/problem.en.tex",
    "statement/problem.en.md",
    "problem_statement/problem.en.tex",
    "problem_statement/problem.tex",
    "problem_statement/problem.en.md",
    "statements/english/problem.tex",
)
_PACKAGE_FOLDERS = ("statement", "problem_statement")


def read_path(path: Path, samples: Path | None = None) -> Reading:
    """A statement, a package that holds one, or else a folder of samples. Raises HarnessError."""
    if not path.exists():
        raise HarnessError(f"{path} does not exist")
    if path.is_dir():
        statement = next((path / name for name in _IN_PACKAGES if (path / name).is_file()), None)
        if statement is None:
            return read_samples(samples_in(path), path)
        path = statement
    package = path.absolute().parent.parent if path.absolute().parent.name in _PACKAGE_FOLDERS else None
    if samples is None and package and tests_under(package / "data" / "sample"):
        samples = package / "data" / "sample"
    reading = read_statement(path, samples_in(samples) if samples else [])
    if package and _has_checker(package) and not reading.answers.several and reading.answers.tolerance is None:
        reading.answers.perhaps_several = "The package has an output validator of its own."
    return reading


def _has_checker(package: Path) -> bool:
    """The newer format says so by a folder, and the older one by a setting."""
    settings = read_text(package / "problem.yaml", MOST_MEGABYTES) if (package / "problem.yaml").is_file() else ""
    return (package / "output_validator").is_dir() or bool(re.search(r"^validation:\W*custom", settings, re.M))


def sample_tests(folder: Path) -> Sequence[StoredTest]:
    if not (tests := tests_under(folder, "sample/")):
        raise HarnessError(f"found no samples in {folder}: it needs files such as 1.in, each with its 1.out or 1.ans")
    return tests


def samples_in(folder: Path) -> list[Sample]:
    samples = []
    for test in sample_tests(folder):
        answer = read_text(test.answer, MOST_MEGABYTES) if test.answer else None
        samples.append(Sample(test.name, read_text(test.input, MOST_MEGABYTES), answer))
    return samples
