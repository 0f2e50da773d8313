"""The tests of a package or a plain folder, each with the flags that it inherits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import Struct

from harness.inputs.test_files import pair_up
from harness.model import HarnessError
from harness.problems.icpc.manifest import MANIFEST_NAME, Manifest, refusal
from harness.problems.icpc.yaml_files import convert, read_mapping, refuse_misspellings

PACKAGE_GROUPS = ("sample", "secret")
PLAIN_GROUPS = ("test", "tests", "sample", "samples", "secret")

_MOST_TESTS = 20_000
MOST_MEGABYTES = 1024
_PACKAGE_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]*")
_FLAG_KEYS = ("output_validator_flags", "input_validator_flags")
"""An empty one clears what its group would inherit."""

Words = str | list[str]


class _Group(Struct):
    output_validator_flags: Words | dict[str, str] | None = None
    output_validator_args: Words | None = None
    input_validator_flags: Words | dict[str, Words] | None = None
    input_validator_args: Words | dict[str, Words] | None = None
    args: list[str] = []
    static_validation_score: str = ""


@dataclass(frozen=True)
class Flags:
    output: tuple[str, ...] = ()
    inputs: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """By the name of an input validator; the empty name stands for all of them."""
    origin: str = field(default="", compare=False)
    """The file and key that set the output flags."""
    checker: str = ""
    """The one of several that is to judge."""

    def for_validator(self, name: str) -> tuple[str, ...]:
        named = dict(self.inputs)
        return next((named[key] for key in (name, Path(name).stem, "") if key in named), ())


@dataclass(frozen=True)
class Test:
    name: str
    input: Path
    answer: Path | None
    flags: Flags


def package_tests(folder: Path, manifest: Manifest) -> list[Test]:
    """In the order in which a judge runs them."""
    finder = _Finder(folder / "data", (".ans",), manifest)
    top = finder.group_flags(finder.root, Flags())
    tests = _within_limits(folder, (test for name in PACKAGE_GROUPS for test in finder.under(finder.root / name, top)))
    own = tuple(manifest.validator_flags.split())
    stated = [f"`validator_flags` in {folder / MANIFEST_NAME}"] if own else []

    def with_own(flags: Flags) -> Flags:
        return replace(flags, output=own + flags.output, origin=" or ".join(filter(None, [*stated, flags.origin])))

    return [replace(test, flags=with_own(test.flags)) for test in tests]


def plain_tests(folder: Path) -> list[Test]:
    """Other subfolders are left alone: `reports/` holds the findings of other problems."""
    finder = _Finder(folder, (".ans", ".out"), None)

    def found() -> Iterator[Test]:
        yield from finder.under(folder, Flags(), deep=False)
        for name in PLAIN_GROUPS:
            yield from finder.under(folder / name, Flags())

    return sorted(_within_limits(folder, found()), key=lambda test: (test.input.stat().st_size, test.name))


def listing(folder: Path) -> list[Path]:
    """What a folder holds, less hidden files and Python's caches; nothing if it is missing."""
    try:
        paths = sorted(folder.iterdir()) if folder.is_dir() else []
    except OSError as error:
        raise HarnessError(f"cannot read {folder}: {error.strerror}") from error
    return [path for path in paths if not path.name.startswith(".") and path.name != "__pycache__"]


def package_listing(folder: Path) -> list[Path]:
    """The format has a judge behave as if files with other names were not there."""
    return [path for path in listing(folder) if _PACKAGE_NAME.fullmatch(path.name)]


def misnamed(folder: Path, depth: int) -> Iterator[Path]:
    """What `package_listing` leaves out, down to a depth."""
    for path in listing(folder):
        if not _PACKAGE_NAME.fullmatch(path.name):
            yield path
        elif depth > 1 and not path.is_symlink():
            yield from misnamed(path, depth - 1)


def _within_limits(folder: Path, found: Iterator[Test]) -> list[Test]:
    tests, size, counted = [], 0, set()
    for test in found:
        tests.append(test)
        for path in filter(None, (test.input, test.answer)):
            if not path.is_file():
                raise HarnessError(f"cannot read {path}: it is a broken link, or not a file")
            if (status := path.stat()).st_ino not in counted:  # Groups share tests by links.
                counted.add(status.st_ino)
                size += status.st_size
        if len(tests) > _MOST_TESTS or size > MOST_MEGABYTES << 20:
            raise HarnessError(f"{folder} passes the limit of {_MOST_TESTS:,} tests or {MOST_MEGABYTES} MB of data")
    return tests


@dataclass(frozen=True)
class _Finder:
    root: Path
    answer_suffixes: tuple[str, ...]
    manifest: Manifest | None

    def under(self, group: Path, inherited: Flags, *, deep: bool = True) -> Iterator[Test]:
        if any(group.resolve() == parent.resolve() for parent in group.parents if parent.is_relative_to(self.root)):
            raise HarnessError(f"{group} is a link to a folder that holds it")
        flags = self.group_flags(group, inherited)
        paths = package_listing(group) if self.manifest else listing(group)
        tests = {test.input: test for test in pair_up(paths, self.answer_suffixes)}
        for path in paths:
            if path.is_dir():
                if self.manifest and path.suffix == ".files":
                    raise refusal(self.root.parent, f"gives its solutions the files of {path}")
                yield from self.under(path, flags) if deep else ()
            elif (test := tests.get(path)) and (self.manifest is None or path.suffix.lower() == ".in"):
                own = self._overlay(path.with_suffix(".yaml"), flags)
                yield Test(test.stem.relative_to(self.root).as_posix(), path, test.answer, own)

    def group_flags(self, group: Path, inherited: Flags) -> Flags:
        return self._overlay(group / "test_group.yaml", self._overlay(group / "testdata.yaml", inherited))

    def _overlay(self, path: Path, flags: Flags) -> Flags:
        if self.manifest is None or not (content := read_mapping(path, keep_empty=_FLAG_KEYS)):
            return flags
        refuse_misspellings(content, _Group.__struct_fields__, path)
        group = convert(content, _Group, path)
        if group.args:
            raise refusal(self.root.parent, f"gives its solutions arguments (`args` in {path})")
        if group.static_validation_score:
            raise HarnessError(
                f"{self.root.parent} has a static validator (`static_validation_score` in {path}), which harness "
                "does not run. Without that key, the rest of the package can be judged"
            )
        for key in ("output_validator_flags", "output_validator_args"):
            if (words := getattr(group, key)) is not None:
                checker, words = (
                    (words.get("name", ""), words.get("flags", "")) if isinstance(words, dict) else ("", words)
                )
                flags = replace(flags, output=self._words(words), origin=f"`{key}` in {path}", checker=checker)
        for given in (group.input_validator_flags, group.input_validator_args):
            if given is not None:
                named = given if isinstance(given, dict) else {"": given}
                if named.keys() == {"name", "flags"}:
                    named = {str(named["name"]): named["flags"]}
                flags = replace(flags, inputs=tuple((name, self._words(words)) for name, words in named.items()))
        return flags

    def _words(self, words: Words) -> tuple[str, ...]:
        assert self.manifest
        return tuple(map(self.manifest.substitute, words.split() if isinstance(words, str) else words))
