"""From a source file to a Program, through the build cache."""

import os
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from harness.execution.build import toolchain
from harness.execution.build.cache import BuildCache, digest
from harness.execution.build.compilation import Compilation, Sources, flags_of, with_flags
from harness.execution.build.languages import Variant, default_configs, load_catalogue
from harness.execution.build.recipes import Plan, Search, first_messages, notes
from harness.execution.build.source_text import freopen_hazard, local_headers, read_source
from harness.execution.program import CompileError, MissingCompiler, Program
from harness.model import HarnessError


@dataclass(frozen=True)
class LanguageStatus:
    name: str
    extensions: tuple[str, ...]
    works: bool
    detail: str
    """The version, or what to install."""


class Build(msgspec.Struct, frozen=True):
    """What the cache remembers of a build."""

    plan: Plan
    file: str
    main: str
    hazard: str


class Builder:
    """Thread-safe, and safe beside other processes that share the cache."""

    def __init__(self, config: Path | None = None) -> None:
        self._catalogue = load_catalogue([config] if config else default_configs())
        self._by_extension = {
            extension.lower(): name
            for name, language in self._catalogue.languages.items()
            for extension in language.extensions
        }
        self._cache = BuildCache()
        self._judged: dict[Path, Sources] = {}

    def language_of(self, source: Path) -> str | None:
        return self._by_extension.get(source.suffix.lower())

    def variants(self, source: Path) -> list[str]:
        name = self.language_of(source)
        return list(self._catalogue.languages[name].variants) if name else []

    def survey(self) -> list[LanguageStatus]:
        statuses = []
        for name, language in self._catalogue.languages.items():
            try:
                works, detail = True, toolchain.version(name, language)
            except MissingCompiler as error:
                works, detail = False, str(error)
            statuses.append(LanguageStatus(name, tuple(language.extensions), works, detail))
        return statuses

    def build(self, source: Path, variant: str = "judge", *, extra_sources: Sequence[Path] = ()) -> Program:
        """A special variant has the text and recipes of the judge's build, though the file be saved again since."""
        name = self.language_of(source)
        if name is None:
            raise HarnessError(f"{source} is in no known language; the extensions are {' '.join(self._by_extension)}")
        if variant != "judge" and variant not in self.variants(source):
            raise HarnessError(f"{name} has no {variant} build")
        if variant == "judge" or source not in self._judged:
            self._judged[source] = {path.absolute(): read_source(path) for path in (source, *extra_sources)}
        sources = self._judged[source]
        key = self._key(name, sources)
        build = self._build(key, name, sources, Variant(), None)
        special = self._catalogue.variants.get(variant, Variant())
        if variant != "judge":
            key = f"{key}-{digest(special)[:8]}"
            self._build(key, name, sources, special, build.plan)
        language, folder = self._catalogue.languages[build.plan.language], self._cache.folder(key)
        values = toolchain.FIXED_VALUES | {
            "build": str(folder),
            "source": str(folder / "source" / build.file),
            "original": str(source.absolute()),
            "folder": str(source.absolute().parent),
            "main": build.main,
            "packages": os.pathsep.join(path for path in sys.path if path.endswith("-packages")),
        }
        command = with_flags(language.run, flags_of(self._catalogue, build.plan, special))
        return Program(
            source=source,
            language=name,
            notes=notes(self._catalogue, build.plan),
            hazard=build.hazard,
            variant=variant,
            template=tuple(toolchain.locate(name, language, command)),
            values=tuple(values.items()),
            environment=tuple((language.environment | special.environment).items()),
            overhead_megabytes=language.overhead_megabytes,
            out_of_memory=language.out_of_memory,
        )

    def _key(self, name: str, sources: Sources) -> str:
        language = self._catalogue.languages[name]
        inputs: list[object] = [name, self._catalogue, toolchain.fingerprint(name, language)]
        for recipe in language.recipes:
            if other := self._catalogue.recipes[recipe].language:
                with suppress(MissingCompiler):
                    inputs.append(toolchain.fingerprint(other, self._catalogue.languages[other]))
        words = [*language.compile, *language.flags, *language.extra_flags]
        searched = [Path(word.removeprefix("-I")) for word in words if word.startswith(("-I/", "/"))]
        for path, text in sources.items():
            folders = [path.parent, next(iter(sources)).parent, *searched]
            inputs += [path.name, text, local_headers(text, folders) if language.syntax == "c" else []]
        if language.syntax != "c" and any("{folder}" in word or "{original}" in word for word in language.compile):
            inputs.append(list(sources))
        return digest(inputs)

    def _build(self, key: str, name: str, sources: Sources, variant: Variant, plan: Plan | None) -> Build:
        if (description := self._cache.find(key)) is not None:
            return msgspec.json.decode(description, type=Build)
        text = next(iter(sources.values()))
        with self._cache.draft() as draft:
            attempts: dict[Plan, Compilation] = {}

            def attempt(plan: Plan) -> tuple[bool, str]:
                attempts[plan] = Compilation(self._catalogue, plan, sources, Path(tempfile.mkdtemp(dir=draft)))
                try:
                    return attempts[plan].run(variant, self._cache)
                except MissingCompiler as error:  # that of the other language which a recipe tries
                    return False, str(error)

            if plan is None:
                try:
                    plan = Search(self._catalogue, text, attempt).find(name)
                except CompileError:
                    toolchain.version(name, self._catalogue.languages[name])  # a broken compiler blames no source
                    raise
            elif not (result := attempt(plan))[0]:
                raise CompileError(first_messages(result[1]))
            done = attempts[plan]
            is_c = self._catalogue.languages[name].syntax == "c"
            build = Build(plan, done.file, done.main, freopen_hazard(text, done.folder / "program") if is_c else "")
            self._cache.publish(key, done.folder, msgspec.json.encode(build))
        return build
