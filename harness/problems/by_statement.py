"""A problem from its statement, or from its samples alone."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from harness.compare import Comparison
from harness.execution import Builder, Runner, cache_folder
from harness.files import write_atomically
from harness.graders.grader import OutputRule
from harness.graders.rules import AnyOutput, ByTokens
from harness.problem import Assumptions, Problem, StoredTest, digest, problem_id
from harness.problems import Parts
from harness.problems.assembly import Assembly
from harness.statements.document.statement import Sample
from harness.statements.paths import read_path, sample_tests, samples_in
from harness.statements.reading import Reading, read_samples


def from_statement(given: Parts, builder: Builder, runner: Runner, programs: Sequence[Path] = ()) -> Problem:
    """What the user gives outright comes before what is read. Raises HarnessError."""
    source = given.statement or given.samples
    assert source is not None
    reading = _reading(given)
    # A spec with doubts may be too narrow, and must not accuse a user's generator.
    uses_spec = given.spec is None and bool(reading.spec) and not (given.gen and (reading.doubts or given.multi_case))
    parts = replace(given, spec=reading.spec, multi_case=False) if uses_spec else given
    assembly = Assembly(parts, builder, runner, programs=programs)
    several = "" if given.checker else reading.answers.several
    if several:
        assembly.parts = replace(parts, reference=None)
        assembly.notes.append(f'Outputs are not compared, since the statement says "{several}" Add --checker for that.')
    assembly.rule = AnyOutput() if several else _rule(given, reading)
    problem = assembly.problem()
    if uses_spec:
        how = "guessed from" if reading.is_guess else "read from"
        lines = [line.strip() for line in reading.spec.splitlines() if not line.startswith("#")]
        problem.notes.append(f"The spec {how} {source}: {_on_one_line(lines)}")
    doubts = reading.doubts if uses_spec and not given.gen else []
    if doubts:
        problem.notes.append("The inputs are only assumed to be valid: the spec's comments say why.")
    limits = problem.limits
    limits = structs.replace(
        limits, seconds=reading.seconds or limits.seconds, megabytes=reading.megabytes or limits.megabytes
    )
    return replace(
        problem,
        id=problem_id(source.resolve().stem, " ".join(problem.marks)),
        title=source.resolve().name,
        arguments=given.arguments,
        limits=limits,
        tests=_tests(given, reading, with_answers=not several),
        assumptions=Assumptions(doubts, "" if given.checker else _about_outputs(reading), _inputs(reading)),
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
    return ByTokens(Comparison(not reading.answers.ignores_case, absolute=tolerance, relative=tolerance))


def _about_outputs(reading: Reading) -> str:
    quote = reading.answers.perhaps_several
    return f'Only one output is right, though the statement says: "{quote}"' if quote else ""


def _inputs(reading: Reading) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(sample.input.split()) for sample in reading.samples)


def _on_one_line(lines: Sequence[str]) -> str:
    return "; ".join(line.partition("  # ")[0] for line in lines).replace("{;", "{").replace("; }", " }")


def _tests(given: Parts, reading: Reading, *, with_answers: bool) -> list[StoredTest]:
    tests = {test.name: test for test in sample_tests(given.samples)} if given.samples else {}
    for sample in reading.samples:
        tests[sample.name] = tests.get(sample.name) or _as_files(sample)
    return [test if with_answers else replace(test, answer=None) for test in tests.values()]


def _as_files(sample: Sample) -> StoredTest:
    """A stored test is a pair of files, and a statement's samples have none of their own."""
    stem = cache_folder() / "samples" / digest(f"{sample.input}\0{sample.answer}")[:16]
    write_atomically(stem.with_suffix(".in"), sample.input)
    if sample.answer is None:
        return StoredTest(sample.name, stem.with_suffix(".in"), None)
    write_atomically(stem.with_suffix(".ans"), sample.answer)
    return StoredTest(sample.name, stem.with_suffix(".in"), stem.with_suffix(".ans"))
