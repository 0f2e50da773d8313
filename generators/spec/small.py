"""The styles on which a search draws without end. Each input mixes the shapes anew."""

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from ..shapes import arrays, graphs, grids, killers, numbers, queries, strings, trees
from .style import Style

_SMALL, _MEDIUM = 10, 100
_MIXED = Style(
    scale=_SMALL,
    number=(numbers.uniform,),
    array=(
        *[arrays.uniform] * 10,
        *(arrays.few_values, arrays.few_values, arrays.equal, arrays.ascending, arrays.descending),
        *(arrays.alternating, arrays.one_outlier, arrays.mountain),
    ),
    string=(
        *[strings.uniform, strings.two_letters] * 4,
        *(strings.constant, strings.nearly_constant, strings.periodic, strings.palindrome, strings.two_runs),
        *(strings.fibonacci, strings.thue_morse),
    ),
    grid=(*[grids.scattered] * 5, grids.open_field, grids.winding, grids.walled_off),
    tree=(*[trees.bushy, trees.deep] * 3, trees.path, trees.star, trees.caterpillar, trees.broom, trees.balanced),
    graph=(
        *[graphs.sparse, graphs.sparse, graphs.spanned] * 3,
        *(graphs.dense, graphs.long_chain, graphs.ring, graphs.disconnected, graphs.layered, graphs.hub),
        *(graphs.parallel_edges, graphs.loops),
    ),
    types=(queries.mixed, queries.mixed, queries.lopsided, queries.lopsided, queries.phases),
    ranges=(*[queries.any_range] * 8, queries.whole_ranges, queries.single_points),
)
_AT_THE_BOUNDS = (
    *[arrays.made_of(numbers.at_a_bound)] * 3,
    *(arrays.largest, arrays.largest, arrays.smallest, arrays.alternating, arrays.one_outlier, arrays.uniform),
)
_NOTABLE = tuple(map(arrays.made_of, numbers.NOTABLE))
_KILLERS = (killers.middle_pivot, killers.median_of_three, killers.unordered_map, killers.python_dict)


def _mixed(rng: Random, most: int = _SMALL) -> Style:
    return replace(_MIXED, scale=rng.randint(most // 3, most), shuffled=rng.random() < 0.7)


def ties(rng: Random) -> Style:
    return replace(_mixed(rng), spread=rng.randint(1, 4))


def small(rng: Random) -> Style:
    return replace(_mixed(rng), spread=rng.choice([6, 10, 20, 100, 1000]))


def bounds(rng: Random) -> Style:
    """Few values, since some faults need all of them to be extreme."""
    return replace(
        _mixed(rng, _SMALL // 2), number=(numbers.at_a_bound, numbers.at_a_bound, numbers.uniform), array=_AT_THE_BOUNDS
    )


def notable(rng: Random) -> Style:
    number = (*numbers.NOTABLE, numbers.at_a_bound)
    return replace(_mixed(rng), number=number, array=(*_NOTABLE, arrays.uniform), goals=())


def patterns(largest: int, rng: Random) -> Style:
    """What chance never brings among large values: progressions, near ties, and patterns of digits."""
    if rng.random() < 0.25:
        return replace(_mixed(rng), array=(arrays.progression,), numbers_as_array=rng.random() < 0.7)
    if rng.random() < 0.5:
        centre = rng.choice([*numbers.NOTABLE, numbers.largest])(rng, 1, largest)
        return replace(_mixed(rng), centre=centre, spread=rng.choice([1, 2, 5, 30]))
    number = numbers.digit_pattern
    return replace(_mixed(rng), number=(number,), array=(arrays.made_of(number), arrays.few_of(number)), goals=())


def constants(found: Sequence[int], rng: Random) -> Style:
    number = numbers.beside_one_of(found)
    sizes = [constant for constant in found if constant <= _MEDIUM] if rng.random() < 0.3 else []
    style = replace(_mixed(rng), notable_sizes=sizes, goals=found, number=(number, number, numbers.any_length))
    return replace(style, array=(arrays.made_of(number), arrays.made_of(number), arrays.few_of(number), arrays.uniform))


def words(found: Sequence[str], rng: Random) -> Style:
    """A string is often just as long as one of them, or as two."""
    chosen = rng.sample(found, min(rng.choice([1, 2, 4, len(found)]), len(found)))
    lengths = [len(rng.choice(chosen)) + rng.choice([0, 0, len(rng.choice(chosen))])]
    style = replace(small(rng), words=chosen, notable_sizes=lengths * (rng.random() < 0.5))
    return replace(style, scale=max(style.scale, min(2 * lengths[0], _MEDIUM)))


def medium(rng: Random) -> Style:
    style = rng.choice([ties, small, small, bounds, notable])(rng)
    return replace(style, scale=_SMALL * (_MEDIUM / _SMALL) ** rng.random())


def any_size(most: int, found: Sequence[int], rng: Random) -> Style:
    """Every number of digits is as likely. Sizes beside a power of two or a constant come often."""
    scale = _SMALL * (max(most, _SMALL) / _SMALL) ** rng.random()
    style = replace(medium(rng), scale=scale, plain=rng.random() < 0.3)
    style = replace(style, array=(*style.array, *_KILLERS), spread=rng.choice([style.spread, int(scale), None]))
    if rng.random() < 0.5:
        return replace(style, proportions=rng.choice(["even", "even", "halved"]))
    sizes = [constant for constant in found if scale / 8 <= constant <= 2 * scale]
    return replace(style, notable_sizes=[1 << int(math.log2(scale)), *sizes])
