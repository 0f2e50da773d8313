"""The words after `--spec` name a file, or are the spec itself."""

import os
import re
from pathlib import Path

from harness.files import read_text
from harness.model import HarnessError


def is_spec_text(words: str) -> bool:
    return bool(re.search(r"[<>=≤≥;\n{]|\sin\b", words))


def spec_text(words: str | os.PathLike[str]) -> str:
    words = os.fspath(words)
    if os.path.exists(words):  # noqa: PTH110 - unlike Path.exists, it takes any word
        return read_text(Path(words), 1)
    if not is_spec_text(words):
        raise HarnessError(f"there is no spec file {words!r}; as text, a spec looks like 'n; a[n]; 1<=n<=9; 0<=a<=9'")
    return words
