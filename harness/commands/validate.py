"""`harness validate`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness.files import MOST_MEGABYTES, read_text, tidy
from harness.inputs.spec.format import SpecRules
from harness.inputs.spec.loading import load
from harness.model import HarnessError
from harness.problem import tests_under


def objections(spec: str, paths: Sequence[Path]) -> Iterator[tuple[str, str | None]]:
    """For each file, its name and the line and rule that it breaks, if any. Raises HarnessError."""
    rules = SpecRules(load(spec).spec)
    for path in paths:
        if str(path) == "-":
            data = sys.stdin.buffer.read((MOST_MEGABYTES << 20) + 1)
            if len(data) > MOST_MEGABYTES << 20:
                raise HarnessError(f"the input is larger than the limit of {MOST_MEGABYTES} MB")
            yield "stdin", rules.objection(tidy(data, "the input"))
            continue
        files = sorted(test.input for test in tests_under(path)) if path.is_dir() else [path]
        if not files:
            raise HarnessError(f"{path} holds no .in file")
        for file in files:
            yield str(file), rules.objection(read_text(file))
