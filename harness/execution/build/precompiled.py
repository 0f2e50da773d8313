"""A language's one heavy header, precompiled once it has been needed often enough to repay the cost."""

import re
from collections.abc import Sequence
from contextlib import suppress

from harness.execution.build import toolchain
from harness.execution.build.cache import BuildCache, digest
from harness.execution.build.languages import Language
from harness.execution.build.source_text import without_comments
from harness.execution.program import CompileError, fill
from harness.model import HarnessError

WORTHWHILE_USES = 5


def header_flags(cache: BuildCache, name: str, language: Language, command: Sequence[str], text: str) -> list[str]:
    """The flags that let `command` use the precompiled header, or none.

    Only a source that begins with the header gets it, so that it cannot change what the source means.
    """
    header = language.precompile
    begins_with_it = rf"\s*#\s*include\s*<{re.escape(header)}>"
    if not header or "-include" in command or not re.match(begins_with_it, without_comments(text)):
        return []
    key = digest([header, command, toolchain.fingerprint(name, language)])
    if cache.find(key) is None:
        if cache.count_miss(key) % WORTHWHILE_USES:
            return []
        with suppress(HarnessError, CompileError):  # the build works without it
            _precompile(cache, key, header, command)
    return ["-I", str(cache.folder(key))]


def _precompile(cache: BuildCache, key: str, header: str, command: Sequence[str]) -> None:
    with cache.draft() as draft:
        target = draft / "built" / f"{header}.gch"
        target.parent.mkdir(parents=True)
        (draft / "all.h").write_text(f"#include <{header}>\n")
        words = [
            part
            for word in command
            for part in (["-c", "-x", "c++-header", "all.h"] if word == "{sources}" else [word])
        ]
        values = toolchain.FIXED_VALUES | {"build": str(draft), "folder": str(draft)}
        if toolchain.run_compiler(fill(words, values), draft, draft)[0]:
            (draft / "program").rename(target)
        cache.publish(key, draft / "built", b"")  # an empty folder too, so that a failure is not repeated
