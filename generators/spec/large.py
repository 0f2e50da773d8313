"""The styles of the largest inputs, each named after its shape.

They are costly, so one input shows a shape of each kind that the spec has: the first tree with the first array, and so
on. It takes the name of the kind that stands first here.
"""

import math
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

from ..shapes import arrays, graphs, grids, killers, numbers, queries, strings, trees
from .roles import Role
from .style import Style
from .stylist import Outline

_MOST_TYPES = 4


class Named(NamedTuple):
    name: str
    purpose: str
    traits: dict[str, Any]

    @property
    def style(self) -> Style:
        return replace(Style(math.inf, "even", shuffled=False), **self.traits)


def _of(kind: str, name: str, purpose: str, shape: object, **traits: object) -> Named:
    return Named(name, purpose, {kind: (shape,), **traits})


_TREES = [
    _of("tree", "random_tree", "the largest tree", trees.bushy, shuffled=True),
    _of("tree", "path", "deep recursion, and long walks to the root", trees.path),
    _of("tree", "star", "work for each pair of neighbours", trees.star),
    _of("tree", "shuffled_path", "depth, in no helpful order", trees.path, shuffled=True),
    _of("tree", "caterpillar", "merging into the wrong child", trees.caterpillar),
    _of("tree", "broom", "many deep leaves", trees.broom),
    _of("tree", "balanced", "the most merges", trees.balanced),
    _of("tree", "shuffled_star", "a centre that is not the root", trees.star, shuffled=True),
    _of("tree", "shuffled_caterpillar", "depth with branches", trees.caterpillar, shuffled=True),
]
_GRAPHS = [
    _of("graph", "sparse", "the largest graph", graphs.spanned),
    _of("graph", "long_chain", "deep recursion, and the longest distances", graphs.long_chain),
    _of("graph", "layered", "exponentially many paths", graphs.layered),
    _of("graph", "parallel_edges", "a vertex that is reached again and again", graphs.parallel_edges),
    _of("graph", "hub", "one vertex of high degree", graphs.hub),
    _of("graph", "dense", "the most triangles", graphs.dense, proportions="first a root"),
    _of("graph", "disconnected", "vertices that cannot be reached", graphs.disconnected),
    _of("graph", "shuffled_ring", "one long cycle, in no helpful order", graphs.ring, shuffled=True),
    _of("graph", "loops", "edges from a vertex to itself", graphs.loops),
]
_GRIDS = [
    _of("grid", "random_grid", "the largest grid", grids.scattered),
    _of("grid", "open", "the most routes, and the fullest queue", grids.open_field, plain=True),
    _of("grid", "winding", "the longest route", grids.winding, plain=True),
    _of("grid", "walled_off", "a search that visits everything", grids.walled_off, plain=True),
    _of("grid", "furnished_open", "the most states", grids.open_field, number=(numbers.largest,)),
    _of("grid", "furnished_winding", "long walks to and fro", grids.winding, number=(numbers.largest,)),
]
_STRINGS = [
    _of("string", "random_string", "the longest strings", strings.uniform),
    _of("string", "constant", "a match at every place", strings.constant),
    _of("string", "periodic", "matches that overlap", strings.periodic),
    _of("string", "nearly_constant", "matches that fail late", strings.nearly_constant, proportions="halved"),
    _of("string", "palindrome", "the longest palindrome", strings.palindrome),
    _of("string", "fibonacci", "the longest chains of borders", strings.fibonacci),
    _of("string", "thue_morse", "collisions of hashes modulo 2^64", strings.thue_morse),
    _of("string", "two_runs", "the deepest nesting", strings.two_runs),
]
_ARRAYS = [
    _of("array", "random", "the largest input", arrays.uniform),
    _of("array", "largest_values", "overflow", arrays.largest, number=(numbers.largest,)),
    _of("array", "sorted", "a quicksort on the first element, a plain search tree", arrays.ascending),
    _of("array", "reversed", "the most inversions", arrays.descending),
    _of("array", "smallest_values", "overflow below zero, and ties", arrays.smallest, number=(numbers.smallest,)),
    _of("array", "equal", "ties everywhere", arrays.equal),
    _of("array", "alternating", "the largest differences", arrays.alternating),
    _of("array", "one_outlier", "an answer that hangs on one place", arrays.one_outlier),
    _of("array", "anti_quicksort", "a quicksort on the middle element", killers.middle_pivot),
    _of("array", "anti_median_of_three", "a quicksort on the median of three", killers.median_of_three),
    _of("array", "anti_unordered_map", "collisions in libstdc++'s hash tables", killers.unordered_map),
    _of("array", "anti_dict", "collisions in Python's dict", killers.python_dict),
    _of("array", "anti_hash_map", "collisions in Java's HashMap", killers.hash_map),
    _of("array", "primes", "trial division", arrays.made_of(numbers.prime), number=(numbers.prime,)),
]
_RANGES = [
    _of("ranges", "random_ranges", "the most queries", queries.any_range),
    _of("ranges", "whole_ranges", "a loop over each range", queries.whole_ranges),
    _of("ranges", "single_points", "the deepest descents", queries.single_points),
]
_NUMBERS = [
    _of("number", "largest_values", "overflow, and the most work", numbers.largest),
    _of("number", "primes", "trial division", numbers.prime),
    _of("number", "highly_composite", "the most divisors", numbers.highly_composite),
]
_FLAT = {"string": (strings.constant,), "grid": (grids.open_field,), "plain": True}
_PROPORTIONS = [
    Named("halved", "later sizes at half of their bounds", {"proportions": "halved", **_FLAT}),
    Named("wide", "the first size at its least", {"proportions": "first small"}),
    Named(
        "tall", "all but the first size at their least", {"proportions": "first large", "graph": (graphs.long_chain,)}
    ),
]
_HARD_NUMBERS = (numbers.largest, numbers.middling, numbers.prime)
_CASES = [
    Named("many_cases", "work for each case that does not shrink with it", {"cases": "many", "number": _HARD_NUMBERS}),
    Named("large_then_small", "what a large case leaves behind", {"cases": "large then small"}),
]


def largest_styles(outline: Outline) -> list[Named]:
    """The likeliest to break something first."""
    promises = [graph.value for graph in outline.spec.graphs]
    is_forest = [each.acyclic and not each.directed for each in promises]
    kinds = [
        _TREES * any(is_forest),
        _GRAPHS * (not all(is_forest)),
        _GRIDS * outline.has(Role.GRID),
        _STRINGS * outline.has(Role.STRING),
        _ARRAYS * outline.has(Role.ARRAY),
    ]
    styles = [_merged(row) for row in zip_longest(*kinds)] or list(_NUMBERS)
    apart = [*_CASES * outline.has(Role.CASES), *_queries(outline), *_PROPORTIONS * (len(outline.sizes.fields) > 1)]
    if sum(role is Role.ARRAY for role in outline.roles.values()) > 1:
        apart += _one_column_equal(outline)
    return [*styles[:4], *apart, *styles[4:]]


def _merged(row: tuple[Named | None, ...]) -> Named:
    present = [named for named in row if named]
    traits: dict[str, Any] = {}
    for named in reversed(present):
        traits |= named.traits
    return present[0]._replace(traits=traits)


def _queries(outline: Outline) -> list[Named]:
    styles = _RANGES[1:] * outline.has(Role.POSITION)
    for each, role in outline.roles.items():
        if role is Role.TYPE:
            low, high = outline.maker.ranges[each]
            for code, word in enumerate((each.members or range(low, high + 1))[:_MOST_TYPES]):
                styles.append(_of("types", f"only_{word}", "one type of query", queries.only(code)))
            return styles
    return styles


def _one_column_equal(outline: Outline) -> list[Named]:
    """As points on one vertical line, or on one horizontal."""
    names = [each.name for each, role in outline.roles.items() if role is Role.ARRAY]
    return [Named(f"equal_{name}", f"ties in {name} alone", {"equal": name}) for name in names[:2]]
