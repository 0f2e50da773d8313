"""A problem folder's `problem.toml`."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from harness.files import read_text
from harness.jury.checker import Style
from harness.jury.invocation import Invocation
from harness.jury.program import JURY_LIMITS
from harness.model import HarnessError
from harness.problems import CONFIG_NAME
from harness.problems.assembly import DEFAULT_LIMITS

Amount = Annotated[float, Meta(gt=0, le=1e6)]


class GeneratorConfig(Struct, forbid_unknown_fields=True):
    file: str
    purpose: str = ""
    large: bool = False


class Config(Struct, forbid_unknown_fields=True, kw_only=True):
    title: str = ""
    spec: str | None = None
    generator: str | None = None
    generators: list[GeneratorConfig] = []
    reference: str | None = None
    validator: str | None = None
    checker: str | None = None
    interactor: str | None = None
    checker_style: Style = "auto"
    tolerance: Annotated[float, Meta(ge=0, le=1e18)] | None = None
    time_limit: Amount = DEFAULT_LIMITS.seconds
    memory_limit: Amount = DEFAULT_LIMITS.megabytes
    jury_time_limit: Amount = JURY_LIMITS.seconds
    multi_case: bool = False
    ignore_case: bool = False
    file_io: bool = False
    hooks: str | None = None
    max_cases: Annotated[int, Meta(gt=0)] = 1
    size_unit: str = "bytes"


def read_config(folder: Path) -> Config:
    """Raises HarnessError, naming the key at fault. `generator` is returned as the first of `generators`."""
    path = folder / CONFIG_NAME
    try:
        config = msgspec.convert(tomllib.loads(read_text(path)), Config)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        shown = f": {read_text(path).splitlines()[int(line[1]) - 1].strip()}" if line else ""
        raise HarnessError(f"{path} is not valid TOML: {error}{shown}") from error
    except msgspec.ValidationError as error:
        raise HarnessError(f"{path}: {_explained(str(error))}") from error
    files = {f"generators[{index}].file": entry.file for index, entry in enumerate(config.generators)}
    for key in ("generator", "reference", "validator", "checker", "interactor", "hooks"):
        files[key] = getattr(config, key)
    for key, name in files.items():
        if name is not None and not _is_there(name, folder, has_arguments=key.startswith("generator")):
            raise HarnessError(f"{path}: `{key}` names {name!r}, but there is no such file in {folder}")
    if config.generator is not None:
        config.generators.insert(0, GeneratorConfig(config.generator))
    if mistake := _clash(config, folder):
        raise HarnessError(f"{path}: {mistake}")
    return config


def _is_there(name: str, folder: Path, *, has_arguments: bool) -> bool:
    try:
        return (Invocation.parse(name, folder).path if has_arguments else folder / name).is_file()
    except HarnessError:
        return False


def _clash(config: Config, folder: Path) -> str:
    generators = [Invocation.parse(entry.file, folder) for entry in config.generators]
    stems = [each.called(each.path.stem) for each in generators]
    if config.reference is None and config.interactor is None:
        return "it needs the key `reference` or, for an interactive problem, `interactor`"
    if not stems and config.spec is None:
        return 'it needs the key `generator` or `spec`, such as generator = "gen.py" or spec = "input.spec"'
    if config.spec is not None and config.hooks:
        return "give `spec` or `hooks`, not both: each says how an input is read and shrunk"
    if len(set(stems)) < len(stems):
        return f"two `generators` are both named {max(stems, key=stems.count)}: rename one file"
    if config.checker and config.tolerance is not None:
        return "give `checker` or `tolerance`, not both: a checker does its own comparing"
    if config.checker_style != "auto" and not (config.checker or config.interactor):
        return "`checker_style` needs a `checker` or an `interactor`"
    if config.max_cases > 1 and not config.hooks:
        return "`max_cases` needs `hooks` that parse and render an input; without them, set `multi_case`"
    return ""


def _explained(message: str) -> str:
    message = message.replace("`$.", "`").replace("Object contains unknown field", "unknown key")
    message = message.replace("Object missing required field", "it needs the key")
    if unknown := re.match(r"unknown key `(.*?)`( - at)?", message):
        keys = (GeneratorConfig if unknown[2] else Config).__struct_fields__
        if unknown[2] and unknown[1] in Config.__struct_fields__:
            return f"{message}; move it above the first [[generators]]"
        close = difflib.get_close_matches(unknown[1], keys, 1)
        return f"{message}; did you mean `{close[0]}`?" if close else f"{message}; the keys are {', '.join(keys)}"
    return message
