"""Empty lines that part the cases or the sections of an input. A program that reads line by line needs them."""

import re
from collections.abc import Sequence

from harness.inputs.spec.language.meaning import understand
from harness.inputs.spec.language.syntax import SpecError
from harness.inputs.spec.values.reading import read_input
from harness.inputs.spec.values.writing import write_each
from harness.model import InvalidInput
from harness.statements.layout.shape import Layout, Repeat, Row, spec_lines, walk

TELLS_EMPTY_LINES = re.compile(r"(?!.*\b(?:may|can|might|no|not)\b)[a-z,' ]{0,80}(?:empty|blank) line[a-z,' ]{0,60}")


def has_empty_lines(sample: str) -> bool:
    return bool(re.search(r"\n\s*\n", sample.strip()))


def add_empty_lines(layout: Layout, rules: Sequence[str], samples: Sequence[str]) -> bool:
    """Whether inputs that are written by it now have empty lines just where the samples do."""
    if not any(map(has_empty_lines, samples)) or _writes_alike(layout, rules, samples):
        return True
    for body in [layout.parts, *(part.body for part in walk(layout.parts) if isinstance(part, Repeat))]:
        for place in range(len(body) + 1):
            body.insert(place, Row([]))
            if _writes_alike(layout, rules, samples):
                return True
            del body[place]
    return False


def _writes_alike(layout: Layout, rules: Sequence[str], samples: Sequence[str]) -> bool:
    try:
        spec = understand("\n".join(spec_lines(layout, rules)))
        return all(_widths(write_each(spec, read_input(spec, each))[0]) == _widths(each) for each in samples)
    except (SpecError, InvalidInput):
        return False


def _widths(text: str) -> list[int]:
    return [len(line.split()) for line in text.strip().split("\n")]
