"""The table of languages: `languages.toml`, with the user's config files laid over it."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from harness.files import read_text
from harness.model import HarnessError

CONFIG_NAME = "harness.toml"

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
    syntax: Literal["", "c", "java"] = ""
    precompile: str = ""
    overhead_megabytes: Annotated[float, Meta(ge=0)] = 0
    out_of_memory: str = ""
    recipes: list[str] = []
    variants: list[str] = []


class Catalogue(Struct, frozen=True):
    languages: dict[str, Language]
    recipes: dict[str, Recipe]
    variants: dict[str, Variant]


SECTIONS: dict[str, type[Struct]] = {"languages": Language, "recipes": Recipe, "variants": Variant}


def default_configs() -> list[Path]:
    """The config files that exist, the one that wins last."""
    from platformdirs import user_config_path

    return [path for path in (user_config_path("oj-harness") / CONFIG_NAME, Path(CONFIG_NAME)) if path.is_file()]


def load_catalogue(configs: Iterable[Path]) -> Catalogue:
    catalogue = _overlay(Catalogue({}, {}, {}), Path(__file__).with_name("languages.toml"))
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
    for section, entries in document.items():
        if section not in SECTIONS or not isinstance(entries, dict):
            raise HarnessError(f"{path}: {section}: expected one of the tables {', '.join(SECTIONS)}")
        for name, keys in entries.items():
            if isinstance(keys, dict) and name in sections[section]:
                keys = msgspec.structs.asdict(sections[section][name]) | keys
            try:
                sections[section][name] = msgspec.convert(keys, SECTIONS[section])
            except msgspec.ValidationError as error:
                mistake, _, key = str(error).partition(" - at `$")
                raise HarnessError(f"{path}: {section}.{name}{key.rstrip('`')}: {mistake}") from error
    return Catalogue(**sections)


def _mistakes(catalogue: Catalogue) -> Iterable[tuple[str, str]]:
    """What types cannot catch: names that refer to nothing, and bad patterns."""
    for name, language in catalogue.languages.items():
        for section in ("recipes", "variants"):
            for used in getattr(language, section):
                if used not in getattr(catalogue, section):
                    yield f"languages.{name}.{section}", f"there is no [{section}.{used}]"
        if (language.flags or language.extra_flags) and "{flags}" not in language.compile + language.run:
            yield f"languages.{name}.flags", "neither `compile` nor `run` has the word {flags}"
    for name, recipe in catalogue.recipes.items():
        if recipe.language and recipe.language not in catalogue.languages:
            yield f"recipes.{name}.language", f"there is no [languages.{recipe.language}]"
        rules = [(key, getattr(recipe, key) or "", "") for key in ("seen", "when", "warned")]
        rules += [("replace", *rule) for rule in recipe.replace]
        rules += [("headers", pattern, "") for pattern in recipe.headers.values()]
        for key, pattern, replacement in rules:
            try:
                re.sub(pattern, replacement, "")
            except (re.error, IndexError) as error:
                yield f"recipes.{name}.{key}", str(error)
        try:
            b"?".decode(recipe.encoding or "ascii", "replace")
        except LookupError as error:
            yield f"recipes.{name}.encoding", str(error)
