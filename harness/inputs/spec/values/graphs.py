"""Whether edges keep a graph's promises."""

import operator
from collections import Counter, defaultdict
from typing import Any

from harness.inputs.spec.model import Promises


class Components:
    """A disjoint-set forest. Its memory follows the edges, since a graph may have 10^9 vertices."""

    def __init__(self) -> None:
        self._parents: dict[int, int] = {}

    def find(self, vertex: int) -> int:
        parents, root = self._parents, vertex
        while root in parents:
            root = parents[root]
        while vertex != root:
            parents[vertex], vertex = root, parents[vertex]
        return root

    def join(self, keeper: int, other: int) -> bool:
        """False if they were joined already."""
        keeper, other = self.find(keeper), self.find(other)
        if keeper != other:
            self._parents[other] = keeper
        return keeper != other


_MANY_EDGES = 2000


def keeps_promises(promises: Promises, order: Any, tails: list[Any], heads: list[Any]) -> bool:
    ends = tails + heads
    if not {*map(type, ends), type(order)} <= {int} or (ends and not 1 <= min(ends) <= max(ends) <= order):
        return False
    if promises.connected or (promises.acyclic and not promises.directed):
        joins = _joins(order, tails, heads)
        if promises.connected and joins < order - 1:
            return False
        if promises.acyclic and not promises.directed:
            return joins == len(tails)
    if promises.simple:
        firsts, seconds = (tails, heads) if promises.directed else (map(min, tails, heads), map(max, tails, heads))
        if any(map(operator.eq, tails, heads)) or len(set(zip(firsts, seconds, strict=True))) < len(tails):
            return False
    return not promises.acyclic or _has_no_cycle(tails, heads)


def _joins(order: int, tails: list[int], heads: list[int]) -> int:
    """The number of edges in a spanning forest."""
    if len(tails) < _MANY_EDGES or order > 4 * len(tails):
        return sum(map(Components().join, tails, heads))
    import numpy as np

    # In each round every root that has a lesser neighbour hangs itself on one, and all point to their roots again.
    roots, first, second = np.arange(order + 1), np.array(tails), np.array(heads)
    while (apart := first != second).any():
        first, second = first[apart], second[apart]
        np.minimum.at(roots, np.maximum(first, second), np.minimum(first, second))
        while ((higher := roots[roots]) != roots).any():
            roots = higher
        first, second = roots[first], roots[second]
    return int((roots != np.arange(order + 1)).sum())


def _has_no_cycle(tails: list[int], heads: list[int]) -> bool:
    following, waiting = defaultdict(list), Counter(heads)
    for tail, head in zip(tails, heads, strict=True):
        following[tail].append(head)
    free = [vertex for vertex in following if vertex not in waiting]
    for vertex in free:
        for head in following.get(vertex, ()):
            waiting[head] -= 1
            if not waiting[head]:
                free.append(head)
    return not any(waiting.values())
