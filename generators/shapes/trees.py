"""Trees. Each function gives the parents of the vertices 2 to `order`, and a parent is less than its child."""

from collections.abc import Callable
from random import Random

Tree = Callable[[Random, int], list[int]]


def bushy(rng: Random, order: int) -> list[int]:
    """The usual random tree, whose depth is only logarithmic."""
    random = rng.random
    return [1 + int(random() * earlier) for earlier in range(1, order)]


def deep(rng: Random, order: int) -> list[int]:
    random = rng.random
    return [earlier - int(random() * min(earlier, 3)) for earlier in range(1, order)]


def path(rng: Random, order: int) -> list[int]:
    """Recursion overflows, and a walk to the root is linear."""
    return list(range(1, order))


def star(rng: Random, order: int) -> list[int]:
    """Work for each pair of neighbours is quadratic."""
    return [1] * (order - 1)


def caterpillar(rng: Random, order: int) -> list[int]:
    """A path with a leaf on each vertex: merging into the wrong child is quadratic."""
    return [max(child - 1 - child % 2, 1) for child in range(2, order + 1)]


def broom(rng: Random, order: int) -> list[int]:
    """A path that ends in a star: many leaves, all of them deep."""
    return [min(earlier, (order + 1) // 2) for earlier in range(1, order)]


def balanced(rng: Random, order: int) -> list[int]:
    """The most light edges above a leaf, and the most merges of small into large."""
    return [child // 2 for child in range(2, order + 1)]
