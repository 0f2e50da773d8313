"""Writing to a stream, which may be a terminal, a file, or a pipe whose reader has left."""

import os
import shutil
from typing import TextIO

from harness.report.terminal import layout

PLAIN_WIDTH = 80
_ASCII = str.maketrans("←↑→↓─·␣…", "<^>v--_~")


def width(stream: TextIO) -> int:
    return min(110, shutil.get_terminal_size().columns) if stream.isatty() else PLAIN_WIDTH


def write(block: layout.Block | None, stream: TextIO) -> None:
    coloured = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    text = layout.render(block, coloured)
    encoding = stream.encoding or "utf-8"
    if not encoding.lower().startswith("utf"):
        text = text.translate(_ASCII).encode(encoding, "backslashreplace").decode(encoding)
    try:
        stream.write(text + "\n")
        stream.flush()
    except BrokenPipeError:
        # After `| head`, the run still has its report to save and its own exit code to give.
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123 - a device, not a path of ours
            os.dup2(nowhere.fileno(), stream.fileno())
