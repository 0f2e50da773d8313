"""Resets off the direct way, so that a route steps aside and then walks the same cells again."""

from random import Random

from harness.inputs.grid.grid import Grid
from harness.inputs.grid.patterns import settled
from harness.problems.hdu1072.notation import EXIT, FLOOR, RESET, RULES, START, TIMER, WALL

from .layouts import SEEDED, corridors


def reset_detours(rng: Random) -> Grid:
    grid = corridors(rng)
    to_exit = grid.distances(rng.choice(grid.places(FLOOR)), WALL)
    way = [rng.choice(list(to_exit)[-1 - len(to_exit) // 3 :])]
    while to_exit[way[-1]]:
        way.append(min(grid.neighbours[way[-1]], key=lambda near: to_exit.get(near, len(grid.cells))))

    # Walk the direct way, and mend the timer shortly before it would run out.
    timer, haste = TIMER, rng.random() * 0.4
    for index, place in enumerate(way[1:-1], 1):
        timer -= 1
        if timer >= len(way) - index or (timer > 3 and rng.random() > haste):
            continue
        aside = [near for near in grid.neighbours[place] if near not in way]
        pockets = [near for near in aside if sum(beyond in way for beyond in grid.neighbours[near]) == 1]
        if timer > 1 and (pockets or (aside and timer == 2)):
            reset, timer = rng.choice(pockets or aside), TIMER - 1
            deeper = [beyond for beyond in grid.neighbours[reset] if beyond not in way]
            if deeper and rng.random() < haste:
                grid, reset, timer = grid.put(reset, FLOOR), rng.choice(deeper), TIMER - 2
            grid = grid.put(reset, RESET)
        elif timer == 1:
            grid, timer = grid.put(place, RESET), TIMER
    return settled(RULES, rng, grid.put(way[0], START).put(way[-1], EXIT))


GENERATORS = [SEEDED.small(reset_detours, "a detour to a reset, then back over the same cells", 1024)]
