"""A problem from its statement, or from its samples alone."""

import atexit
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from harness.compare import Comparison
from harness.execution import Builder, Runner
from harness.files import write_atomically
from harness.graders.grader import OutputRule
from harness.graders.reference import ReferenceGrader
from harness.graders.rules import AnyOutput, ByOutline, ByTokens, PerhapsSeveral
from harness.graders.shapes import Answered, Shapes, refusal_in, shapes_of
from harness.inputs.spec.format import SpecFormat
from harness.model import JuryFault
from harness.problem import Assumptions, Habits, Problem, StoredTest, problem_id
from harness.problems import Parts
from harness.problems.assembly import Assembly
from harness.problems.habits import SampleHabits
from harness.problems.negatives import allowing_negatives, with_negatives
from harness.statements.document.statement import Sample
from harness.statements.paths import read_path, sample_tests, samples_in
from harness.statements.reading import Reading, read_samples

_ADD_CHECKER = "Add --checker for the whole."
_USUAL_TOLERANCE = 1e-4
_SAMPLE_SECONDS = 2
_LONG_FRACTION = re.compile(r"-?[0-9]+\.[0-9]{6,20}")
_EXACT_DIGITS = re.compile(r"\bexactly \S+ (?:digits|decimal)|\bround|保留")


def from_statement(given: Parts, builder: Builder, runner: Runner, programs: Sequence[Path] = ()) -> Problem:
    """What the user gives outright comes before what is read. Raises HarnessError."""
    source = given.statement or given.samples
    assert source is not None
    reading = _reading(given)
    if reading.spec and not given.statement:
        reading = allowing_negatives(reading, [*filter(None, [given.reference]), *programs])
    # A spec with doubts may be too narrow, and must not accuse a user's generator.
    uses_spec = given.spec is None and bool(reading.spec) and not (given.gen and (reading.doubts or given.multi_case))
    parts = replace(given, spec=reading.spec, multi_case=False) if uses_spec else given
    doubts = reading.doubts if uses_spec and not given.gen else []
    assembly = Assembly(parts, builder, runner, guesses=bool(doubts), programs=programs)
    assembly.statement, assembly.samples = reading.wording, reading.samples
    several = "" if given.checker else reading.answers.several
    if _leaves_rounding_open(given, reading):
        reading.answers.tolerance = _USUAL_TOLERANCE
        note = f"No tolerance was found, but the samples' answers are rounded, so {_USUAL_TOLERANCE} is allowed."
        assembly.notes.append(f"{note} Set it with --tolerance.")
    assembly.rule = _rule(given, reading)
    answered = [Answered(each.input, each.answer) for each in reading.samples if each.answer]
    shapes, refusal = Shapes(shapes_of(answered)), reading.answers.refusal or refusal_in(answered)
    is_compared = not several or bool(refusal or reading.answers.begins_alike)
    is_compared |= bool(shapes.candidates and given.reference)
    if not is_compared:
        assembly.parts, assembly.rule = replace(parts, reference=None), AnyOutput()
        assembly.notes.append(f'Outputs are not compared, since the statement says "{several}" {_ADD_CHECKER}')
    elif several:
        assembly.rule = ByOutline(refusal, reading.answers.begins_alike, shapes)
        assembly.notes.append(f'Outputs are compared only in part, since the statement says "{several}" {_ADD_CHECKER}')
    elif assembly.rule and reading.answers.perhaps_several:
        assembly.rule = PerhapsSeveral(assembly.rule, ByOutline(refusal, begins_alike=False, shapes=shapes))
    problem = assembly.problem()
    if isinstance(grader := problem.grader, ReferenceGrader):
        shapes.others = grader.answered_examples
        if isinstance(grader.rule, PerhapsSeveral) and _differs_from_a_sample(grader, answered):
            grader.rule, several = grader.rule.outline, reading.answers.perhaps_several
            why = f"{grader.reference.name} differs from a sample, and several answers may be right"
            problem.notes.append(f"Outputs are compared only in part, since {why}. {_ADD_CHECKER}")
    habits = Habits()
    if doubts and isinstance(problem.format, SpecFormat):
        habits = SampleHabits(problem.format.spec, [sample.input for sample in reading.samples])
    if uses_spec:
        how = "read from" if given.statement else "guessed from"
        lines = [line.strip() for line in reading.spec.splitlines() if not line.startswith("#")]
        problem.notes.append(f"The spec {how} {source}: {_on_one_line(lines)}")
    if doubts:
        problem.notes.append(f"Inputs are only assumed to be valid, and may not cover all that is. {doubts[0]}")
    if uses_spec and not given.statement:
        problem = replace(problem, generators=[*problem.generators, *with_negatives(problem)])
    about_outputs = "" if given.checker or several else _about_outputs(reading)
    limits = problem.limits
    limits = structs.replace(
        limits, seconds=reading.seconds or limits.seconds, megabytes=reading.megabytes or limits.megabytes
    )
    return replace(
        problem,
        id=problem_id(source.resolve().stem, " ".join([*problem.marks, reading.spec])),
        title=source.resolve().name,
        arguments=given.arguments,
        limits=limits,
        tests=_tests(given, reading, with_answers=is_compared),
        assumptions=Assumptions(doubts, about_outputs, _inputs(reading), bool(several), habits),
        drafted_spec=reading.spec if uses_spec else "",
    )


def _reading(given: Parts) -> Reading:
    if given.statement:
        return read_path(given.statement, given.samples)
    assert given.samples is not None
    if given.spec is not None or given.gen:
        return Reading("", [], [])
    return read_samples(samples_in(given.samples), given.samples)


def _rule(given: Parts, reading: Reading) -> OutputRule | None:
    if given.checker:
        return None
    tolerance = reading.answers.tolerance if given.tolerance is None else given.tolerance
    ignores_case = given.ignore_case or reading.answers.ignores_case
    return ByTokens(Comparison(not ignores_case, absolute=tolerance, relative=tolerance), may_ignore_case=True)


def _differs_from_a_sample(grader: ReferenceGrader, samples: Sequence[Answered]) -> bool:
    with suppress(JuryFault):  # Replaying the sample will report it.
        for text, answer in samples:
            if grader.rule.objection(text, answer, grader.reference.answer(text, _SAMPLE_SECONDS)) is not None:
                return True
    return False


def _leaves_rounding_open(given: Parts, reading: Reading) -> bool:
    """No judge asks for every digit of such answers, and to do so would accuse right solutions."""
    if not given.statement or given.checker or given.tolerance is not None or reading.answers.tolerance is not None:
        return False
    words = [word for sample in reading.samples for word in (sample.answer or "").split()]
    return any(map(_LONG_FRACTION.fullmatch, words)) and not _EXACT_DIGITS.search(reading.wording)


def _about_outputs(reading: Reading) -> str:
    quote = reading.answers.perhaps_several
    return f'Only one output is right, though the statement says: "{quote}"' if quote else ""


def _inputs(reading: Reading) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(sample.input.split()) for sample in reading.samples)


def _on_one_line(lines: Sequence[str]) -> str:
    return "; ".join(line.partition("  # ")[0] for line in lines).replace("{;", "{").replace("; }", " }")


def _tests(given: Parts, reading: Reading, *, with_answers: bool) -> list[StoredTest]:
    tests = {test.name: test for test in sample_tests(given.samples)} if given.samples else {}
    if unfiled := [sample for sample in reading.samples if sample.name not in tests]:
        tests |= {test.name: test for test in _as_files(unfiled)}
    return [test if with_answers else replace(test, answer=None) for test in tests.values()]


def _as_files(samples: Sequence[Sample]) -> Iterator[StoredTest]:
    """A stored test is a pair of files, and a statement's samples have none of their own."""
    folder = Path(tempfile.mkdtemp(prefix="harness-samples-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for number, sample in enumerate(samples, 1):
        given, answer = folder / f"sample-{number}.in", folder / f"sample-{number}.ans"
        write_atomically(given, sample.input)
        write_atomically(answer, sample.answer or "")
        yield StoredTest(sample.name, given, None if sample.answer is None else answer)
