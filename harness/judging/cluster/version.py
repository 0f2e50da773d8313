"""Which harness this is. A seed gives the same cases only under the same code, whatever the version is called."""

import hashlib
import sys
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from harness import bundled

_CODE = {".py", ".c", ".h", ".java", ".toml", ".lark"}


@cache
def identity() -> str:
    package, digest = Path(bundled.__file__).parents[1], hashlib.sha256()
    for top in (package, bundled.ROOT / "generators"):
        for path in sorted(top.rglob("*")):
            if path.suffix in _CODE and "bundled" not in path.relative_to(top).parts:
                digest.update(path.read_bytes())
    try:
        number = version("oj-harness")
    except PackageNotFoundError:
        number = "from source"
    return f"oj-harness {number} ({digest.hexdigest()[:8]}) on Python {sys.version_info[0]}.{sys.version_info[1]}"
