"""What the benchmarks print: the machine, then a Markdown table for each part, under its method."""

import os
import platform
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from tabulate import tabulate


@dataclass(frozen=True)
class Table:
    title: str
    method: str
    headers: Sequence[str]
    rows: Sequence[Sequence[object]]

    def __str__(self) -> str:
        table = tabulate(self.rows, self.headers, "github", disable_numparse=True)
        return f"## {self.title}\n\n{self.method}\n\n{table}\n"


def machine() -> str:
    named = re.search(r"^Model name:\s*(\w.*)", _output("lscpu"), re.MULTILINE)
    processor = f"{named[1]}, {platform.machine()}" if named else platform.machine()
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{len(os.sched_getaffinity(0))} cores ({processor}), {gigabytes:.0f} GB, {platform.system()}, "
        f"Python {platform.python_version()}, g++ {_output('g++', '-dumpfullversion')}. "
        f"The load average at the start was {os.getloadavg()[0]:.1f}.\n"
    )


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
