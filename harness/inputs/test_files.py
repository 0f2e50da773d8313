"""Which files of a folder are tests, by the names that judges and tools give them."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

_NUMBERED = re.compile(r"(?i)(.*[^a-z]|)in(?:put)?([_.-]?\d+(?:\.txt)?)")
_ANSWER_WORDS = ("ans", "answer", "expected", "out", "output")
"""Where there are both, `out` is likely to be some solution's."""


class TestFiles(NamedTuple):
    stem: Path
    """The input's path, less any suffix that all inputs share."""
    input: Path
    answer: Path | None


def pair_up(files: Iterable[Path], answer_suffixes: Sequence[str] = (".ans", ".out")) -> list[TestFiles]:
    """Of one folder: `1.in` and `1.ans` or, failing those, `in1.txt` and `ans1.txt`, or `01` and `01.a`."""
    files = sorted(files)
    by_parts = {(path.stem, path.suffix.lower()): path for path in files}
    by_name = {path.name.lower(): path for path in files}
    usual, others = [], []
    for path in files:
        if path.suffix.lower() == ".in":
            answers = [by_parts.get((path.stem, suffix)) for suffix in answer_suffixes]
            usual.append(TestFiles(path.with_suffix(""), path, next(filter(None, answers), None)))
        elif answer := by_parts.get((path.name, ".a")):
            others += [TestFiles(path, path, answer)] if path.name.isdigit() else []
        elif match := _NUMBERED.fullmatch(path.name):
            answers = [by_name.get(f"{match[1]}{word}{match[2]}".lower()) for word in _ANSWER_WORDS]
            stem = path.with_suffix("") if path.suffix.lower() == ".txt" else path
            others.append(TestFiles(stem, path, next(filter(None, answers), None)))
    return usual or others
