"""Putting a user's programs together as a problem. Three files, folders and packages all come through here."""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from harness.compare import Comparison
from harness.execution import Builder, Runner, sanitizer_report, with_named_files
from harness.files import read_text
from harness.graders.grader import Grader, OutputRule
from harness.graders.interactive import InteractiveGrader
from harness.graders.reference import Audit, ReferenceGrader
from harness.graders.rules import ByChecker, ByTokens, EitherWay
from harness.inputs.edits.cutting import Cutter
from harness.inputs.format import Format
from harness.inputs.framing import MOST_JOINED, CountedFraming, Framing, HookedFraming
from harness.inputs.hooked import HookedFormat
from harness.inputs.hooks import Hooks
from harness.inputs.text import TextFormat
from harness.inputs.validation import InputRules, Validation
from harness.jury.checker import Checker
from harness.jury.generated import Generated
from harness.jury.generator import GeneratorProgram
from harness.jury.interactor import Interactor
from harness.jury.invocation import Invocation
from harness.jury.program import JURY_LIMITS, JuryProgram, Sources, build_jury
from harness.jury.python_generator import PythonGenerator
from harness.jury.reference import Reference
from harness.jury.validator import Validator
from harness.model import HarnessError, JuryFault, Limits, Verdict
from harness.problem import CaseSources, Generator, Problem, digest, examples
from harness.problems import Parts

if TYPE_CHECKING:  # Only a problem with a spec pays for loading the parser.
    from harness.inputs.spec.format import SpecFormat
    from harness.statements.document.statement import Sample

DEFAULT_LIMITS = Limits(seconds=2, megabytes=256)
_CHUNK, _LARGE_CHUNK = 16, 3


@dataclass
class Assembly:
    """The user's parts, and whatever a loader adds to them."""

    parts: Parts
    builder: Builder
    runner: Runner
    jury_limits: Limits = JURY_LIMITS
    purposes: dict[Invocation, str] = field(default_factory=dict)
    large: set[Invocation] = field(default_factory=set)
    """The generators whose cases are costly."""
    hooks: Hooks | None = None
    most_cases: int = 1
    size_unit: str = "bytes"
    reference: Reference | None = None
    rule: OutputRule | None = None
    interactor: Interactor | None = None
    checker: Checker | None = None
    """For the interactor's output file."""
    input_rules: Sequence[InputRules] = ()
    audits: Sequence[Audit] = ()
    notes: list[str] = field(default_factory=list)
    guesses: bool = False
    """The spec may allow inputs that the problem does not."""
    programs: Sequence[Path] = ()
    """The solutions, for the numbers and words in their sources."""
    statement: str = ""
    """Likewise."""
    samples: "Sequence[Sample]" = ()

    def problem(self) -> Problem:
        """It is yet to be given its names, limits and tests. Raises HarnessError."""
        jury = self._build()
        rules = self._input_rules(jury.get("validator"))
        by_spec = self._spec_format(rules)
        framing = by_spec.framing if by_spec else self._framing(rules)
        if interactor := self._interactor(jury):
            framing.most_cases = 1  # Nothing would show that an interactor goes through all of a joined input.
        programs, generators = {}, []
        for invocation, name in _names(self.parts.generators).items():
            built = jury[str(invocation.path.absolute())]
            programs[name] = (PythonGenerator if built.program.language == "python" else GeneratorProgram)(
                built, self.notes, invocation.arguments
            )
            large = invocation in self.large
            chunk = _LARGE_CHUNK if large else MOST_JOINED if framing.batches else _CHUNK
            purpose = self.purposes.get(invocation, "your generator")
            own, version = Generated(programs[name], framing, by_spec), digest(invocation.identity())[:16]
            generators.append(Generator(name, purpose, own.make, chunk, large, own=own, version=version))
        reference = None if interactor else self._reference(jury)
        cutter = None
        if isinstance(framing, CountedFraming):
            cutter = Cutter(partial(examples, generators), reference.answer if reference else None)
        format: Format = by_spec or TextFormat(framing, programs, cutter)
        marks = self._marks(generators)
        sources = CaseSources(generators)
        if by_spec and not generators:
            sources = self._spec_sources(by_spec)
            generators = list(sources.generators)
            # Many problems share a spec. That is harmless only while a reference answers the saved inputs afresh.
            marks.append(f"{'answered ' * bool(marks)}spec {digest(by_spec.spec.text)}")
        explores, soundness = by_spec is not None and not programs, partial(_audit_sanitized, self.builder)
        audits: list[Audit] = [*self.audits, soundness]
        if self.hooks:
            format = HookedFormat(framing, programs, self.hooks, self.size_unit)
            audits.append(partial(_audit_hooks, self.hooks, format.twins))
        rule = self.rule or self._rule(jury.get("checker"), trusted=bool(reference) or not generators)
        grader = Grader(framing, rule)
        if reference:
            grader = ReferenceGrader(framing, rule, reference, self.notes, partial(examples, generators), audits)
            grader.explores, grader.soundness, grader.guesses = explores, soundness, self.guesses
            grader.samples = [sample.input for sample in self.samples if sample.answer is not None]
        if interactor:
            grader = self._interactive_grader(framing, interactor, jury, is_searched=bool(generators))
        return Problem(
            id="",
            title="",
            limits=DEFAULT_LIMITS,
            format=format,
            framing=framing,
            grader=grader,
            generators=generators,
            enumerations=sources.enumerations,
            shapes=sources.shapes,
            is_explored=explores,
            marks=marks,
            file_io=self.parts.file_io or bool(reference and reference.jury.program.named_files),
            shrinking_advice="" if by_spec or self.hooks else self._shrinking_advice(rules),
            notes=self.notes,
            closers=[program.close for program in programs.values()],
        )

    def _interactor(self, jury: Mapping[str, JuryProgram]) -> Interactor | None:
        if "interactor" not in jury:
            return self.interactor
        return Interactor(jury["interactor"], self.parts.checker_style, has_checker="checker" in jury)

    def _interactive_grader(
        self, framing: Framing, interactor: Interactor, jury: Mapping[str, JuryProgram], *, is_searched: bool
    ) -> InteractiveGrader:
        parts = self.parts
        if parts.tolerance is not None or parts.ignore_case or parts.file_io:
            raise HarnessError("an interactor reads the output itself: leave out tolerance, ignore case and file I/O")
        checker = Checker(jury["checker"], "testlib") if "checker" in jury else self.checker
        reference = jury.get("reference") or (self.reference.jury if self.reference else None)
        return InteractiveGrader(framing, interactor, self.notes, checker, reference, is_searched)

    def _reference(self, jury: Mapping[str, JuryProgram]) -> Reference | None:
        if (built := jury.get("reference")) is None:
            return self.reference
        return Reference(replace(built, program=with_named_files(built.program, self.runner, if_unsure=False)))

    def _shrinking_advice(self, rules: Sequence[InputRules]) -> str:
        if not self.parts.gen or any(each.knows_every_rule for each in rules):
            return ""
        advice = "To shrink the input further, say which inputs are valid with --spec or --validator"
        return advice + ("." if self.parts.multi_case else "; if it begins with a count of cases, add --multi-case.")

    def _marks(self, generators: Sequence[Generator]) -> list[str]:
        """It is the same problem while a generator, the reference or the interactor is unchanged."""
        marks = [f"generator {generator.version}" for generator in generators]
        for judge in filter(None, (self.parts.reference, self.parts.interactor)):
            marks.append(f"reference {digest(read_text(judge))}")
        return marks

    def _build(self) -> dict[str, JuryProgram]:
        """By role or, for a generator, by path."""
        parts = self.parts
        if parts.tolerance is not None and not 0 <= parts.tolerance < math.inf:
            raise HarnessError(f"the tolerance must be a number of at least 0, not {parts.tolerance}")
        if parts.tolerance is not None and parts.checker:
            raise HarnessError("a checker does its own comparing: give a checker or a tolerance, not both")
        if parts.ignore_case and parts.checker:
            raise HarnessError("a checker does its own comparing: give a checker or ignore case, not both")
        if parts.checker_style != "auto" and not (parts.checker or parts.interactor):
            raise HarnessError("a checker style is given, but no checker or interactor")
        paths = [each.path for each in parts.generators]
        wanted = {str(path.absolute()): Sources("generator", path, build="generator") for path in paths}
        for role in ("reference", "validator", "checker", "interactor"):
            if path := getattr(parts, role):
                wanted[role] = Sources(role, path)
        solution = next(iter(self.programs), None)
        built = build_jury(list(wanted.values()), self.builder, self.runner, self.jury_limits, solution)
        return dict(zip(wanted, built, strict=True))

    def _input_rules(self, validator: JuryProgram | None) -> list[InputRules]:
        rules: list[InputRules | None] = [self.hooks, Validator(validator) if validator else None, *self.input_rules]
        return list(filter(None, rules))

    def _spec_format(self, guarantees: Sequence[InputRules]) -> "SpecFormat | None":
        if self.parts.spec is None:
            return None
        if self.parts.multi_case:
            raise HarnessError("a spec says itself whether an input holds cases: leave out the multi-case option")
        from harness.problems.by_spec import format_of

        return format_of(self.parts.spec, guarantees, self.notes, has_own_generator=bool(self.parts.gen))

    def _spec_sources(self, format: "SpecFormat") -> CaseSources:
        from harness.problems.by_spec import sources_of

        programs = [*self.programs, *filter(None, [self.parts.reference])]
        return sources_of(format, programs, self.notes, self.statement, [sample.input for sample in self.samples])

    def _framing(self, rules: Sequence[InputRules]) -> Framing:
        validation = Validation(rules, self.notes)
        if self.hooks and (self.most_cases > 1 or not self.parts.multi_case):
            return HookedFraming(validation, self.hooks, self.most_cases)
        return CountedFraming(validation) if self.parts.multi_case else Framing(validation)

    def _rule(self, checker: JuryProgram | None, *, trusted: bool) -> OutputRule:
        if checker is None:
            tolerance = self.parts.tolerance
            comparison = Comparison(not self.parts.ignore_case, absolute=tolerance, relative=tolerance)
            return ByTokens(comparison, may_ignore_case=True)
        return (ByChecker if trusted else EitherWay)(Checker(checker, self.parts.checker_style))


def as_argument(folder: Path) -> str:
    """A folder named like a built-in problem is written as a path."""
    return f"./{folder}" if re.fullmatch(r"(?i)(hdu)?\d+", str(folder)) else str(folder)


def _names(generators: Sequence[Invocation]) -> dict[Invocation, str]:
    """A generator is named after its file and arguments and, where two would clash, after its whole path."""
    short = {each: each.called(each.path.stem) for each in generators}
    uses = Counter(short.values())
    return {each: name if uses[name] == 1 else str(each) for each, name in short.items()}


def _audit_sanitized(builder: Builder, grader: ReferenceGrader, text: str) -> None:
    """A C or C++ reference with undefined behaviour on an input cannot say what is right for it.

    But what it also does on a sample, at the same line and with the same values, is shown to be harmless there.
    """
    builds = ("sanitized", "unoptimized")
    with ThreadPoolExecutor() as pool:  # The first finding waits for both.
        specials = list(pool.map(partial(grader.reference.jury.special_build, builder), builds))
    for build, special in zip(builds, specials, strict=True):
        if special is None:
            continue
        execution = special.run(text)
        if report := sanitizer_report(execution.stderr, special.program.source):
            on_samples = (sanitizer_report(special.run(each).stderr, special.program.source) for each in grader.samples)
            if report not in on_samples:
                raise JuryFault(special.name, f"has undefined behaviour on this input: {report}", text)
            note = f"{special.name} is trusted, as it gets a sample right with the same undefined behaviour: {report}"
            if note not in grader.notes:
                grader.notes.append(note)
        ended_well = execution.verdict is Verdict.AC
        if ended_well and grader.rule.objection(text, grader.answer(text), execution.stdout) is not None:
            reason = f"gives another answer in its {build} build: does it read a variable that it never set?"
            raise JuryFault(special.name, reason, text)


def _audit_hooks(hooks: Hooks, twins: Callable[[str], Sequence[str]], grader: ReferenceGrader, text: str) -> None:
    for twin in twins(text):
        if grader.rule.objection(text, grader.answer(text), grader.answer(twin)) is not None:
            raise JuryFault(hooks.name, "changes an input's answer by parsing and rendering it", text)
