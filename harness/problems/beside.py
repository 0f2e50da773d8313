"""What lies plainly beside a solution, for a command that names no problem.

Another problem's tests would accuse a right solution. So what is not named after the file is taken only from a folder
that seems to hold one problem, and only where there is no second candidate.
"""

import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harness.inputs.test_files import pair_up
from harness.model import HarnessError
from harness.problems import CONFIG_NAME
from harness.problems.assembly import as_argument
from harness.problems.cph import prob_files
from harness.problems.icpc.data import PLAIN_GROUPS, listing

_STATEMENT_SUFFIXES = (".html", ".htm", ".md", ".tex")
_REFERENCE = r"brute\w*|bf|slow|naive|ref(?:erence)?|std|correct|accepted|ac|friend"
_GENERATOR = r"gen\w*|rand\w*|data|maker?|(?:make|mk)_?data|test_?(?:case|gen)\w*"
_CHECKER = r"check(?:er)?|chk|spj"
_JURY = rf"{_REFERENCE}|{_GENERATOR}|{_CHECKER}|interactor|val(?:idator)?"
_ROLE = rf"{_JURY}|stress\w*|mine|my|main|sol(?:ution|ve)?|code|fast|wrong"
"""Names that tell what a program is for, and not which problem it solves."""


@dataclass
class Found:
    settings: dict[str, str] = field(default_factory=dict)
    """Options to add, by name."""
    advice: str = ""


def look_beside(files: Sequence[Path], settings: Mapping[str, Any], is_source: Callable[[Path], object]) -> Found:
    """Raises HarnessError, saying what to add."""
    first, *others = [_Folder(file, files, settings, is_source).choose() for file in files]
    if any(other.settings != first.settings for other in others):
        raise HarnessError("these files seem to solve different problems: run each alone, or add --problem or --spec")
    return first


class _Folder:
    def __init__(
        self, file: Path, files: Sequence[Path], settings: Mapping[str, Any], is_source: Callable[[Path], object]
    ) -> None:
        self._file, self._settings, self._entries = file, settings, listing(file.parent)
        named = [*files, *filter(None, map(settings.get, ("reference", "validator", "checker", "interactor")))]
        known = {Path(path).resolve() for path in named}
        self._sources = [path for path in self._entries if is_source(path) and path.resolve() not in known]

    def choose(self) -> Found:
        folder = self._file.parent
        has_reference = bool(self._settings.get("reference") or self._settings.get("interactor"))
        if (folder / CONFIG_NAME).is_file() and not has_reference:
            self._refuse_if_shared("--problem", folder)
            return Found({"problem": as_argument(folder)})
        tests = self._one("--problem", prob_files(self._file) or self._test_folders())
        inputs = self._inputs()
        if not tests and not inputs:
            raise HarnessError(
                f"found no spec, statement or tests beside {self._file}: name a problem with --problem, "
                f"or add {self._to_search(False)}"
            )
        if not self._settings.get("interactor") and (interactor := self._named("interactor")):
            raise HarnessError(f"{interactor} lies beside {self._file.name}: add --interactor {_quoted(interactor)}")
        if not self._settings.get("checker") and (checker := self._named(_CHECKER)):
            raise HarnessError(
                f"{checker} lies beside {self._file.name}, so several answers may be right: "
                f"add --checker {_quoted(checker)}, or name the problem with --problem or --spec"
            )
        found = Found({"problem": as_argument(tests)} if tests else {})
        if tests and has_reference and "statement" in inputs:  # It stands in for a problem, and has its own samples.
            found.settings = inputs | ({"samples": str(tests)} if tests.is_dir() and tests != folder else {})
        elif has_reference or not tests:
            found.settings |= inputs
        if inputs and not has_reference:
            found.advice = f"To check its answers on new inputs, add {self._to_search(True)}."
        return found

    def _inputs(self) -> dict[str, str]:
        if spec := self._one("--spec", [path for path in self._entries if path.suffix == ".spec"]):
            return {"spec": str(spec)}
        statements = []
        for path in self._entries:
            is_named_so = path.stem.lower() in (self._file.stem.lower(), "statement", "problem", "task")
            if path.suffix.lower() in (_STATEMENT_SUFFIXES if is_named_so else (".html", ".htm")):
                statements.append(path)
        statement = self._one("--statement", statements)
        return {"statement": str(statement)} if statement else {}

    def _test_folders(self) -> list[Path]:
        """Loose tests count only if numbered: `mine.out` may well be the solution's own output."""
        folder = self._file.parent
        loose = [test.stem.name for test in pair_up(self._entries) if test.answer]
        usable = bool(loose) and all(
            re.fullmatch(r"(?i)(in|input|test|sample|example)?[_.-]?\d+", each) for each in loose
        )
        folders = []
        for path in self._entries:
            is_likely = path.name.lower() in (*PLAIN_GROUPS, "testcases", "examples", self._file.stem.lower())
            if is_likely and any(test.answer for test in pair_up(listing(path))):
                folders.append(path)
        # Naming the folder itself takes in those of its subfolders that have the usual names.
        if usable or (len(folders) > 1 and not loose and all(path.name in PLAIN_GROUPS for path in folders)):
            return [folder, *(path for path in folders if path.name not in PLAIN_GROUPS)]
        return folders

    def _one(self, option: str, candidates: Sequence[Path]) -> Path | None:
        others = {path.stem for path in self._sources if not _has_role(path)} - {self._file.stem}
        candidates = [path for path in candidates if path.stem not in others]
        own = [path for path in candidates if path.stem == self._file.stem or path.suffix == ".prob"]
        if len(candidates := own or candidates) > 1:
            choices = " or ".join(f"{option} {_quoted(path)}" for path in candidates)
            raise HarnessError(f"more than one thing beside {self._file} could be its own: add {choices}")
        if candidates and not own:
            self._refuse_if_shared(option, candidates[0])
        return candidates[0] if candidates else None

    def _refuse_if_shared(self, option: str, candidate: Path) -> None:
        rivals = [path for path in self._sources if not _has_role(path) and path.stem != self._file.stem]
        if rivals and not _has_role(self._file):
            raise HarnessError(
                f"what lies beside {self._file} may be meant for {rivals[0].name}: "
                f"if it is not, add {option} {_quoted(candidate)}"
            )

    def _named(self, role: str) -> Path | None:
        return next((path for path in self._sources if re.fullmatch(role, path.stem.lower())), None)

    def _to_search(self, has_inputs: bool) -> str:
        """A program is only suggested: nothing but its name says that it is right, or for this problem."""
        options = []
        if not has_inputs:
            generator = self._named(_GENERATOR)
            options.append(f"--gen {_quoted(generator)}" if generator else "--spec, --statement or --gen")
        if not self._settings.get("reference"):
            options.append(f"--reference {_quoted(self._named(_REFERENCE) or Path('FILE'))}")
        return " ".join(options) if self._named(_GENERATOR) else ", and ".join(options)


def _has_role(source: Path) -> bool:
    return bool(re.fullmatch(rf"(?:{_ROLE})[_-]?\d*", source.stem.lower()))


def _quoted(path: Path) -> str:
    return shlex.quote(str(path))
