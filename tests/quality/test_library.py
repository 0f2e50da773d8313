"""The search alone, with no shipped case, catches every known-wrong solution and shrinks its failure."""

import pytest

from benchmarks.power import size_goal
from harness import api
from harness.problems import BUILTIN_IDS, builtin
from harness.shrink import confirm

LIBRARY = [(problem, each.name) for problem in BUILTIN_IDS for each in builtin(problem).solutions if each.library]


@pytest.mark.parametrize(("problem", "name"), LIBRARY)
def test_is_caught_and_shrunk(tmp_path, monkeypatch, problem, name):
    goal = size_goal(problem, name)
    if not goal:  # A fault that needs size is not worth the wait. The others get just the time that users get.
        monkeypatch.setattr(confirm, "SECONDS", 0)
        monkeypatch.setattr(confirm, "_SECONDS_WHEN_COSTLY", 0)
    record = api.run(problem, name, seed=1, cases=50_000, shipped=False, timing=False, jobs=1, out=tmp_path)
    (result,) = record.solutions
    assert result.verdict in result.declared
    if goal:
        assert max(map(builtin(problem).format.size, builtin(problem).framing.split(result.findings[0].input))) <= goal
