"""A package's YAML files as typed values, with each mistake reported under its key."""

import difflib
from collections.abc import Container, Iterable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from harness.files import as_unicode, read_text
from harness.model import HarnessError

Shape = TypeVar("Shape")

_NULLS = ("", "~", "null")
_MISSPELT = 0.85


def read_mapping(path: Path, keep_empty: Container[str] = ()) -> dict[str, Any]:
    """The keys that have a value; none for a missing file. Scalars stay text, so that flags arrive as written."""
    if not path.exists():
        return {}
    try:
        content = yaml.load(as_unicode(read_text(path)), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise HarnessError(f"{path} is not valid YAML: {str(error).replace('<unicode string>', path.name)}") from error
    if content and not isinstance(content, dict):
        raise HarnessError(f"{path} must hold lines of the form `key: value`")
    return filled(content or {}, keep_empty)


def filled(mapping: dict[str, Any], keep_empty: Container[str] = ()) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if value not in _NULLS or (key in keep_empty and not value)}


def convert(content: object, shape: type[Shape], path: Path, key: str = "") -> Shape:
    """`key` is where in the file the content stands."""
    try:
        return msgspec.convert(content, shape, strict=False)
    except msgspec.ValidationError as error:
        reason, _, place = str(error).partition(" - at `$")
        raise mistake(path, f"{key}{place.removesuffix('`')}".lstrip("."), reason[0].lower() + reason[1:]) from error


def mistake(path: Path, key: str, reason: str) -> HarnessError:
    return HarnessError(f"{path}: mistake in `{key}`: {reason}")


def refuse_misspellings(keys: Iterable[str], used: Iterable[str], path: Path) -> None:
    """Other tools add keys of their own, so an unknown key is a mistake only when it looks like one that counts."""
    known = list(used)
    for key in sorted(set(keys) - set(known)):
        if close := difflib.get_close_matches(key, known, 1, _MISSPELT):
            raise mistake(path, key, f"there is no such key; did you mean `{close[0]}`?")
