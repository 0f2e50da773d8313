"""Random draws for a whole batch of small grids at once. Importing this imports numpy."""

import numpy as np

from harness.problems.mazes.bitboards import CELLS, Bytes, Numbers


def noise(rng: np.random.Generator, count: int) -> Bytes:
    """A random byte for each cell of each grid."""
    return (
        rng.bit_generator.random_raw(count * CELLS // 8).astype("<u8", copy=False).view(np.uint8).reshape(count, CELLS)
    )


def densities(rng: np.random.Generator, count: int, most: float, absent: float) -> Bytes:
    """For each grid, a threshold that up to the share `most` of its noise falls under, or none in a share `absent`."""
    share = np.maximum(rng.random(count) - absent, 0) / (1 - absent)
    return (share * most * 255).astype(np.uint8)[:, None]


def below(rng: np.random.Generator, bounds: Numbers) -> Numbers:
    return (rng.random(len(bounds)) * bounds).astype(np.intp)
