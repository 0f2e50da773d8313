"""Compiling C and C++ in two steps, so that the object files are kept and can be linked again.

The compiler's driver takes the same two steps by itself, with temporary files, so the program is the same.
"""

import re
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from harness.execution.build.reach.own_sources import HEADER_SUFFIXES

PROGRAM = "{build}/program"
DRIVER = re.compile(r"(?:.*-)?(?:gcc|g\+\+|clang|clang\+\+)(?:-[\d.]+)?")


def can_split(command: Sequence[str]) -> bool:
    """A config may name any command, and only those of the usual shape are taken apart."""
    if sys.platform != "linux" or not DRIVER.fullmatch(Path(command[0]).name):
        return False
    for before, word in pairwise(command):
        is_input = not word.startswith("-") and before != "-include"
        if is_input and Path(word).suffix in (*HEADER_SUFFIXES, ".o", ".a", ".so", ".s", ".S"):
            return False
    return PROGRAM in command and "{sources}" in command


def split(
    command: Sequence[str], own: Sequence[str], added: Sequence[str]
) -> tuple[list[list[str]], list[str], list[str]]:
    """The commands to run, the names of the objects, and the link with {objects} in their place.

    `added` is what a special build puts after the user's `own` sources: more sources, and options.
    """
    if "clang" in Path(command[0]).name:  # it warns of the options that are meant for the other step
        command = [*command, "-Qunused-arguments"]
    options = [word for word in added if word.startswith("-")]
    sources = {f"own-{number}.o": source for number, source in enumerate(own)}
    for number, word in enumerate(added):
        if word not in options:
            sources[f"added-{number}.o"] = word
    commands = []
    for name, source in sources.items():
        compiling = replaced(command, "{sources}", ["-c", source, *options])
        commands.append(replaced(compiling, PROGRAM, [f"{{build}}/{name}"]))
    link = replaced(command, "{sources}", ["-x", "none", "{objects}", *options])
    commands.append(replaced(link, "{objects}", [f"{{build}}/{name}" for name in sources]))
    return commands, list(sources), link


def replaced(command: Sequence[str], old: str, new: Sequence[str]) -> list[str]:
    words: list[str] = []
    for word in command:
        words += new if word == old else [word]
    return words
