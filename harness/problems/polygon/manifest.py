"""A Polygon package's `problem.xml`."""

import math
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from harness.files import as_unicode, read_text
from harness.model import HarnessError, Limits
from harness.problems import POLYGON_NAME

_MOST_MEGABYTES, _MOST_TESTS = 16, 20_000
_OUTPUT_MEGABYTES = 64
_PATTERN = re.compile(r"[^%]*%\d{0,2}d[^%]*")


@dataclass(frozen=True)
class Source:
    path: Path
    type: str
    """Such as "cpp.g++17"."""


@dataclass(frozen=True)
class Test:
    name: str
    testset: str
    number: int
    input: Path
    answer: Path
    """Either file may be absent."""
    command: str
    """A generator's stem and its arguments. Empty for a test that was written by hand."""
    from_file: str
    """The file that the generator writes it to, if not stdout."""
    group: str
    points: float | None


@dataclass(frozen=True)
class Group:
    is_complete: bool
    """It earns its points only if all its tests pass."""
    points: float | None
    needs: Sequence[str]


@dataclass(frozen=True)
class Tag:
    """What a solution is meant to earn: everywhere, or on one group or testset."""

    word: str
    group: str = ""
    testset: str = ""


@dataclass(frozen=True)
class Solution:
    source: Source
    tag: str
    extra_tags: Sequence[Tag]


@dataclass(frozen=True)
class Manifest:
    identity: str
    """Its address or short name."""
    title: str
    limits: Limits
    input_file: str
    output_file: str
    """Both are empty for the standard streams."""
    tests: Sequence[Test]
    other_testsets: Sequence[str]
    groups: Mapping[str, Group]
    points_are_percent: bool
    executables: Sequence[Source]
    validators: Sequence[Source]
    checker: Source | None
    interactor: Source | None
    solutions: Sequence[Solution]


class _Mistake(Exception):
    pass


def read_manifest(folder: Path) -> Manifest:
    """Raises HarnessError for a mistake, and for a kind of problem that cannot be judged here."""
    path = folder / POLYGON_NAME
    text = as_unicode(read_text(path, _MOST_MEGABYTES)).lstrip()
    try:
        if "<!ENTITY" in text:  # They can swell without bound.
            raise _Mistake("it declares entities, which Polygon never does")
        return _manifest(folder, fromstring(text))
    except ParseError as error:
        raise HarnessError(f"{path} is not well-formed XML: {error}") from error
    except _Mistake as error:
        raise HarnessError(f"{path}: {error}") from error


def _manifest(folder: Path, root: Element) -> Manifest:
    if root.tag != "problem" or (judging := root.find("judging")) is None:
        raise _Mistake("it is not Polygon's, which has <judging> inside <problem>")
    _refuse_other_kinds(root, judging)
    testsets = [each for each in judging.iterfind("testset") if _listed_tests(each)]
    chosen = [each for each in testsets if each.get("name") == "tests"] or testsets
    if not chosen:
        raise _Mistake("it lists no tests")
    tests = [test for testset in chosen for test in _tests(folder, testset)]
    if len({test.name for test in tests}) < len(tests):
        raise _Mistake("two testsets have the same name")
    names = {name.get("language"): name.get("value", "") for name in root.iterfind("names/name")}
    seconds, size = (_positive(chosen[0], tag) for tag in ("time-limit", "memory-limit"))
    return Manifest(
        identity=root.get("url") or root.get("short-name", ""),
        title=names.get("english") or next(iter(names.values()), "") or root.get("short-name", ""),
        limits=Limits(seconds / 1000, size / 2**20, _OUTPUT_MEGABYTES),
        input_file=_stream(judging, "input-file", "stdin"),
        output_file=_stream(judging, "output-file", "stdout"),
        tests=tests,
        other_testsets=[each.get("name", "") for each in testsets if each not in chosen],
        groups=_groups(chosen, tests),
        points_are_percent=judging.get("treat-points-from-checker-as-percent") == "true",
        executables=_sources(folder, root, "files/executables/executable"),
        validators=_sources(folder, root, "assets/validators/validator") or _sources(folder, root, "assets/validator"),
        checker=next(iter(_sources(folder, root, "assets/checker")), None),
        interactor=next(iter(_sources(folder, root, "assets/interactor")), None),
        solutions=[_solution(folder, each) for each in root.iterfind("assets/solutions/solution")],
    )


def _refuse_other_kinds(root: Element, judging: Element) -> None:
    if judging.get("run-count", "1") != "1" or root.find("tags/tag[@value='run-twice']") is not None:
        raise _Mistake("it is a multi-pass problem (`run-count`), which is judged only from an ICPC package")
    for resource in root.iterfind("files/resources/file"):
        if resource.find("assets/asset[@name='solution']") is not None:
            raise _Mistake(f"its solutions are built with a grader, {resource.get('path')}, which is not supported")


def _listed_tests(testset: Element) -> list[Element]:
    listed, stated = testset.findall("tests/test"), testset.findtext("test-count")
    count = len(listed) if stated is None else _number(stated, "<test-count>")
    if count > _MOST_TESTS:
        raise _Mistake(f"it passes the limit of {_MOST_TESTS:,} tests")
    if listed and count != len(listed):
        raise _Mistake(f"<test-count> is {count:g}, but <tests> lists {len(listed)}")
    return listed or [Element("test")] * int(count)


def _tests(folder: Path, testset: Element) -> list[Test]:
    name, tests = testset.get("name", "tests"), []
    inputs = _pattern(testset, "input-path-pattern", f"{name}/%02d")
    answers = _pattern(testset, "answer-path-pattern", f"{inputs}.a")
    for number, test in enumerate(_listed_tests(testset), 1):
        place = "samples" if test.get("sample") == "true" and name == "tests" else name
        tests.append(
            Test(
                name=f"{place}/{number:02}",
                testset=name,
                number=number,
                input=_inside(folder, inputs % number),
                answer=_inside(folder, answers % number),
                command=test.get("cmd", "").strip(),
                from_file=test.get("from-file", ""),
                group=test.get("group", ""),
                points=_points(test),
            )
        )
    return tests


def _groups(testsets: Sequence[Element], tests: Sequence[Test]) -> dict[str, Group]:
    groups = {}
    for group in (group for testset in testsets for group in testset.iterfind("groups/group")):
        policy = group.get("points-policy", "each-test")
        if policy not in ("complete-group", "each-test"):
            raise _Mistake(f"`points-policy` is complete-group or each-test, not {policy!r}")
        needs = [each.get("group", "") for each in group.iterfind("dependencies/dependency")]
        groups[group.get("name", "")] = Group(policy == "complete-group", _points(group), needs)
    for test in tests:
        groups.setdefault(test.group, Group(False, None, ()))
    for name, each in groups.items():
        if unknown := [need for need in each.needs if need not in groups]:
            raise _Mistake(f"the group {name!r} depends on {unknown[0]!r}, which is no group")
    try:
        TopologicalSorter({name: each.needs for name, each in groups.items()}).prepare()
    except CycleError as error:
        raise _Mistake(f"groups depend on each other: {', '.join(error.args[1])}") from error
    return groups


def _solution(folder: Path, solution: Element) -> Solution:
    extra_tags = []
    for extra in solution.iterfind("extra-tags/extra-tag"):
        extra_tags.append(Tag(extra.get("tag", ""), extra.get("group", ""), extra.get("testset", "")))
    return Solution(_source(folder, solution), solution.get("tag", ""), extra_tags)


def _sources(folder: Path, root: Element, where: str) -> list[Source]:
    return [_source(folder, each) for each in root.iterfind(where)]


def _source(folder: Path, program: Element) -> Source:
    source = program.find("source")
    if source is None or not source.get("path"):
        raise _Mistake(f"a <{program.tag}> has no <source path=...>")
    return Source(_inside(folder, source.get("path", "")), source.get("type", ""))


def _inside(folder: Path, name: str) -> Path:
    """A report quotes tests and sources, so a package must not pass off other files as its own."""
    path = folder / name.replace("\\", "/")
    if not Path(os.path.realpath(path)).is_relative_to(folder.resolve()):
        raise _Mistake(f"{name!r} lies outside the package")
    return path


def _stream(judging: Element, key: str, standard: str) -> str:
    name = judging.get(key, "")
    if "/" in name or name in (".", ".."):
        raise _Mistake(f"`{key}` must be a plain name, not {name!r}")
    return "" if name == standard else name


def _pattern(testset: Element, tag: str, default: str) -> str:
    pattern = (testset.findtext(tag) or default).strip()
    if not _PATTERN.fullmatch(pattern):
        raise _Mistake(f"<{tag}> must hold one number, as tests/%02d does, not {pattern!r}")
    return pattern


def _positive(testset: Element, tag: str) -> float:
    if (text := testset.findtext(tag)) is None:
        raise _Mistake(f"its testset has no <{tag}>")
    if not 0 < (number := _number(text, f"<{tag}>")) <= 2**40:
        raise _Mistake(f"<{tag}> is out of range: {text.strip()}")
    return number


def _points(element: Element) -> float | None:
    text = element.get("points")
    return _number(text, "`points`") if text else None


def _number(text: str, what: str) -> float:
    try:
        if 0 <= (number := float(text)) < math.inf:
            return number
    except ValueError:
        pass
    raise _Mistake(f"{what} must be a number of at least 0, not {text.strip()[:40]!r}")
