"""A line that shows what a run is doing, on a terminal only."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, TextIO

from harness.report.text import one_line

if TYPE_CHECKING:
    from rich.text import Text

Progress = Callable[[str, float | None, int], None]
"""(what is happening, the fraction done or None, the cases checked so far)"""


@contextmanager
def live(stream: TextIO) -> Iterator[Progress]:
    """The callback may be called from any thread. No thread starts before its first call, so a fork is safe."""
    if not stream.isatty():
        yield lambda activity, fraction, cases: None
        return
    display = _Display(stream)
    try:
        yield display.update
    finally:
        display.close()


class _Display:
    def __init__(self, stream: TextIO) -> None:
        from rich.console import Console
        from rich.live import Live

        self._began = monotonic()
        self._state: tuple[str, float | None, int] = ("", None, 0)
        self._lock = threading.Lock()
        self._closed = False
        self._live = Live(
            console=Console(file=stream),
            get_renderable=self._line,
            transient=True,
            refresh_per_second=8,
            redirect_stdout=False,
            redirect_stderr=False,
        )

    def update(self, activity: str, fraction: float | None, cases: int) -> None:
        self._state = (activity, fraction, cases)
        with self._lock:
            if not self._closed and not self._live.is_started:
                self._live.start(refresh=True)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._live.stop()

    def _line(self) -> "Text":
        from rich.text import Text

        activity, fraction, cases = self._state
        seconds = monotonic() - self._began
        done = round(20 * min(1, max(0, fraction or 0)))
        bar = " " * (int(seconds * 8) % 18) + "===" if fraction is None else "=" * done
        line = Text(f"[{bar:20}] {seconds:3.0f} s  ", style="cyan", no_wrap=True, overflow="crop")
        line.append(f"{cases:,} cases  " if cases else "", style="default")
        return line.append(one_line(activity).encode("ascii", "backslashreplace").decode(), style="default")
