"""Shrinking, mutation, enumeration and climbing."""

from importlib import import_module
from itertools import islice, product
from random import Random

import pytest
from harness.problems.climb import climb

from harness.inputs.grid.grid import Grid
from harness.model import HarnessError, InvalidInput
from harness.problems import BUILTIN_IDS, builtin

both = pytest.mark.parametrize("id", BUILTIN_IDS)


def generated(id, name, count):
    return next(generator for generator in builtin(id).generators if generator.name == name).make(1, count)


def assert_clean(problem, cases):
    assert problem.split(problem.join(cases)) == cases
    assert problem.open_point_in(cases) == ""


def shrunk(problem, case, fails):
    while (simpler := next(filter(fails, problem.smaller(case)), None)) is not None:
        case = simpler
    return problem.parse(case)


@both
def test_smaller_cases_are_valid_distinct_and_of_lower_rank(id):
    problem = builtin(id)
    for case in generated(id, "uniform", 6):
        smaller = list(problem.smaller(case))
        assert_clean(problem, smaller)
        assert len(set(smaller)) == len(smaller)
        assert all(problem.rank(other) < problem.rank(case) for other in smaller)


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
        grid = problem.parse(case)
        answer = solve(grid.rows, grid.keys) if id == "5025" else solve([list(map(int, row)) for row in grid.rows])
        return answer != problem.ask("reference", case)

    failing = list(islice(filter(fails, generated(id, source, 100)), 3))
    assert len(failing) == 3
    assert all(len(shrunk(problem, case, fails).cells) <= cells for case in failing)


def test_a_large_map_begins_with_big_steps():
    problem = builtin("5025")
    case = generated("5025", "full_of_keys", 4)[-1]
    first = list(islice(problem.smaller(case), 100))
    assert_clean(problem, first)
    before = problem.parse(case).cells
    for other in map(problem.parse, first):
        changed = sum(a != b for a, b in zip(other.cells, before, strict=False))
        assert other.width <= 75 or changed > 1000 or set(before) - set(other.cells)


def test_a_fault_that_needs_the_size_still_gets_a_plain_map():
    problem = builtin("5025")
    case = generated("5025", "mid_size", 1)[0]
    grid = shrunk(problem, case, lambda other: problem.size(other) == problem.size(case))
    assert (grid.keys, len(set(grid.cells))) == (0, 3)


@pytest.mark.parametrize(("id", "sides"), [("1072", {1, 8}), ("5025", {2, 100})])
def test_mutations_are_valid_and_cover_every_size(id, sides):
    problem, rng, seen = builtin(id), Random(1), set()
    for case in generated(id, "uniform", 60):
        for _ in range(25):
            case = problem.mutate(case, rng)
            assert_clean(problem, [case])
            seen |= {problem.parse(case).width, problem.parse(case).height}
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
            case = problem.render(Grid("".join(cells), width, m))
            try:
                accepted += [] if problem.open_point(problem.join([case])) else [case]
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


def test_a_climb_beats_as_many_random_cases():
    problem = builtin("1072")
    longest = problem.minutes
    scores = longest(climb(problem, longest, seed=1, evaluations=8000))
    assert scores == sorted(scores, reverse=True)
    assert scores[0] > max(longest(generated("1072", "uniform", 8000))) + 10


@both
def test_a_climb_repeats_with_its_seed_and_keeps_to_its_budget(id):
    problem = builtin(id)
    for goal in problem.goals.values():
        scored = []

        def score(cases, goal=goal, scored=scored):
            scored += cases
            return goal(cases)

        best = climb(problem, score, seed=3, evaluations=41)
        assert len(scored) == 41
        assert goal(best[:1])[0] == max(goal(scored)) > 0
        assert climb(problem, score, seed=3, evaluations=41) == best


@pytest.mark.parametrize(("goal", "enough"), [("longest", 3000), ("resets", 400)])
def test_a_climb_that_is_cut_short_is_repeated_by_its_count(goal, enough):
    problem, counts = builtin("1072"), []

    def go_on(more):
        counts.append(more)
        return sum(counts) < enough

    best = climb(problem, problem.goals[goal], 1, 10**9, go_on=go_on)
    assert enough <= sum(counts) < enough + counts[-1]
    assert climb(problem, problem.goals[goal], 1, sum(counts)) == best


def test_annealing_claims_true_answers_and_keeps_to_its_budget():
    problem = builtin("1072")
    rounds = list(problem.goals["longest"].search(1, 150_000))
    assert sum(count for count, _ in rounds) == 150_000
    claimed, cases = zip(*(entry for _, scored in rounds for entry in scored), strict=True)
    assert_clean(problem, list(cases))
    assert list(claimed) == problem.minutes(cases)
    assert max(claimed) > 30


def test_a_climb_sets_out_from_the_given_cases():
    problem = builtin("1072")
    record = problem.render(
        Grid.of(["41041040", "10401111", "11111002", "10040130", "11104104", "40140111", "00104010", "41111114"])
    )
    assert problem.minutes(climb(problem, problem.goals["longest"], 1, 20, starts=[record])[:1]) == [58]


def test_a_problem_without_mutation_cannot_climb():
    problem = type(builtin("1072"))()
    problem.can_mutate = False
    with pytest.raises(HarnessError, match="mutate"):
        climb(problem, problem.minutes, 1, 10)
