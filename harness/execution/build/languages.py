"""The table of languages: `languages.toml`, with the user's config files laid over it."""

import os
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from harness.files import read_text
from harness.model import HarnessError

CONFIG_NAME = "harness.toml"
_FOLDER_OPTION = re.compile(r"(-I|-L|-isystem|-iquote|-idirafter)\s*(.*)")

Command = Annotated[list[str], Meta(min_length=1)]


class Recipe(Struct, frozen=True, forbid_unknown_fields=True):
    """One change to a build. With no trigger, it is tried after any failure."""

    seen: str | None = None
    when: str | None = None
    warned: str | None = None
    flags: list[str] = []
    without: list[str] = []
    replace: list[tuple[str, str]] = []
    encoding: str = ""
    action: Literal["", "stub", "include", "define", "rename"] = ""
    headers: dict[str, str] = {}
    language: str = ""
    note: str = ""


class Variant(Struct, frozen=True, forbid_unknown_fields=True):
    flags: list[str] = []
    without: list[str] = []
    environment: dict[str, str] = {}
    optional_flags: list[str] = []
    sources: list[str] = []
    replace: list[tuple[str, str]] = []
    own_limits: str = ""
    announces_crashes: bool = False


class Containment(Struct, frozen=True, forbid_unknown_fields=True):
    readable: list[str] = []
    writable: list[str] = []


class Language(Struct, frozen=True, forbid_unknown_fields=True):
    extensions: list[Annotated[str, Meta(pattern=r"^\.[^.]+$")]]
    run: Command
    compile: list[str] = []
    flags: list[str] = []
    extra_flags: list[str] = []
    version: list[str] = []
    install: str = ""
    toolchain: list[str] = []
    environment: dict[str, str] = {}
    syntax: Literal["", "c", "java", "python"] = ""
    precompile: str = ""
    overhead_megabytes: Annotated[float, Meta(ge=0)] = 0
    out_of_memory: str = ""
    recipes: list[str] = []
    variants: list[str] = []
    generator: str = ""
    dependencies: list[str] = []
    time_factor: Annotated[float, Meta(gt=0, le=1000)] = 1


class Catalogue(Struct, frozen=True):
    languages: dict[str, Language]
    recipes: dict[str, Recipe]
    variants: dict[str, Variant]
    containment: Containment = Containment()


SECTIONS: dict[str, type[Struct]] = {"languages": Language, "recipes": Recipe, "variants": Variant}


class Configs(NamedTuple):
    paths: list[Path]
    """The config files in use, the one that wins last."""
    catalogue: Catalogue
    trusted: Catalogue
    """Less what a config says that merely lies in the working folder."""


def load_configs(named: Path | None) -> Configs:
    chosen, found = find_configs(named)
    trusted = load_catalogue(chosen)
    catalogue = msgspec.structs.replace(load_catalogue(found, trusted), containment=trusted.containment)
    return Configs([*chosen, *found], catalogue, trusted)


def find_configs(named: Path | None) -> tuple[list[Path], list[Path]]:
    """The config files that the user chose, and those that merely lie in the working folder, which win over them."""
    from platformdirs import user_config_path

    if named:
        return [named], []
    own, found = user_config_path("oj-harness") / CONFIG_NAME, Path(CONFIG_NAME)
    chosen = [own] if own.is_file() else []
    return chosen, [found] if found.is_file() and found.resolve() != own.resolve() else []


def load_catalogue(configs: Iterable[Path], beneath: Catalogue | None = None) -> Catalogue:
    catalogue = beneath or _overlay(Catalogue({}, {}, {}), Path(__file__).with_name("languages.toml"))
    for path in configs:
        catalogue = _overlay(catalogue, path)
        for key, mistake in _mistakes(catalogue):
            raise HarnessError(f"{path}: {key}: {mistake}")
    return catalogue


def _overlay(catalogue: Catalogue, path: Path) -> Catalogue:
    """Each key that the file sets replaces that key alone."""
    try:
        document = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise HarnessError(f"{path}: {error}") from error
    sections: dict[str, Any] = {section: dict(getattr(catalogue, section)) for section in SECTIONS}
    containment = _containment(document.pop("containment", {}), path)
    for section, entries in document.items():
        if section not in SECTIONS or not isinstance(entries, dict):
            raise HarnessError(f"{path}: {section}: expected one of the tables {', '.join(SECTIONS)}, containment")
        for name, keys in entries.items():
            if isinstance(keys, dict) and section == "languages":  # A recipe's "." is the folder of the copies.
                keys = keys | {
                    key: _anchored(keys[key], path) for key in keys.keys() & {"flags", "extra_flags", "compile"}
                }
            if isinstance(keys, dict) and name in sections[section]:
                keys = msgspec.structs.asdict(sections[section][name]) | keys
            try:
                sections[section][name] = msgspec.convert(keys, SECTIONS[section])
            except msgspec.ValidationError as error:
                mistake, _, key = str(error).partition(" - at `$")
                raise HarnessError(f"{path}: {section}.{name}{key.rstrip('`')}: {mistake}") from error
    return Catalogue(**sections, containment=containment)


def _anchored(words: object, config: Path) -> object:
    """With the folders of -I and its like counted from the config's, since a compiler starts somewhere else."""
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        return words  # Checking the types will say so.

    def absolute(folder: str) -> str:
        if folder.startswith(("{", "-", "=", "/")):
            return folder
        return os.path.normpath(config.absolute().parent / os.path.expanduser(folder))  # noqa: PTH111

    anchored, folder_is_next = [], False
    for word in words:
        option = _FOLDER_OPTION.fullmatch(word)
        if folder_is_next:
            word = absolute(word)
        elif option and option[2]:
            word = option[1] + absolute(option[2])
        anchored.append(word)
        folder_is_next = bool(option and not option[2])
    return anchored


def _containment(table: object, path: Path) -> Containment:
    """With each path made absolute, from the config's folder."""
    try:
        given = msgspec.convert(table, Containment)
    except msgspec.ValidationError as error:
        raise HarnessError(f"{path}: containment: {error}") from error

    def absolute(names: list[str]) -> list[str]:
        return [str(path.absolute().parent / os.path.expanduser(name)) for name in names]  # noqa: PTH111

    return Containment(absolute(given.readable), absolute(given.writable))


def _mistakes(catalogue: Catalogue) -> Iterable[tuple[str, str]]:
    """What types cannot catch: names that refer to nothing, and bad patterns."""
    for name, language in catalogue.languages.items():
        for section in ("recipes", "variants"):
            for used in getattr(language, section):
                if used not in getattr(catalogue, section):
                    yield f"languages.{name}.{section}", f"there is no [{section}.{used}]"
        if language.generator and language.generator not in catalogue.variants:
            yield f"languages.{name}.generator", f"there is no [variants.{language.generator}]"
        if (language.flags or language.extra_flags) and "{flags}" not in language.compile + language.run:
            yield f"languages.{name}.flags", "neither `compile` nor `run` has the word {flags}"
    for name, recipe in catalogue.recipes.items():
        if recipe.language and recipe.language not in catalogue.languages:
            yield f"recipes.{name}.language", f"there is no [languages.{recipe.language}]"
        rules = [(key, getattr(recipe, key) or "", "") for key in ("seen", "when", "warned")]
        rules += [("replace", *rule) for rule in recipe.replace]
        rules += [("headers", pattern, "") for pattern in recipe.headers.values()]
        yield from _bad_patterns(f"recipes.{name}", rules)
        try:
            b"?".decode(recipe.encoding or "ascii", "replace")
        except LookupError as error:
            yield f"recipes.{name}.encoding", str(error)
    for name, variant in catalogue.variants.items():
        rules = [("own_limits", variant.own_limits, ""), *(("replace", *rule) for rule in variant.replace)]
        yield from _bad_patterns(f"variants.{name}", rules)


def _bad_patterns(table: str, rules: list[tuple[str, str, str]]) -> Iterable[tuple[str, str]]:
    for key, pattern, replacement in rules:
        try:
            re.sub(pattern, replacement, "")
        except (re.error, IndexError) as error:
            yield f"{table}.{key}", str(error)
