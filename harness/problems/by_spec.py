"""The parts of a problem that follow from a spec."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from harness.files import read_text
from harness.inputs.spec.format import SpecFormat, SpecRules
from harness.inputs.spec.framing import SpecFraming
from harness.inputs.spec.loading import load, simplest_input
from harness.inputs.spec.making.enumeration import tiers
from harness.inputs.validation import InputRules, Validation
from harness.model import HarnessError
from harness.problem import CaseSources, Enumeration, Lazily

_NUMBER = re.compile(
    r"\b(0[xX][0-9a-fA-F]{1,32}|[0-9]{1,30})(?:[uUlL]*\s*(e|<<|\*\*)\s*([0-9]{1,2}))?(?:\s*\+\s*([0-9]{1,3})\b)?"
)
_LEAST_NOTABLE = 4
"""Smaller numbers are tried anyway."""
_MOST_CONSTANTS = 200
_QUOTED = re.compile(r"""`([^`\n]{1,40})`|"([^"\n]{1,40})"|'([^'\n]{1,40})'""")
_LONGEST_WORD = 40


def format_of(words: str, guarantees: Sequence[InputRules], notes: list[str], *, has_own_generator: bool) -> SpecFormat:
    """`words` are a spec, or name its file. Raises HarnessError."""
    maker = load(words)
    if not has_own_generator:
        simplest_input(maker)
    validation = Validation([SpecRules(maker.spec), *guarantees], notes)
    framing = SpecFraming(maker, validation, has_own_generator=has_own_generator)
    return SpecFormat(maker, framing, Validation(guarantees, notes))


def sources_of(
    format: SpecFormat, programs: Sequence[Path], notes: list[str], statement: str = "", samples: Sequence[str] = ()
) -> CaseSources:
    bundled = import_module("harness.bundled.generators.spec")
    format.constants = constants_in(programs, statement)
    words = _words_in([statement, *_texts_of(programs)], samples)
    generators, shapes = bundled.sources(format, bundled.Hints(format.constants, words, samples), notes)
    enumerations = (_enumeration(format, claim, texts) for claim, texts in tiers(format.maker))
    return CaseSources(generators, shapes, Lazily(enumerations))


def _enumeration(format: SpecFormat, claim: str, texts: list[str]) -> Enumeration:
    return Enumeration(claim, len(texts), lambda start, stop: format.vouched(texts[start:stop]))


def constants_in(programs: Sequence[Path], statement: str = "") -> list[int]:
    """Also those written as 1e9 + 7, 1 << 20 or 10**18."""
    found: dict[int, None] = {}
    for text in [*_texts_of(programs), re.sub(r"\^\{?", "**", statement).replace("}", "")]:
        for digits, sign, exponent, addend in _NUMBER.findall(text):
            number = int(digits, 16 if "x" in digits.lower() else 10)
            if sign == "**":
                number **= int(exponent)
            elif sign:
                number *= (10 if sign == "e" else 2) ** int(exponent)
            found |= dict.fromkeys([number, number + int(addend or 0)])
    return [number for number in found if number >= _LEAST_NOTABLE][:_MOST_CONSTANTS]


def _words_in(texts: Sequence[str], samples: Sequence[str]) -> list[str]:
    """What the texts quote, and then the samples' own."""
    words = ["".join(groups) for text in texts for groups in _QUOTED.findall(text)]
    words += [word for sample in samples for word in sample.split() if 1 < len(word) <= _LONGEST_WORD]
    return list(dict.fromkeys(words))[:_MOST_CONSTANTS]


def _texts_of(programs: Sequence[Path]) -> Iterator[str]:
    for path in programs:
        with suppress(HarnessError):  # Building it will say what is wrong with it.
            yield read_text(path)
