"""The generators of HDU 5025."""

from harness.problems.hdu5025.problem import MAZE

from ..guided import live_climb
from . import (
    borders,
    decoy_keys,
    key_order,
    leftover_state,
    long_routes,
    mid_size,
    most_states,
    snake_returns,
    stray_keys,
    uniform,
    unreachable_goal,
)

GENERATORS = [
    *uniform.GENERATORS,
    *snake_returns.GENERATORS,
    *decoy_keys.GENERATORS,
    *leftover_state.GENERATORS,
    *key_order.GENERATORS,
    *unreachable_goal.GENERATORS,
    *mid_size.GENERATORS,
    live_climb(MAZE, snake_returns.GENERATORS[0], chunk=512),
    *stray_keys.GENERATORS,
    *borders.GENERATORS,
    *long_routes.GENERATORS,
    *most_states.GENERATORS,
]
SHAPES = most_states.SHAPES
