"""Mutants of the cases whose answers were new or extreme.

Answers of one kind share a niche, in which the most extreme survive. So a rare kind, such as "impossible" or an answer
of many digits, gets as many mutants as the commonest. The answers only steer, so resident runs will do.
"""

import math
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from harness.inputs.case import Case, Origin, cases_from
from harness.inputs.evolver import Evolver
from harness.inputs.framing import MOST_JOINED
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

    def cases(self, problem: Problem) -> Sequence[Case]:
        generator, evolver = problem.generator(self.generator), Evolver(Random(self.seed), _KEPT)
        count, cases = min(generator.chunk // 2, MOST_JOINED), list[Case]()
        brood = generator.make(self.seed, count)
        for _ in range(self.generations):
            generation = cases_from(_ORIGIN, brood)
            cases += generation
            for text, answer in zip(brood, problem.grader.foresee(brood, generation), strict=True):
                if answer is None:  # The reference is slow here, or cannot be kept resident.
                    return cases
                niche, score = _appraise(answer)
                evolver.tell([(text, score)], niche)
            brood = evolver.ask(problem.format, count, lambda text: len(text) <= _LONGEST)
        return cases


def _appraise(answer: str) -> tuple[int, float]:
    """Its kind, which is its words and the sign and length of its largest number, and how extreme it is."""
    answer = _LABEL.sub("", answer[:_LOOKED_AT])
    numbers = [int(digits) for digits in _NUMBER.findall(answer)]
    largest = max(numbers, key=abs, default=0)
    words = sorted({word for word in _NUMBER.sub(" ", answer).split() if word.isalpha()})
    kind = (words[:2], largest < 0, largest.bit_length() if largest < 2**8 else 8 + largest.bit_length() // 8)
    return zlib.crc32(repr(kind).encode()), math.log1p(abs(largest))
