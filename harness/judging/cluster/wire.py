"""What the client and its workers say to each other.

A task crosses as it is, but for two kinds of value. An absolute path moves into the worker's mirror, and back. A
`Program` leaves its build behind, and the worker that gets it builds it again.
"""

import copyreg
import io
import pickle
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from harness.execution import Program
from harness.execution.build.languages import Configs

OPENING, NEWS = "opening", "news"
"""Keys in the scheduler's metadata, under the run's name. The others are the parcels' numbers."""
MOST_LOSSES = 3
_NO_BUILD = Program(Path(), "")

Obstacles = dict[Path | None, str]
"""Why a worker cannot build a source. None stands for the problem's own programs, which every task needs."""


class Opening(NamedTuple):
    """The client's surroundings."""

    folder: Path
    configs: Configs
    cache: Path
    made: list[Path]
    """The folders in that cache which hold the problem's files: unpacked from a zip, or generated."""
    uses_pypy: bool
    """Then so must the workers, as the time limit assumes it."""
    include_paths: dict[str, str]
    """CPATH and its like."""


class News(NamedTuple):
    number: int
    """Later news has a higher one."""
    signals: bytes
    is_over: bool


class Errand(NamedTuple):
    run: str
    parcels: list[int]
    news: News
    """Or a new task might hear a signal that has been taken back."""
    setup: bytes
    call: bytes


class Reply(NamedTuple):
    outcome: bytes | None
    """An `Outcome` or an exception. None if the task was lost."""
    obstacles: Obstacles
    is_cut_short: bool = False
    """What it has counts only if the client itself is stopping."""
    worker: str = ""


Maker = tuple[Callable[..., Any], tuple[Any, ...]]


def fields_of(program: Program) -> tuple[Any, ...]:
    """Less those of its build."""
    return tuple(vars(program.built_as(_NO_BUILD)).values())


def pack(value: object, reducers: Mapping[type, Callable[[Any], Maker]], renamed: Mapping[str, str] = {}) -> bytes:
    """The folders in `renamed` are so in any text."""

    def pickled(kind: type[pickle.Pickler]) -> bytes:
        stream = io.BytesIO()
        pickler = kind(stream, pickle.HIGHEST_PROTOCOL)
        pickler.dispatch_table = {**copyreg.dispatch_table, **reducers}
        pickler.dump(value)
        return stream.getvalue()

    data = pickled(pickle.Pickler)
    if not any(name.encode(errors="surrogatepass") in data for name in renamed):
        return data

    class Renaming(pickle.Pickler):  # A call for each object, so only where it is needed.
        def persistent_id(self, item: object) -> str | None:
            if type(item) is not str:
                return None
            text = item
            for old, new in renamed.items():
                text = text.replace(old, new)
            return None if text == item else text

    return pickled(Renaming)


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, text: str) -> str:
        return text


def unpack(data: bytes) -> Any:
    return _Unpickler(io.BytesIO(data)).load()
