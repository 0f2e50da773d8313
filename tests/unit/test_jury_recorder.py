"""No script makes a generator do what chance all but rules out."""

import random
from collections import Counter

import pytest

from harness.jury.server.recorder import Recorder


def play(draw, count, values=None, recorded=()):
    """What `draw` returns in each of `count` turns, and the tape."""

    def run(script):
        recorder, results = Recorder(script, 10**6, Counter(each[:2] for each in recorded)), []
        with recorder.installed():
            exec("for _ in range(count): results.append(draw())", {"count": count, "results": results, "draw": draw})
        return results, recorder.draws

    return run(None if values is None else {run(None)[1][0][0]: values})


@pytest.mark.parametrize("values", [[], [0] * 5, [1, 2, 3, 4, 5], [2**53] * 5, [2**52] * 5])
def test_floats_stay_off_their_bounds_and_apart(values):
    floats, _ = play(lambda: random.random(), 5, values)
    assert not {f"{each:.3f}" for each in floats} & {"0.000", "1.000"}
    assert len({f"{each:.6f}" for each in floats}) == 5


@pytest.mark.parametrize(
    ("high", "values", "expected"),
    [
        (10**18, [1, 1, 1], [1, 2, 3]),
        (10**9, [], [1, 2, 3]),
        (10**9, [10**9] * 3, [10**9, 10**9 - 1, 10**9 - 2]),
        (10**9, [7, 2, 5], [7, 2, 5]),
        (10**6, [1, 1, 1], [1, 1, 1]),
    ],
)
def test_draws_from_a_huge_range_stay_distinct_and_can_still_be_small(high, values, expected):
    assert play(lambda: random.randint(1, high), 3, values)[0] == expected


def test_a_repeat_that_really_came_can_be_kept():
    def draw():
        return source.randint(1, 10**8)

    source = random.Random(1)
    drawn, tape = play(draw, 40_000)
    ((twice, count),) = Counter(drawn).most_common(1)
    assert count == 2
    first, second, third = play(draw, 3, [twice] * 3, tape)[0]
    assert first == second == twice != third


def test_an_extreme_float_that_really_came_can_be_kept():
    def draw():
        return source.random()

    source = random.Random(1)
    drawn, tape = play(draw, 10_000)
    assert min(drawn) < 0.0005
    assert play(draw, 1, [min(each[1] for each in tape)], tape)[0] == [min(drawn)]
