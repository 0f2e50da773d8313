"""Many grids of at most 64 cells at once: a set of places is one 64-bit word, and a batch is an array of words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Words = NDArray[np.uint64]
Bytes = NDArray[np.uint8]
Numbers = NDArray[np.intp]

CELLS = 64
_WRITTEN_AT_ONCE = 1024
"""The text of this many cases fits a processor's cache."""
_ONE = np.uint64(1)
_FIRST_PLACES = np.array([(1 << count) - 1 for count in range(CELLS + 1)], np.uint64)
_LEFT_COLUMN = np.array([0] + [sum(1 << place for place in range(0, CELLS, width)) for width in range(1, 9)], np.uint64)


class Batch:
    """Clean cases whose header is two digits and whose cells are one character each."""

    def __init__(self, cases: Sequence[str]) -> None:
        packed = ("|".join(cases) + "|").encode().translate(None, b" \n")
        text = np.frombuffer(packed + bytes(CELLS), np.uint8)
        ends = np.flatnonzero(text == ord("|"))
        starts = np.concatenate(([0], ends[:-1] + 1))
        self.n: Numbers = text[starts].astype(np.intp) - ord("0")
        self.m: Numbers = text[starts + 1].astype(np.intp) - ord("0")
        # Each window runs on into the next case, and `_inside` cuts that off again.
        self._cells = sliding_window_view(text, CELLS)[starts + 2]
        self._inside: Words = _FIRST_PLACES[ends - starts - 2]

    def holding(self, symbol: str) -> Words:
        words: Words = np.packbits(self._cells == ord(symbol), bitorder="little").view("<u8")
        return words & self._inside

    def lacking(self, symbol: str) -> Words:
        return self.holding(symbol) ^ self._inside


class Terrain(NamedTuple):
    """Where a move may end in each grid."""

    width: Words
    passable: Words
    off_left: Words
    """Every place but those of the left column: no move wraps round a row's end."""

    @staticmethod
    def of(width: Numbers, passable: Words) -> "Terrain":
        return Terrain(width.astype(np.uint64), passable, ~_LEFT_COLUMN[width])

    def pick(self, grids: Numbers) -> "Terrain":
        return Terrain(self.width[grids], self.passable[grids], self.off_left[grids])

    def spread(self, places: Words) -> Words:
        """The passable places within one move of these, themselves included."""
        reach = places << _ONE
        reach &= self.off_left
        reach |= (places & self.off_left) >> _ONE
        reach |= places << self.width
        reach |= places >> self.width
        reach |= places
        reach &= self.passable
        return reach

    def flood(self, places: Words) -> Words:
        """The places within any number of moves of these."""
        flooded = places.copy()
        terrain, growing = self, np.arange(len(places))
        while len(growing):
            before = terrain.spread(terrain.spread(terrain.spread(places)))
            flooded[growing] = places = terrain.spread(before)
            going = np.flatnonzero(places != before)
            terrain, growing, places = terrain.pick(going), growing[going], places[going]
        return flooded


def write_cases(n: Numbers, m: Numbers, width: Numbers, cells: Bytes, gap: str) -> list[str]:
    """Clean cases with the header `n m`, n rows of `width` cells from each line of `cells`, and `gap` within a row."""
    # A character and the separator after it make one 16-bit pair. Zero bytes are padding, deleted at the end.
    place, sides = np.arange(CELLS), np.arange(1, 9)[:, None]
    separators = (np.where((place + 1) % sides == 0, ord("\n"), ord(gap or "\0")) << 8).astype("<u2")
    inside = np.where(place < np.arange(CELLS + 1)[:, None], 0xFFFF, 0).astype("<u2")
    cases: list[str] = []
    for first in range(0, len(n), _WRITTEN_AT_ONCE):
        span = slice(first, first + _WRITTEN_AT_ONCE)
        body = separators.take(width[span] - 1, axis=0)
        body |= cells[span]
        body &= inside.take(n[span] * width[span], axis=0)
        pairs = np.empty((len(body), CELLS + 3), "<u2")
        pairs[:, 0] = n[span] + (ord("0") | ord(" ") << 8)
        pairs[:, 1] = m[span] + (ord("0") | ord("\n") << 8)
        pairs[:, 2:-1] = body
        pairs[:, -1] = ord("|")
        cases += pairs.tobytes().translate(None, b"\0").decode().split("|")[:-1]
    return cases
