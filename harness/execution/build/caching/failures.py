"""Compile errors in the cache. The search for recipes makes a failure cost several builds.

A remembered error must not outlive its cause. The key covers the sources, the user's headers and the compiler. The
stamps cover every other header that was read, and the folders in which a new one could appear. An error that may come
from anything else is not remembered: a missing header or library, the linker, the clock or the machine.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from harness.execution.build.caching.cache import BuildCache, Manifest
from harness.execution.build.caching.dependencies import Stamps, stamp
from harness.execution.build.compilation import Compilation
from harness.execution.build.languages import Language
from harness.execution.build.reach.permissions import INCLUDE_VARIABLES
from harness.execution.build.toolchain import named_paths
from harness.execution.program import CompileError
from harness.files import decode, encode

FAULT_IN_THE_TEXT = re.compile(r"(?m)^[^\n]*:\d+: error: ")
FAULT_ELSEWHERE = re.compile(
    r"(?i)fatal error|internal compiler|out of memory|memory exhausted|permission denied|package \S+ does not exist"
)
SYSTEM_INCLUDES = ("/usr/include", "/usr/local/include")


def raise_if_known(cache: BuildCache, key: str) -> None:
    if manifest := cache.find(f"{key}-error"):
        raise CompileError(decode(manifest.description))


def remember(
    cache: BuildCache,
    key: str,
    error: CompileError,
    language: Language,
    attempts: Sequence[Compilation],
    own_files: Sequence[Path],
) -> None:
    if not FAULT_IN_THE_TEXT.search(error.output) or not _is_lasting(attempts):
        return
    read: Stamps = {}
    for attempt in attempts:
        read |= attempt.read
    # Not the user's own folders, which change with every save. A header that appears there changes the key.
    folders = {Path(os.fsdecode(name.encode("latin-1"))).parent for name in read} - {path.parent for path in own_files}
    folders.update(map(Path, SYSTEM_INCLUDES), named_paths(language))
    for variable in INCLUDE_VARIABLES:
        folders.update(Path(entry) for entry in os.environ.get(variable, "").split(os.pathsep) if entry)
    for folder in folders:
        read[os.fsencode(folder).decode("latin-1")] = stamp(folder)
    with cache.draft() as draft:
        (draft / "error").mkdir()
        cache.publish(f"{key}-error", draft / "error", Manifest(encode(error.output), read))


def _is_lasting(attempts: Sequence[Compilation]) -> bool:
    """A try in another language is bound to miss this one's headers, so it does not count."""
    own = [attempt for attempt in attempts if attempt.language == attempts[0].language]
    return all(lies_in_the_text(each.messages) for each in own)


def lies_in_the_text(messages: str) -> bool:
    return bool(FAULT_IN_THE_TEXT.search(messages)) and not FAULT_ELSEWHERE.search(messages)
