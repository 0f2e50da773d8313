"""Shrinking, mutation, enumeration and climbing."""

from dataclasses import replace
from importlib import import_module
from itertools import islice, product
from random import Random

import pytest
from cases import maze, open_point, smaller
from toy import bench_of, session_of

from harness.commands.climb import climb_toward
from harness.inputs.evolver import climb
from harness.inputs.format import Format
from harness.inputs.grid.grid import Grid
from harness.model import HarnessError, InvalidInput
from harness.problems import BUILTIN_IDS, builtin

both = pytest.mark.parametrize("id", BUILTIN_IDS)


def generated(id, name, count):
    return next(generator for generator in builtin(id).generators if generator.name == name).make(1, count)


def assert_clean(problem, cases):
    assert problem.framing.split(problem.framing.join(cases)) == cases
    assert not any(map(problem.format.doubt, cases))


def shrunk(problem, case, fails):
    while (simpler := next(filter(fails, smaller(problem, case)), None)) is not None:
        case = simpler
    return problem.format.parse(case)


@both
def test_smaller_cases_are_valid_distinct_and_of_lower_rank(id):
    problem = builtin(id)
    for case in generated(id, "uniform", 6):
        simpler = list(smaller(problem, case))
        assert_clean(problem, simpler)
        assert len(set(simpler)) == len(simpler) > 0
        assert all(problem.format.rank(other) < problem.format.rank(case) for other in simpler)


@pytest.mark.parametrize(("id", "cells"), [("1072", "23"), ("5025", "..KT")])
def test_anything_shrinks_to_the_least_case(id, cells):
    for case in generated(id, "uniform", 10):
        assert "".join(sorted(shrunk(builtin(id), case, lambda _: True).cells)) == cells


@pytest.mark.parametrize(
    ("id", "mistake", "source", "cells"),
    [("1072", "visited_has_reset_flag", "near_climbed", 24), ("5025", "visited_ignores_snakes", "snake_choices", 16)],
)
def test_a_real_fault_shrinks_to_a_few_cells(id, mistake, source, cells):
    problem = builtin(id)
    solve = import_module(f"harness.bundled.solutions.hdu{id}.wrong.{mistake}").solve

    def fails(case):
        grid = problem.format.parse(case)
        answer = solve(grid.rows, grid.keys) if id == "5025" else solve([list(map(int, row)) for row in grid.rows])
        return answer != maze(problem.id).ask("reference", case)

    failing = list(islice(filter(fails, generated(id, source, 100)), 3))
    assert len(failing) == 3
    assert max(map(problem.format.size, failing)) > cells
    assert all(len(shrunk(problem, case, fails).cells) <= cells for case in failing)


def test_a_large_map_begins_with_big_steps():
    problem = builtin("5025")
    case = generated("5025", "full_of_keys", 4)[-1]
    first = list(islice(smaller(problem, case), 100))
    assert len(first) == 100
    assert_clean(problem, first)
    before = problem.format.parse(case).cells
    for other in map(problem.format.parse, first):
        changed = sum(a != b for a, b in zip(other.cells, before, strict=False))
        assert other.width <= 75 or changed > 1000 or set(before) - set(other.cells)


def test_a_fault_that_needs_the_size_still_gets_a_plain_map():
    problem = builtin("5025")
    case = generated("5025", "mid_size", 1)[0]
    grid = shrunk(problem, case, lambda other: problem.format.size(other) == problem.format.size(case))
    assert (grid.keys, len(set(grid.cells))) == (0, 3)


@pytest.mark.parametrize(("id", "sides"), [("1072", {1, 8}), ("5025", {2, 100})])
def test_mutations_are_valid_and_cover_every_size(id, sides):
    problem, rng, seen = builtin(id), Random(1), set()
    for case in generated(id, "uniform", 60):
        for _ in range(25):
            case = problem.format.mutate(case, rng)
            assert_clean(problem, [case])
            seen |= {problem.format.parse(case).width, problem.format.parse(case).height}
    assert sides <= seen


@pytest.mark.parametrize(
    ("id", "shapes", "alphabet", "keys"),
    [
        ("1072", [(1, 2), (2, 1), (1, 3), (3, 1), (1, 4), (4, 1), (2, 2)], "01234", [0]),
        ("5025", [(2, 2)], "#.KTS12", [0, 1, 2]),
    ],
)
def test_the_first_enumeration_is_what_the_reader_accepts(id, shapes, alphabet, keys):
    problem, accepted = builtin(id), []
    for (height, width), m in product(shapes, keys):
        for cells in product(alphabet, repeat=height * width):
            case = problem.format.render(Grid("".join(cells), width, m))
            try:
                accepted += [] if open_point(problem, problem.framing.join([case])) else [case]
            except InvalidInput:
                continue
    first = problem.enumerations[0]
    assert sorted(first.make(0, first.count)) == sorted(accepted)


@pytest.mark.parametrize(
    ("id", "counts"),
    [
        # Shapes, times places for the start and the goal, times fillings of the rest.
        ("1072", [364, 2 * 20 * 3**3 + 4 * 30 * 3**4, 2 * 42 * 3**5, 4 * 56 * 3**6, 72 * 3**7]),
        # Of the fillings of 3x3, those with six or seven snakes are not valid.
        ("5025", [600, 12 * sum(n * n for n in range(6, 13)), 72 * 7 * 63, 72 * 42 * 32, 72 * (3**7 - 15)]),
    ],
)
def test_enumerations_are_complete_and_can_be_cut_anywhere(id, counts):
    problem = builtin(id)
    assert [tier.count for tier in problem.enumerations] == counts
    for tier in problem.enumerations:
        cases = tier.make(0, tier.count)
        assert len(set(cases)) == len(cases) == tier.count
        assert_clean(problem, cases[:: tier.count // 100])
        assert tier.make(5, tier.count // 2 + 7) == cases[5 : tier.count // 2 + 7]
        assert tier.make(tier.count - 101, tier.count) == cases[-101:]


def climbed(id, goal, seed, count, starts=None):
    """The first cases of a climb, each with its score."""
    format = builtin(id).format
    return list(islice(climb(format, format.goals[goal], starts or generated(id, "uniform", 32), Random(seed)), count))


def test_a_climb_beats_as_many_random_cases():
    best = max(score for _, score in climbed("1072", "longest", 1, 8000))
    assert best > max(maze("1072").minutes(generated("1072", "uniform", 8000))) + 10


@both
def test_a_climb_claims_true_scores_and_is_repeated_by_its_seed_and_count(id):
    for name, goal in builtin(id).format.goals.items():
        scored = climbed(id, name, 3, 60)
        cases, scores = map(list, zip(*scored, strict=True))
        assert_clean(builtin(id), cases)
        assert (len(cases), scores) == (60, list(goal(cases)))
        assert max(scores) > 0
        assert climbed(id, name, 3, 41) == scored[:41] != climbed(id, name, 4, 41)


def test_a_climb_sets_out_from_the_given_cases():
    record = builtin("1072").format.render(
        Grid.of(["41041040", "10401111", "11111002", "10040130", "11104104", "40140111", "00104010", "41111114"])
    )
    assert max(score for _, score in climbed("1072", "longest", 1, 20, [record])) == 58


def test_a_problem_without_mutation_cannot_climb():
    problem = replace(builtin("1072"), format=Format())
    with session_of(bench_of(problem)) as session, pytest.raises(HarnessError, match="mutate"):
        climb_toward(session, "longest")
