"""A package's submissions, and what their folders and `submissions.yaml` ask of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, structs

from harness.demands import Demand
from harness.model import Verdict
from harness.problem import SolutionFile
from harness.problems.icpc.data import PACKAGE_GROUPS, package_listing
from harness.problems.icpc.manifest import Manifest
from harness.problems.icpc.programs import Programs
from harness.problems.icpc.yaml_files import convert, mistake, read_mapping, refuse_misspellings

Word = Literal["AC", "WA", "TLE", "RTE"]

_VERDICTS: dict[Word, tuple[Verdict, ...]] = {
    "AC": (Verdict.AC,),
    "WA": (Verdict.WA,),
    "TLE": (Verdict.TLE,),
    "RTE": (Verdict.RE, Verdict.MLE, Verdict.OLE),
}
_ANY = frozenset(_VERDICTS)
_PARTIAL = "partially_accepted"
_NEVER_PROGRAMS = (".md", ".txt", ".yaml", ".json", ".h", ".hpp")
_MOST_NAMED = 3


class _Rule(Struct, frozen=True):
    """Every test must end in a permitted verdict, and some test in a required one."""

    permitted: frozenset[Word] = _ANY
    required: frozenset[Word] = _ANY
    score: float | tuple[float, float] | None = None
    message: str = ""
    entrypoint: str = ""
    language: str = ""
    use_for_time_limit: Literal["true", "false", "lower", "upper"] = "true"


_FOLDERS = {
    "accepted": _Rule(frozenset({"AC"})),
    "wrong_answer": _Rule(frozenset({"AC", "WA"}), frozenset({"WA"})),
    "time_limit_exceeded": _Rule(frozenset({"AC", "TLE"}), frozenset({"TLE"})),
    "run_time_error": _Rule(frozenset({"AC", "RTE"}), frozenset({"RTE"})),
    "brute_force": _Rule(frozenset({"AC", "RTE", "TLE"}), frozenset({"RTE", "TLE"})),
    "rejected": _Rule(required=frozenset({"RTE", "TLE", "WA"})),
}
_LEGACY_FOLDERS = _FOLDERS | {
    "time_limit_exceeded": _Rule(frozenset({"AC", "WA", "TLE"}), frozenset({"TLE"})),
    "run_time_error": _Rule(required=frozenset({"RTE"})),
}

Rules = list[tuple[str, _Rule]]
"""Each with the glob of the tests that it covers; the empty one stands for all."""


@dataclass
class Submissions:
    files: list[SolutionFile] = field(default_factory=list)
    """Accepted ones first."""
    timed: list[tuple[SolutionFile, Sequence[Demand]]] = field(default_factory=list)
    """Those that bound the time limit from below, each on the tests of these demands."""
    notes: list[str] = field(default_factory=list)


def must_pass(file: SolutionFile) -> bool:
    return file.verdicts == (Verdict.AC,) and not file.tolerated and not file.library


def read_submissions(folder: Path, manifest: Manifest, programs: Programs) -> Submissions:
    root, found, strays = folder / "submissions", Submissions(), []
    config = root / "submissions.yaml"
    by_pattern = _read_rules(config, _LEGACY_FOLDERS if manifest.legacy else _FOLDERS)
    for path in (path for group in package_listing(root) for path in package_listing(group)):
        name = path.relative_to(root).as_posix()
        rules = [rule for pattern, own in by_pattern.items() if _matches(pattern, name) for rule in own]
        language = next((rule.language for _, rule in rules if rule.language), "")
        if not programs.is_program(path) and not (language and path.suffix not in _NEVER_PROGRAMS):
            strays += [name] if path.suffix not in _NEVER_PROGRAMS else []
            continue
        entry_point = next((rule.entrypoint for _, rule in rules if rule.entrypoint), "")
        program = programs.submission(path, entry_point, language)
        main, *others = program.files or [path]
        file = SolutionFile(name, main, packaged=True, extra_sources=tuple(others), obstacle=program.obstacle)
        file = _declared(replace(file, copy_of=None if main.is_relative_to(path) else path), rules, manifest, config)
        if file.library:
            found.notes.append(f"No verdict is asked of {name}, so it is run only when --solution names it.")
        elif bounds := _lower_bounds(file, rules, manifest):
            found.timed.append((file, bounds))
        found.files.append(file)
    if strays:
        more = f" and {len(strays) - _MOST_NAMED} more" if len(strays) > _MOST_NAMED else ""
        found.notes.append(f"Passed over, as of no known language: {', '.join(strays[:_MOST_NAMED])}{more}.")
    found.files.sort(key=lambda file: not must_pass(file))
    return found


def _declared(file: SolutionFile, rules: Rules, manifest: Manifest, config: Path) -> SolutionFile:
    overall = [rule for where, rule in rules if not where]
    permitted = _ANY.intersection(*(rule.permitted for rule in overall))
    if not all(rule.required & rule.permitted & permitted for _, rule in rules):
        raise mistake(config, file.name, "its `permitted` and `required` verdicts contradict each other")
    demands = [demand for where, rule in rules if (demand := _demand(where, rule, manifest))]
    if manifest.is_scored and file.name.startswith(f"{_PARTIAL}/") and (manifest.legacy or not demands):
        demands.append(Demand(is_partial=True))
    if not demands:
        return replace(file, verdicts=(Verdict.AC,), library=True)
    wanted = [rule.required & permitted for rule in overall if "AC" not in rule.required]
    required = permitted.intersection(*wanted) or frozenset[Word]().union(*wanted)
    if permitted == {"AC"}:  # Its verdict says that much.
        demands = [each for each in demands if each.message or each.score]
        return replace(file, verdicts=(Verdict.AC,), demands=tuple(demands))
    declaration = ""
    if required == _ANY:
        declaration = "partial score" if any(each.is_partial for each in demands) else "its rules"
    tolerated = _verdicts(_ANY if manifest.legacy else permitted)
    return replace(
        file, verdicts=_verdicts(required), tolerated=tolerated, demands=tuple(demands), declaration=declaration
    )


def _demand(where: str, rule: _Rule, manifest: Manifest) -> Demand | None:
    permitted = rule.permitted - {"TLE"} if rule.use_for_time_limit == "lower" else rule.permitted
    required = frozenset[Word]({"TLE"}) if rule.use_for_time_limit == "upper" else rule.required
    bounds_limit = required == {"TLE"} and rule.use_for_time_limit != "false" and not manifest.legacy
    demand = Demand(
        permitted=() if permitted == _ANY else _verdicts(permitted),
        required=() if required == _ANY else _verdicts(required),
        margin=manifest.limits.time_multipliers.time_limit_to_tle if bounds_limit else 1,
        message=rule.message,
        score=(rule.score, rule.score) if isinstance(rule.score, float) else rule.score,
    )
    if demand == Demand():
        return None
    return replace(demand, where=where, pattern=_pattern(where) or ".*", or_overall=manifest.legacy and not where)


def _lower_bounds(file: SolutionFile, rules: Rules, manifest: Manifest) -> list[Demand]:
    bounds = []
    for where, rule in rules:
        is_bound = must_pass(file) if manifest.legacy else "TLE" not in rule.permitted
        if rule.use_for_time_limit == "false" and not where and rule.permitted == _ANY:
            return []  # It has no constraint of its own to opt out of, so the whole submission is meant.
        if rule.use_for_time_limit == "lower" or (is_bound and rule.use_for_time_limit == "true"):
            bounds.append(Demand(where, _pattern(where) or ".*"))
    return bounds


def _verdicts(words: frozenset[Word]) -> tuple[Verdict, ...]:
    return tuple(verdict for word, verdicts in _VERDICTS.items() if word in words for verdict in verdicts)


def _read_rules(path: Path, defaults: dict[str, _Rule]) -> dict[str, Rules]:
    rules = {pattern: [("", rule)] for pattern, rule in defaults.items()}
    for pattern, content in read_mapping(path).items():
        fields = convert(content, dict[str, Any], path, pattern)
        nested = {key: value for key, value in fields.items() if _names_tests(key, value)}
        own = {key: value for key, value in fields.items() if key not in nested}
        rules[pattern] = [("", _rule(own, defaults.get(pattern, _Rule()), path, pattern))]
        for where, value in nested.items():
            key = f"{pattern}.{where}"
            rules[pattern].append((where, _rule(convert(value, dict[str, Any], path, key), _Rule(), path, key)))
    return rules


def _names_tests(key: str, value: object) -> bool:
    return key.startswith(PACKAGE_GROUPS) or (key != "authors" and isinstance(value, dict))


def _rule(fields: dict[str, Any], default: _Rule, path: Path, key: str) -> _Rule:
    refuse_misspellings(fields, _Rule.__struct_fields__, path)
    if isinstance(use := fields.get("use_for_time_limit"), str):
        fields["use_for_time_limit"] = {"yes": "true", "no": "false"}.get(use.lower(), use.lower())
    return convert(structs.asdict(default) | fields, _Rule, path, key)


def _pattern(glob: str) -> str:
    """The regular expression for a glob of `*` and `{a,b}`."""
    pieces, depth = [], 0
    for piece in re.findall(r"\*+|\S", glob.rstrip("/")):
        if piece == "{":
            pieces.append("(?:")
            depth += 1
        elif piece in (",", "}") and depth:
            pieces.append("|" if piece == "," else ")")
            depth -= piece == "}"
        else:
            pieces.append("[^/]*" if piece.startswith("*") else re.escape(piece))
    return re.escape(glob) if depth else "".join(pieces)


def _matches(glob: str, name: str) -> bool:
    return bool(re.fullmatch(f"{_pattern(glob)}(?:/.*)?", name))
