"""A package's `problem.yaml`, in either version of the format."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from harness.files import read_text
from harness.model import HarnessError
from harness.problems.icpc.yaml_files import convert, filled, mistake, read_mapping, refuse_misspellings

MANIFEST_NAME = "problem.yaml"

Amount = Annotated[float, Meta(gt=0, le=1e6)]
Factor = Annotated[float, Meta(ge=1, le=1e6)]
Version = Literal["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09"]

_REFUSED = {"submit-answer": "a submit-answer"}


class Multipliers(Struct):
    ac_to_time_limit: Factor = 2
    time_limit_to_tle: Factor = 1.5


class PackageLimits(Struct):
    time_limit: Amount | None = None
    time_multiplier: Factor = 5
    time_multipliers: Multipliers = field(default_factory=Multipliers)
    time_resolution: Amount = 1
    memory: Amount | None = None
    output: Amount = 8
    validation_time: Amount = 60
    validation_memory: Amount = 2048
    validation_passes: Annotated[int, Meta(ge=1, le=10_000)] = 2


class Manifest(Struct):
    problem_format_version: Version = "legacy"
    name: str | dict[str, str] = ""
    uuid: str = ""
    type: str | list[str] = "pass-fail"
    validation: str = ""
    validator_flags: str = ""
    limits: PackageLimits = field(default_factory=PackageLimits)
    constants: dict[str, str | dict[str, str]] = {}
    grading: dict[str, Any] = {}

    @property
    def is_scored(self) -> bool:
        return "scoring" in self._kinds

    @property
    def is_interactive(self) -> bool:
        return "interactive" in self._kinds

    @property
    def most_passes(self) -> int:
        return self.limits.validation_passes if "multi-pass" in self._kinds else 1

    @property
    def has_interactor(self) -> bool:
        """Its output validator decides what a solution reads."""
        return self.is_interactive or "multi-pass" in self._kinds

    @property
    def _kinds(self) -> list[str]:
        return [*(self.type.split() if isinstance(self.type, str) else self.type), *self.validation.split()]

    @property
    def legacy(self) -> bool:
        return self.problem_format_version.startswith("legacy")

    @property
    def title(self) -> str:
        return self.name if isinstance(self.name, str) else self.name.get("en", next(iter(self.name.values()), ""))

    @property
    def megabytes(self) -> float:
        return self.limits.memory or (1024 if self.legacy else 2048)

    @property
    def time_factor(self) -> float:
        """How many times the slowest accepted submission's time a limit must be."""
        return self.limits.time_multiplier if self.legacy else self.limits.time_multipliers.ac_to_time_limit

    def substitute(self, text: str) -> str:
        """The text with each `{{constant}}` replaced by its value."""

        def value(match: re.Match[str]) -> str:
            constant = self.constants.get(match[1], {})
            variants = {"value": constant} if isinstance(constant, str) else constant
            return variants.get(match[2] or "value", match[0])

        return re.sub(r"\{\{(\w+)(?:\.(\w+))?\}\}", value, text)


def read_manifest(folder: Path) -> Manifest:
    """Raises HarnessError for a mistake, and for a kind of problem that cannot be judged here."""
    path = folder / MANIFEST_NAME
    content: dict[str, Any] = read_mapping(path)
    refuse_misspellings(content, Manifest.__struct_fields__, path)
    if isinstance(limits := content.get("limits"), dict):
        content["limits"] = filled(limits)
        refuse_misspellings(limits, PackageLimits.__struct_fields__, path)
    manifest = convert(content, Manifest, path)
    types = manifest.type.split() if isinstance(manifest.type, str) else manifest.type
    for key, words, allowed in (
        ("type", types, ("pass-fail", "scoring", "interactive", "multi-pass")),
        ("validation", manifest.validation.split(), ("default", "custom", "score", "interactive", "multi-pass")),
    ):
        for word in words:
            if word in _REFUSED:
                raise refusal(folder, f"is {_REFUSED[word]} problem (`{key}` in {MANIFEST_NAME} says {word})")
            if word not in allowed:
                raise mistake(path, key, f"expected {' or '.join(allowed)}, got {word!r}")
    if manifest.limits.time_limit is None:
        manifest.limits.time_limit = _time_limit_beside(folder)
    return manifest


def refusal(folder: Path, reason: str) -> HarnessError:
    return HarnessError(f"{folder} {reason}. harness judges only programs that read stdin and write stdout")


def _time_limit_beside(folder: Path) -> float | None:
    """Judges keep a legacy package's time limit in files of their own."""
    for name, pattern in (
        (".timelimit", r"(\S+)"),
        ("domjudge-problem.ini", r"(?m)^\s*timelimit\s*=[ \t'\"]*([^\s'\"]+)"),
    ):
        if (path := folder / name).is_file() and (match := re.search(pattern, read_text(path))):
            stated = convert({"time_limit": match[1]}, PackageLimits, path)
            return stated.time_limit
    return None
