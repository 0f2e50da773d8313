"""The search alone, with no shipped case, catches every known-wrong solution and shrinks its failure."""

import pytest

from harness import api
from harness.problems import BUILTIN_IDS, builtin

SIZE_GOALS = {"1072": 24, "5025": 25}
NEEDS_SIZE = {"small_infinity", "minutes_in_16_bits", "read_before_bounds_test"}
LIBRARY = [(problem, each.name) for problem in BUILTIN_IDS for each in builtin(problem).solutions if each.library]


@pytest.mark.parametrize(("problem", "name"), LIBRARY)
def test_is_caught_and_shrunk(tmp_path, problem, name):
    (result,) = api.run(
        problem, name, seed=1, cases=50_000, shipped=False, timing=False, jobs=1, out=tmp_path
    ).solutions
    assert result.verdict in result.declared
    finding = result.findings[0]
    if finding.verdict == "WA" and name not in NEEDS_SIZE and not finding.shrinking.stopped_early:
        assert max(map(builtin(problem).size, builtin(problem).split(finding.input))) <= SIZE_GOALS[problem]
