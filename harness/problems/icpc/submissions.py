"""A package's submissions, and the verdicts that their folders and `submissions.yaml` ask of them."""

import re
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, structs

from harness.model import Verdict
from harness.problem import SolutionFile
from harness.problems.icpc.data import PACKAGE_GROUPS, listing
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


class _Rule(Struct, frozen=True):
    """Every test must end in a permitted verdict, and some test in a required one."""

    permitted: frozenset[Word] = _ANY
    required: frozenset[Word] = _ANY
    entrypoint: str = ""
    use_for_time_limit: str = "true"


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
_ENDS_AT_FIRST_FAILURE = _FOLDERS["wrong_answer"]
"""In a legacy package, as under a judge that stops there: such a submission is often too slow for later tests."""


def must_pass(file: SolutionFile) -> bool:
    return file.verdicts == (Verdict.AC,) and not file.tolerated and not file.library


def read_submissions(
    folder: Path, manifest: Manifest, programs: Programs
) -> tuple[list[SolutionFile], list[SolutionFile], list[str]]:
    """The submissions, accepted ones first; those that bound the time limit; and notes on what is not checked."""
    root = folder / "submissions"
    config = root / "submissions.yaml"
    rules, notes = _read_rules(config, _LEGACY_FOLDERS if manifest.legacy else _FOLDERS)
    submissions, timed = [], []
    for path in (path for group in listing(root) for path in programs.paths_within(group)):
        name = path.relative_to(root).as_posix()
        matching = [rule for pattern, rule in rules.items() if _matches(pattern, name)]
        program = programs.at(path, next((rule.entrypoint for rule in matching if rule.entrypoint), ""))
        permitted = _ANY.intersection(*(rule.permitted for rule in matching))
        demands = [rule.required & permitted for rule in matching if rule.required != _ANY]
        if not permitted or not all(demands):
            raise mistake(config, name, "its `permitted` and `required` verdicts contradict each other")
        if not (required := permitted.intersection(*demands)):
            required = frozenset[Word]().union(*demands)
            notes.append(f"{name} is required to earn several verdicts; any one of them is taken as enough.")
        verdicts = _verdicts(permitted if "AC" in required else required)
        brief = permitted == {"AC"} or (manifest.legacy and matching == [_ENDS_AT_FIRST_FAILURE])
        unruled = permitted == required == _ANY
        file = SolutionFile(
            name,
            program.files[0] if program.files else program.path,
            verdicts=(Verdict.AC,) if unruled else verdicts,
            tolerated=() if brief or unruled else _verdicts(permitted),
            library=unruled,
            packaged=True,
            extra_sources=program.files[1:],
            obstacle=program.obstacle,
        )
        if unruled:
            notes.append(f"No verdict is asked of {name}, so it is run only when --solution names it.")
        submissions.append(file)
        if must_pass(file) and all(rule.use_for_time_limit.lower() not in ("false", "upper") for rule in matching):
            timed.append(file)
    return sorted(submissions, key=lambda file: not must_pass(file)), timed, notes


def _verdicts(words: frozenset[Word]) -> tuple[Verdict, ...]:
    return tuple(verdict for word, verdicts in _VERDICTS.items() if word in words for verdict in verdicts)


def _read_rules(path: Path, defaults: dict[str, _Rule]) -> tuple[dict[str, _Rule], list[str]]:
    rules, notes = dict(defaults), []
    for pattern, content in read_mapping(path).items():
        fields = convert(content, dict[str, Any], path, pattern)
        refuse_misspellings(fields, _Rule.__struct_fields__, path)
        rules[pattern] = convert(structs.asdict(defaults.get(pattern, _Rule())) | fields, _Rule, path, pattern)
        for key, value in fields.items():
            if key == "message" or key.startswith(PACKAGE_GROUPS) or (key != "authors" and isinstance(value, dict)):
                notes.append(f"The rule `{key}` for `{pattern}` in {path.name} is not checked.")
    return rules, notes


def _matches(pattern: str, name: str) -> bool:
    """A glob of `*` and `{a,b}` matches a submission or its folder."""
    if choice := re.search(r"\{([^{}]*)\}", pattern):
        before, after = pattern[: choice.start()], pattern[choice.end() :]
        return any(_matches(before + option + after, name) for option in choice[1].split(","))
    return bool(re.fullmatch("[^/]*".join(map(re.escape, re.split(r"\*+", pattern.rstrip("/")))) + "(/.*)?", name))
