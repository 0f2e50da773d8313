import runpy
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from cases import maze, open_point

import harness.problems
from harness.problems import BUILTIN_IDS, builtin

every_generator = pytest.mark.parametrize(
    ("id", "name"), [(id, generator.name) for id in BUILTIN_IDS for generator in builtin(id).generators]
)


def generator(id, name):
    (named,) = [generator for generator in builtin(id).generators if generator.name == name]
    return named


@cache
def cases(id, name):
    source = generator(id, name)
    return source.make(2**63 - 1, source.chunk if source.large else 4000 if name == "uniform" else 200)


def grids(id, name):
    return [builtin(id).format.parse(case) for case in cases(id, name)]


def share(values):
    values = list(values)
    return sum(map(bool, values)) / len(values)


@every_generator
def test_held_to_the_strict_validator(id, name):
    package = Path(harness.problems.__file__).parent / f"hdu{id}" / "package"
    objection = runpy.run_path(package / "validator.py")["objection"]
    problem = builtin(id)
    for case in cases(id, name):
        text = problem.framing.join([case])
        if generator(id, name).unspecified:
            assert open_point(problem, text) == "a digit above M on the map"
        else:
            assert objection(text) == "", text


@every_generator
def test_the_seed_and_the_count_fix_the_cases(id, name):
    make = generator(id, name).make
    for count in (0, 1, 3):
        assert len(make(7, count)) == count
    assert make(7, 3) == make(7, 3)
    assert generator(id, name).large or make(7, 3) != make(8, 3)


@pytest.mark.parametrize("id", BUILTIN_IDS)
def test_large_cases_are_few_and_the_others_small(id):
    problem = builtin(id)
    assert sum(source.chunk for source in problem.generators if source.large) <= 30
    assert all(
        problem.format.size(case) <= 400
        for source in problem.generators
        if not source.large
        for case in cases(id, source.name)
    )


def test_uniform_1072_has_every_shape_and_the_timer_mostly_matters():
    shapes = {(grid.height, grid.width) for grid in grids("1072", "uniform")}
    assert {height for height, _ in shapes} == {width for _, width in shapes} == set(range(1, 9))
    moves = [
        grid.distances(grid.cells.index("2"), "0").get(grid.cells.index("3"), 0) for grid in grids("1072", "uniform")
    ]
    assert share(count >= 5 for count in moves) > 0.6


def test_uniform_5025_has_its_full_range_and_mostly_a_route():
    maps = grids("5025", "uniform")
    assert {grid.width for grid in maps} == set(range(2, 9))
    assert {(grid.keys, grid.cells.count("S")) for grid in maps} == {(m, s) for m in range(10) for s in range(6)}
    assert 0.03 < share(minutes < 0 for minutes in maze("5025").minutes(cases("5025", "uniform"))) < 0.15


def routes(id, name):
    return [builtin(id).format.draw(case).route for case in cases(id, name)]


def returns(route):
    return any(count > 1 for count in Counter((step.row, step.column) for step in route).values())


@pytest.mark.parametrize(
    ("id", "name", "provoked", "least"),
    [
        ("1072", "reset_detours", returns, 0.1),
        ("1072", "near_climbed", lambda route: len(route) > 32, 0.1),
        ("1072", "timer_edges", lambda route: route and route[-1].state == "timer 1", 0.3),
        ("1072", "unreachable_exit", lambda route: not route, 0.7),
        ("5025", "snake_choices", lambda route: any("dead snake" in step.event for step in route), 0.4),
        ("5025", "snake_returns", lambda route: any("dead snake" in step.event for step in route), 0.6),
        ("5025", "reversed_keys", lambda route: any("crosses T" in step.event for step in route), 0.4),
        ("5025", "unreachable_goal", lambda route: not route, 0.7),
    ],
)
def test_a_generator_provokes_what_its_name_says(id, name, provoked, least):
    assert share(map(provoked, routes(id, name))) > least


def test_the_largest_maps_reach_every_extreme():
    assert max(maze("5025").minutes(cases("5025", "long_routes"))) > 65_000
    walked = {(step.row, step.column) for route in routes("5025", "borders") for step in route}
    assert {(0, 0), (0, 99), (99, 0), (99, 99)} <= walked
    assert {grid.keys for grid in grids("5025", "borders")} >= {0, 9}
    assert [grid.width for grid in grids("5025", "most_states")] == [12, 25, 50, 100, 100]
    assert builtin("5025").format.goals["states"](cases("5025", "most_states")[-1:])[0] > 3_190_000
