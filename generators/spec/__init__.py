"""The generators of any problem that has a spec."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from harness.inputs.evolver import mutants
from harness.inputs.spec.format import SpecFormat
from harness.inputs.spec.making.maker import Rejected, TooLarge
from harness.problem import Generator

from . import small
from .large import largest_styles
from .roles import Role
from .style import Style
from .stylist import Outline, Stylist
from .supply import Supply

_CHUNK, _JOINED_CHUNK, _WIDEST = 24, 256, 576
_MOST_VALUES_IF_SMALL = 2000
_LARGEST_TOGETHER = 12_000_000
"""The values in all of the largest inputs. Where each is huge, the later shapes are made smaller to keep to this."""
_FULL_SIZE = 4
"""How many shapes are made at the full size regardless."""
_TIMED_SHAPES = 3
_LEAST_RISING, _RISE = 16, 4
_LONGEST_MUTATED = 2000
_LEAST_PATTERNED = 100


class Hints(NamedTuple):
    """What the programs, the statement and the samples suggest, beyond the spec."""

    constants: Sequence[int]
    words: Sequence[str]
    samples: Sequence[str]


def sources(format: SpecFormat, hints: Hints, notes: list[str]) -> tuple[list[Generator], list[Generator]]:
    """Those of the search, cheapest first, and the shapes for timing."""
    outline = Outline(format.maker, joins=format.framing.batches)
    supply, most, constants = Supply(outline, format, notes), outline.sizes.most, hints.constants
    chunk = _JOINED_CHUNK if format.framing.batches else _CHUNK
    widest = _WIDEST if _has_small_inputs(outline) else 0

    def endless(name: str, purpose: str, draw: Callable[[Random], Style], share: int = 1) -> Generator:
        return Generator(name, purpose, partial(supply.drawn, draw), chunk // share, widest=widest // share**2)

    def costly(name: str, purpose: str, styles: Sequence[Style]) -> Generator:
        return Generator(name, purpose, partial(supply.exactly, styles), len(styles), large=True)

    generators = [
        endless("ties", "small, with few distinct values", small.ties),
        endless("small", "small, with modest values", small.small),
        endless("bounds", "small, with values at and beside their bounds", small.bounds),
        endless("notable", "small, with powers, primes, squares and highly composite numbers", small.notable),
    ]
    if (largest := _largest_number(outline)) >= _LEAST_PATTERNED:
        purpose = "small, with progressions, near ties, and patterns of digits"
        generators.append(endless("patterns", purpose, partial(small.patterns, largest), 2))
    if samples := [text for text in hints.samples if len(text) < _LONGEST_MUTATED]:
        purpose = "the samples, with a few changes"
        generators.append(Generator("near_samples", purpose, partial(_near, format, samples), _CHUNK))
    if words := outline.spellable(hints.words):
        purpose = "strings of the words in the programs, the statement and the samples"
        generators.append(endless("words", purpose, partial(small.words, words), 2))
    if constants:
        purpose = "small, with the numbers in the programs and the statement"
        generators.append(endless("constants", purpose, partial(small.constants, constants), 2))
    if outline.sizes.fields:
        generators.append(endless("medium", "up to a hundred values, in mixed shapes", small.medium, 2))
    named, scales = largest_styles(outline), _rising(most)
    if len(scales) > 1:
        make = partial(supply.drawn, partial(small.any_size, most, constants))
        generators.append(Generator("any_size", "every size, in mixed shapes", make, _CHUNK // 6, late=True))
        rising = [replace(named[0].style, scale=scale) for scale in scales[:-1]]
        generators.append(costly("rising", "ever larger, to learn how far the reference keeps up", rising))
    share = _LARGEST_TOGETHER / len(named)
    for place, each in enumerate(named):
        style = each.style if place < _FULL_SIZE or most <= share else replace(each.style, scale=share)
        generators.append(costly(each.name, each.purpose, [style]))
    shapes = []
    for each in named[:_TIMED_SHAPES]:
        styles = [replace(each.style, scale=scale) for scale in scales]
        shapes.append(costly(f"{each.name}_by_size", each.purpose, styles))
    return generators, shapes


def _largest_number(outline: Outline) -> int:
    amounts = [each for each, role in outline.roles.items() if role in (Role.NUMBER, Role.ARRAY) and each.is_integer]
    return int(max((outline.maker.ranges[each][1] for each in amounts), default=0))


def _near(format: SpecFormat, samples: Sequence[str], seed: int, count: int) -> list[str]:
    return mutants(format, samples, count, Random(seed))


def _has_small_inputs(outline: Outline) -> bool:
    """Hundreds of inputs at once would fill the memory where each is a fixed grid of a million cells."""
    try:
        outline.maker.make(Stylist(outline, small.ties(Random(0)), Random(0)), _MOST_VALUES_IF_SMALL)
    except Rejected as rejection:
        return not isinstance(rejection, TooLarge)
    return True


def _rising(most: int) -> list[float]:
    scales: list[float] = [most]
    while scales[0] >= _RISE * _LEAST_RISING / 2:
        scales.insert(0, scales[0] / _RISE)
    return scales
