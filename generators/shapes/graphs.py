"""Graphs on the vertices 1 to `order`. Each function gives up to `count` edges, the essential ones first.

An edge leads from the lesser vertex to the greater, unless the shape is about cycles. Whoever asks replaces the edges
that the problem does not allow, and adds those that are missing.
"""

import math
from collections.abc import Callable, Iterator
from itertools import chain, combinations, islice, product
from random import Random

from .arrays import WORTH_NUMPY, uniform
from .trees import bushy

Edges = tuple[list[int], list[int]]
Graph = Callable[[Random, int, int], Edges]


def sparse(rng: Random, order: int, count: int) -> Edges:
    return uniform(rng, count, 1, order), uniform(rng, count, 1, order)


def spanned(rng: Random, order: int, count: int) -> Edges:
    """A random tree and then random edges, so that everything can be reached from the first vertex."""
    reached = min(order, count + 1)
    tails, heads = sparse(rng, order, count - reached + 1)
    return bushy(rng, reached) + tails, [*range(2, reached + 1), *heads]


def dense(rng: Random, order: int, count: int) -> Edges:
    """A clique: the most triangles and the most paths."""
    return _first(count, combinations(range(1, min(order, math.isqrt(2 * count) + 2) + 1), 2))


def long_chain(rng: Random, order: int, count: int) -> Edges:
    """The other edges are short, so it stays deep. Unions without ranks build a list."""
    strides = range(1, min(order, count + 1))
    return _first(
        count, chain.from_iterable(zip(range(1, order), range(1 + by, order + 1), strict=False) for by in strides)
    )


def ring(rng: Random, order: int, count: int) -> Edges:
    """One cycle through everything."""
    tails, heads = long_chain(rng, order, max(count - 1, 0))
    return [order, *tails][:count], [1, *heads][:count]


def disconnected(rng: Random, order: int, count: int) -> Edges:
    """No edge joins the half with the first vertex to the half with the last."""
    half = max(order // 2, 1)
    tails, heads = sparse(rng, half, count)
    for place in range(0, count, 2):
        tails[place] += order - half
        heads[place] += order - half
    return tails, heads


def layered(rng: Random, order: int, count: int) -> Edges:
    """Each layer is joined to all of the next, so there are exponentially many shortest paths."""
    width = max(count // order, 2)
    layers = [range(1, 2)]
    for start in range(2, min(order, count + 1) + 1, width):
        layers.append(range(start, min(start + width, order + 1)))
    return _first(count, chain.from_iterable(map(product, layers, layers[1:])))


def hub(rng: Random, order: int, count: int) -> Edges:
    """Many ways into one vertex and many out, so a search that expands it more than once is quadratic."""
    centre = max(min(order, count) // 2, 1)
    spokes, rim = range(2, centre), range(centre + 1, order + 1)
    into = chain(((1, spoke) for spoke in spokes), ((spoke, centre) for spoke in spokes))
    return _first(count, chain(into, ((centre, vertex) for vertex in rim)))


def parallel_edges(rng: Random, order: int, count: int) -> Edges:
    """Half of the edges are the same one, and the rest leave its head."""
    head, repeats = min(2, order), (count + 1) // 2
    return [1] * repeats + [head] * (count - repeats), [head] * repeats + uniform(rng, count - repeats, head, order)


def loops(rng: Random, order: int, count: int) -> Edges:
    tails, heads = sparse(rng, order, count)
    heads[::2] = tails[::2]
    return tails, heads


def scrambled(rng: Random, order: int, edges: Edges, *, turns: bool) -> Edges:
    """With new labels, and the edges in a new order. With `turns`, half of them also have their ends swapped."""
    tails, heads = edges
    if len(tails) >= WORTH_NUMPY and order <= 4 * len(tails):
        import numpy as np

        chance = np.random.default_rng(rng.getrandbits(64))
        ends = (1 + chance.permutation(order))[np.array(edges) - 1][:, chance.permutation(len(tails))]
        if turns:
            ends[:, ::2] = ends[::-1, ::2].copy()
        return ends[0].tolist(), ends[1].tolist()
    used = sorted({*tails, *heads})  # There may be 10^9 vertices.
    label = dict(zip(used, rng.sample(range(1, min(order, 2**62) + 1), len(used)), strict=True))
    pairs = []
    for tail, head in zip(tails, heads, strict=True):
        pairs.append((label[head], label[tail]) if turns and rng.random() < 0.5 else (label[tail], label[head]))
    rng.shuffle(pairs)
    return _first(len(pairs), iter(pairs))


def _first(count: int, pairs: Iterator[tuple[int, int]]) -> Edges:
    ends = list(chain.from_iterable(islice(pairs, count)))
    return ends[::2], ends[1::2]
