"""What a program may reach beyond the system and its scratch folder, and what to say when that was too little."""

import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from harness.execution.run.watcher import containment

LAUNCHER = Path(__file__).with_name("run") / "watcher" / "launcher.py"
REFUSAL = re.compile(r"Permission ?(?:denied|Error)|AccessDenied|Operation not permitted", re.IGNORECASE)
ADVICE = (
    "containment keeps a program to the system, its toolchain, its own sources and its scratch folder; to allow a "
    'path, put readable = ["PATH"] or writable = ["PATH"] under [containment] in your own harness.toml, or in a file '
    "that you name with --config"
)


class Access(NamedTuple):
    readable: tuple[str, ...] = ()
    listable: tuple[str, ...] = ()
    """Folders whose names it may see, and no more."""
    writable: tuple[str, ...] = ()
    sees_itself: bool = True
    """It may read /proc/self, as runtimes and sanitizers must. That makes each start slower."""

    def reading(self, *paths: Path | str) -> "Access":
        return self._replace(readable=(*self.readable, *map(str, paths)))

    def writing(self, *paths: Path | str) -> "Access":
        return self._replace(writable=(*self.writable, *map(str, paths)))

    def refuses(self, path: Path) -> bool:
        allowed = (*containment.SYSTEM, "/dev", "/proc/self", *self.readable, *self.listable, *self.writable)
        real = path.resolve()
        return bool(containment.LANDLOCK_VERSION) and not any(
            path.is_relative_to(each) or real.is_relative_to(Path(each).resolve()) for each in allowed
        )


def contained(
    command: Sequence[str],
    access: Access,
    scratch: Path,
    lifeline: int | None = None,
    environment: Mapping[str, str] = {},
) -> list[str]:
    """The command that runs this one under containment. Closing the pipe `lifeline` ends it and removes `scratch`.

    Variables from a config belong in `environment`, which is set only once containment holds: think of LD_PRELOAD.
    """
    options = [f"scratch={scratch}", *(f"set={name}={value}" for name, value in environment.items())]
    if lifeline is not None:
        options.append(f"lifeline={lifeline}")
    for kind, paths in (("read", access.readable), ("list", access.listable), ("write", access.writable)):
        options += [f"{kind}={path}" for path in paths]
    return [sys.executable, "-I", "-S", str(LAUNCHER), *options, "--", *command]


def refusal_advice(messages: str) -> str:
    """What to add to a failure whose messages show that it was refused something. Empty if they do not."""
    if not containment.LANDLOCK_VERSION:
        return ""
    if REFUSAL.search(messages):
        return f"it was refused access: {ADVICE}"
    if "ModuleNotFoundError" in messages:  # Python passes over a folder that it may not list
        return f"if that module is on this machine, it was out of reach: {ADVICE}"
    return ""
