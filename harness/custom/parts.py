"""A problem from the files that a contestant already has."""

import hashlib
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.compare import Comparison
from harness.custom.batched import CountedProblem
from harness.custom.checker import Checker, Style
from harness.custom.jury import JURY_LIMITS, Sources, build_jury
from harness.custom.problem import DEFAULT_LIMITS, Jury, ProgramProblem, Supply
from harness.custom.python_generator import case_source
from harness.custom.reference import Reference
from harness.custom.validator import Validator
from harness.execution import Builder, Runner
from harness.files import encode, read_text
from harness.model import HarnessError, Limits
from harness.problem import Problem


@dataclass(frozen=True)
class Parts:
    generator: Path | None = None
    reference: Path | None = None
    validator: Path | None = None
    checker: Path | None = None
    checker_style: Style = "auto"
    tolerance: float | None = None
    """Absolute or relative."""
    multi_case: bool = False
    """Inputs begin with a count of cases."""

    @property
    def arguments(self) -> tuple[str, ...]:
        """The command-line words for them."""
        options = {
            "--gen": self.generator,
            "--reference": self.reference,
            "--validator": self.validator,
            "--checker": self.checker,
            "--checker-style": None if self.checker_style == "auto" else self.checker_style,
            "--tolerance": self.tolerance,
        }
        words = [word for option, value in options.items() if value is not None for word in (option, str(value))]
        return (*words, "--multi-case") if self.multi_case else tuple(words)


def from_parts(parts: Parts, builder: Builder, runner: Runner) -> Problem:
    """Its id follows the generator's text, so that saved findings are never replayed on another problem."""
    main = parts.generator or parts.reference
    if main is None:
        raise HarnessError("a problem needs a generator: name one with --gen")
    jury = assemble(parts, [parts.generator] if parts.generator else [], builder, runner)
    kind = CountedProblem if parts.multi_case else ProgramProblem
    text = read_text(main).replace("\r\n", "\n")
    return kind(problem_id(main.stem, text), main.name, parts.arguments, DEFAULT_LIMITS, jury)


def problem_id(name: str, identity: str) -> str:
    safe = re.sub(r"[^A-Za-z0-9_]+", "-", name).strip("-")[:40] or "problem"
    return f"{safe}-{hashlib.sha256(encode(identity)).hexdigest()[:8]}"


def assemble(
    parts: Parts, generators: Sequence[Path], builder: Builder, runner: Runner, limits: Limits = JURY_LIMITS
) -> Jury:
    """Build these generators and the other parts. Raises HarnessError."""
    if parts.tolerance is not None and not 0 <= parts.tolerance < math.inf:
        raise HarnessError(f"the tolerance must be a number of at least 0, not {parts.tolerance}")
    if parts.tolerance is not None and parts.checker:
        raise HarnessError("a checker does its own comparing: give a checker or a tolerance, not both")
    if parts.checker_style != "auto" and not parts.checker:
        raise HarnessError("a checker style is given, but no checker")
    named = {"reference": parts.reference, "validator": parts.validator, "checker": parts.checker}
    others = [Sources(role, path) for role, path in named.items() if path]
    built = build_jury([*(Sources("generator", path) for path in generators), *others], builder, runner, limits)
    by_role = {sources.role: jury for sources, jury in zip(others, built[len(generators) :], strict=True)}
    return Jury(
        supplies=[Supply(case_source(jury)) for jury in built[: len(generators)]],
        reference=Reference(by_role["reference"]) if parts.reference else None,
        validators=[Validator(by_role["validator"])] if parts.validator else [],
        checker=Checker(by_role["checker"], parts.checker_style) if parts.checker else None,
        comparison=Comparison(case_sensitive=True, absolute=parts.tolerance, relative=parts.tolerance),
    )
