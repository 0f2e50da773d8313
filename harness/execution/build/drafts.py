"""Building another text in the place of a solution's own: with its recipes, its headers and its containment."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from harness.execution.build.builder import Build, Builder, _key
from harness.execution.build.caching.cache import Manifest, digest
from harness.execution.build.compilation import Compilation
from harness.execution.build.languages import Variant
from harness.execution.program import Program

QUICK = "quick"
"""The variant that compiles fastest."""
_FOR_JAVA = Variant(flags=["-Xmaxerrs", "9999", "-J-Xss64m"])


class Draft(NamedTuple):
    program: Program | None
    messages: str
    """All that the compiler said."""


class Drafts(Builder):
    """Unlike `build`, it tries no other recipe when a text does not compile, and keeps every message."""

    def __init__(self, program: Program, extra_sources: Sequence[Path], config: Path | None) -> None:
        super().__init__(config)
        self._source, self._named_files = program.source, program.named_files
        self._original = self._request(program.language, [self._source, *extra_sources])
        self._plan = self._build(self._original, Variant()).plan
        self.text = next(iter(self._original.sources.values()))

    def draft(self, text: str, variant: str = QUICK) -> Draft:
        sources = self._original.sources | {self._source.absolute(): text}
        request = replace(self._original, sources=sources, key=digest([self._original.key, "draft", text]))
        is_c = request.language in ("c", "cpp")
        special = self._catalogue.variants[variant] if is_c else _FOR_JAVA if request.language == "java" else Variant()
        with self._cache.draft() as scratch:
            done = Compilation(self._catalogue, self._plan, special, sources, Path(tempfile.mkdtemp(dir=scratch)))
            built, messages = done.run(self._cache, request.access)
            if not built:
                return Draft(None, messages)
            build = Build(self._plan, done.file, done.main, "", "", done.objects, done.link)
            if self._cache.find(_key(request, special)) is None:
                manifest = Manifest(msgspec.json.encode(build), done.read)
                self._cache.publish(_key(request, special), done.folder, manifest)
        # A variant's name also says that it is not to be run in place, so a crash costs only a fork.
        name = variant if is_c else "judge"
        program = self._program(self._source, request, build, name, special)
        # Nobody reads a sanitizer's report of a draft, and finding its lines takes a hundred times the run.
        quiet = [(key, value + ":symbolize=0" * key.endswith("SAN_OPTIONS")) for key, value in program.environment]
        return Draft(replace(program, environment=tuple(quiet), named_files=self._named_files), messages)
