"""The memory of a whole tree of processes, on Linux."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

SAMPLE_SECONDS = 0.1


@dataclass
class PeakMemory:
    megabytes: float = 0

    def sample(self, pid: int) -> None:
        self.megabytes = max(self.megabytes, sum(_proportional_kilobytes(pid)) / 1024)
        time.sleep(SAMPLE_SECONDS)


def _proportional_kilobytes(pid: int) -> Iterator[int]:
    """Of a process and its descendants. A page that they share counts once in the sum."""
    with suppress(OSError):  # It has just ended.
        yield from map(int, re.findall(r"^Pss:\s+(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE))
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text().split():
                yield from _proportional_kilobytes(int(child))
