"""What one input is to be like."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..shapes import arrays, graphs, grids, numbers, queries, strings, trees

Proportions = Literal["any", "even", "halved", "first small", "first large", "first a root"]
Cases = Literal["one", "many", "large then small"]


@dataclass(frozen=True)
class Style:
    """Where it lists several shapes, each name of the input takes one of them by chance."""

    scale: float
    """About how many values it holds."""
    proportions: Proportions = "any"
    """How its sizes compare."""
    cases: Cases = "one"
    spread: int | None = None
    """How far numbers stray from the centre; None for as far as they may."""
    centre: int = 0
    """Or the nearest to it that a name allows."""
    number: Sequence[numbers.Number] = (numbers.middling,)
    array: Sequence[arrays.Array] = (arrays.uniform,)
    string: Sequence[strings.String] = (strings.uniform,)
    grid: Sequence[grids.Grid] = (grids.scattered,)
    tree: Sequence[trees.Tree] = (trees.bushy,)
    graph: Sequence[graphs.Graph] = (graphs.sparse,)
    types: Sequence[queries.Types] = (queries.mixed,)
    ranges: Sequence[queries.Ranges] = (queries.any_range,)
    shuffled: bool = True
    """The labels and the edges of a graph."""
    plain: bool = False
    """Grids hold nothing but floor, walls and what they must."""
    notable_sizes: Sequence[int] = ()
    goals: Sequence[int] | None = None
    """If given, some numbers are chosen to meet one of these, or a bound, together with the number before them."""
    numbers_as_array: bool = False
    """The single numbers of a case take the shape of one array."""
    words: Sequence[str] = ()
    """Strings are pieced together from those that they can spell."""
    equal: str = ""
    """A name whose values are all the same, whatever the others are like."""
