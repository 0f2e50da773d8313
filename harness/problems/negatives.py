"""Samples with no negative number leave open whether there may be any. So a difference on those is only a warning."""

from functools import partial
from random import Random

from harness.graders.reference import ReferenceGrader
from harness.inputs.spec.format import SpecFormat
from harness.inputs.spec.model import Field, Spec
from harness.inputs.spec.values.reading import read_input
from harness.inputs.spec.values.writing import write_each
from harness.model import JuryFault
from harness.problem import Generator, Problem

OPEN_POINT = "negative numbers, which the samples lack: a bug if the statement allows them"
_CASES, _SECONDS = 16, 0.5


def with_negatives(problem: Problem) -> list[Generator]:
    """A generator, for a problem whose spec is a guess that has plain arrays and no negative number."""
    format, grader = problem.format, problem.grader
    if not isinstance(format, SpecFormat) or not isinstance(grader, ReferenceGrader):
        return []
    spec = format.spec
    arrays = [each for each in spec.fields.values() if _is_plain_array(spec, each)]
    if not arrays or any(format.maker.ranges[each][0] < 0 for each in arrays):
        return []
    make = partial(_inputs, spec, arrays, problem.small_generators[0], grader)
    purpose = "small, with negative numbers"
    return [Generator("negatives", purpose, make, _CASES, large=True, unspecified=True, open_point=OPEN_POINT)]


def _is_plain_array(spec: Spec, each: Field) -> bool:
    """Not of sizes, positions or vertices, nor in any order."""
    if not each.is_integer or each.axis is spec.case_of(each.axis) or each in spec.sizes:
        return False
    rules = [rule for rule in spec.rules if each in rule.fields]
    return all(rule.fields == {each} and rule.condition.operation in ("<", "<=", "distinct") for rule in rules)


def _inputs(
    spec: Spec, arrays: list[Field], usual: Generator, grader: ReferenceGrader, seed: int, count: int
) -> list[str]:
    """Shortest first. There are none if one breaks the reference, which then was not written for them."""
    rng, texts = Random(seed), []
    for text in usual.make(seed, count):
        table = read_input(spec, text, check=False)
        for each in arrays:
            table.columns[each] = [rng.choice((code, -code)) for code in table.columns[each]]
        texts += [changed for changed in write_each(spec, table) if changed != text]
    try:
        for text in texts:
            grader.answer(text, _SECONDS)
            if grader.soundness:
                grader.soundness(grader, text)
    except JuryFault:
        return []
    return sorted(texts, key=len)
