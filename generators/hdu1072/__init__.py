"""The generators of HDU 1072."""

from harness.problems.hdu1072.problem import MAZE

from ..guided import live_climb, near_climbed
from . import (
    leftover_state,
    path_explosions,
    reset_clusters,
    reset_detours,
    thin_grids,
    timer_edges,
    uniform,
    unreachable_exit,
)

GENERATORS = [
    *uniform.GENERATORS,
    near_climbed(MAZE, chunk=2048),
    *reset_detours.GENERATORS,
    *timer_edges.GENERATORS,
    *leftover_state.GENERATORS,
    *reset_clusters.GENERATORS,
    *unreachable_exit.GENERATORS,
    *thin_grids.GENERATORS,
    live_climb(MAZE, reset_detours.GENERATORS[0], chunk=1024),
    *path_explosions.GENERATORS,
]
SHAPES = path_explosions.SHAPES
