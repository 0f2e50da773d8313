"""A language's one heavy header, precompiled once it has been needed often enough to repay the cost."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from harness.execution.access import Access
from harness.execution.build import toolchain
from harness.execution.build.caching.cache import BuildCache, Manifest, digest
from harness.execution.build.caching.dependencies import Stamps, read_by
from harness.execution.build.languages import Language
from harness.execution.build.source_text import without_comments
from harness.execution.program import CompileError, fill
from harness.model import HarnessError

WORTHWHILE_USES = 5


def precompiled_header(
    cache: BuildCache, name: str, language: Language, command: Sequence[str], text: str, access: Access
) -> tuple[Path, Stamps] | None:
    """The include folder from which `command` can take the precompiled header, and what went into that.

    Only a source that begins with the header gets it, so that it cannot change what the source means.
    """
    header = language.precompile
    begins_with_it = rf"\s*#\s*include\s*<{re.escape(header)}>"
    if not header or "-include" in command or not re.match(begins_with_it, without_comments(text)):
        return None
    key = digest([header, command, toolchain.fingerprint(name, language)])
    manifest = cache.find(key)
    if manifest is None and cache.count_miss(key) % WORTHWHILE_USES == 0:
        job = partial(_precompile, cache, key, language, command, access)
        if cache.postponed is None:
            job()
        else:
            cache.postponed.append(job)
        manifest = cache.find(key)
    return (cache.folder(key), manifest.read) if manifest else None


def _precompile(cache: BuildCache, key: str, language: Language, command: Sequence[str], access: Access) -> None:
    header, started = language.precompile, time.time_ns()
    with suppress(HarnessError, CompileError), cache.draft() as draft:  # Builds work without it.
        target = draft / "built" / f"{header}.gch"
        target.parent.mkdir(parents=True)
        (draft / "all.h").write_text(f"#include <{header}>\n")
        words = [
            part
            for word in command
            for part in (["-c", "-x", "c++-header", "all.h"] if word == "{sources}" else [word])
        ]
        values = toolchain.FIXED_VALUES | {"build": str(draft), "folder": str(draft)}
        outcome = toolchain.run_compiler(
            [fill(words, values)], access, draft, draft, draft, bool(language.dependencies)
        )
        if outcome.built:
            (draft / "program").rename(target)
        # An empty folder too, so that a failure is not repeated.
        cache.publish(key, draft / "built", Manifest(b"", read_by(outcome.listing, started, draft)))
