"""What the harness knows about the inside of a case."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from harness.files import encode
from harness.inputs.case import Case, Doubt
from harness.model import Picture

Goal = Callable[[Sequence[str]], Sequence[float]]
"""Gives each case a score, for a climb toward an extreme."""


class Extent(NamedTuple):
    """How large a case is, in its statement's terms. The larger compares as greater."""

    rank: int = 0
    size: int = 0
    words: str = ""
    """As in "n = 200,000"."""
    is_full: bool = False
    """No case is larger."""


NO_EXTENT = Extent()


class Format:
    """This one knows nothing: a case is bytes, and cannot be changed. A real format overrides what it can tell."""

    size_unit = "bytes"
    can_mutate = False
    glance_size = 25
    """A case up to this size is taken in at a glance. Shrinking tries much harder while it is a little above."""
    patience = 20
    """The most fruitless rounds of mutants that shrinking then tries."""
    goals: Mapping[str, Goal] = MappingProxyType({})

    def size(self, text: str) -> int:
        return len(text)

    def extent(self, text: str) -> Extent:
        size = self.size(text)
        return Extent(size, size, f"{size:,} {self.size_unit}")

    def rank(self, text: str) -> tuple[int, ...]:
        """The ordering that every shrinking step must lower: fewer tokens, fewer bytes, earlier in the alphabet."""
        data = encode(text)
        return len(data.split()), len(data), int.from_bytes(data)

    def smaller(self, case: Case) -> Iterator[Case | None]:
        """Simpler cases, the boldest first, each valid once it is `vouched`. None lets the caller look at the clock."""
        return iter(())

    def mutate(self, text: str, rng: Random) -> str:
        """A case near this one, which is valid once it is `vouched`. Neither it nor `smaller` raises a new doubt."""
        return text

    def vouched(self, texts: Sequence[str]) -> list[str]:
        """Those of some edited cases that pass the checks which are too costly to make one at a time."""
        return list(texts)

    def twins(self, text: str) -> Sequence[str]:
        """Cases with the same answer by symmetry, on which a solution breaks its ties in other ways."""
        return ()

    def doubt(self, text: str) -> Doubt | None:
        """A point that the case touches and the statement leaves open."""
        return None

    def draw(self, text: str) -> Picture | None:
        return None
