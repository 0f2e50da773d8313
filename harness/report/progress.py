"""A line that shows what a run is doing, on a terminal only."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, TextIO

from harness.report.text import one_line

if TYPE_CHECKING:
    from rich.live import Live
    from rich.text import Text


@contextmanager
def live(stream: TextIO) -> Iterator["ProgressLine"]:
    line = ProgressLine(stream)
    try:
        yield line
    finally:
        line.close()


class ProgressLine:
    """It may be called from any thread. No thread starts before its first call, so a fork is safe."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._wanted = stream.isatty()
        self._began = monotonic()
        self._state: tuple[str, float | None, int] = ("", None, 0)
        self._lock = threading.RLock()
        self._live: Live | None = None

    def __call__(self, activity: str, fraction: float | None, cases: int) -> None:
        """What is happening, the fraction done if that is known, and the cases checked so far."""
        self._state = (activity, fraction, cases)
        with self._lock:
            if self._wanted and self._live is None:
                self._start()

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Clear the line while something else is printed. It comes back with the next call."""
        with self._lock:
            if self._live:
                self._live.stop()
                self._live = None
            yield

    def close(self) -> None:
        with self.hidden():
            self._wanted = False

    def _start(self) -> None:
        from rich.console import Console
        from rich.live import Live

        self._live = Live(
            console=Console(file=self._stream),
            get_renderable=self._text,
            transient=True,
            refresh_per_second=8,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._live.start(refresh=True)

    def _text(self) -> "Text":
        from rich.text import Text

        activity, fraction, cases = self._state
        seconds = monotonic() - self._began
        done = round(20 * min(1, max(0, fraction or 0)))
        bar = " " * (int(seconds * 8) % 18) + "===" if fraction is None else "=" * done
        line = Text(f"[{bar:20}] {seconds:3.0f} s  ", style="cyan", no_wrap=True, overflow="crop")
        line.append(f"{cases:,} cases  " if cases else "", style="default")
        return line.append(one_line(activity).encode("ascii", "backslashreplace").decode(), style="default")
