"""Pairs of cases in which the first leaves behind what misleads the second."""

from random import Random

from harness.inputs.grid.grid import KEYS, Grid
from harness.inputs.grid.patterns import settled
from harness.problems.hdu5025.notation import FLOOR, GOAL, MAX_KEYS, MAX_SNAKES, RULES, SNAKE, START, WALL

from .layouts import SEEDED, any_map, dealt, furnished, rubble
from .unreachable_goal import unreachable_goal


def leftover_state(rng: Random) -> tuple[Grid, Grid]:
    return rng.choice((_large_then_small, _early_goal_then_unsolvable, _many_then_few, _alike))(rng)


def _roomy(rng: Random, side: int, keys: int) -> Grid:
    return furnished(rng, rubble(rng, side, rng.random() * 0.1), keys, rng.randint(0, MAX_SNAKES), rng.randint(0, side))


def _large_then_small(rng: Random) -> tuple[Grid, Grid]:
    """The small map has a wall from border to border, which only the cells of the large one lead round."""
    side = rng.randint(3, 5)
    layout = rubble(rng, side, 0)
    layout = layout.paint(layout.block(0, rng.randint(1, side - 2), side, 1), WALL).turned(rng.randrange(8))
    small = furnished(rng, layout, rng.randint(0, 2), rng.randint(0, 2))
    return _roomy(rng, rng.randint(side + 1, 8), rng.randint(0, 3)), small


def _early_goal_then_unsolvable(rng: Random) -> tuple[Grid, Grid]:
    """The first search stops with its queue still full."""
    second = unreachable_goal(rng).turned(rng.randrange(8))
    return _roomy(rng, rng.choice((second.width, 8)), rng.choice((0, second.keys))), second


def _many_then_few(rng: Random) -> tuple[Grid, Grid]:
    """Every key and snake, and fewer of both, in either order: tables get cleared for the wrong M."""
    many = furnished(rng, rubble(rng, rng.randint(4, 7), 0.1), rng.randint(4, MAX_KEYS), MAX_SNAKES)
    few = any_map(rng, rng.randint(2, 7), most_keys=2)
    return (many, few) if rng.random() < 0.7 else (few, many)


def _alike(rng: Random) -> tuple[Grid, Grid]:
    """The same map again, or with its ends exchanged, or with its snakes or one kind of key moved or gone."""
    first = any_map(rng, rng.randint(3, 7), most_keys=4)
    symbol = rng.choice(SNAKE + KEYS[: first.keys])
    gone = first.substitute(symbol, FLOOR)
    moved = dealt(rng, gone, symbol * first.cells.count(symbol))
    second = rng.choice((first, first.substitute(START + GOAL, GOAL + START), gone, moved))
    return first, settled(RULES, rng, second)


GENERATORS = [SEEDED.ordered(leftover_state, "large then small, early goal then unsolvable, many keys then few", 1024)]
