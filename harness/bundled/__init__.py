"""Home of `solutions/` and `generators/`: inside this package in a wheel, at the top of the repo in a checkout."""

from pathlib import Path

_here = Path(__file__).resolve().parent
ROOT = _here if (_here / "solutions").is_dir() else _here.parents[1]
__path__ = [str(ROOT)]
