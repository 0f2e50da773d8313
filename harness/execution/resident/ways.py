"""What it takes to run a program resident."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.execution.access import Access
from harness.execution.build import toolchain
from harness.execution.build.caching.cache import BuildCache, Manifest, digest
from harness.execution.build.caching.dependencies import stamp
from harness.execution.program import CompileError, Program, fill

SHIMS = Path(__file__).with_name("shims")
IN_PLACE, FORK, FRESH = "in place", "forked", "fresh"


class NotResident(Exception):
    """The message says why."""


@dataclass(frozen=True)
class Shimmed:
    """A program inside its shim, in each way that may hold it."""

    ways: dict[str, Program]
    """The fastest first."""
    reason: str = ""
    """Why there is no faster one."""


def cached_build(cache: BuildCache, command: Sequence[str], inputs: Sequence[Path], access: Access) -> Path:
    """The folder that the command fills, which it knows as {build}."""
    key = digest([command, [(str(path), stamp(path)) for path in (Path(command[0]), *inputs)]])
    with cache.turn(key):
        if cache.find(key) is None:
            with cache.draft() as draft:
                cache.publish(key, _built_in(draft, command, access.reading(*inputs)), Manifest(b"", {}))
    return cache.folder(key)


def _built_in(draft: Path, command: Sequence[str], access: Access) -> Path:
    built = draft / "built"
    built.mkdir()
    try:
        outcome = toolchain.run_compiler([fill(command, {"build": str(built)})], access, draft, draft, draft)
    except CompileError as error:
        raise NotResident(error.output) from error
    if not outcome.built:
        raise NotResident(f"it cannot be built with its shim: {' '.join(outcome.messages.split())[:300]}")
    for path in built.iterdir():
        path.chmod(0o755)  # a contained linker cannot
    return built
