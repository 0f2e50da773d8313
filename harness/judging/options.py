"""What a user may ask of a run."""

import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path

DEFAULT_SECONDS = 10.0
DEFAULT_FIX_SECONDS = 10.0
DEFAULT_OUT = Path("reports")


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True, kw_only=True)
class Options:
    solutions: tuple[str, ...] = ()
    """Files, folders and built-ins' names. With none, the problem's own solutions run."""
    seed: int = field(default_factory=fresh_seed)
    seconds: float | None = None
    cases: int | None = None
    generator: str | None = None
    jobs: int = field(default_factory=usable_cores)
    time_limit: float | None = None
    memory_limit: float | None = None
    strict: bool = False
    allow_undefined: bool = False
    """What only a special build shows is `unspecified`, and so fails no run."""
    test: str | None = None
    """The one stored test to replay: its name, or its file."""
    shipped: bool = True
    """Whether the problem's stored hard cases take part. The samples always do."""
    timing: bool = True
    fix_time: float | None = None
    """For the faulty line and a fix. By default only `run` on one file of the user's looks for them."""
    out: Path = DEFAULT_OUT
    config: Path | None = None
    cluster: str | None = None
    """The address of a Dask scheduler, whose workers take the place of this machine's `jobs`."""
