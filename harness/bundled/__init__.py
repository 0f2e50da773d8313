"""Home of `solutions/` and `generators/`: inside this package in a wheel, at the top of the repo in a checkout."""

from pathlib import Path

_here = Path(__file__).resolve().parent
IS_CHECKOUT = not (_here / "solutions").is_dir()
ROOT = _here.parents[1] if IS_CHECKOUT else _here
__path__ = [str(ROOT)]
