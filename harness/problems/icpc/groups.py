"""The groups of a scored package, and how each adds up, in either version of the format."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, Literal, cast

from msgspec import Meta, Struct

from harness.model import Verdict
from harness.problems.icpc.manifest import MANIFEST_NAME, Manifest
from harness.problems.icpc.package import Package
from harness.problems.icpc.yaml_files import convert, mistake, read_mapping, refuse_misspellings
from harness.scoring import Aggregation, GroupGrader, Scorecard, ScoredTest, TestGroup, TestResult

Score = Annotated[float, Meta(ge=-1e300, le=1e300)]
GraderWith = Callable[[Sequence[str]], GroupGrader]
"""The package's own grader, under the flags of one group."""

_VERDICT_FLAGS = {"worst_error": "worst", "no_errors": "worst", "first_error": "first", "always_accept": "accepted"}
_SCORE_FLAGS = ("sum", "avg", "min", "max")
_GROUP_FILES = ("test_group.yaml", "testdata.yaml")
_DRAFT_KEYS = {"score": "max_score", "aggregation": "score_aggregation"}


class _LegacyGroup(Struct):
    on_reject: Literal["break", "continue"] = "break"
    grading: Literal["default", "custom"] = "default"
    grader_flags: str = ""
    accept_score: Score = 1
    reject_score: Score = 0
    range: str = "-inf +inf"


class _Group(Struct):
    max_score: Annotated[float, Meta(ge=0, le=1e300)] | Literal["unbounded"] = "unbounded"
    score_aggregation: Literal["pass-fail", "sum", "min"] = "pass-fail"
    require_pass: str | list[str] = []


def scoring_of(package: Package, tests: Sequence[str], grader: GraderWith) -> tuple[TestGroup, float | None]:
    """The groups of these tests, and the best score if there is one: the lowest, where that is the goal."""
    folder, manifest = package.folder, package.manifest
    assert manifest
    # problemtools grades a package of the 2023 draft by the legacy keys, and its own example has them.
    keys = (key for path in (folder / "data").rglob("testdata.yaml") for key in read_mapping(path))
    if manifest.legacy or not set(_LegacyGroup.__struct_fields__).isdisjoint(keys):
        by_checker = "score" in manifest.validation.split() if manifest.legacy else bool(package.checkers)
        return _Legacy(folder / "data", manifest, grader, by_checker).group("", tests, {})
    samples = [ScoredTest(name, takes_points=False) for name in tests if name.startswith("sample/")]
    groups = [TestGroup("sample", samples, most=0)] if samples else []
    if secret := [name for name in tests if name.startswith("secret/")]:
        groups.append(_group(folder / "data", "secret", secret, ["sample"] * bool(samples)))
    most = groups[-1].most if secret else None
    return TestGroup("", groups, most=most, verdict="accepted"), most


def _split(group: str, tests: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Its tests, in runs: each those of one subfolder, with that folder's name, or its own, with the empty name."""

    def subfolder(test: str) -> str:
        head, slash, _ = test.removeprefix(f"{group}/").partition("/")
        return f"{group}/{head}".lstrip("/") if slash else ""

    return [(name, list(run)) for name, run in groupby(tests, subfolder)]


class _Legacy:
    def __init__(self, data: Path, manifest: Manifest, grader: GraderWith, by_checker: bool) -> None:
        self._data, self._manifest, self._grader, self._by_checker = data, manifest, grader, by_checker
        # Older packages have these in problem.yaml, and problemtools lets them win.
        self._overrides = {key: manifest.grading[key] for key in manifest.grading.keys() & _LegacyGroup.__annotations__}
        if on_reject := self._overrides.pop("on_reject", None):
            self._overrides["on_reject"] = "break" if on_reject == "first_error" else "continue"
        convert(self._overrides, _LegacyGroup, data.parent / MANIFEST_NAME, "grading")

    def group(self, name: str, tests: Sequence[str], inherited: dict[str, Any]) -> tuple[TestGroup, float | None]:
        path = self._data / name / "testdata.yaml"
        content = inherited | read_mapping(path, keep_empty=["grader_flags"]) | self._overrides
        refuse_misspellings(content, _LegacyGroup.__struct_fields__, path)
        settings = convert(content, _LegacyGroup, path)
        flags, by_checker = settings.grader_flags.split(), self._by_checker
        members: list[TestGroup | ScoredTest] = []
        for subgroup, run in _split(name, tests):
            if subgroup:
                members.append(self.group(subgroup, run, content)[0])
            else:
                scores = settings.accept_score, settings.reject_score
                members += [
                    ScoredTest(test, *scores, is_capped=not by_checker, takes_points=by_checker) for test in run
                ]
        group = TestGroup(name, members, stops=settings.on_reject == "break")
        group = replace(group, grader=self._grader(flags)) if settings.grading == "custom" else _by_flags(group, flags)
        lowest, highest = _range(settings.range, path)
        if self._manifest.grading.get("objective") == "min":
            return group, lowest
        if by_checker or any(each.grader for each in group.groups()):
            return replace(group, most=highest), highest
        # A range is inherited, and so often says nothing of this group.
        perfect = Scorecard(group, dict.fromkeys(tests, TestResult(Verdict.AC))).total
        assert perfect is not None
        return replace(group, most=perfect.score), perfect.score


def _by_flags(group: TestGroup, flags: Sequence[str]) -> TestGroup:
    """As the default grader, which passes over flags that it does not know."""
    group = replace(group, verdict="worst", accepts_if_any="accept_if_any_accepted" in flags)
    for flag in flags:
        if flag in _SCORE_FLAGS:
            group = replace(group, aggregation=cast(Aggregation, flag))
        elif flag in _VERDICT_FLAGS:
            group = replace(group, verdict=cast(Any, _VERDICT_FLAGS[flag]))
    first, *others = group.members
    if "ignore_sample" in flags and others and isinstance(first, TestGroup) and first.name == "sample":
        return replace(group, members=[replace(first, counts=False), *others])
    return group


def _range(text: str, path: Path) -> tuple[float | None, float | None]:
    try:
        lowest, highest = map(float, text.split())
    except ValueError as error:
        raise mistake(path, "range", f"expected two numbers, got {text!r}") from error
    return lowest if math.isfinite(lowest) else None, highest if math.isfinite(highest) else None


def _group(data: Path, name: str, tests: Sequence[str], earlier: list[str]) -> TestGroup:
    """It adds its name to `earlier`."""
    path = _file_of(data / name) or data / name / _GROUP_FILES[0]
    content = read_mapping(path)
    for key, value in convert(content.get("scoring", {}), dict[str, Any], path, "scoring").items():
        content[_DRAFT_KEYS.get(key, key)] = value
    refuse_misspellings(content, _Group.__struct_fields__, path)
    if name == "secret":
        content = {"max_score": "100", "score_aggregation": "sum"} | content
    if str(content.get("max_score")).replace(".", "", 1).isdecimal():
        content["max_score"] = float(content["max_score"])
    settings = convert(content, _Group, path)
    aggregation, most = settings.score_aggregation, None if settings.max_score == "unbounded" else settings.max_score
    if most is None and aggregation == "pass-fail":
        raise mistake(path, "max_score", "a pass-fail group needs one")
    needs = _needs(settings.require_pass, earlier, path)
    runs = _split(name, tests)
    grouped = [subfolder for subfolder, _ in runs if subfolder and _file_of(data / subfolder)]
    members: Sequence[TestGroup | ScoredTest]
    if not grouped:
        worth = most / len(tests) if most and aggregation == "sum" else most
        members = [ScoredTest(test, worth, takes_points=aggregation != "pass-fail") for test in tests]
    elif len(grouped) == len(runs):
        members = [_group(data, subfolder, run, earlier) for subfolder, run in runs]
    else:
        stray = next(run[0] for subfolder, run in runs if subfolder not in grouped)
        raise mistake(
            path, "groups", f"{name} has groups, so {stray} must be in one: a folder with a {_GROUP_FILES[0]}"
        )
    earlier.append(name)
    return TestGroup(name, members, aggregation, most, stops=aggregation != "sum" and not grouped, needs=needs)


def _file_of(group: Path) -> Path | None:
    return next((group / name for name in _GROUP_FILES if (group / name).is_file()), None)


def _needs(required: str | list[str], earlier: Sequence[str], path: Path) -> list[str]:
    needs = []
    for name in [required] if isinstance(required, str) else required:
        if found := [group for group in earlier if group in (name, f"secret/{name}")]:
            needs.append(found[0])
        elif name != "sample":
            raise mistake(path, "require_pass", f"{name} is not sample, or an earlier group that has tests")
    return needs
