"""Mutants of the cases whose answers were new or extreme.

Answers of one kind share a niche, in which the most extreme survive. So a rare kind, such as "impossible" or an answer
of many digits, gets as many mutants as the commonest. The reference answers each case anyway, so this costs no run.
"""

import math
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from harness.inputs.case import Batch, Origin, cases_from
from harness.inputs.evolver import Evolver
from harness.inputs.framing import MOST_JOINED
from harness.model import JuryFault
from harness.problem import Problem
from harness.search.recipes import Recipe

_ORIGIN = Origin("mutating notable answers")
_NUMBER = re.compile(r"-?[0-9]{1,40}")
_LABEL = re.compile(r"(?im)^case[ #]*[0-9]+:?")
_KEPT = 2
_LOOKED_AT = 200
_LONGEST = 1000
"""In characters. A longer case is costly, and one mutation changes little of it."""


@dataclass(frozen=True)
class Evolved(Recipe):
    generator: str
    """Of the first generation."""
    seed: int
    generations: int

    def batches(self, problem: Problem) -> Iterator[Batch]:
        generator, evolver = problem.generator(self.generator), Evolver(Random(self.seed), _KEPT)
        count = min(generator.chunk // 2, MOST_JOINED)
        brood = generator.make(self.seed, count)
        for _ in range(self.generations):
            while brood:
                batch = Batch(cases_from(_ORIGIN, brood))
                batch = problem.grader.solve(batch.cases[: problem.grader.room(batch)])
                brood = brood[len(batch) :]
                yield batch
                for text, answer in zip(batch.texts, _answers(problem, batch), strict=False):
                    niche, score = _appraise(answer)
                    evolver.tell([(text, score)], niche)
            brood = evolver.ask(problem.format, count, lambda text: len(text) <= _LONGEST)


def _answers(problem: Problem, batch: Batch) -> Sequence[str]:
    """Empty where they are not known one by one. They only steer the search, so a line for each case will do."""
    if batch.answers:
        return batch.answers
    try:
        lines = (problem.grader.expected(batch) or "").splitlines()
    except JuryFault:
        return []
    return lines if len(lines) == len(batch) else []


def _appraise(answer: str) -> tuple[int, float]:
    """Its kind, which is its words and the sign and length of its largest number, and how extreme it is."""
    answer = _LABEL.sub("", answer[:_LOOKED_AT])
    numbers = [int(digits) for digits in _NUMBER.findall(answer)]
    largest = max(numbers, key=abs, default=0)
    words = sorted({word for word in _NUMBER.sub(" ", answer).split() if word.isalpha()})
    kind = (words[:2], largest < 0, largest.bit_length() if largest < 2**8 else 8 + largest.bit_length() // 8)
    return zlib.crc32(repr(kind).encode()), math.log1p(abs(largest))
