"""Samples with no negative number leave open whether there may be any. So a difference on those is only a warning.

Only if a program shows that its author expected some does the guessed spec allow them.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from harness.files import read_text
from harness.graders.reference import ReferenceGrader
from harness.inputs.spec.format import SpecFormat
from harness.inputs.spec.language.meaning import understand
from harness.inputs.spec.model import Field, Spec
from harness.inputs.spec.values.reading import read_input
from harness.inputs.spec.values.writing import write_each
from harness.model import HarnessError, JuryFault
from harness.problem import Generator, Problem
from harness.statements.reading import Reading

OPEN_POINT = "negative numbers, which the samples lack: a bug if the statement allows them"
_CASES, _SECONDS = 16, 0.5
_NOT_CODE = re.compile(r"""//.*|#.*|/\*[\s\S]*?\*/|"[^"\n]*"|'[^'\n]*'|--|->""")
_MINDS_THE_SIGN = re.compile(r"\b(?:ll|l)?abs\(|%(\w+)\+\1\)%\1\b")


def allowing_negatives(reading: Reading, programs: Sequence[Path]) -> Reading:
    """A spec guessed from samples, with its plain arrays reaching as far below zero as above."""
    if not any(map(_expects_negatives, programs)):
        return reading
    text, spec = reading.spec, understand(reading.spec)
    for each in spec.fields.values():
        if _is_plain_array(spec, each):
            text = re.sub(
                rf"(?m)^[0-9]+ <= {re.escape(each.name)} <= ([1-9][0-9]*)$", rf"-\1 <= {each.name} <= \1", text
            )
    if text == reading.spec:
        return reading
    doubt = "Negative numbers are allowed: no sample has one, but a program is written for them."
    return replace(reading, spec=f"{text}# {doubt}\n", doubts=[*reading.doubts, doubt])


def _expects_negatives(program: Path) -> bool:
    """It minds the sign of a number, though it never subtracts, so only the input could make that negative."""
    with suppress(HarnessError):  # Building it will say what is wrong with it.
        code = re.sub(r" *([%+()]) *", r"\1", _NOT_CODE.sub("", read_text(program)))
        return "-" not in code and bool(_MINDS_THE_SIGN.search(code))
    return False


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
