"""From a source file to a Program, through the build cache."""

import os
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from harness.execution.access import Access
from harness.execution.build import toolchain
from harness.execution.build.caching import failures
from harness.execution.build.caching.cache import BuildCache, Manifest, digest
from harness.execution.build.caching.dependencies import stamp
from harness.execution.build.compilation import Compilation, Sources, flags_of, with_flags
from harness.execution.build.languages import Configs, Variant, load_configs
from harness.execution.build.pypy import under_pypy
from harness.execution.build.reach.permissions import Permissions, refused_path, with_shared_memory
from harness.execution.build.reach.python_packages import Packages, active_packages, installed_imports, search_path
from harness.execution.build.recipes import Plan, Search, first_messages, notes
from harness.execution.build.scripts import build_by_script
from harness.execution.build.source_text import freopen_hazard, read_source, reads_arguments
from harness.execution.program import CompileError, MissingCompiler, Program
from harness.model import HarnessError

_MISSING_HEADER = re.compile(r"fatal error: (?:(.+): No such file or directory|'(.+)' file not found)")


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
    unset_read: str
    objects: list[str]
    link: list[str]


@dataclass(frozen=True)
class Request:
    """A program to build, as its files were when they were read."""

    language: str
    sources: Sources
    own_files: list[Path]
    access: Access
    key: str


class Builder:
    """Thread-safe, and safe beside other processes that share the cache."""

    def __init__(self, config: Path | Configs | None = None) -> None:
        self.configs, self._catalogue, trusted = config if isinstance(config, Configs) else load_configs(config)
        self._permissions = Permissions(self._catalogue, trusted)
        self._by_extension = {
            extension.lower(): name
            for name, language in self._catalogue.languages.items()
            for extension in language.extensions
        }
        self._cache = BuildCache()
        self._judged: dict[Path, Request] = {}
        self.prefers_pypy = False
        """Python solutions run under PyPy where they can, as a package's limits assume."""
        self.kept_from_pypy: set[Path] = set()

    def language_of(self, source: Path) -> str | None:
        return self._by_extension.get(source.suffix.lower())

    def variants(self, source: Path) -> list[str]:
        name = self.language_of(source)
        return list(self._catalogue.languages[name].variants) if name else []

    def files_of(self, sources: Sequence[Path]) -> list[Path]:
        """The headers or modules that these files need in order to be built elsewhere, by the names that reach them."""
        if (name := self.language_of(sources[0])) is None:
            return []
        return self._permissions.own_files(name, {path.absolute(): read_source(path) for path in sources}, True)[0]

    def packages_of(self, source: Path) -> tuple[str, ...]:
        """Those of this machine's Python packages that a program imports."""
        if (name := self.language_of(source)) is None or self._catalogue.languages[name].syntax != "python":
            return ()
        return installed_imports(_with_modules([read_source(source)], self.files_of([source])))

    @contextmanager
    def postponing_headers(self) -> Iterator[list[Callable[[], None]]]:
        """Precompiling one takes seconds and helps only later builds, so its job is left in the list for the caller."""
        self._cache.postponed = []
        try:
            yield self._cache.postponed
        finally:
            self._cache.postponed = None

    def survey(self) -> list[LanguageStatus]:
        statuses = []
        for name, language in self._catalogue.languages.items():
            try:
                works, detail = True, toolchain.version(name, language, self._permissions.of_tools(name))
            except MissingCompiler as error:
                works, detail = False, str(error)
            statuses.append(LanguageStatus(name, tuple(language.extensions), works, detail))
        return statuses

    def build(self, source: Path, variant: str = "judge", *, extra_sources: Sequence[Path] = ()) -> Program:
        """`variant` is "judge", "generator", "script" or one of `variants`.

        A special variant has the text and recipes of the judge's build, though the file be saved again since.
        """
        if variant == "script":
            access = self._permissions.of_tools("cpp").reading(*self._permissions.of_tools("python").readable)
            return build_by_script(source, self._cache, access)
        name = self.language_of(source)
        if name is None:
            raise HarnessError(f"{source} is in no known language; the extensions are {' '.join(self._by_extension)}")
        if variant == "generator":
            return self._generator(source, self._request(name, [source, *extra_sources]))
        if variant != "judge" and variant not in self.variants(source):
            raise HarnessError(f"{name} has no {variant} build")
        if variant == "judge" or source not in self._judged:
            self._judged[source] = self._request(name, [source, *extra_sources])
        request = self._judged[source]
        build, special = self._build(request, Variant()), Variant()
        if variant != "judge":
            special = self._catalogue.variants[variant]
            try:
                made = self._build(request, special, build.plan)
            except CompileError:
                if not special.optional_flags:
                    raise
                special = msgspec.structs.replace(special, optional_flags=[])  # an older compiler
                made = self._build(request, special, build.plan)
            build = msgspec.structs.replace(build, objects=made.objects, link=made.link)
        program = self._program(source, request, build, variant, special)
        if self.prefers_pypy and name == "python" and source not in self.kept_from_pypy:
            return under_pypy(program, _with_modules(list(request.sources.values()), request.own_files))
        return program

    def _generator(self, source: Path, request: Request) -> Program:
        """Its clock and its chance follow from the variable HARNESS_SEED, where its language has a way."""
        language = self._catalogue.languages[request.language]
        pinned = self._catalogue.variants[language.generator] if language.generator else Variant()
        try:
            build = self._build(request, pinned)
        except CompileError:
            if pinned == Variant():
                raise
            pinned = Variant()
            build = self._build(request, pinned)
        program = self._program(source, request, build, "generator", pinned)
        # One that takes its seed from there must print what it prints elsewhere, whatever else it leaves unseeded.
        if language.syntax == "c" and not any(map(reads_arguments, request.sources.values())):
            return replace(program, environment=(*program.environment, ("HARNESS_SEEDS_RAND", "1")))
        return program

    def _request(self, name: str, files: list[Path]) -> Request:
        sources = {path.absolute(): read_source(path) for path in files}
        language = self._catalogue.languages[name]
        own_files, folders = self._permissions.own_files(name, sources)
        access = self._permissions.of_tools(name, *(path.parent for path in sources)).reading(*sources, *own_files)
        access = access._replace(listable=(*access.listable, *map(str, folders)))
        inputs: list[object] = [Build.__struct_fields__, name, self._catalogue, toolchain.fingerprint(name, language)]
        for recipe in language.recipes:
            if other := self._catalogue.recipes[recipe].language:
                with suppress(MissingCompiler):
                    inputs.append(toolchain.fingerprint(other, self._catalogue.languages[other]))
        inputs += [(path.name, text) for path, text in sources.items()]
        if any("{folder}" in word or "{original}" in word for word in language.compile):
            # The compiler's list cannot tell of a header that has since appeared, or that another folder has instead.
            inputs += [(path, stamp(path)) for path in own_files]
            inputs += [] if language.syntax == "c" else list(sources)
        return Request(name, sources, own_files, access, digest(inputs))

    def _program(self, source: Path, request: Request, build: Build, variant: str, special: Variant) -> Program:
        language, folder = self._catalogue.languages[build.plan.language], self._cache.folder(_key(request, special))
        texts = list(request.sources.values())
        active = active_packages(_with_modules(texts, request.own_files)) if language.syntax == "python" else Packages()
        values = toolchain.FIXED_VALUES | {
            "build": str(folder),
            "source": str(folder / "source" / build.file),
            "original": str(source.absolute()),
            "folder": str(source.absolute().parent),
            "main": build.main,
            "packages": os.pathsep.join(search_path(active)),
        }
        command = with_flags(language.run, flags_of(self._catalogue, build.plan, special))
        texts = list(request.sources.values())
        is_plain_binary = command[0].startswith("{build}") and variant in ("judge", "generator")
        sees_itself = not is_plain_binary or any("/proc/" in text for text in texts)
        access = request.access.reading(folder, *active.readable)
        access = access._replace(sees_itself=sees_itself, listable=(*access.listable, *active.listable))
        if language.syntax == "python":
            access = with_shared_memory(access, _with_modules(texts, request.own_files))
        refusal = refused_path(texts[0], access, folder / "program")
        return Program(
            source=source,
            language=request.language,
            notes=notes(self._catalogue, build.plan),
            hazard=build.hazard or refusal,
            variant=variant,
            template=tuple(toolchain.locate(request.language, language, command)),
            values=tuple(values.items()),
            environment=tuple((language.environment | special.environment).items()),
            overhead_megabytes=language.overhead_megabytes,
            out_of_memory=language.out_of_memory,
            time_factor=self._catalogue.languages[request.language].time_factor,
            access=access,
            refusal=refusal,
            unset_read=build.unset_read,
            own_limits=special.own_limits,
            announces_crashes=special.announces_crashes,
            own_files=tuple(request.own_files),
            objects=tuple(str(folder / name) for name in build.objects),
            link=tuple(build.link),
            extra_sources=tuple(request.sources)[1:],
        )

    def _build(self, request: Request, variant: Variant, plan: Plan | None = None) -> Build:
        """With no plan, the recipes are searched for."""
        with self._cache.turn(_key(request, variant)):
            return self._find_or_compile(request, variant, plan)

    def _find_or_compile(self, request: Request, variant: Variant, plan: Plan | None) -> Build:
        key, language = _key(request, variant), self._catalogue.languages[request.language]
        if manifest := self._cache.find(key):
            return msgspec.json.decode(manifest.description, type=Build)
        failures.raise_if_known(self._cache, key)
        text = next(iter(request.sources.values()))
        with self._cache.draft() as draft:
            attempts: dict[Plan, Compilation] = {}

            def attempt(plan: Plan) -> tuple[bool, str]:
                folder = Path(tempfile.mkdtemp(dir=draft))
                attempts[plan] = Compilation(self._catalogue, plan, variant, request.sources, folder)
                try:
                    return attempts[plan].run(self._cache, request.access)
                except MissingCompiler as error:
                    if plan.language == request.language:
                        raise
                    return False, str(error)  # A recipe has tried another language.

            if plan is None:
                try:
                    plan = Search(self._catalogue, text, attempt).find(request.language)
                except CompileError as error:
                    toolchain.version(request.language, language, request.access)  # a broken compiler blames no source
                    failures.remember(self._cache, key, error, language, list(attempts.values()), request.own_files)
                    raise CompileError(error.output + _header_advice(error.output, request.language)) from error
            elif not (result := attempt(plan))[0]:
                failure = CompileError(first_messages(result[1]))
                failures.remember(self._cache, key, failure, language, list(attempts.values()), request.own_files)
                raise failure
            done = attempts[plan]
            hazard = freopen_hazard(text, done.folder / "program") if language.syntax == "c" else ""
            build = Build(plan, done.file, done.main, hazard, done.unset_read(), done.objects, done.link)
            self._cache.publish(key, done.folder, Manifest(msgspec.json.encode(build), done.read))
        return build


def _with_modules(texts: list[str], modules: Sequence[Path]) -> list[str]:
    texts = list(texts)
    for module in modules:
        with suppress(HarnessError):
            texts.append(read_source(module))
    return texts


def _header_advice(messages: str, language: str) -> str:
    if not (missing := _MISSING_HEADER.search(messages)):
        return ""
    return (
        f"\nhint: put {missing[1] or missing[2]} beside the source, or name its folder in harness.toml: "
        f'extra_flags = ["-IFOLDER"] under [languages.{language}]'
    )


def _key(request: Request, variant: Variant) -> str:
    return f"{request.key}-{digest(variant)[:8]}"
